"""Before text goes to a model: where it will be sent, and what that is likely to cost."""

from collections.abc import Callable, Collection

from PySide6.QtWidgets import QWidget

from core.text import counted
from desktop.context import Context
from desktop.widgets.controls import check_box
from desktop.widgets.dialog import Dialog
from desktop.widgets.text import Label
from desktop.work import apart
from ledger.models.exchange import ModelLimits
from ledger.models.gate.canaries import quarantined
from ledger.recommendations.readers.estimate import describe_batch
from ledger.recommendations.readers.model_setup import find_limits
from ledger.recommendations.readers.requests import Request, pages_to_read, request_extraction
from ledger.workspace.settings import Settings

_limits: dict[str, dict[str, ModelLimits]] = {}  # finding them takes seconds, and they hold while the program runs


def read_pages(context: Context, parent: QWidget, page_ids: Collection[int] | None = None) -> None:
    """Read these pages again, or else all that are unread."""
    workspace, settings = context.workspace, context.workspace.settings
    ids = pages_to_read(workspace, again=page_ids is not None, page_ids=page_ids)

    def start(despite_canary: bool) -> str:
        request_extraction(workspace, ids, Request(settings=settings, despite_canary=despite_canary))
        return f"Reading {counted(len(ids), 'page')} with {settings.reader}"

    confirm_batch(context, parent, ids, settings, start)


def confirm_batch(
    context: Context, parent: QWidget, page_ids: Collection[int], settings: Settings, start: Callable[[bool], str]
) -> None:
    """`start` is told whether a quarantine is overridden. With no model to call, nothing is asked."""
    if not (settings.calls_a_model and page_ids):
        context.act(lambda: start(False))
        return
    dialog = Dialog(parent, f"Read {counted(len(page_ids), 'page')} with a model?", 40)
    estimate = Label("Working out the cost…", wrap=True)
    barred = quarantined(context.workspace.database, settings.models.values(), "extraction")
    override = check_box("Read despite the failed canary; the proposals will say so")
    dialog.lay_out(estimate, override, verb="Read", action=lambda: context.done(start(override.isChecked())))
    dialog.problem.show_text("\n".join(barred), "warn")
    override.setVisible(bool(barred))
    dialog.main_button.setEnabled(False)
    key = repr((settings.models, settings.context_tokens))

    def show_estimate(limits: dict[str, ModelLimits]) -> None:
        _limits[key] = limits
        estimate.setText("\n\n".join(describe_batch(context.workspace, page_ids, settings, limits)))
        dialog.main_button.setEnabled(True)
        dialog.main_button.setFocus()
        dialog.fit()

    dialog.open()
    if key in _limits:
        show_estimate(_limits[key])
    else:
        context.work.query(apart(find_limits, settings), show_estimate, failed=estimate.setText, topic="limits")
        dialog.finished.connect(lambda: context.work.forget("limits"))
