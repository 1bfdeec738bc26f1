"""Loopback servers that answer as each provider does, for litellm itself to call."""

import json

from pydantic import BaseModel

ANSWER = '{"product": "Aster"}'
CHAT = "/v1/chat/completions"
AZURE = "/openai/deployments/my-dep/chat/completions"
GEMINI = "/models/gemini-3.5-flash:generateContent"


class Pick(BaseModel):
    product: str


def chat(content=ANSWER, ending="stop", tokens=20, usage=None, **message):
    choice = {"index": 0, "finish_reason": ending, "message": {"role": "assistant", "content": content, **message}}
    counts = {"prompt_tokens": 10, "completion_tokens": tokens, "total_tokens": tokens + 10, **(usage or {})}
    return 200, {
        "id": "c1",
        "object": "chat.completion",
        "created": 1,
        "model": "m",
        "choices": [choice],
        "usage": counts,
    }


def claude(_body=None):
    said = {"role": "assistant", "content": [{"type": "text", "text": ANSWER}], "stop_reason": "end_turn"}
    return 200, {
        "id": "msg_1",
        "type": "message",
        "model": "m",
        "usage": {"input_tokens": 9, "output_tokens": 9},
    } | said


def gemini(_body=None):
    candidate = {"content": {"role": "model", "parts": [{"text": ANSWER}]}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 9, "totalTokenCount": 18}
    return 200, {"candidates": [candidate], "usageMetadata": usage, "responseId": "g1"}


def ollama(content=ANSWER, ending="stop", tokens=20, **message):
    said = {"role": "assistant", "content": content, **message}
    return 200, {"model": "m", "message": said, "done": True, "done_reason": ending, "eval_count": tokens}


def error(status, message, /, **more):
    return status, {"error": {"message": message, **more}}


def quota(quota_id, delay):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    said = "You exceeded your current quota, please check your plan and billing details."
    return error(429, said, code=429, status="RESOURCE_EXHAUSTED", details=details)


def serve(web, path, script):
    """Returns the list that each request's body is added to."""
    bodies = []

    def answer(request):
        bodies.append(json.loads(request.body or "{}"))
        status, value = script(bodies[-1])
        request.reply(json.dumps(value), status=status, content_type="application/json")

    web.handle(path, answer)
    return bodies


def ask(asker, text="A page"):
    messages = [{"role": "system", "content": "Name the pick."}, {"role": "user", "content": text}]
    return asker.ask(messages, Pick, "test", divisible=True).value.product


def listen(asker, text="Which kettle?"):
    return asker.listen([{"role": "user", "content": text}], "test", sampled=True)
