"""How to put a request so that one model takes it: a cautious first guess, mended by what the model refuses."""

import re
import threading
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, TypeAdapter

from core.files.text import write_atomically
from ledger.models.complaints import Complaint
from ledger.models.names import maker_of
from ledger.workspace.preferences import home

_SELF_HOSTED = ("ollama_chat", "openai", "lm_studio", "hosted_vllm", "llamafile")
_LEAST_OUTPUT = 256
_KEPT_FOR = timedelta(days=30)  # servers are upgraded, and a name may come to mean another model

_ABOUT_FORM = re.compile(
    r"response_format|response_?(json_?)?schema|json[ _](schema|mode|object)|output_(format|config)|structured output"
    r"|tool_choice|\btools?\b|grammar|\bschema\b|response mime type",
    re.I,
)
_ABOUT_SYSTEM = re.compile(r"\bsystem\b.{0,20}(role|message|prompt)|role.{0,40}\bsystem\b|developer instruction", re.I)
_ABOUT_LENGTH = re.compile(r"max_?(completion_|output_?|new_)?tokens", re.I)
_UNKNOWN_FIELD = re.compile(r"unsupported|not supported|unrecognized|unknown|extra.{0,20}(permitted|forbidden)", re.I)


class Dialect(BaseModel):
    model_config = ConfigDict(frozen=True)

    takes_temperature: bool = False
    takes_system_message: bool = True
    form: Literal["schema", "json", "words"] = "schema"  # the most that the server can hold a reply to
    length_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    most_output: int | None = None
    reasoning_tokens: int = 0  # allowed on top of the answer's


def first_guess(service: str | None, name: str, facts: Mapping[str, Any], *, has_address: bool) -> Dialect:
    """Reasoning models refuse a temperature of 0, or go round in circles at it, and any new model may be one."""
    if service in ("azure", "azure_ai"):  # a deployment's name says nothing of its model
        steady = False
    elif facts and service != "ollama_chat":
        reasons_unasked = facts.get("supports_reasoning") and service != "anthropic"
        steady = not reasons_unasked and facts.get("supports_sampling_params") is not False
    else:
        steady = has_address and service in _SELF_HOSTED and not maker_of(name.rpartition("/")[2])
    is_openai = service == "azure" or (service == "openai" and not has_address)
    return Dialect(
        takes_temperature=steady,
        form="json" if service == "deepseek" else "schema",
        length_field="max_completion_tokens" if is_openai else "max_tokens",
    )


def lesson_of(complaint: Complaint, used: Dialect, output_tokens: int, *, had_schema: bool) -> dict[str, Any]:
    """What to change in the dialect, if this is a complaint about it."""
    said = complaint.body
    if complaint.is_too_long:
        # Some servers count the room for the reply as part of the text, and then no text is short enough.
        stated = re.search(r"maximum context length is (\d{4,8})|max_model_len\D{0,20}(\d{4,8})", said)
        most = int(stated[1] or stated[2]) // 2 if stated else output_tokens
        return {"most_output": most} if most < output_tokens else {}
    if complaint.status not in (400, 404, 422, 500, 501):
        return {}
    if used.takes_temperature and "temperature" in said.lower():
        return {"takes_temperature": False}
    if _ABOUT_LENGTH.search(said):
        if _UNKNOWN_FIELD.search(said) and used.length_field in said:
            return {"length_field": "max_completion_tokens" if used.length_field == "max_tokens" else "max_tokens"}
        numbers = [int(number) for number in re.findall(r"(?<![\w.-])\d{3,6}\b", complaint.sentence)]
        most = max((number for number in numbers if number < output_tokens), default=output_tokens // 2)
        if most >= _LEAST_OUTPUT:
            return {"most_output": most - ("exclusive" in said)}
    if had_schema and used.form != "words" and _ABOUT_FORM.search(said):
        return {"form": "json" if used.form == "schema" else "words"}
    if used.takes_system_message and _ABOUT_SYSTEM.search(said):
        return {"takes_system_message": False}
    return {}


class _Learnt(BaseModel):
    at: AwareDatetime
    dialect: Dialect


_MEMORY = TypeAdapter(dict[str, _Learnt])
_writing = threading.Lock()


def recall(model: str) -> Dialect | None:
    learnt = _read().get(model)
    return learnt.dialect if learnt else None


def remember(model: str, dialect: Dialect) -> None:
    with _writing, suppress(OSError):  # it can be learnt again
        write_atomically(_file(), _MEMORY.dump_json(_read() | {model: _Learnt(at=datetime.now(UTC), dialect=dialect)}))


def _read() -> dict[str, _Learnt]:
    try:
        known = _MEMORY.validate_json(_file().read_bytes())
    except (OSError, ValueError):
        return {}
    return {model: learnt for model, learnt in known.items() if datetime.now(UTC) - learnt.at < _KEPT_FOR}


def _file() -> Path:
    return home() / "model-dialects.json"
