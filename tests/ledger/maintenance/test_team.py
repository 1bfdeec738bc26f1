"""Several checkers on one real PostgreSQL server, each with a login of their own."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import exc, text, update
from sqlmodel import select

from allowlist.fetcher import Fetcher
from ledger.errors import Refusal
from ledger.maintenance.moving import join_server, move_to_server
from ledger.recommendations.pages.fetching import fetch_politely
from ledger.recommendations.readers.requests import Request, request_extraction
from ledger.recommendations.review.decide import accept, reject
from ledger.recommendations.review.journal import undo
from ledger.recommendations.review.leases import lease_first_free, release
from ledger.recommendations.review.queue import Filter
from ledger.recommendations.review.queue_reader import QueueReader
from ledger.workspace import tasks
from ledger.workspace.backups import list_backups
from ledger.workspace.settings import read_settings, save_settings
from ledger.workspace.store import log, schema
from ledger.workspace.store.database import Database
from ledger.workspace.store.server import set_up
from ledger.workspace.store.tables import Decision, PageLease, now
from ledger.workspace.store.trouble import StoreTrouble, Unreachable
from ledger.workspace.workspace import Workspace
from tests.support.cluster import ADMIN_PASSWORD
from tests.support.commands import recledger
from tests.support.models import ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, allow, extract, pages_to_check, proposed, round_up, rows


@pytest.fixture
def ada(team, tmp_path):
    with Workspace(team.workstation(tmp_path / "ada", "ada")) as workspace:
        yield workspace


@pytest.fixture
def ben(team, tmp_path):
    with Workspace(team.workstation(tmp_path / "ben", "ben")) as workspace:
        yield workspace


def test_of_two_decisions_on_one_proposal_one_stands_and_the_other_is_told(ada, ben):
    def race(decision):
        try:
            return decision()
        except Refusal as refusal:
            return str(refusal)

    for product, number in proposed(ada).items():
        with ThreadPoolExecutor(2) as pool:
            both = [lambda n=number: accept(ada, n, "Ada"), lambda n=number: reject(ben, n, "Ben", "advert")]
            hers, his = pool.map(race, both)
        assert ("already been accepted by Ada" in his) != ("already been rejected by Ben" in hers)
        assert (product in rows(ben)) == hers.startswith("Accepted")


def test_a_decision_records_its_login_and_undo_goes_by_it(ada, ben):
    accept(ada, proposed(ada)["Aster Boil 2"], "Ada")
    with pytest.raises(Refusal, match="no decision to undo"):
        undo(ben, "Ada")
    undo(ada, "Ada")
    with ben.database.read() as session:
        assert set(session.exec(select(Decision.login))) == {ada.server.login}
        assert log.first_broken_link(session) is None


def test_a_checkers_login_can_append_but_not_alter_delete_or_migrate(ada):
    accept(ada, proposed(ada)["Aster Boil 2"], "Ada")
    for statement in (
        "UPDATE decision SET checker = 'Eve'",
        "DELETE FROM decision",
        "UPDATE ledger_row SET product = 'Another'",
        "DELETE FROM ledger_row",
        "TRUNCATE proposal CASCADE",
        "UPDATE body SET compressed = ''",
        "UPDATE alembic_version SET version_num = '0001'",
        "UPDATE pulse SET moved_to = 'elsewhere'",
        "ALTER TABLE decision DISABLE TRIGGER USER",
        "DROP TABLE note",
        "CREATE TABLE another (id int)",
    ):
        with pytest.raises(StoreTrouble, match="needs a keeper"), ada.database.write() as session:
            session.exec(text(statement))
    forged = "SELECT 2, at, checker, 'ben', kind, summary, detail, hash, hash FROM decision"
    columns = "id, at, checker, login, kind, summary, detail, previous_hash, hash"
    with pytest.raises(exc.IntegrityError, match="name the login"), ada.database.write() as session:
        session.exec(text(f"INSERT INTO decision ({columns}) {forged}"))


def test_a_page_is_leased_to_one_checker_and_comes_back(ada, ben):
    proposed(ada, path="one"), proposed(ada, path="two")
    assert (lease_first_free(ada, [1, 2], "Ada"), lease_first_free(ben, [1, 2], "Ben")) == (1, 2)
    assert (list(pages_to_check(ada, Filter())), lease_first_free(ben, [1], "Ben")) == ([1], None)
    with ada.database.write() as session:
        session.exec(update(PageLease).values(until=now() - timedelta(seconds=1)))
    assert (list(pages_to_check(ben, Filter())), lease_first_free(ben, [1], "Ben")) == ([1, 2], 1)
    release(ben)
    assert list(pages_to_check(ada, Filter())) == [1, 2]


def test_two_who_reach_for_one_page_get_one_each_even_while_a_decision_is_being_written(ada, ben):
    proposed(ada, path="one"), proposed(ada, path="two"), proposed(ada, path="three")
    with ada.database.write(), ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            assert (
                len(set(pool.map(lambda desk: lease_first_free(desk, [1, 2, 3], "A name"), (ada, ben))) - {None}) == 2
            )
            assert list(pool.map(lambda desk: lease_first_free(desk, [], "A name"), (ada, ben))) == [None, None]


def test_a_list_shows_decisions_at_once_and_new_pages_after_a_rest(ada, ben):
    first = next(iter(proposed(ada, path="one").values()))
    reader = QueueReader(ben)
    assert reader.read(Filter()) == {1: 3}
    proposed(ada, path="two")
    accept(ada, first, "Ada")
    assert reader.catch_up(Filter())[1] == 2
    while (pages := reader.catch_up(Filter())) and reader.is_behind:
        time.sleep(0.05)
    assert pages == {1: 2, 2: 3}


def test_workers_share_fetches_and_each_hosts_gap(ada, ben, web):
    with ada.database.write() as session:
        tasks.enqueue(session, "fetch", 1, lane="127.0.0.1")
        tasks.enqueue(session, "fetch", 2, lane="another.example")
    web.handle(
        "/robots.txt", lambda request: request.reply("User-agent: *\nCrawl-delay: 20", content_type="text/plain")
    )
    web.handle("/page", lambda request: request.reply(round_up()))
    allow(ada.root, web.url("/"))
    with Fetcher("recledger/test", clock=Impatient()) as fetcher:
        fetch_politely(ada, fetcher, web.url("/page"))
    assert tasks.claim(ben.database, "ben", ["fetch"], idle=True).subject == 2
    assert tasks.claim(ben.database, "ben", ["fetch"], idle=True) is None


class Impatient:
    now = staticmethod(time.monotonic)

    def sleep(self, seconds, interrupt):
        pass


def test_a_colleagues_model_job_is_taken_only_with_the_same_models_and_is_not_cancelled(ada, ben):
    page = add_saved(ada, round_up())
    hers = ada.settings.changed(model="openai/hers", api_base="https://models.example/v1")
    request_extraction(ada, [page.id], Request(settings=hers))
    tasks.cancel(ben.database)
    assert (tasks.outstanding(ada.database), tasks.outstanding(ben.database)) == ({"extract": 1}, {})
    assert tasks.claim(ben.database, "ben", ["extract"], idle=True, models=ben.settings.fingerprint) is None
    assert tasks.claim(ben.database, "ben", ["extract"], idle=True, models=hers.fingerprint)


def test_the_spend_cap_counts_the_whole_teams_calls(ada, ben, web):
    model = ScriptedModel(web, naming(*KETTLES))
    add_saved(ada, round_up(), "one")
    assert extract(ada, **model.settings(), token_cap=100_000)[0].status == "extracted"
    add_saved(ben, round_up(), "two")
    assert "2,200 used" in extract(ben, **model.settings(), token_cap=3000)[1].problem


def test_the_cap_becomes_the_teams_when_the_workspace_moves(team, root):
    save_settings(root, read_settings(root)[0].changed(spend_cap=7))
    move_to_server(root, *team.login("keeper"))
    save_settings(root, read_settings(root)[0].changed(spend_cap=9))
    (root / ".local" / "settings.toml").unlink()  # as in a colleague's clone
    assert read_settings(root)[0].spend_cap == 9


def test_the_connection_is_encrypted_and_the_password_is_in_no_file(team, ada):
    with ada.database.read() as session:
        assert session.exec(text("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()")).scalar()
    password = team.login("ada")[1].encode()
    assert not [path for path in ada.root.rglob("*") if path.is_file() and password in path.read_bytes()]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "wrong"}, "did not accept the login and password"),
        ({"certificate": None}, "certificate could not be verified"),
        ({"database": "nowhere"}, '"nowhere" does not exist'),
    ],
)
def test_a_wrong_setting_is_named_and_changes_nothing(team, root, change, cause):
    server, password = team.login("ada")
    with pytest.raises(Unreachable, match=cause):
        join_server(root, server.model_copy(update=change), change.get("password", password))
    assert not (root / ".local" / "database.toml").exists()


def test_a_crashed_server_acknowledges_nothing_and_work_goes_on_afterwards(cluster, ada):
    first, second, _ = proposed(ada).values()
    accept(ada, first, "Ada")
    cluster.crash()
    try:
        with pytest.raises(Unreachable, match="Nothing answers"):
            accept(ada, second, "Ada")
    finally:
        cluster.start()
    assert list(rows(ada)) == ["Aster Boil 2"]
    accept(ada, second, "Ada")
    assert len(rows(ada)) == 2


def test_only_a_keeper_upgrades_and_checkers_can_use_what_the_upgrade_adds(team, tmp_path):
    checker, keeper = (team.workstation(tmp_path / who, who) for who in ("ada", "keeper"))
    with Workspace(keeper) as workspace, workspace.database.exclusively() as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        connection.exec_driver_sql(f"GRANT ALL ON SCHEMA public TO {team.name}_keepers, {team.name}_checkers")
    server, password = team.login("keeper")
    Database(server.url(password), revision=schema.REVISIONS[0]).close()
    with pytest.raises(Refusal, match="A keeper must open it"):
        Workspace(checker)
    Workspace(keeper).close()
    assert [backup.occasion for backup in list_backups(keeper)] == ["upgrade"]
    with Workspace(checker) as workspace, workspace.database.write() as session:
        session.exec(text("INSERT INTO passed_name (key, stands) VALUES ('x', true)"))


def test_setting_up_again_adds_and_removes_logins_and_spares_other_databases(cluster, team, root):
    address = f"postgresql://postgres@127.0.0.1:{cluster.port}/{team.name}"
    env = {"RECLEDGER_DATABASE_PASSWORD": ADMIN_PASSWORD}
    options = ["--checker", f"zoë-{team.name}", "--checker", f"ada-{team.name}", "--remove", f"ben-{team.name}"]
    login, password = recledger(root, "setup-server", address, *options, env=env).stdout.split()
    recledger(root, "join", address.replace("postgres@", f"{login}@"), env={"RECLEDGER_DATABASE_PASSWORD": password})
    with pytest.raises(Unreachable, match="permission denied"):
        join_server(root, *team.login("ben"))
    with pytest.raises(Refusal, match="not recledger's"):
        set_up(cluster.server("postgres", "template1").url(ADMIN_PASSWORD), {})
