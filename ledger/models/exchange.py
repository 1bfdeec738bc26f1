"""What goes to a model and what comes back, in plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel

if TYPE_CHECKING:
    from ledger.models.dialects import Dialect

Message = dict[str, str]

_FRAMING_TOKENS = 1000  # what a provider adds to the messages: roles, and the schema

# How a run ended. Only `ok` carries an answer.
Outcome = Literal["pending", "ok", "truncated", "empty", "refused", "malformed", "too_long", "error", "duplicate"]


@dataclass(frozen=True)
class ModelReply:
    text: str
    reasoning: str | None
    finish_reason: str
    refusal: str | None
    answered_by: str | None
    response_id: str | None
    input_tokens: int | None
    output_tokens: int | None
    citations: Sequence[str] = ()  # URLs that the provider gives beside the text


@dataclass(frozen=True)
class ModelRequest:
    """One request, as it is put to one model."""

    messages: list[Message]
    schema: type[BaseModel] | None
    sampled: bool
    output_tokens: int
    dialect: "Dialect"

    @property
    def most_input_tokens(self) -> int:
        """No tokenizer makes more than one token of a byte."""
        return sum(len(message["content"].encode()) for message in self.messages) + _FRAMING_TOKENS

    def was_cut_short(self, reply: ModelReply) -> bool:
        """Ollama drops what overflows without a word. Its count then stops at a power of two, too low for the text."""
        read, characters = reply.input_tokens or 0, sum(len(message["content"]) for message in self.messages)
        return read < characters / 5 and any(abs(read - 2**power) <= 4 for power in range(11, 16))

    def tokens_of(self, reply: ModelReply) -> tuple[int, int]:
        """In and out. The worst case stands where the provider does not say."""
        return reply.input_tokens or self.most_input_tokens, reply.output_tokens or self.output_tokens


@dataclass(frozen=True)
class ModelLimits:
    context_tokens: int
    output_tokens: int
    # US dollars a token, or None where the price is unknown.
    input_price: float | None
    output_price: float | None
    search_fee: float = 0.0  # the most for one call

    def microdollars(self, input_tokens: int, output_tokens: int, calls: int = 1) -> int | None:
        if self.input_price is None or self.output_price is None:
            return None
        return round(
            (input_tokens * self.input_price + output_tokens * self.output_price + calls * self.search_fee) * 1e6
        )


class ModelTrouble(Exception):
    """A call gave no reply. The message names the cause."""

    def __init__(
        self,
        message: str,
        *,
        transient: bool = False,
        general: bool = False,
        too_long: bool = False,
        busy: bool = False,
        maybe_billed: bool = False,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.transient = transient  # trying again may work
        self.general = general  # every other page would meet it too
        self.too_long = too_long
        self.busy = busy  # it will work after a wait
        self.mended = False  # the next request will be put another way
        self.maybe_billed = maybe_billed
        self.retry_after = retry_after
        self.run_id: int | None = None  # once the attempt is stored


class BadAnswer(ModelTrouble):
    """The model answered, but not in a way that can be used."""


@dataclass(frozen=True)
class Repeat:
    reason: str
    same_text_as: int | None  # the earlier run that said exactly this


def dollars_in_words(amount: float) -> str:
    return "nothing" if not amount else "under $0.01" if amount < 0.01 else f"${amount:,.2f}"


def estimate_tokens(text: str) -> int:
    """On the high side for any tokenizer: a local server cuts an over-long prompt without a word."""
    data = text.encode("utf-8", "replace")
    others = len(data.translate(None, b"abcdefghijklmnopqrstuvwxyz "))
    return others + (len(data) - others) * 2 // 7 + 1
