"""The connection under litellm. Every request passes here, so its path is ours to decide, whatever litellm does."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

import httpx

from allowlist.errors import FetchError, Refused
from allowlist.services import Bounds, Response, send
from ledger.models.providers import machine_bounds
from ledger.models.replies import json_object

_USUAL_SECONDS = 600


@dataclass
class Wire:
    """One call: where it may go, and what came back before litellm had its say."""

    bounds: Bounds | None
    withheld_key: str | None = None
    response: Response | None = None
    failure: FetchError | None = None


_line: ContextVar[Wire | None] = ContextVar("line", default=None)


@contextmanager
def on_line(line: Wire | None) -> Iterator[None]:
    if line and line.bounds:
        _watch_sockets()
    token = _line.set(line)
    try:
        yield
    finally:
        _line.reset(token)


def http_client() -> httpx.Client:
    return httpx.Client(transport=_Transport(), timeout=_USUAL_SECONDS, trust_env=False)


def others_key(service: str | None) -> str | None:
    """litellm falls back on OpenAI's key for other providers that have none."""
    return None if service == "openai" else os.environ.get("OPENAI_API_KEY", "").strip() or None


class _Transport(httpx.BaseTransport):
    def handle_request(self, request: httpx.Request) -> httpx.Response:
        line = _line.get() or Wire(machine_bounds())
        seconds = request.extensions.get("timeout", {}).get("read") or _USUAL_SECONDS
        fields = {name: value for name, value in request.headers.items() if value.split(" ")[-1] != line.withheld_key}
        try:
            with on_line(None):
                address = str(request.url)
                response = send(request.method, address, fields, request.read(), seconds=seconds, bounds=line.bounds)
        except FetchError as failure:
            line.failure = line.failure or failure
            raise httpx.TransportError(str(failure), request=request) from None
        if not request.url.path.endswith("/api/show"):  # litellm's own look at an Ollama model, for its price
            line.response, line.failure = response, None
        headers = [(name.encode(), value.encode()) for name, value in response.headers.items()]
        return httpx.Response(response.status, headers=headers, content=_with_parts_joined(response.body))


@cache
def _watch_sockets() -> None:
    """A few providers bring a network library of their own. Within bounds, that may open nothing."""

    def watch(event: str, _arguments: tuple[Any, ...]) -> None:
        if event in ("socket.connect", "socket.getaddrinfo") and (line := _line.get()) and line.bounds:
            if "socketpair" in sys._getframe(1).f_code.co_name:
                return  # on Windows an event loop connects to itself
            line.failure = Refused("The text must stay here, and this provider's library makes its own connections.")
            raise PermissionError(str(line.failure))

    sys.addaudithook(watch)


def _with_parts_joined(body: bytes) -> bytes:
    """Some servers give a message as a list of parts, where litellm takes only a string."""
    match reply := json_object(body):
        case {"choices": [{"message": {"content": list(parts)} as message}, *_]}:
            kinds = [(part.get("type"), part) for part in parts if isinstance(part, dict)]
            message["content"] = _text([part for kind, part in kinds if kind in ("text", "output_text")])
            if thoughts := _text([part for kind, part in kinds if kind in ("thinking", "reasoning")]):
                message["reasoning_content"] = thoughts
            if refusal := _text([part for kind, part in kinds if kind == "refusal"]):
                message["refusal"] = refusal
            return json.dumps(reply).encode()
    return body


def _text(part: object) -> str:
    if isinstance(part, list):
        return "".join(map(_text, part))
    if isinstance(part, dict):
        return _text(part.get("text") or part.get(str(part.get("type"))) or part.get("summary"))
    return part if isinstance(part, str) else ""
