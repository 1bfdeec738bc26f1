"""Lays the desk out, and keeps its three panes showing the same proposal."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from desktop.context import Context
from desktop.review import dialogs
from desktop.review.actions import Actions
from desktop.review.card import FIELD_TITLES, ProposalCard
from desktop.review.desk import Desk
from desktop.review.editor import Editor
from desktop.review.keys import bind_keys, show_keys
from desktop.review.last_step import LastStep
from desktop.review.page_pane import PagePane
from desktop.review.presence import Presence
from desktop.review.queue_pane import QueuePane
from desktop.review.surroundings import Surroundings, look_around
from desktop.review.views import ViewChoice
from desktop.screen import Screen
from desktop.theme import em
from desktop.widgets.controls import button, check_box, search_box
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import Card, split
from ledger.pages.listing import current_capture
from ledger.review.hints import Hints
from ledger.review.queue import VIEW_WORDS, Filter
from ledger.review.queue_reader import QueueReader
from ledger.store.trouble import StoreTrouble
from ledger.text import counted

_QUIET_MS = 30  # extras wait this long, so that they never delay the next proposal
_RETRY_MS = 500
_ARROWS = {Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Left: (0, -1)}


class ReviewScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Review")
        self.desk = Desk(self.workspace)
        self.actions_ = Actions(self)  # `actions` is Qt's
        self.surroundings = Surroundings()
        self._hints = Hints(self.workspace)
        self._reader = QueueReader(self.workspace)
        self._shown: tuple[int, int | None] | None = None  # capture and proposal

        self.search = search_box("Search  /", lambda: self._list_pages(self._reader.read))
        self.search.setFixedWidth(em(13))
        self.view = ViewChoice(context, self.refresh)
        self.riskiest_first = check_box("Riskiest first", toggled=self.refresh)
        self.queue = QueuePane(self.workspace, self.desk, self.show_desk)
        self.page = PagePane(self.workspace, self.setFocus)
        self.card = ProposalCard(self.actions_)
        self.last_step = LastStep(self.actions_.sign_off, self.actions_.add_missed, self.next_miss)
        self.editor = Editor()
        self._cards = QStackedWidget()
        for card in (self.card, self.last_step, self.editor):
            self._cards.addWidget(card)
        self._add_pages = button("Go to Pages", lambda: context.screen_wanted.emit("Pages", None), "primary")
        self.body = OrEmpty(
            split((self.queue, 19), (self.page, 48), (Card(self._cards, margin=12), 33)), self._add_pages
        )
        self.body.show_empty("", "")
        self._filters = (self.search, self.view, self.riskiest_first)
        helps = (
            button("Guidelines  G", lambda: dialogs.show_guidelines(context, self), "quiet"),
            button("Keys  ?", lambda: show_keys(self), "quiet"),
        )
        self.lay_out((self.body, 1), tools=(*self._filters, *helps))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self._keys = bind_keys(self)
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._quiet.timeout.connect(self._use_quiet_moment)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self.catch_up_if_shown)
        self.view.recounted.connect(lambda: None if self.desk.sheet else self._show_nothing())
        self.search.returnPressed.connect(self.setFocus)
        self.view.activated.connect(lambda: self.setFocus())
        self.page.view.mark_chosen.connect(self._open_proposal)
        self.card.fields.chosen.connect(self._light)
        self.editor.form.entered.connect(self._light)
        self.editor.saved.connect(self._stop_editing)
        self.editor.cancelled.connect(self._stop_editing)
        context.boards.changed.connect(self._quiet.start)
        if self.workspace.database.is_shared:
            Presence(context, self, self.desk, self.catch_up)

    @property
    def is_editing(self) -> bool:
        return self._cards.currentWidget() is self.editor

    def refresh(self) -> None:
        self._list_pages(self._reader.read)
        self.view.recount()

    def catch_up(self) -> None:
        self._list_pages(self._reader.catch_up)
        if not self.workspace.database.is_shared:  # on a server, not for every decision: when the list is opened
            self.view.recount()

    def reveal(self, subject: object) -> None:
        """A page's id, or the name of a view."""
        if isinstance(subject, int):
            self.context.background.run(lambda: subject, lambda page_id: self._open(page_id, None))
        elif subject in VIEW_WORDS:
            self.view.set_value(subject)
            self.refresh()

    def undo(self) -> None:
        if not self.is_editing:
            self.actions_.undo()

    def show_desk(self) -> None:
        sheet, item = self.desk.sheet, self.desk.item
        self._summarise()
        self.queue.show_desk()
        if sheet is None:
            self._show_nothing()
            return
        self.body.show_content()
        self.page.show_page(sheet, item)
        was, self._shown = self._shown, (self.page.capture_id, item.proposal.id if item else None)
        if item:
            self.card.show_item(item)
        elif self.page.view.text:
            self.last_step.show_sheet(sheet, self.page.view.text.document)
        self._cards.setCurrentWidget(self.card if item else self.last_step)
        if was != self._shown:
            same_text = was is not None and was[0] == self.page.capture_id
            self._show_surroundings(Surroundings(self.surroundings.misses if same_text else []))
            self._light("product")
            if item is None:
                self.page.view.verticalScrollBar().setValue(0)
        self._quiet.start()

    def step(self, steps: int) -> None:
        self._move(lambda: self.desk.step(steps))

    def turn(self, pages: int) -> None:
        self._move(lambda: self.desk.turn(pages))

    def step_field(self, steps: int) -> None:
        names = list(FIELD_TITLES)
        self._light(names[(names.index(self.card.fields.selected) + steps) % len(names)])

    def next_view(self) -> None:
        self.view.setCurrentIndex((self.view.currentIndex() + 1) % self.view.count())
        self.refresh()

    def next_miss(self) -> None:
        firsts, selected = [miss.spans[0] for miss in self.surroundings.misses], self.page.view.selected_span()
        if firsts:
            self.page.view.select(firsts[(firsts.index(selected) + 1) % len(firsts) if selected in firsts else 0])
        else:
            self.context.told.emit("No possible miss is underlined on this page.")

    def start_editing(self, field: str | None = None) -> None:
        self._set_editing(True)
        self._cards.setCurrentWidget(self.editor)
        self.editor.form.focus(field or self.card.fields.selected)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_control = any(control.hasFocus() for control in (*self._filters, self.page.view, self.page.finder))
        if event.key() == Qt.Key.Key_Escape:
            self._stop_editing() if self.is_editing else self.setFocus()
        elif event.key() in _ARROWS and not (self.is_editing or in_control):
            proposals, pages = _ARROWS[Qt.Key(event.key())]
            self.step(proposals) if proposals else self.turn(pages)
        else:
            super().keyPressEvent(event)

    def _move(self, move: Callable[[], object]) -> None:
        try:
            move()
            self.show_desk()
        except StoreTrouble as trouble:
            self.context.warned.emit(str(trouble))

    def _list_pages(self, read: Callable[[Filter], dict[int, int]]) -> None:
        if self.is_editing:  # nothing may move under what is being typed
            return
        wanted = Filter(self.context.checker, self.view.value(), self.search.text(), self.riskiest_first.isChecked())
        self.desk.expect_pages()
        self.context.background.run(lambda: read(wanted), lambda pages: self._take(wanted, pages), replaces="queue")

    def _take(self, wanted: Filter, pages: dict[int, int]) -> None:
        if self._reader.is_behind:
            self._retry.start()
        if not self.is_editing:
            self.desk.take_pages(wanted, pages)
            self.queue.forget_titles()
            self.show_desk()

    def _open(self, page_id: int, proposal_id: int | None) -> None:
        if not self.is_editing:
            self.desk.open(page_id, proposal_id)
            self.show_desk()

    def _open_proposal(self, proposal_id: int) -> None:
        if self.desk.sheet:
            self._open(self.desk.sheet.page.id, proposal_id)

    def _light(self, field: str) -> None:
        self.card.fields.select(field)
        if self.page.light(self.desk.item, field):
            self.page.view.bring_into_view(self.page.view.lit[0])
        elif self.desk.item and not self.is_editing:
            self.context.told.emit(f"{FIELD_TITLES[field]}: nothing in the page's visible text says so.")

    def _stop_editing(self, summary: str = "") -> None:
        self.setFocus()
        self._set_editing(False)
        self._cards.setCurrentWidget(self.card)
        self.context.told.emit(summary)
        self.show_desk()
        self.refresh()

    def _set_editing(self, editing: bool) -> None:
        for key in (*self._keys, self.page.escape):
            key.setEnabled(not editing)
        for control in (self.queue, *self._filters):
            control.setEnabled(not editing)

    def _use_quiet_moment(self) -> None:
        sheet, item, text = self.desk.sheet, self.desk.item, self.page.view.text
        if sheet is None or text is None or not self.isVisible():
            return
        shown, capture, boards = self._shown, (self.page.capture_id, text.document), self.context.boards.results or []
        self.context.background.run(
            lambda: look_around(self._hints, sheet, item, capture, boards),
            lambda found: self._show_surroundings(found) if shown == self._shown else None,
            replaces="surroundings",
        )
        if self.desk.next_page_id and not self.context.watch.trouble:
            with suppress(StoreTrouble):  # only a head start
                if capture_id := current_capture(self.workspace, self.desk.next_page_id):
                    self.page.prepare(capture_id)

    def _show_surroundings(self, found: Surroundings) -> None:
        self.surroundings = found
        self.page.view.underline([span for miss in found.misses for span in miss.spans])
        self.card.show_surroundings(found.near_match_text, found.boards)
        self.last_step.show_misses(found.misses)

    def _summarise(self) -> None:
        total, view = sum(self.desk.counts.values()), self.desk.wanted.view
        pages = counted(len(self.desk.order), "page")
        self.summary.setText(
            pages if view == "signed_off" else f"{total:,} to check on {pages}" if self.desk.order else ""
        )
        if not self.desk.wanted.search:
            self.view.show_counts({view: total})

    def _show_nothing(self) -> None:
        if self._shown:
            self.view.recount()
        wanted, self._shown = self.desk.wanted, None
        had_focus = self.body.isAncestorOf(self.focusWidget() or self)
        self.body.show_empty(*self.view.why_empty(wanted))
        self._add_pages.setVisible(wanted.view == "open" and not wanted.search)
        if had_focus:
            self.setFocus()
