"""Asks a model, storing every attempt as a run, and reusing an answer that is already paid for."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel
from sqlmodel import col, select

from ledger.models.exchange import BadAnswer, Message, ModelReply, ModelRequest, ModelTrouble, Repeat
from ledger.models.replies import (
    PROBLEMS,
    REFUSED_TO_ANSWER,
    SPENT_ON_REASONING,
    outcome_of,
    understand,
    was_spent_on_reasoning,
)
from ledger.models.retries import Attempts
from ledger.models.spend import reserved
from ledger.models.throttle import Throttle
from ledger.workspace.settings import Settings
from ledger.workspace.store.database import Database
from ledger.workspace.store.tables import Run

if TYPE_CHECKING:
    from ledger.models.client import ModelClient

A = TypeVar("A", bound=BaseModel)
T = TypeVar("T")

_ASKED_AGAIN = f"{SPENT_ON_REASONING} It is given more."

_throttle = Throttle()  # one for the process, as a provider's limits are


class TooMuch(BadAnswer):
    """The question or its answer did not fit. Ask about less."""


@dataclass(frozen=True)
class ParsedReply(Generic[A]):
    value: A
    run_id: int


@dataclass
class Asker:
    """Asks one model, for one measurement. Runs that began after `reuse_after` are not paid for again."""

    database: Database
    client: "ModelClient"
    settings: Settings
    purpose: str = "reader"
    find_repeat: Callable[[int, ModelReply], Repeat | None] = field(default=lambda _run, _reply: None)
    capture_id: int | None = None
    trial_id: int | None = None
    reuse_after: datetime | None = None
    instructions: str | None = None  # a team's own, in place of the system message
    is_wanted: Callable[[], bool] = field(default=lambda: True)
    version: str | None = None  # as the model last reported itself
    occasion: str | None = None  # tells apart requests that are the same on purpose, and must each be made

    def ask(self, messages: list[Message], schema: type[A], prompt_version: str, *, divisible: bool) -> ParsedReply[A]:
        """Raises TooMuch, ModelTrouble once retries are spent, or Cancelled.

        A `divisible` question that was too much before is not asked whole again.
        """
        if self.instructions:
            messages = [{"role": "system", "content": self.instructions}, *messages[1:]]
            prompt_version = f"own/{_digest(self.instructions)[:8]}"
        request_hash = self._hash(messages, prompt_version)
        if answer := self._stored(request_hash, schema, divisible):
            return answer
        put = partial(self.client.question, messages, schema)
        return self._with_retries(put, prompt_version, request_hash, partial(self._call, schema))

    def listen(self, messages: list[Message], prompt_version: str, *, sampled: bool) -> Run:
        """The model's reply in its own words. Raises as `ask` does.

        An empty, refused or cut-off reply is returned too: to ask again would hide how often they happen.
        """
        request_hash = self._hash(messages, prompt_version)
        if run := next((run for run in self._earlier(request_hash) if run.reply and run.problem != _ASKED_AGAIN), None):
            self.version = run.answered_by or self.version
            return run
        put = partial(self.client.question, messages, None, sampled=sampled)
        return self._with_retries(put, prompt_version, request_hash, self._hear)

    def _hash(self, messages: list[Message], prompt_version: str) -> str:
        request = [self.client.model, self.client.api_base, prompt_version, messages]
        return _digest(json.dumps([*request, self.occasion] if self.occasion else request))

    def _with_retries(
        self,
        put: Callable[[], ModelRequest],
        prompt_version: str,
        request_hash: str,
        call: Callable[[Run, ModelRequest], T],
    ) -> T:
        attempts = Attempts(_throttle, self.client.server)
        while True:
            with _throttle.turn(self.client.server, self.client.calls_at_once, self.is_wanted):
                question = put()
                run = self._new_run(question, prompt_version, request_hash)
                try:
                    answer = call(run, question)
                except ModelTrouble as trouble:
                    trouble.run_id = run.id
                    pause = attempts.pause_after(trouble)
                else:
                    _throttle.note_answer(self.client.server)
                    return answer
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

    def _stored(self, request_hash: str, schema: type[A], divisible: bool) -> ParsedReply[A] | None:
        for run in self._earlier(request_hash):
            if run.outcome == "ok" and (value := understand(ModelReply(**run.reply), schema)[1]) is not None:
                return ParsedReply(value, run.id)
            is_cut_off = run.outcome == "truncated" and not (run.problem or "").startswith(SPENT_ON_REASONING)
            if divisible and (is_cut_off or run.outcome == "too_long"):
                raise TooMuch(run.problem or "")
        return None

    def _new_run(self, question: ModelRequest, prompt_version: str, request_hash: str) -> Run:
        return Run(
            purpose=self.purpose,
            capture_id=self.capture_id,
            trial_id=self.trial_id,
            model=self.client.model,
            api_base=self.client.api_base,
            prompt_version=prompt_version,
            request_hash=request_hash,
            messages=question.messages,
            input_tokens=question.most_input_tokens,
            output_tokens=question.output_tokens,
            microdollars=self.client.limits.microdollars(question.most_input_tokens, question.output_tokens),
        )

    def _reserved(self, run: Run) -> AbstractContextManager[None]:
        return reserved(self.database, run, self.settings, searches=self.client.limits.search_fee > 0)

    def _call(self, schema: type[A], run: Run, question: ModelRequest) -> ParsedReply[A]:
        with self._reserved(run):
            reply = self._send(run, question)
            # Half the text takes as much reasoning. It helps only where the server's context ended the reply.
            if was_spent_on_reasoning(reply) and question.tokens_of(reply)[1] > 0.9 * question.output_tokens:
                run.outcome, run.problem = "truncated", f"{SPENT_ON_REASONING} Choose a model that reasons less."
                raise BadAnswer(run.problem)
            run.outcome, value = understand(reply, schema)
            run.problem = PROBLEMS.get(run.outcome)
            if value is not None and (repeat := self.find_repeat(run.id, reply)):
                run.outcome, run.problem = "duplicate", f"The model's reply is a duplicate. {repeat.reason}"
                if repeat.same_text_as:  # leaving it out loses nothing
                    return ParsedReply(value, repeat.same_text_as)
        if value is not None and run.outcome == "ok":
            return ParsedReply(value, run.id)
        if run.outcome == "truncated":
            raise TooMuch(run.problem or "")
        raise BadAnswer(run.problem or "", transient=True, retry_after=0)

    def _hear(self, run: Run, question: ModelRequest) -> Run:
        with self._reserved(run):
            run.outcome = outcome_of(self._send(run, question))
            run.problem = REFUSED_TO_ANSWER if run.outcome == "refused" else PROBLEMS.get(run.outcome)
        return run

    def _send(self, run: Run, question: ModelRequest) -> ModelReply:
        started = time.monotonic()
        try:
            reply, run.microdollars = self.client.complete(question)
        except ModelTrouble as trouble:
            is_too_long = trouble.too_long and not trouble.mended
            run.outcome, run.problem = "too_long" if is_too_long else "error", str(trouble)
            if not trouble.maybe_billed:
                run.input_tokens = run.output_tokens = 0
                run.microdollars = self.client.limits.microdollars(0, 0, calls=0)
            if is_too_long:
                raise TooMuch(str(trouble)) from None
            raise
        finally:
            run.seconds = time.monotonic() - started
        run.reply, run.answered_by, run.response_id = asdict(reply), reply.answered_by, reply.response_id
        run.input_tokens, run.output_tokens = question.tokens_of(reply)
        self.version = reply.answered_by or self.version
        if was_spent_on_reasoning(reply) and self.client.make_room_to_reason(question):
            run.outcome, run.problem = "truncated", _ASKED_AGAIN
            again = BadAnswer(run.problem)
            again.mended = True
            raise again
        return reply


def note_dropped(database: Database, by_run: Mapping[int, list[dict[str, str]]]) -> None:
    """Keep with each run what the checks took out of its answer, and why."""
    if by_run:
        with database.write(quietly=True) as session:
            for run_id, dropped in by_run.items():
                session.get_one(Run, run_id).dropped = dropped


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
