"""Seals a measurement. A seal is never overwritten: one that has changed gets a further edition."""

import hashlib
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import Any

from core.files.held import patiently
from core.files.sealing import as_bytes
from core.files.text import write_atomically
from ledger.ai_answers.browse import AnswerWithRuns, answers_of
from ledger.ai_answers.parser.reader import PARSER_VERSION, read_answer
from ledger.ai_answers.sealed import FOLDER, FORMAT, edition_of, read_sealed, with_seal, withheld_mark
from ledger.recommendations.catalogue.names import name_key
from ledger.version import application_version, code_commit
from ledger.workspace.lock import files_locked
from ledger.workspace.store.answer_tables import Measurement
from ledger.workspace.workspace import Workspace


def seal_measurement(workspace: Workspace, measurement_id: int) -> None:
    with files_locked(workspace.root):
        with workspace.database.read() as session:
            measurement = session.get_one(Measurement, measurement_id)
        content = _content(measurement, answers_of(workspace, measurement_id), workspace.manifest.sample)
        document = with_seal(content)
        key = hashlib.sha256(f"{measurement.series} {content['started_at']}".encode()).hexdigest()[:12]
        stem = f"{FOLDER}/{content['started_at'][:10]}/{measurement.board}-{key}"
        name = _place(workspace.root, stem, measurement.sealed_as, document)
        if not (workspace.root / name).exists():
            write_atomically(workspace.root / name, as_bytes(document, depth=2))
        with workspace.database.write() as session:
            session.get_one(Measurement, measurement_id).sealed_as = name


def _place(root: Path, stem: str, sealed_as: str | None, document: dict[str, Any]) -> str:
    """The latest edition if it holds these very readings, and otherwise the next."""

    def name(edition: int) -> str:
        return f"{stem}.json" if edition == 1 else f"{stem}.{edition}.json"

    # A colleague's edition may not have reached this folder yet.
    latest = edition_of(sealed_as) if sealed_as else 0
    while (root / name(latest + 1)).exists():
        latest += 1
    with suppress(ValueError):
        if latest and _readings(read_sealed(root / name(latest))[1]) == _readings(document):
            return name(latest)
    return name(latest + 1)


def _readings(document: dict[str, Any]) -> tuple[object, ...]:
    return document["format"], document["code"].get("parser"), set(document["products"]), document["runs"]


def set_withheld(workspace: Workspace, sealed_as: str, *, withheld: bool) -> str:
    mark = withheld_mark(workspace.root, sealed_as)
    with files_locked(workspace.root):
        if withheld:
            write_atomically(mark, b"This measurement is kept off the public site.\n")
        else:
            patiently(mark.unlink, missing_ok=True)
    return f"This measurement {'stays off' if withheld else 'goes on'} the site from the next publication"


def _content(measurement: Measurement, answers: list[AnswerWithRuns], sample: bool) -> dict[str, Any]:
    """A seal is published whole, so it holds no server's address and no checker's name."""
    copied = ("versions", "drift", "canary_failures", "judge_failures")
    commit, modified = code_commit()
    return {
        "format": FORMAT,
        "sample": sample,
        **{name: getattr(measurement, name) for name in ("board", "series", "question", "model", "judge")},
        "started_at": measurement.started_at.astimezone(UTC).isoformat(),
        "code": {"version": application_version(), "commit": commit, "modified": modified, "parser": PARSER_VERSION},
        "era": measurement.era_id,
        **{name: getattr(measurement, name) for name in copied},
        "products": _names_needed(measurement, [shown for shown in answers if shown.answer.state != "left_out"]),
        "runs": [_run(shown) for shown in answers],
    }


def _names_needed(measurement: Measurement, answers: list[AnswerWithRuns]) -> dict[str, list[str]]:
    """An alias may have come from a private page, so only those on which a reading depends are sealed."""
    texts, names = [name_key(shown.text) for shown in answers], measurement.products
    used = {product: [a for a in names[product] if any(name_key(a) in text for text in texts)] for product in names}
    suffices = all(read_answer(shown.text, used).stances == shown.answer.parsed for shown in answers)
    return used if suffices else names


def _run(shown: AnswerWithRuns) -> dict[str, Any]:
    answer, run, judge_run = shown
    return {
        "number": answer.number,
        "at": run.started_at.astimezone(UTC).isoformat(timespec="seconds"),
        "prompt": run.messages,
        "model_version": run.answered_by,
        "answer": shown.raw_text,
        "cited_urls": shown.cited_urls,
        "state": answer.state,
        "reason": "The provider gave an error." if run.outcome == "error" else answer.reason,
        "parsed": answer.parsed,
        "judged": answer.judged,
        "judge_version": judge_run.answered_by if judge_run else None,
        "judge_reply": _storable(judge_run.reply.get("text")) if judge_run else None,
        "settled": answer.settled,
    }


def _storable(text: str | None) -> str | None:
    return text and text.encode("utf-8", "replace").decode()
