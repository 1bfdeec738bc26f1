"""Asks for pages to be read. Light enough for the window to import."""

from collections.abc import Collection

from pydantic import BaseModel
from sqlmodel import Session, col, select

from ledger.errors import Refusal
from ledger.models.keys import provider_of
from ledger.models.providers import is_on_this_computer
from ledger.workspace import tasks
from ledger.workspace.settings import BUILT_IN_READER, Settings
from ledger.workspace.store.tables import Page
from ledger.workspace.workspace import Workspace


class Request(BaseModel):
    """Who is to read a page. It is stored with the task, so a later change of settings does not alter it."""

    settings: Settings
    despite_canary: bool = False
    trial_id: int | None = None


def pages_to_read(workspace: Workspace, *, again: bool = False, page_ids: Collection[int] | None = None) -> list[int]:
    """Those that are unread or half read; with `again`, all."""
    statuses = ["fetched", "incomplete", *(["extracted"] if again else [])]
    query = select(Page.id).where(col(Page.status).in_(statuses), ~col(Page.removed)).order_by(col(Page.id))
    with workspace.database.read() as session:
        return list(session.exec(query if page_ids is None else query.where(col(Page.id).in_(page_ids))))


def request_extraction(workspace: Workspace, page_ids: Collection[int], request: Request) -> None:
    check_judge(request.settings)
    with workspace.database.write() as session:
        for page_id in page_ids:
            queue_reading(session, "extract", page_id, request)


def queue_reading(session: Session, kind: tasks.TaskKind, subject: int, request: Request) -> None:
    # Ollama answers one call at a time, and a page is better finished than interleaved with seven others.
    lane = "ollama" if provider_of(request.settings.model) == "ollama" else None
    tasks.enqueue(session, kind, subject, lane=lane, models=request.settings.fingerprint, **request.model_dump())


def kept_local(settings: Settings) -> Settings:
    """Who reads a page that must stay on this computer: a model elsewhere gives way to the built-in reader."""
    if settings.judge and not is_on_this_computer(settings.judge, settings.judge_api_base):
        settings = settings.changed(judge=None, judge_api_base=None)
    if settings.model != BUILT_IN_READER and not is_on_this_computer(settings.model, settings.api_base):
        settings = settings.changed(model=BUILT_IN_READER, api_base=None)
    return settings


def check_judge(settings: Settings) -> None:
    if settings.judge == BUILT_IN_READER:
        raise Refusal("The judge must be a model. The built-in reader already gives its second opinion on every page.")
    if settings.judge and provider_of(settings.judge) == provider_of(settings.model):
        raise Refusal(f"The judge must come from another provider: both models are from {provider_of(settings.model)}.")
