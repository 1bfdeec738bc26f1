import gc
import os
import shutil
import uuid
from contextlib import contextmanager

import pytest
from hypothesis import settings
from sqlalchemy import create_engine, make_url

from ledger.workspace.folders import private_folder
from ledger.workspace.manifest import create_workspace, set_second_check_share
from ledger.workspace.store.database import Database
from ledger.workspace.workspace import Workspace
from tests.support.web import Web

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"  # never the developer's own
os.environ["RECLEDGER_DEBUG"] = "1"
for variable in [name for name in os.environ if name.endswith("_API_KEY")]:
    del os.environ[variable]

gc.set_threshold(20_000, 20, 100)  # as the application does
settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("quick")

pytest_plugins = ["tests.support.cluster", "tests.support.windows"]


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("RECLEDGER_HOME", str(tmp_path_factory.getbasetemp() / f"home-{uuid.uuid4().hex}"))


@pytest.fixture
def web():
    with Web() as server:
        yield server


@pytest.fixture
def root(tmp_path):
    """A new workspace's folder. No decision in it is drawn for a second check, unless a test asks."""
    folder = tmp_path / "workspace"
    create_workspace(folder)
    set_second_check_share(folder, 0)
    return folder


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, since that takes longer than most tests do."""
    create_workspace(folder := tmp_path_factory.mktemp("empty") / "workspace")
    with Workspace(folder) as opened:
        return opened.database.file


def _opened(root, empty_database, database_url=None):
    if not database_url and not (file := private_folder(root) / empty_database.name).exists():
        shutil.copyfile(empty_database, file)
    return Workspace(root, database_url)


@pytest.fixture
def workspace(root, empty_database):
    with _opened(root, empty_database) as opened:
        yield opened


@contextmanager
def _server_database(template="template0"):
    server = os.environ.get("RECLEDGER_TEST_POSTGRESQL") or pytest.skip("./run test starts PostgreSQL")
    name = f"test_{uuid.uuid4().hex}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
        yield make_url(server).set(database=name)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(scope="session")
def empty_server_database():
    with _server_database() as url:
        Database(url).close()
        yield url.database


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    if request.param == "sqlite":
        yield None
        return
    with _server_database(request.getfixturevalue("empty_server_database")) as url:
        yield url.render_as_string(hide_password=False)


@pytest.fixture
def any_workspace(root, empty_database, database_url):
    """A workspace on SQLite, and then one on PostgreSQL."""
    with _opened(root, empty_database, database_url) as opened:
        yield opened
