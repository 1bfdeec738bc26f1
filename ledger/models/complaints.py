"""What a provider's error means, and its own sentence about it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import responses
from typing import TYPE_CHECKING

from core.text import one_line, shortened
from ledger.models.exchange import ModelTrouble
from ledger.models.replies import json_object

if TYPE_CHECKING:
    from allowlist.services import Response

_LONGEST_BODY = 20_000
_TOO_LONG = re.compile(
    r"context[ _-](length|window|size|overflow)|context the overflows|prompt is too long|input is too long"
    r"|request too large|input token count .{0,20}exceeds|exceeds? .{0,30}context|maximum prompt length"
    r"|maximum model length|too many (input )?tokens(?!,)",
    re.I,
)
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance|credits?|funds)|credit balance|credits (are depleted|or reached)|out of credits?"
    r"|billing[ _](hard[ _]limit|error|not[ _]active)|spend(ing)? (limit|cap)|API usage limits|key limit exceeded",
    re.I,
)
_FOR_THE_DAY = re.compile(r"PerDay|per[ -]day")
_ABOUT_THE_KEY = re.compile(r"(api|subscription)[ _-]?key|authenticat|unregistered callers", re.I)
_BAD_KEY = re.compile(r"API_KEY_INVALID|(invalid|incorrect)[ _]api[ _]key|api key (not valid|expired)", re.I)
_ABOUT_THE_TEXT = re.compile(r"moderation|flagged|guardrail|content[ _](filter|policy|management)|safety", re.I)
_NO_ACCESS = re.compile(r"permission|access|region|country|location is not|not allowed|disabled|suspended", re.I)
_CROWDED = re.compile(r"overloaded|high demand|loading model", re.I)
_DELAY = re.compile(r'(?:"retryDelay":\s*"|(?:try again|retry) (?:in|after) )((?:[\d.]{1,16} ?(?:ms|[hms]))+)', re.I)
_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


@dataclass(frozen=True)
class Complaint:
    status: int
    sentence: str  # fit to show
    body: str  # with the codes and details that the sentence lacks
    headers: Mapping[str, str]

    @property
    def is_too_long(self) -> bool:
        return self.status == 413 or (self.status != 402 and _TOO_LONG.search(self.body) is not None)


def complaint_in(response: "Response", key: str | None) -> Complaint | None:
    """OpenRouter and LM Studio also send errors with the status 200."""
    text, status = response.body.decode("utf-8", "replace"), response.status
    text = text.replace(key, "[key]") if key else text
    said = json_object(text.strip().removeprefix("[").removesuffix("]"))
    if status < 300:
        if not (error := said.get("error")):
            return None
        code = error.get("code") if isinstance(error, dict) else None
        status = code if isinstance(code, int) and 400 <= code < 600 else 502
    is_prose = not said and not re.search(r"[<{]|Traceback|\ufffd", text)
    sentence = one_line((_sentence(said) or (text if is_prose else ""))[:_LONGEST_BODY])
    sentence = sentence or f"HTTP {status} {responses.get(status, '')}".strip() + "."
    # A page of HTML comes from a proxy or a firewall, and its words say nothing of the model.
    return Complaint(status, shortened(sentence, 400), text[:_LONGEST_BODY] if said else sentence, response.headers)


def trouble_of(complaint: Complaint, model: str, where: str, key_advice: str) -> ModelTrouble:
    status, said, body = complaint.status, complaint.sentence, complaint.body
    if status == 402 or _NO_CREDIT.search(body):
        return ModelTrouble(f"There is no credit left at {where}: {said}", general=True)
    if complaint.is_too_long:
        return ModelTrouble(f"The text was too long for {model}: {said}", too_long=True)
    if status == 403 and _ABOUT_THE_TEXT.search(said):
        return ModelTrouble(f"{model} would not take this text: {said}")
    if status == 401 or _BAD_KEY.search(body) or (status == 403 and _ABOUT_THE_KEY.search(said)):
        return ModelTrouble(f"{key_advice} It says: {said}", general=True)
    if status == 403:
        return ModelTrouble(f"The call was forbidden at {where}: {said}", general=bool(_NO_ACCESS.search(said)))
    if status == 407:
        return ModelTrouble("The proxy asks for a login (HTTP 407).", general=True)
    if status == 404:
        return ModelTrouble(f"The model {model} was not found at {where}: {said}", general=True)
    if status < 400:
        return ModelTrouble(f"The address {where} leads on to another, and text is not sent after it.", general=True)
    wait = _wait(complaint)
    # Gemini names a delay of seconds even then. Others' daily limits refill bit by bit.
    if status == 429 and _FOR_THE_DAY.search(body) and (wait is None or "QuotaFailure" in body):
        return ModelTrouble(f"The day's allowance at {where} is used up: {said}", general=True)
    if status in (429, 529) or (status == 503 and _CROWDED.search(said)):
        return ModelTrouble(f"Too many requests at {where}: {said}", busy=True, retry_after=wait)
    return ModelTrouble(f"{model} gave an error: {said}", transient=status >= 500 or status == 408, retry_after=wait)


def _sentence(said: object, depth: int = 0) -> str:
    """Gateways wrap the provider's error, often as JSON within a string."""
    if depth > 8:
        return ""
    if isinstance(said, str):
        before, brace, rest = said.partition("{")
        inner = json_object(brace + rest[: rest.rfind("}") + 1])
        return _sentence(inner, depth + 1) or (before if inner else said).partition("Traceback")[0]
    if isinstance(said, list):
        return _sentence(said[0], depth + 1) if said else ""
    if isinstance(said, dict):
        places = (said.get(name) for name in ("metadata", "raw", "error", "message", "detail", "msg"))
        return next(filter(None, (_sentence(place, depth + 1) for place in places)), "")
    return ""


def _wait(complaint: Complaint) -> float | None:
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,9}(\.\d+)?", value := complaint.headers.get(header, "")):
            return float(value) * unit
    with suppress(ValueError, TypeError):
        moment = parsedate_to_datetime(complaint.headers.get("retry-after", ""))
        return max(0.0, (moment - datetime.now(UTC)).total_seconds())
    # Gemini gives it twice, once rounded down.
    delays = [re.findall(r"(\d+(?:\.\d+)?) ?(ms|[hms])", delay.lower()) for delay in _DELAY.findall(complaint.body)]
    return max((sum(float(number) * _SECONDS[unit] for number, unit in delay) for delay in delays), default=None)
