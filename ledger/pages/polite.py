"""Fetches, and tells workers on other machines how long to leave the host alone."""

from typing import TYPE_CHECKING

from allowlist.urls import host_of
from ledger import jobs
from ledger.workspace.workspace import Workspace

if TYPE_CHECKING:
    from allowlist.fetcher import Fetched, Fetcher


def fetch_politely(workspace: Workspace, fetcher: "Fetcher", url: str, **validators: str | None) -> "Fetched":
    try:
        return fetcher.fetch(url, workspace.permissions.policy, **validators)
    finally:
        jobs.rest_lane(workspace.database, host_of(url), fetcher.wait_left(url))
