"""What a model's name says about who runs it, without loading litellm."""

import re

_BY_NAME = {
    "anthropic": re.compile(r"claude"),
    "gemini": re.compile(r"gemini"),
    "openai": re.compile(r"(?!gpt-oss)(ft:)?(gpt-|o\d|chatgpt-|chat-latest)"),
}


def service_of(model: str, api_base: str | None) -> str | None:
    """litellm's prefix for it. None for a bare name that does not tell: a guess would send the text and a key amiss."""
    if "/" in model:
        return re.sub("^ollama$", "ollama_chat", model.partition("/")[0])  # `ollama/` calls a cut-off reply finished
    return maker_of(model) or ("openai" if api_base else None)


def name_of(model: str) -> str:
    """Without the prefix."""
    return model.partition("/")[2] if "/" in model else model


def maker_of(name: str) -> str | None:
    return next((service for service, start in _BY_NAME.items() if start.match(name)), None)


def unknown_service(model: str) -> str:
    return f"The model {model} is not known. Name it as provider/model, such as ollama_chat/llama3.2."
