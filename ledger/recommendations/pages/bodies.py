"""The raw bytes of captures, kept once for each distinct content."""

import hashlib
import zlib

from sqlmodel import Session, select

from ledger.workspace.store.tables import Body


def packed(content: bytes) -> Body:
    """Call this before a transaction begins: compressing takes longer than a writer should hold its turn."""
    return Body(sha256=hashlib.sha256(content).hexdigest(), compressed=zlib.compress(content))


def keep(session: Session, body: Body) -> None:
    if session.exec(select(Body.sha256).where(Body.sha256 == body.sha256)).first() is None:
        session.add(body)
        session.flush()


def content_of(session: Session, sha256: str) -> bytes:
    return zlib.decompress(session.get_one(Body, sha256).compressed)
