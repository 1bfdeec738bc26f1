import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import exc, text
from sqlmodel import select

from ledger.errors import Refusal
from ledger.workspace.folders import DATABASE
from ledger.workspace.store import log, schema
from ledger.workspace.store.answer_tables import Measurement
from ledger.workspace.store.tables import Decision, Page, Run
from ledger.workspace.store.trouble import Damaged
from ledger.workspace.store.words import INDEX
from ledger.workspace.workspace import Workspace
from tests.support.pages import proposed, rows


def decide(workspace, summary="something"):
    with workspace.database.write() as session:
        log.append(session, checker="Ada", kind="note", summary=summary, detail={})


def broken_link(workspace):
    with workspace.database.read() as session:
        return log.first_broken_link(session)


def test_the_migrations_build_exactly_the_declared_tables(any_workspace):
    with any_workspace.database.read() as session:
        but_the_text_index = {"include_name": lambda name, *_: not (name or "").startswith(INDEX)}
        context = MigrationContext.configure(session.connection(), opts=but_the_text_index)
        assert compare_metadata(context, Measurement.metadata) == []


def test_the_listed_revisions_are_the_migrations():
    scripts = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == schema.REVISIONS


@pytest.mark.parametrize("statement", ["UPDATE decision SET checker = 'Eve'", "DELETE FROM decision"])
def test_the_database_itself_keeps_the_log_append_only(any_workspace, statement):
    decide(any_workspace)
    with pytest.raises(exc.IntegrityError, match="append-only"), any_workspace.database.write() as session:
        session.exec(text(statement))


def test_replacing_or_truncating_the_log_is_refused_too(any_workspace, database_url):
    decide(any_workspace)
    statement = "TRUNCATE decision" if database_url else "INSERT OR REPLACE INTO decision SELECT * FROM decision"
    with pytest.raises(exc.IntegrityError, match="append-only"), any_workspace.database.write() as session:
        session.exec(text(statement))


@pytest.mark.parametrize(
    ("tampering", "named"),
    [("UPDATE decision SET checker = 'Eve' WHERE id = 2", 2), ("DELETE FROM decision WHERE id = 2", 3)],
)
def test_the_chain_names_the_first_altered_link(workspace, tampering, named):
    for _ in range(4):
        decide(workspace)
    assert broken_link(workspace) is None
    with closing(sqlite3.connect(workspace.local / DATABASE)) as outsider:
        outsider.executescript(f"DROP TRIGGER decision_no_update; DROP TRIGGER decision_no_delete; {tampering}")
    assert broken_link(workspace) == named


def test_writers_on_separate_connections_make_one_unbroken_chain(root, database_url):
    def work(_):
        with Workspace(root, database_url) as workspace:
            for _ in range(10):
                decide(workspace, "naïve 😀")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    with Workspace(root, database_url) as workspace, workspace.database.read() as session:
        assert sorted(session.exec(select(Decision.id))) == list(range(1, 41))
        assert log.first_broken_link(session) is None


def test_a_failed_transaction_leaves_nothing(any_workspace):
    def add_then_fail():
        with any_workspace.database.write() as session:
            session.add(Page(url="u", address="u"))
            session.flush()
            raise Refusal("no")

    with pytest.raises(Refusal):
        add_then_fail()
    with any_workspace.database.read() as session:
        assert session.exec(select(Page)).all() == []
    assert any_workspace.database.revision() == 0


def test_a_raw_reply_is_kept_whatever_it_holds(any_workspace):
    raw = "nul \x00, half a pair \ud83d"
    run = {"purpose": "reader", "model": "m", "prompt_version": "1", "request_hash": "h", "messages": []}
    with any_workspace.database.write() as session:
        session.add(Run(**run, input_tokens=0, output_tokens=0, reply={"text": raw}))
    with any_workspace.database.read() as session:
        assert session.exec(select(Run)).one().reply["text"] == raw


def test_sqlite_commits_durably_and_checks_foreign_keys(workspace):
    with workspace.database.write() as session:
        pragmas = [
            session.exec(text(f"PRAGMA {name}")).scalar() for name in ("journal_mode", "synchronous", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1]


def test_an_acknowledged_decision_survives_a_kill(workspace):
    proposal = proposed(workspace)["Aster Boil 2"]
    script = (
        "import os, pathlib, sys; from ledger.recommendations.review.decide import accept;"
        "from ledger.workspace.workspace import Workspace;"
        f"accept(Workspace(pathlib.Path(sys.argv[1])), {proposal}, 'Ada'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", script, workspace.root]).returncode in (-9, 9)  # 9 on Windows
    assert list(rows(workspace)) == ["Aster Boil 2"]


def test_a_newer_database_is_refused_untouched(any_workspace, database_url):
    with any_workspace.database.write() as session:
        session.exec(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(Refusal, match="newer recledger"):
        Workspace(any_workspace.root, database_url)


def test_a_damaged_database_is_named_and_left_alone(root):
    file = root / ".local" / DATABASE
    file.write_bytes(b"not a database" * 100)
    with pytest.raises(Damaged, match="not a database"):
        Workspace(root)
    assert file.read_bytes() == b"not a database" * 100
