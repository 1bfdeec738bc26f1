"""One call to one model, through litellm. Importing this takes seconds and 250 MB, so only workers do."""

import json
import logging
import os
import re
import sys
import threading
from collections import defaultdict
from functools import cached_property
from typing import Any

from ledger.models.bundled import litellms_folder, mend_vocabularies

# litellm reads these on import. They stop it downloading prices and tokenizers, and loading a stray .env file.
os.environ.update(LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_OFFLINE_MODE="true", LITELLM_MODE="PRODUCTION")
if sys.platform == "win32":
    mend_vocabularies(litellms_folder() / "litellm_core_utils/tokenizers")

import litellm
from litellm.llms.custom_httpx.http_handler import HTTPHandler
from pydantic import BaseModel

from allowlist.errors import FetchError, Refused
from allowlist.services import Unanswered, Unreached
from core.text import one_line, shortened
from ledger.models import dialects
from ledger.models.complaints import Complaint, complaint_in, trouble_of
from ledger.models.dialects import Dialect
from ledger.models.exchange import Message, ModelLimits, ModelReply, ModelRequest, ModelTrouble
from ledger.models.keys import find_key, key_variable
from ledger.models.listing import OllamaModel, ollama_model
from ledger.models.names import name_of, service_of, unknown_service
from ledger.models.prices import charge, facts_of, is_unbounded, search_fee, token_prices
from ledger.models.providers import address_of, barred_by_machine, bounds_of
from ledger.models.replies import json_object
from ledger.models.wire import Wire, http_client, on_line, others_key
from ledger.workspace.settings import Settings

litellm.suppress_debug_info = True  # it would print to standard output, which belongs to --json
logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)
# The first serves providers that go through OpenAI's library, and the second all the rest.
litellm.client_session = http_client()
HTTPHandler.create_client = lambda _: http_client()

