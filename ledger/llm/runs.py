"""Asks a model, storing every attempt as a run, and reusing an answer that is already paid for."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel
from sqlmodel import col, select

from ledger.llm.exchange import BadAnswer, Message, ModelTrouble, Repeat, Reply
from ledger.llm.replies import PROBLEMS, REFUSED_TO_ANSWER, outcome_of, understand
from ledger.llm.spend import reserved
from ledger.llm.throttle import Throttle
from ledger.store.database import Database
from ledger.store.tables import Run
from ledger.workspace.settings import Settings

if TYPE_CHECKING:
    from ledger.llm.client import ModelClient

A = TypeVar("A", bound=BaseModel)
T = TypeVar("T")

ATTEMPTS = 3
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 120.0
_FRAMING_TOKENS = 1000  # what a provider adds to the messages: roles, and the schema

_throttle = Throttle()  # one for the process, as a provider's limits are


class TooMuch(BadAnswer):
    """The question or its answer did not fit. Ask about less."""


@dataclass(frozen=True)
class Answer(Generic[A]):
    value: A
    run_id: int


@dataclass
class Asker:
    """Asks one model, for one measurement. Runs that began after `reuse_after` are not paid for again."""

    database: Database
    client: "ModelClient"
    settings: Settings
    purpose: str = "reader"
    find_repeat: Callable[[int, Reply], Repeat | None] = field(default=lambda _run, _reply: None)
    capture_id: int | None = None
    trial_id: int | None = None
    reuse_after: datetime | None = None
    instructions: str | None = None  # a team's own, in place of the system message
    is_wanted: Callable[[], bool] = field(default=lambda: True)
    version: str | None = None  # as the model last reported itself
    occasion: str | None = None  # tells apart requests that are the same on purpose, and must each be made

    def ask(self, messages: list[Message], schema: type[A], prompt_version: str, *, divisible: bool) -> Answer[A]:
        """Raises TooMuch, ModelTrouble once retries are spent, or Cancelled.

        A `divisible` question that was too much before is not asked whole again.
        """
        if self.instructions:
            messages = [{"role": "system", "content": self.instructions}, *messages[1:]]
            prompt_version = f"own/{_digest(self.instructions)[:8]}"
        request_hash = self._hash(messages, prompt_version)
        if answer := self._stored(request_hash, schema, divisible):
            return answer
        return self._with_retries(
            partial(self._new_run, messages, prompt_version, request_hash), lambda run: self._call(run, schema)
        )

    def listen(self, messages: list[Message], prompt_version: str, *, sampled: bool) -> Run:
        """The model's reply in its own words. Raises as `ask` does.

        An empty, refused or cut-off reply is returned too: to ask again would hide how often they happen.
        """
        request_hash = self._hash(messages, prompt_version)
        if run := next((run for run in self._earlier(request_hash) if run.reply), None):
            self.version = run.answered_by or self.version
            return run
        return self._with_retries(
            partial(self._new_run, messages, prompt_version, request_hash), lambda run: self._hear(run, sampled)
        )

    def _hash(self, messages: list[Message], prompt_version: str) -> str:
        request = [self.client.model, self.client.api_base, prompt_version, messages]
        return _digest(json.dumps([*request, self.occasion] if self.occasion else request))

    def _with_retries(self, new_run: Callable[[], Run], call: Callable[[Run], T]) -> T:
        attempt = 0
        while True:
            attempt += 1
            with _throttle.turn(self.client.server, self.client.calls_at_once, self.is_wanted):
                run = new_run()
                try:
                    return call(run)
                except ModelTrouble as trouble:
                    trouble.run_id = run.id
                    if trouble.retry_after and trouble.retry_after > _LONGEST_PAUSE:
                        raise ModelTrouble(
                            f"{trouble} It asks for a wait of {trouble.retry_after:.0f} s.", general=True
                        ) from None
                    if trouble.retry_after:
                        _throttle.rest(self.client.server, trouble.retry_after)
                    if not trouble.transient or attempt == ATTEMPTS:
                        raise
                    pause = _FIRST_PAUSE * 2 ** (attempt - 1) if trouble.retry_after is None else 0
            time.sleep(pause)

    def _earlier(self, request_hash: str) -> list[Run]:
        """Newest first."""
        query = select(Run).where(Run.request_hash == request_hash)
        if self.reuse_after:
            query = query.where(Run.started_at > self.reuse_after)
        with self.database.read() as session:
            runs = session.exec(query.order_by(col(Run.id).desc())).all()
        # Not in the query: SQLite would walk the index of all the runs that have no capture.
        return [run for run in runs if (run.capture_id, run.trial_id) == (self.capture_id, self.trial_id)]

    def _stored(self, request_hash: str, schema: type[A], divisible: bool) -> Answer[A] | None:
        for run in self._earlier(request_hash):
            if run.outcome == "ok" and (value := understand(Reply(**run.reply), schema)[1]) is not None:
                return Answer(value, run.id)
            if run.outcome in ("truncated", "too_long") and divisible:
                raise TooMuch(run.problem or "")
        return None

    def _new_run(self, messages: list[Message], prompt_version: str, request_hash: str) -> Run:
        limits = self.client.limits
        # No tokenizer makes more than one token of a byte.
        most_input = sum(len(message["content"].encode()) for message in messages) + _FRAMING_TOKENS
        return Run(
            purpose=self.purpose,
            capture_id=self.capture_id,
            trial_id=self.trial_id,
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
        with reserved(self.database, run, self.settings):
            reply = self._send(run, schema)
            run.outcome, value = understand(reply, schema)
            run.problem = PROBLEMS.get(run.outcome)
            if value is not None and (repeat := self.find_repeat(run.id, reply)):
                run.outcome, run.problem = "duplicate", f"The model's reply is a duplicate. {repeat.reason}"
                if repeat.same_text_as:  # leaving it out loses nothing
                    return Answer(value, repeat.same_text_as)
        if value is not None and run.outcome == "ok":
            return Answer(value, run.id)
        if run.outcome == "truncated":
            raise TooMuch(run.problem or "")
        raise BadAnswer(run.problem or "", transient=True, retry_after=0)

    def _hear(self, run: Run, sampled: bool) -> Run:
        with reserved(self.database, run, self.settings):
            run.outcome = outcome_of(self._send(run, None, sampled))
            run.problem = REFUSED_TO_ANSWER if run.outcome == "refused" else PROBLEMS.get(run.outcome)
        return run

    def _send(self, run: Run, schema: type[BaseModel] | None, sampled: bool = False) -> Reply:
        started = time.monotonic()
        try:
            reply = self.client.complete(run.messages, schema, sampled=sampled)
        except ModelTrouble as trouble:
            run.outcome, run.problem = "too_long" if trouble.too_long else "error", str(trouble)
            if not trouble.maybe_billed:
                self._bill(run, 0, 0)
            if trouble.too_long:
                raise TooMuch(str(trouble)) from None
            raise
        finally:
            run.seconds = time.monotonic() - started
        run.reply, run.answered_by, run.response_id = asdict(reply), reply.answered_by, reply.response_id
        self.version = reply.answered_by or self.version
        self._bill(run, reply.input_tokens or run.input_tokens, reply.output_tokens or run.output_tokens)
        return reply

    def _bill(self, run: Run, input_tokens: int, output_tokens: int) -> None:
        run.input_tokens, run.output_tokens = input_tokens, output_tokens
        run.microdollars = self.client.limits.microdollars(input_tokens, output_tokens)


def note_dropped(database: Database, by_run: Mapping[int, list[dict[str, str]]]) -> None:
    """Keep with each run what the checks took out of its answer, and why."""
    if by_run:
        with database.write(quietly=True) as session:
            for run_id, dropped in by_run.items():
                session.get_one(Run, run_id).dropped = dropped


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
