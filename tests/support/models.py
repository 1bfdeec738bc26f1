"""The far end of a model's wire: a loopback server that speaks OpenAI's, Anthropic's and Ollama's formats."""

import json
import re
import uuid
from dataclasses import dataclass, field

from ledger.recommendations.readers.canaries import canaries

WIRES = {"openai": "openai/scripted", "anthropic": "anthropic/claude-haiku-4-5", "ollama": "ollama_chat/scripted"}


@dataclass
class Call:
    wire: str
    system: str
    user: str
    body: dict
    headers: object


@dataclass
class Say:
    text: str = ""
    ending: str = "stop"  # or "length", or "refusal"
    response_id: str = field(default_factory=lambda: uuid.uuid4().hex)


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    headers: dict | None = None


def pick(call, product, stance="pick", job="boiling water", reasons=()):
    """An entry of a reply that cites the blocks in which the product is named."""
    blocks = [int(number) for number, text in re.findall(r"^\[(\d+)\] (.*)", call.user, re.M) if product in text]
    backed = [{"text": reason, "block": blocks[-1] if blocks else 0} for reason in reasons]
    return {"product": product, "job": job, "stance": stance, "blocks": blocks[:2], "reasons": backed}


def listing(*entries):
    return json.dumps({"recommendations": list(entries)})


def naming(*products):
    """A script that recommends whichever of these products the text names."""
    return lambda call: Say(listing(*(pick(call, product) for product in products if product in call.user)))


class ScriptedModel:
    """`script(call)` answers for pages, with a Say or a Fail. Canaries are answered correctly unless told otherwise."""

    def __init__(self, web, script=None):
        self.script = script or naming()
        self.canary_script = naming(*(product for canary in canaries() for product in canary.picks))
        self.version = "scripted-2026-01"
        self.context = 8192
        self.calls, self.canary_calls = [], []
        self._web = web
        for path, wire in (("/v1/chat/completions", "openai"), ("/v1/messages", "anthropic"), ("/api/chat", "ollama")):
            web.handle(path, lambda request, wire=wire: self._answer(request, wire))
        web.handle("/api/show", lambda r: _json(r, {"model_info": {"llama.context_length": self.context}}))
        web.handle("/api/tags", lambda r: _json(r, {"models": [{"name": "scripted"}, {"name": "another:7b"}]}))

    def settings(self, wire="openai", role="model"):
        address = self._web.url("/v1" if wire == "openai" else "")
        return {role: WIRES[wire], "api_base" if role == "model" else "judge_api_base": address}

    def options(self, wire="openai"):
        return ["--model", WIRES[wire], "--api-base", self.settings(wire)["api_base"]]

    def _answer(self, request, wire):
        body = json.loads(request.body)
        said = {message["role"]: _text(message["content"]) for message in body["messages"]}
        call = Call(wire, _text(body.get("system") or said.get("system", "")), said["user"], body, request.headers)
        call.closing = request.closing
        is_canary = any(block.text in call.user for canary in canaries() for block in canary.document.blocks)
        (self.canary_calls if is_canary else self.calls).append(call)
        answer = (self.canary_script if is_canary else self.script)(call)
        if isinstance(answer, Fail):
            error = answer.message if wire == "ollama" else {"type": "api_error", "message": answer.message}
            _json(request, {"type": "error", "error": error}, status=answer.status, headers=answer.headers)
        else:
            _json(request, getattr(self, f"_{wire}")(answer))

    def _openai(self, say):
        refused = say.ending == "refusal"
        message = {"role": "assistant", "content": None if refused else say.text, "refusal": "No." if refused else None}
        choice = {"index": 0, "message": message, "finish_reason": "stop" if refused else say.ending}
        usage = {"prompt_tokens": 500, "completion_tokens": 50, "total_tokens": 550}
        identity = {"id": say.response_id, "object": "chat.completion", "created": 1, "model": self.version}
        return identity | {"choices": [choice], "usage": usage}

    def _anthropic(self, say):
        return {
            "id": say.response_id,
            "type": "message",
            "role": "assistant",
            "model": self.version,
            "content": [{"type": "text", "text": say.text}] if say.text else [],
            "stop_reason": {"stop": "end_turn", "length": "max_tokens", "refusal": "refusal"}[say.ending],
            "usage": {"input_tokens": 500, "output_tokens": 50},
        }

    def _ollama(self, say):
        refused = say.ending == "refusal"  # Ollama has no mark for it: the model just says so
        return {
            "model": self.version,
            "message": {"role": "assistant", "content": "I cannot help with that." if refused else say.text},
            "done": True,
            "done_reason": "stop" if refused else say.ending,
            "prompt_eval_count": 500,
            "eval_count": 50,
        }


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _json(request, value, **response):
    request.reply(json.dumps(value), content_type="application/json", **response)
