"""A PostgreSQL server of a test's own, set up as a team's would be: passwords, TLS, and roles."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from dataclasses import dataclass
from pathlib import Path

import pytest
import trustme

from ledger.maintenance.moving import join_server
from ledger.workspace.manifest import create_workspace, set_second_check_share
from ledger.workspace.secrets import forget_secret
from ledger.workspace.server import Server
from ledger.workspace.store.server import set_up

ADMIN_PASSWORD = "the administrator's"


def programs():
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: int(folder.parent.name))
    return found[-1] if found else (path := shutil.which("initdb")) and Path(path).parent


class Cluster:
    def __init__(self, *, durable=False):
        self._folder = Path(tempfile.mkdtemp())
        self._user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        self.certificate = self._folder / "authority.pem"
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.certificate)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self._folder / "server.pem")
        (self._folder / "server.pem").chmod(0o600)
        (self._folder / "password").write_text(ADMIN_PASSWORD, encoding="utf-8")
        for path in (self._folder, *self._folder.iterdir()) if self._user else ():
            shutil.chown(path, self._user)
        self._run("initdb", "-U", "postgres", "-A", "scram-sha-256", "--pwfile=password", "--no-locale", "--no-sync")
        self._options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -l {'' if durable else '-F'}"
        self._options += " -c ssl_cert_file=../server.pem -c ssl_key_file=../server.pem"
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", self._options)

    def crash(self):
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def server(self, login, database):
        place = {"host": "127.0.0.1", "port": self.port, "database": database}
        return Server(**place, login=login, certificate=str(self.certificate))

    def team(self, *checkers):
        """A new database with a keeper, and these checkers. Logins belong to the server, so each gets an ending."""
        name = f"t{uuid.uuid4().hex[:8]}"
        logins = {f"keeper-{name}": "keeper"} | {f"{checker}-{name}": "checker" for checker in checkers}
        return Team(self, name, set_up(self.server("postgres", name).url(ADMIN_PASSWORD), logins))

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


@dataclass
class Team:
    cluster: Cluster
    name: str
    passwords: dict

    def login(self, who):
        """The server's settings for this person, and their password."""
        return self.cluster.server(f"{who}-{self.name}", self.name), self.passwords[f"{who}-{self.name}"]

    def workstation(self, folder, who):
        create_workspace(folder)
        set_second_check_share(folder, 0)
        join_server(folder, *self.login(who))
        return folder


@pytest.fixture(scope="session")
def cluster():
    if not programs():
        pytest.skip("./run test installs PostgreSQL")
    with Cluster() as started:
        yield started


@pytest.fixture
def team(cluster):
    made = cluster.team("ada", "ben")
    yield made
    for who in ("keeper", "ada", "ben"):
        forget_secret(made.login(who)[0].account)
