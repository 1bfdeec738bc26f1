"""One call to one model, through litellm. Importing this takes seconds and 250 MB, so only workers do."""

import logging
import os
import re
import threading
from collections import defaultdict
from functools import cached_property
from typing import Any

# litellm reads these on import. They stop it downloading prices and tokenizers, and loading a stray .env file.
os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_OFFLINE_MODE="true", LITELLM_MODE="PRODUCTION")

import litellm
from litellm import exceptions
from pydantic import BaseModel

from ledger.llm.exchange import Limits, Message, ModelTrouble, Reply
from ledger.llm.keys import find_key, key_variable, provider_of
from ledger.llm.providers import barred_by_machine
from ledger.text import one_line, shortened
from ledger.workspace.settings import Settings

litellm.suppress_debug_info = True  # it would print to standard output, which belongs to --json
logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)

_ASSUMED_CONTEXT = 8192  # also what we ask of Ollama, whose memory use grows with it
_MOST_OUTPUT = 16_000
_NO_KEY = "none"  # given no key at all, litellm would send the provider's own to any address
_UNREACHABLE = re.compile(r"connection (error|refused|reset)|cannot connect|ConnectError|name resolution", re.I)

_first_call: dict[str, threading.Lock] = defaultdict(threading.Lock)
_called: set[str] = set()


