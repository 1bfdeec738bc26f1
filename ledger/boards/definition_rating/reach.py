"""Whether a board's sources answer. Each is fetched as a page is: through the allowlist, or not at all."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date
from typing import TYPE_CHECKING

from sqlmodel import col, select

from allowlist.errors import FetchError, NotAllowed, Refused, TooLarge
from core.records.source import Source
from ledger.boards.definition_rating.dossier import Dossier
from ledger.boards.definition_rating.rules import Outages, Reach
from ledger.version import application_version
from ledger.workspace.store.answer_tables import SourceCheck
from ledger.workspace.store.tables import now
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetcher

_FOR_NOW = "not checked, as it fails for now. "
_AT_ONCE = 6
_PAUSE = 1.0  # before the one further try
_SLOW_FAILURE = 10.0  # a fetch that took this long to fail is not worth repeating


def check_sources(workspace: Workspace, dossier: Dossier) -> dict[str, Reach]:
    """Ask each source now, and keep the outcome for its history."""
    from allowlist.fetcher import Fetcher

    sources = [record.source for record in dossier.sources]
    agent = f"recledger/{application_version()} (checks that a cited source still answers)"
    with Fetcher(agent) as fetcher, ThreadPoolExecutor(_AT_ONCE) as pool:
        reaches = list(
            pool.map(lambda source: _without_asking(workspace, source) or _ask(workspace, fetcher, source), sources)
        )
    with workspace.database.write() as session:
        for source, reach in zip(sources, reaches, strict=True):
            if source.url and (reach.answered is not None or reach.is_outage):
                session.add(
                    SourceCheck(source=source.id, url=source.url, problem=None if reach.answered else reach.why)
                )
    return {source.id: reach for source, reach in zip(sources, reaches, strict=True)}


def checked_today(workspace: Workspace, dossier: Dossier) -> dict[str, Reach]:
    """As `check_sources` last found them this UTC day. It makes no request."""
    midnight = now().replace(hour=0, minute=0, second=0, microsecond=0)
    with workspace.database.read() as session:
        checks = session.exec(select(SourceCheck).where(SourceCheck.at >= midnight).order_by(col(SourceCheck.id)))
        latest = {(each.source, each.url): _as_stored(each.problem) for each in checks}
    return {
        source.id: _without_asking(workspace, source)
        or latest.get((source.id, source.url or ""), Reach(None, "not checked today."))
        for source in (record.source for record in dossier.sources)
    }


def outages_of(workspace: Workspace, dossier: Dossier) -> dict[str, Outages]:
    """A day counts once, and as down only if the source never answered on it: checking again must cost nothing."""
    of_sources = select(SourceCheck).where(col(SourceCheck.source).in_([each.source.id for each in dossier.sources]))
    days: dict[str, dict[date, bool]] = {}
    with workspace.database.read() as session:
        for check in session.exec(of_sources):
            if (day := check.at.astimezone(UTC).date()) <= dossier.as_of.date():
                answered = days.setdefault(check.source, {})
                answered[day] = answered.get(day, False) or check.problem is None
    return {source: Outages(len(answered), list(answered.values()).count(False)) for source, answered in days.items()}


def _as_stored(problem: str | None) -> Reach:
    if problem is None:
        return Reach(True)
    return Reach(None if problem.startswith(_FOR_NOW) else False, problem)


def _without_asking(workspace: Workspace, source: Source) -> Reach | None:
    """None if only a request can tell."""
    if source.status == "forbidden":
        return Reach(None, "forbidden, so not asked.")
    if not source.url:
        return Reach(True) if source.own_test else Reach(None, "no address in the register.")
    try:
        workspace.permissions.policy.admit(source.url)
    except NotAllowed:
        return Reach(None, "not on the allowlist.")
    except Refused as refusal:
        return Reach(None, f"not checked. {refusal}")
    return None


def _ask(workspace: Workspace, fetcher: "Fetcher", source: Source, *, may_retry: bool = True) -> Reach:
    started = time.monotonic()
    try:
        fetcher.fetch(source.url or "", workspace.permissions.policy)
    except TooLarge:
        pass
    except FetchError as error:
        # A rule of ours, or of its robots.txt, says nothing against a source.
        if isinstance(error, Refused) and not error.transient:
            return Reach(None, f"not checked. {error}")
        if may_retry and error.transient and not error.retry_after and time.monotonic() - started < _SLOW_FAILURE:
            time.sleep(_PAUSE)
            return _ask(workspace, fetcher, source, may_retry=False)
        if error.status == 429:  # it is there, and only busy
            return Reach(None, f"{_FOR_NOW}{error}")
        if error.transient or (error.status or 0) >= 500:
            return Reach(None, f"{_FOR_NOW}{error}", is_outage=True)
        return Reach(False, str(error))
    return Reach(True)
