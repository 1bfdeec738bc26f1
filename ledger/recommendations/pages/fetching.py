"""Fetches, and tells workers on other machines how long to leave the host alone."""

from typing import TYPE_CHECKING

from allowlist.urls import host_of
from ledger.version import application_version
from ledger.workspace import tasks
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetched, Fetcher


def new_fetcher() -> "Fetcher":
    from allowlist.fetcher import Fetcher

    return Fetcher(f"recledger/{application_version()} (fetches allowlisted pages for an editorial team)")


def fetch_politely(workspace: Workspace, fetcher: "Fetcher", url: str, **validators: str | None) -> "Fetched":
    try:
        return fetcher.fetch(url, workspace.permissions.policy, **validators)
    finally:
        tasks.rest_lane(workspace.database, host_of(url), fetcher.wait_left(url))