class ModelClient:
    """Makes no request until it is used, and never retries: the caller stores and pays for each attempt."""

    def __init__(
        self,
        model: str,
        api_base: str | None = None,
        context_tokens: int | None = None,
        *,
        role: str = "reader",
        calls_at_once: int = 1,
        timeout: float = 600,
        most_output: int = _MOST_OUTPUT,
    ) -> None:
        self.model = model
        self.api_base = api_base
        self._context_tokens, self._timeout, self._most_output = context_tokens, timeout, most_output
        # `ollama/` reports a cut-off reply as finished.
        self._route = re.sub("^ollama/", "ollama_chat/", model)
        self._is_ollama = self._route.startswith("ollama_chat/")
        if api_base and "/" not in model and model not in litellm.model_cost:
            self._route = f"openai/{model}"
        self._key, self._key_variable = find_key(model, api_base, role), key_variable(model, api_base, role)
        self.server = api_base or provider_of(model)
        self.calls_at_once = 1 if self._is_ollama else calls_at_once  # calls that wait in its queue would time out

    @classmethod
    def for_role(cls, settings: Settings, role: str) -> "ModelClient":
        context = settings.context_tokens if role == "reader" else None
        return cls(
            *settings.models[role],
            context,
            role=role,
            calls_at_once=settings.calls_at_once,
            timeout=settings.timeout_seconds,
        )

    @cached_property
    def limits(self) -> Limits:
        try:
            info: Any = litellm.get_model_info(self._route, api_base=self.api_base)
        except Exception:  # litellm has no one type for "unknown model"
            info = {}
        context = info.get("max_input_tokens") or _ASSUMED_CONTEXT
        context = self._context_tokens or (min(context, _ASSUMED_CONTEXT) if self._is_ollama else context)
        output = min(context // 4, info.get("max_output_tokens") or context, self._most_output)
        prices = (info.get("input_cost_per_token"), info.get("output_cost_per_token"))
        # For most providers a price of 0 means that litellm does not know it.
        return Limits(context, output, *(prices if self._is_ollama or any(prices) else (None, None)))

    def complete(self, messages: list[Message], schema: type[BaseModel] | None, *, sampled: bool = False) -> Reply:
        """A `sampled` reply is drawn as the provider draws it for anyone; any other is as repeatable as can be."""
        if barred := barred_by_machine(self.model, self.api_base):
            raise ModelTrouble(barred, general=True)
        # A provider's first call imports much of litellm, and threads that do so together can deadlock.
        provider = provider_of(self._route)
        with _first_call[provider]:
            if provider not in _called:
                _called.add(provider)
                return self._complete(messages, schema, sampled)
        return self._complete(messages, schema, sampled)

    def _complete(self, messages: list[Message], schema: type[BaseModel] | None, sampled: bool) -> Reply:
        options: dict[str, Any] = {} if sampled else {"temperature": 0}
        if self._is_ollama:
            # Ollama penalises repeated words by default, and an answer in a schema is made of them.
            options |= {"num_ctx": self.limits.context_tokens} | ({"repeat_penalty": 1.0} if schema else {})
        try:
            response = litellm.completion(
                model=self._route,
                messages=messages,
                response_format=schema,
                api_base=self.api_base,
                api_key=self._key or (_NO_KEY if self.api_base else None),
                max_tokens=self.limits.output_tokens,
                timeout=self._timeout,
                max_retries=0,
                drop_params=True,
                **options,
            )
            return _reply(response)
        except Exception as error:  # a reply that it cannot parse surfaces as any type at all
            raise self._trouble(error) from None

    def _trouble(self, error: Exception) -> ModelTrouble:
        said = self._without_key(str(error))
        where = self.api_base or f"the provider of {self.model}"
        status = getattr(error, "status_code", None)
        if isinstance(error, exceptions.ContextWindowExceededError) or status == 413:
            return ModelTrouble(f"The text was too long for {self.model}.", too_long=True)
        if isinstance(error, exceptions.AuthenticationError) or status in (401, 403) or "api_key" in said:
            problem = f"The API key was refused by {where}" if self._key else f"An API key is needed by {where}"
            return ModelTrouble(
                f"{problem}. Enter the right one in Settings, or set {self._key_variable}.", general=True
            )
        if "LLM Provider NOT provided" in said:
            advice = "Name it as provider/model, such as ollama_chat/llama3.2."
            return ModelTrouble(f"The model {self.model} is not known. {advice}", general=True)
        if status == 404:
            return ModelTrouble(f"The model {self.model} was not found at {where}.", general=True)
        if isinstance(error, exceptions.Timeout):
            return ModelTrouble(f"{self.model} did not answer in time.", transient=True, maybe_billed=True)
        if _UNREACHABLE.search(said):
            message = f"Could not connect to {where}. Is the address right, and the server running?"
            return ModelTrouble(message, transient=True, general=True)
        detail = shortened(one_line(re.sub(r"^(litellm\.\w+: |\w+(Error|Exception)(:| -) )+", "", said)), 300)
        if status == 429:
            message = f"Too many requests, or no credit left, at {where}: {detail}"
            return ModelTrouble(message, transient=True, retry_after=_retry_after(error))
        transient = status is None or status >= 500
        message = f"{self.model} gave an error: {detail}"
        return ModelTrouble(message, transient=transient, retry_after=_retry_after(error))

    def _without_key(self, text: str) -> str:
        return text.replace(self._key, "[key]") if self._key else text


def _reply(response: Any) -> Reply:
    choice, usage = response.choices[0], getattr(response, "usage", None)
    extras = getattr(choice.message, "provider_specific_fields", None) or {}
    return Reply(
        text=choice.message.content or "",
        reasoning=getattr(choice.message, "reasoning_content", None),
        finish_reason=choice.finish_reason,
        refusal=getattr(choice.message, "refusal", None) or extras.get("refusal"),
        answered_by=one_line(response.model) if response.model else None,
        response_id=one_line(response.id) if response.id else None,
        input_tokens=getattr(usage, "prompt_tokens", None) or None,
        output_tokens=getattr(usage, "completion_tokens", None) or None,
        citations=_citations(response),
    )


def _citations(response: Any) -> list[str]:
    """Searching models list their sources as annotations, or beside the choices."""
    notes = getattr(response.choices[0].message, "annotations", None) or []
    annotated = [(note.get("url_citation") or {}).get("url") for note in notes if isinstance(note, dict)]
    listed = getattr(response, "citations", None)
    return [url for url in (*annotated, *(listed if isinstance(listed, list) else ())) if isinstance(url, str)]


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    seconds = str(headers.get("retry-after", ""))
    return float(seconds) if re.fullmatch(r"\d{1,6}(\.\d+)?", seconds) else None