_OLLAMAS_CONTEXT = 8192  # its memory use grows with what we ask for
_ASSUMED_CONTEXT = 32_768  # of a model that is not in litellm's table; a text that overflows is halved
_MOST_OUTPUT = 16_000
_REASONING_STEPS = (8192, 24_576)
_NO_KEY = "none"  # given no key at all, litellm would send the provider's own to any address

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
        self._service, self._name = service_of(model, api_base) or "", name_of(model)
        if api_base and self._service not in litellm.provider_list:  # such as Qwen/Qwen3-8B, on a server of one's own
            self._service, self._name = "openai", model
        self._is_ollama = self._service == "ollama_chat"
        self._address, self._facts = address_of(model, api_base), facts_of(self._service, self._name)
        self._key, self._key_variable = find_key(model, api_base, role), key_variable(model, api_base, role)
        self.server = self._address or self._service
        self.calls_at_once = 1 if self._is_ollama else calls_at_once  # calls that wait in its queue would time out
        self._known_as = f"{self._service}/{self._name} {self._address or ''}".strip()
        guess = dialects.first_guess(self._service, self._name, self._facts, has_address=bool(self._address))
        self._dialect = self._remembered = dialects.recall(self._known_as) or guess
        self._most_reasoning = _REASONING_STEPS[-1]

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
    def limits(self) -> ModelLimits:
        """`output_tokens` is for the answer. A model that is found to reason gets more on top."""
        context = self._facts.get("max_input_tokens") or _ASSUMED_CONTEXT
        if self._is_ollama:
            context = min(self._ollama.context_tokens or _OLLAMAS_CONTEXT, _OLLAMAS_CONTEXT)
        context = self._context_tokens or context
        prices = (0.0, 0.0) if self._is_ollama else token_prices(self._facts)
        return ModelLimits(context, min(context // 4, self._most_output), *prices, search_fee(self._name, self._facts))

    @cached_property
    def _ollama(self) -> OllamaModel:
        return ollama_model(self.model, self._name, self.api_base, self._key) if self._is_ollama else OllamaModel()

    def question(
        self, messages: list[Message], schema: type[BaseModel] | None, *, sampled: bool = False
    ) -> ModelRequest:
        """A `sampled` reply is drawn as the provider draws it for anyone; any other is as repeatable as can be."""
        dialect, (first, *rest) = self._dialect, messages
        if schema and dialect.form != "schema":
            form = f"Reply with one JSON object that fits this schema:\n{json.dumps(schema.model_json_schema())}"
            first = first | {"content": f"{first['content']}\n\n{form}"}
        if rest and first["role"] == "system" and not dialect.takes_system_message:
            first, rest = rest[0] | {"content": f"{first['content']}\n\n{rest[0]['content']}"}, rest[1:]
        return ModelRequest([first, *rest], schema, sampled, self._output_tokens(dialect), dialect)

    def make_room_to_reason(self, question: ModelRequest) -> bool:
        """Whether the same question would now be given more tokens."""
        steps = [step for step in _REASONING_STEPS if question.dialect.reasoning_tokens < step <= self._most_reasoning]
        if steps and steps[0] > self._dialect.reasoning_tokens:
            self._dialect = self._dialect.model_copy(update={"reasoning_tokens": steps[0]})
        return self._output_tokens(self._dialect) > question.output_tokens

    def _output_tokens(self, dialect: Dialect) -> int:
        wanted = self.limits.output_tokens + dialect.reasoning_tokens
        most = None if self._is_ollama else self._facts.get("max_output_tokens")
        return min(wanted, dialect.most_output or wanted, most or wanted)

    def complete(self, question: ModelRequest) -> tuple[ModelReply, int | None]:
        """The reply, and its cost in microdollars."""
        if self._service not in litellm.provider_list:
            raise ModelTrouble(unknown_service(self.model), general=True)
        if barred := barred_by_machine(self.model, self.api_base):
            raise ModelTrouble(barred, general=True)
        if is_unbounded(self._name) and not self._is_ollama:
            problem = "it researches for as long as it sees fit, so one call could pass the spend cap"
            raise ModelTrouble(f"{self.model} was not called: {problem}. Choose another model.", general=True)
        line = Wire(
            bounds_of(self.model, self.api_base), None if self._key or self.api_base else others_key(self._service)
        )
        if line.bounds and self._ollama.is_relayed:
            message = f"{self.model} runs in Ollama's cloud. To use it there, choose it by its name that ends in cloud."
            raise ModelTrouble(message, general=True)
        # A provider's first call imports much of litellm, and threads that do so together can deadlock.
        with _first_call[self._service]:
            if self._service not in _called:
                _called.add(self._service)
                return self._complete(question, line)
        return self._complete(question, line)

    def _complete(self, question: ModelRequest, line: Wire) -> tuple[ModelReply, int | None]:
        options = self._options(question)
        try:
            with on_line(line):
                response = litellm.completion(
                    model=f"{self._service}/{self._name}",
                    messages=question.messages,
                    api_base=self._address,
                    api_key=self._key or (_NO_KEY if self.api_base else None),
                    timeout=self._timeout,
                    max_retries=0,
                    drop_params=True,
                    **options,
                )
            sent = json_object(line.response.body) if line.response else {}
            reply = _reply(response, sent)
        except Exception as error:  # a reply that it cannot parse surfaces as any type at all
            raise self._trouble(error, line, question) from None
        if line.response and (complaint := complaint_in(line.response, self._key)):
            raise self._answer_to(complaint, question)
        if self._address and question.was_cut_short(reply):
            message = f"The text was too long for {self.model}: its server read only {reply.input_tokens:,} tokens."
            raise ModelTrouble(message, too_long=True, maybe_billed=True)
        # Only now: a complaint that merely seemed to be about the request must teach nothing lasting.
        if question.dialect == self._dialect != self._remembered and reply.finish_reason != "length":
            self._remembered = question.dialect
            dialects.remember(self._known_as, question.dialect)
        tokens = question.tokens_of(reply)
        return reply, charge(self.limits, self._name, self._facts, sent.get("usage"), tokens)

    def _options(self, question: ModelRequest) -> dict[str, Any]:
        dialect = question.dialect
        options: dict[str, Any] = {dialect.length_field: question.output_tokens}
        if question.schema and dialect.form != "words":
            options["response_format"] = question.schema if dialect.form == "schema" else {"type": "json_object"}
        is_hushed = self._ollama.thinks and not question.sampled  # on an office's computer, thinking takes minutes
        if dialect.takes_temperature and not question.sampled and (is_hushed or not dialect.reasoning_tokens):
            options["temperature"] = 0
        if self._is_ollama:
            options["num_ctx"] = self.limits.context_tokens + dialect.reasoning_tokens
            if question.schema:  # Ollama penalises repeated words by default, and such an answer is made of them
                options["repeat_penalty"] = 1.0
            if is_hushed:
                options["reasoning_effort"] = "low" if self._name.startswith("gpt-oss") else "none"
        return options

    def _trouble(self, error: Exception, line: Wire, question: ModelRequest) -> ModelTrouble:
        if line.response and (complaint := complaint_in(line.response, self._key)):
            return self._answer_to(complaint, question)
        if line.failure:
            return self._without_connection(line.failure)
        if line.response:
            message = f"What came from {self._where} is not a model's reply. Is the address right?"
            return ModelTrouble(message, transient=True, maybe_billed=bool(json_object(line.response.body)))
        said = str(error).replace(self._key, "[key]") if self._key else str(error)
        if re.search(r"api[ _]?key|credentials", said, re.I):
            return ModelTrouble(self._key_advice, general=True)
        said = re.sub(r"^(litellm\.\w+: |\w+(Error|Exception)(:| -) )+", "", said.partition("Traceback")[0])
        return ModelTrouble(f"{self.model} could not be called: {shortened(one_line(said), 300)}", general=True)

    def _without_connection(self, failure: FetchError) -> ModelTrouble:
        match failure:
            case Refused():
                return ModelTrouble(f"{self.model} was not called. {failure}", general=True)
            case Unreached():
                message = f"Could not connect to {self._where}. {failure}"
                return ModelTrouble(message, transient=failure.transient, general=True)
            case Unanswered():
                return ModelTrouble(f"{self.model} did not answer in time.", transient=True, maybe_billed=True)
        return ModelTrouble(str(failure), transient=failure.transient, maybe_billed=True)

    def _answer_to(self, complaint: Complaint, question: ModelRequest) -> ModelTrouble:
        trouble, used = trouble_of(complaint, self.model, self._where, self._key_advice), question.dialect
        lesson = dialects.lesson_of(complaint, used, question.output_tokens, had_schema=bool(question.schema))
        if trouble.too_long and used.reasoning_tokens and not lesson:
            self._most_reasoning = used.reasoning_tokens // 2 if used.reasoning_tokens > 1024 else 0
            lesson = {"reasoning_tokens": self._most_reasoning}
        if lesson:
            self._dialect = self._dialect.model_copy(update=lesson)
            trouble.mended = True
        return trouble

    @property
    def _where(self) -> str:
        return self.api_base or f"the provider of {self.model}"

    @property
    def _key_advice(self) -> str:
        problem = "The API key was refused by" if self._key else "An API key is needed by"
        return f"{problem} {self._where}. Enter the right one in Settings, or set {self._key_variable}."


def _reply(response: Any, sent: dict[str, Any]) -> ModelReply:
    choice, usage = response.choices[0], getattr(response, "usage", None)
    extras = getattr(choice.message, "provider_specific_fields", None) or {}
    response_id = sent.get("id") or sent.get("responseId")  # litellm invents one for some providers
    return ModelReply(
        text=choice.message.content or "",
        reasoning=getattr(choice.message, "reasoning_content", None),
        finish_reason=choice.finish_reason,
        refusal=getattr(choice.message, "refusal", None) or extras.get("refusal"),
        answered_by=one_line(response.model) if response.model else None,
        response_id=one_line(str(response_id)) if response_id else None,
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
