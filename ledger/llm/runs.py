"""Asks a model, storing every attempt as a run, and reusing an answer that is already paid for."""

import hashlib
import json
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel, ValidationError
from sqlmodel import col, select

from ledger.errors import Cancelled
from ledger.llm import spend
from ledger.llm.exchange import Message, ModelTrouble, Outcome, Reply
from ledger.llm.replies import BrokenJson, json_values, without_reasoning
from ledger.store.database import Database
from ledger.store.tables import Run
from ledger.workspace.settings import Settings

if TYPE_CHECKING:
    from ledger.llm.client import ModelClient

A = TypeVar("A", bound=BaseModel)

ATTEMPTS = 3
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 120.0
_FRAMING_TOKENS = 1000  # what a provider adds to the messages: roles, and the schema
_PROBLEMS: dict[str, str] = {
    "truncated": "The model's reply was cut off.",
    "empty": "The model's reply was empty.",
    "refused": "The model refused to read the page.",
    "malformed": "The model's reply was not in the form asked for.",
}


class TooMuch(ModelTrouble):
    """The question or its answer did not fit. Ask about less."""


class _CallsInFlight:
    """Lets a call that meets the cap wait for others, whose reservations shrink once they are answered."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.count = 0


_in_flight = _CallsInFlight()


@dataclass(frozen=True)
class Answer(Generic[A]):
    value: A
    run_id: int


@dataclass(frozen=True)
class Asker:
    """Asks one model about one capture. Runs that began after `reuse_after` are not paid for again."""

    database: Database
    client: "ModelClient"
    settings: Settings
    capture_id: int
    reuse_after: datetime | None = None
    is_wanted: Callable[[], bool] = field(default=lambda: True)

    def ask(self, messages: list[Message], schema: type[A], prompt_version: str, *, divisible: bool) -> Answer[A]:
        """Raises TooMuch, ModelTrouble once retries are spent, or Cancelled.

        A `divisible` question that was too much before is not asked whole again.
        """
        request = json.dumps([self.client.model, self.client.api_base, prompt_version, messages])
        request_hash = hashlib.sha256(request.encode()).hexdigest()
        if answer := self._stored(request_hash, schema, divisible):
            return answer
        attempt = 0
        while True:
            attempt += 1
            if not self.is_wanted():
                raise Cancelled
            try:
                return self._call(self._new_run(messages, prompt_version, request_hash), schema)
            except ModelTrouble as trouble:
                pause = trouble.retry_after if trouble.retry_after is not None else _FIRST_PAUSE * 2 ** (attempt - 1)
                if not trouble.transient or attempt == ATTEMPTS or pause > _LONGEST_PAUSE:
                    raise
                time.sleep(pause)

    def _stored(self, request_hash: str, schema: type[A], divisible: bool) -> Answer[A] | None:
        query = select(Run).where(Run.capture_id == self.capture_id, Run.request_hash == request_hash)
        if self.reuse_after:
            query = query.where(Run.started_at > self.reuse_after)
        with self.database.read() as session:
            runs = session.exec(query.order_by(col(Run.id).desc())).all()
        for run in runs:
            if run.outcome == "ok" and (value := _understand(Reply(**run.reply), schema)[1]) is not None:
                return Answer(value, run.id)
            if run.outcome in ("truncated", "too_long") and divisible:
                raise TooMuch(run.problem or "")
        return None

    def _new_run(self, messages: list[Message], prompt_version: str, request_hash: str) -> Run:
        limits = self.client.limits
        # No tokenizer makes more than one token of a byte.
        most_input = sum(len(message["content"].encode()) for message in messages) + _FRAMING_TOKENS
        return Run(
            capture_id=self.capture_id,
            model=self.client.model,
            api_base=self.client.api_base,
            prompt_version=prompt_version,
            request_hash=request_hash,
            messages=messages,
            input_tokens=most_input,
            output_tokens=limits.output_tokens,
            microdollars=limits.microdollars(most_input, limits.output_tokens),
        )

    def _call(self, run: Run, schema: type[A]) -> Answer[A]:
        self._reserve(run)
        started = time.monotonic()
        try:
            reply = self.client.complete(run.messages, schema)
            run.outcome, value = _understand(reply, schema)
            run.problem = _PROBLEMS.get(run.outcome)
            run.reply, run.answered_by, run.response_id = asdict(reply), reply.answered_by, reply.response_id
            self._bill(run, reply.input_tokens or run.input_tokens, reply.output_tokens or run.output_tokens)
        except ModelTrouble as trouble:
            run.outcome, run.problem = "too_long" if trouble.too_long else "error", str(trouble)
            if not trouble.maybe_billed:
                self._bill(run, 0, 0)
            if trouble.too_long:
                raise TooMuch(str(trouble)) from None
            raise
        finally:
            run.seconds = time.monotonic() - started
            self._settle(run)
        if value is not None:
            return Answer(value, run.id)
        if run.outcome == "truncated":
            raise TooMuch(_PROBLEMS[run.outcome])
        raise ModelTrouble(_PROBLEMS[run.outcome], transient=True, retry_after=0)

    def _reserve(self, run: Run) -> None:
        with _in_flight.changed:
            while True:
                try:
                    with self.database.write() as session:
                        spend.reserve(session, run, self.settings)
                except spend.OverCap:
                    if not _in_flight.count:
                        raise
                    _in_flight.changed.wait()
                else:
                    _in_flight.count += 1
                    return

    def _settle(self, run: Run) -> None:
        try:
            with self.database.write() as session:
                session.add(run)
        finally:
            with _in_flight.changed:
                _in_flight.count -= 1
                _in_flight.changed.notify_all()

    def _bill(self, run: Run, input_tokens: int, output_tokens: int) -> None:
        run.input_tokens, run.output_tokens = input_tokens, output_tokens
        run.microdollars = self.client.limits.microdollars(input_tokens, output_tokens)


def _understand(reply: Reply, schema: type[A]) -> tuple[Outcome, A | None]:
    if reply.finish_reason == "length":
        return "truncated", None
    if reply.refusal or reply.finish_reason == "content_filter":
        return "refused", None
    text = without_reasoning(reply.text)
    if not text:
        return "empty", None
    answer = None
    try:
        for value in json_values(text):
            try:
                answer = schema.model_validate(value)  # the last one stands: a preface may quote an example
            except ValidationError:
                continue
    except BrokenJson:
        return "malformed", None
    return ("malformed", None) if answer is None else ("ok", answer)
