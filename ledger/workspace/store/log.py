"""The decision log: each entry holds the hash of the one before."""

import hashlib
import json
from collections.abc import Mapping

from sqlmodel import Session, col, insert, select

from ledger.workspace.store.sessions import login_of
from ledger.workspace.store.tables import Decision, now

_START = "0" * 64
_LAST = select(Decision.id, Decision.hash).order_by(col(Decision.id).desc()).limit(1)
_APPEND = insert(Decision)
_HASHED = (
    *("id", "at", "checker", "login", "kind", "summary"),
    *("page_id", "proposal_id", "undoes", "detail", "previous_hash"),
)


def append(
    session: Session,
    *,
    checker: str,
    kind: str,
    summary: str,
    detail: Mapping[str, object],
    page_id: int | None = None,
    proposal_id: int | None = None,
    undoes: int | None = None,
) -> None:
    connection = session.connection()  # past the session, which would flush twice for it within a key press
    last_id, previous_hash = connection.execute(_LAST).first() or (0, _START)
    decision = {
        "id": last_id + 1,
        "at": now().isoformat(timespec="microseconds"),
        "checker": checker,
        "login": login_of(session),
        "kind": kind,
        "summary": summary,
        "page_id": page_id,
        "proposal_id": proposal_id,
        "undoes": undoes,
        "detail": json.dumps(detail, sort_keys=True),
        "previous_hash": previous_hash,
    }
    connection.execute(_APPEND, decision | {"hash": _hash(decision)})


def first_broken_link(session: Session) -> int | None:
    """The id of the first decision that was altered, or whose predecessor is missing."""
    expected = _START
    for decision in session.exec(select(Decision).order_by(col(Decision.id)).execution_options(yield_per=1000)):
        if decision.previous_hash != expected or decision.hash != _hash(vars(decision)):
            return decision.id
        expected = decision.hash
    return None


def _hash(decision: Mapping[str, object]) -> str:
    return hashlib.sha256(json.dumps([decision[name] for name in _HASHED]).encode()).hexdigest()
