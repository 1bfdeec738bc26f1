"""Lays the desk out, and keeps its three panes showing the same proposal."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedWidget

from desktop.context import Context
from desktop.review import dialogs
from desktop.review.actions import Actions
from desktop.review.card import ProposalCard
from desktop.review.editor import Editor
from desktop.review.filters import Filters
from desktop.review.keys import bind_keys, show_keys
from desktop.review.last_step import LastStep
from desktop.review.page_facts import PageFacts
from desktop.review.page_pane import PagePane
from desktop.review.presence import Presence
from desktop.review.queue_pane import QueuePane
from desktop.review.quiet_work import QuietWork
from desktop.review.reading_pane import ReadingPane
from desktop.review.selection_bar import SelectionBar
from desktop.review.waiting import Waiting
from desktop.screen import Screen
from desktop.widgets.controls import button, check_box
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import Card, column, panel, split
from desktop.widgets.text import Notice
from ledger.recommendations.fields import FIELDS
from ledger.recommendations.review.desk import Desk
from ledger.recommendations.review.queue import VIEW_WORDS
from ledger.recommendations.review.side_notes import SideNotes
from ledger.workspace.store.trouble import StoreTrouble

_WAITING = "Waiting for the team's database. Your last step is not stored yet, and keys do nothing until it answers."
_ARROWS = {Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Left: (0, -1)}


class ReviewScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Review")
        self.desk = Desk(self.workspace)
        self._shown: tuple[int, int | None] | None = None  # capture and proposal
        self._lit = "product"  # the field whose evidence is lit
        self.waiting = Waiting(context, self)

        self.filters = Filters(context, self, self.desk, lambda: self.is_held, self._show_list)
        self.as_table = check_box("Table  B", toggled=self._choose_table)
        self.queue = QueuePane(self.workspace, self.desk, self.show_desk)
        self.page = PagePane(self.workspace, self._leave_page)
        self.editor = Editor(context, self.waiting)
        # `actions` is Qt's.
        self.actions_ = Actions(context, self, self.desk, self.page, self.editor, self.waiting, self.show_desk)
        self.facts = PageFacts(self.actions_.correct_page)
        self.selection = SelectionBar(self.actions_.take, self.actions_.add_missed)
        self.reading = ReadingPane(self.desk, self.page, self.selection, self.show_desk)
        self.card = ProposalCard(self.actions_)
        self.last_step = LastStep(self.actions_.sign_off, self.actions_.add_missed, self.next_miss)
        self._cards = QStackedWidget()
        for card in (self.card, self.last_step, self.editor):
            self._cards.addWidget(card)
        self._add_pages = button("Go to Pages", lambda: context.screen_wanted.emit("Pages", None), "primary")
        self._see_ledger = button("See who agrees", lambda: context.screen_wanted.emit("Ledger", None))
        self._beside = split((self.reading, 61), (Card(self._cards, margin=12), 39))
        self.body = OrEmpty(
            split((self.queue, 19), (panel(column(self.facts, (self._beside, 1))), 81)),
            self._add_pages,
            self._see_ledger,
        )
        self.wait_notice = Notice()
        self.body.show_empty("", "")
        self._controls = (self.filters.search, self.filters.view, self.filters.riskiest_first, self.as_table)
        helps = (
            button("Guidelines  G", lambda: dialogs.show_guidelines(context, self), "quiet"),
            button("Keys  ?", partial(show_keys, self), "quiet"),
        )
        self.lay_out(self.wait_notice, (self.body, 1), tools=(*self._controls, *helps))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self._keys = bind_keys(self)
        self._quiet = QuietWork(context, self, self.desk, self.page, self.waiting)
        self._quiet.noted.connect(self._show_side_notes)
        self.filters.fell_behind.connect(self.catch_up_if_shown)
        self.filters.view.recounted.connect(lambda: None if self.desk.sheet else self._show_nothing())
        self.filters.search.returnPressed.connect(self.setFocus)
        self.filters.view.activated.connect(lambda: self.setFocus())
        self.page.view.mark_chosen.connect(self._open_proposal)
        self.card.fields.chosen.connect(self._light)
        self.facts.fields.chosen.connect(self._light)
        self.page.view.selectionChanged.connect(self._offer_selection)
        self.waiting.changed.connect(self._lock)
        self.actions_.amended.connect(self._show_amended)
        self.actions_.taken.connect(self._return_to_form)
        self.editor.evidence_wanted.connect(self._light)
        self.actions_.editing.connect(self.start_editing)
        self.editor.saved.connect(self._stop_editing)
        self.editor.cancelled.connect(self._stop_editing)
        if self.workspace.database.is_shared:
            Presence(context, self, self.desk, self.waiting, self.catch_up)

    @property
    def is_editing(self) -> bool:
        return self._cards.currentWidget() is self.editor

    @property
    def is_held(self) -> bool:
        """Nothing may move under what is being typed, or stored."""
        return self.is_editing or self.waiting.is_waiting

    def refresh(self) -> None:
        self.filters.refresh()

    def catch_up(self) -> None:
        self.filters.catch_up()

    def reveal(self, subject: object) -> None:
        """A page's id, or the name of a view."""
        if isinstance(subject, int):
            self.context.work.query(lambda: subject, lambda page_id: self._open(page_id, None))
        elif subject in VIEW_WORDS:
            self.filters.view.set_value(subject)
            self.refresh()

    def undo(self) -> None:
        if not self.is_held:
            self.actions_.undo()

    def show_desk(self) -> None:
        sheet, item = self.desk.sheet, self.desk.item
        self.summary.setText(self.filters.summarise())
        if sheet is None:
            self.queue.show_desk()
            self._show_nothing()
            return
        self.body.show_content()
        self.page.show_page(sheet, item)
        was, self._shown = self._shown, (self.page.capture_id, item.proposal.id if item else None)
        document = self.page.prepare(self.page.capture_id).document
        notices = self._quiet.notices.of(self.page.capture_id, document)
        sheet.leave_to_page(notices)
        self.facts.show_sheet(sheet, notices)
        self.queue.show_desk()
        self.reading.needs_page &= was == self._shown
        self.reading.show_desk()
        if item:
            self.card.show_item(sheet, item)
        else:
            self.last_step.show_sheet(sheet, document)
        self._cards.setCurrentWidget(self.card if item else self.last_step)
        if was != self._shown:
            same_text = was is not None and was[0] == self.page.capture_id
            self._show_side_notes(SideNotes(self.actions_.side_notes.misses if same_text else []))
            self._light_first()
            if item is None:
                self.page.view.verticalScrollBar().setValue(0)
        self._offer_selection()
        self._quiet.start()

    def step_field(self, steps: int) -> None:
        names = list(dict.fromkeys([*(self.card.fields.shown if self.desk.item else ()), *self.facts.fields.shown]))
        self._show_page()
        self._light(names[(names.index(self._lit) + steps) % len(names) if self._lit in names else 0])

    def next_miss(self) -> None:
        firsts, selected = [miss.spans[0] for miss in self.actions_.side_notes.misses], self.page.view.selected_span()
        if firsts:
            self._show_page()
            self.page.view.select(firsts[(firsts.index(selected) + 1) % len(firsts) if selected in firsts else 0])
        else:
            self.context.told.emit("No possible miss is underlined on this page.")

    def start_editing(self, field: str) -> None:
        self._cards.setCurrentWidget(self.editor)
        self._lock()
        self._show_page()
        self.editor.form.focus(field or self._lit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        in_control = any(control.hasFocus() for control in (*self._controls, self.page.view, self.page.finder))
        if self.waiting.is_waiting:
            event.accept()
        elif event.key() == Qt.Key.Key_Escape:
            self._stop_editing() if self.is_editing else self.setFocus()
        elif event.key() in _ARROWS and not (self.is_editing or in_control):
            proposals, pages = _ARROWS[Qt.Key(event.key())]
            self.actions_.step(proposals) if proposals else self.actions_.turn(pages)
        else:
            super().keyPressEvent(event)

    def _show_list(self) -> None:
        self.queue.forget_titles()
        self.show_desk()

    def _open(self, page_id: int, proposal_id: int | None) -> None:
        if not self.is_held:
            self.desk.open(page_id, proposal_id)
            self.show_desk()

    def _open_proposal(self, proposal_id: int) -> None:
        if self.desk.sheet:
            self._open(self.desk.sheet.page.id, proposal_id)

    def _light(self, field: str) -> None:
        item, self._lit = self.desk.item, field
        is_own = item is not None and field in self.card.fields.shown and not self.is_editing
        self.card.fields.select(field)
        self.facts.select("" if is_own or self.is_editing else field)
        is_lit = self.reading.light(FIELDS[field].evidence)
        if item and not (is_lit or self.is_editing or field in ("category", "top_pick", "signals")):
            self.context.told.emit(f"{FIELDS[field].title}: nothing in the page's visible text says so.")

    def _light_first(self) -> None:
        self._light(self.card.fields.shown[0] if self.desk.item else "product")

    def edit(self) -> None:
        """The lit field, whether it is the proposal's or the page's."""
        if self.facts.fields.selected in self.facts.fields.shown:
            self.actions_.correct_page()
        else:
            self.actions_.edit()

    def _choose_table(self) -> None:
        self.reading.wants_table, self.reading.needs_page = self.as_table.isChecked(), False
        self.queue.setVisible(not self.reading.wants_table)
        self._beside.setSizes([69_000, 31_000] if self.reading.wants_table else [61_000, 39_000])
        self.setFocus()
        self.show_desk()
        self._light_first()

    def _show_page(self) -> None:
        was_hidden, self.reading.needs_page = self.page.view.isHidden(), True
        if was_hidden:
            self.reading.show_desk()
            self._light(self._lit)

    def enter_page(self) -> None:
        self._show_page()
        self.page.view.setFocus()

    def toggle_set_aside(self) -> None:
        self._show_page()
        self.page.toggle_set_aside()

    def find_in_page(self) -> None:
        self._show_page()
        self.page.open_finder()

    def _leave_page(self) -> None:
        """While editing, what was found stays selected, and one more key takes it into the form."""
        if not self.is_editing:
            self.setFocus()
        elif self.page.finder.hasFocus() and self.page.view.selected_span():
            self.page.view.setFocus()
        else:
            self._return_to_form(self.editor.form.last_entered)

    def _return_to_form(self, field: str) -> None:
        with QSignalBlocker(self.editor.form):  # or the page would scroll away from what was just read
            self.editor.form.focus(field)

    def _offer_selection(self) -> None:
        is_selected, item = self.page.view.textCursor().hasSelection(), self.desk.item
        has_taker = self.editor.form.offers("product") if self.is_editing else bool(item and item.can_be_edited)
        self.selection.offer(taking=is_selected and has_taker, adding=is_selected and not self.is_editing)

    def _show_amended(self, field: str) -> None:
        self.setFocus()
        self.page.finder.hide()
        self.show_desk()
        self._light(field)

    def _stop_editing(self, summary: str = "") -> None:
        self.setFocus()
        self._cards.setCurrentWidget(self.card)
        self._lock()
        self.page.finder.hide()
        self.reading.needs_page = False
        self.context.told.emit(summary)
        with suppress(StoreTrouble):  # the window says so
            self.show_desk()
        self._light_first()
        self.refresh()

    def _lock(self) -> None:
        is_waiting = self.waiting.is_waiting
        if is_waiting:
            self.setFocus()
        for bound, key in self._keys.items():
            bound.setEnabled(not is_waiting and (key.while_editing or not self.is_editing))
        for control in (self.queue, self.facts.correct, *self._controls):
            control.setEnabled(not self.is_held)
        self.body.setEnabled(not is_waiting)
        self.wait_notice.show_text(_WAITING if is_waiting else "")
        if self.is_editing and self.hasFocus() and not is_waiting:
            self._return_to_form(self.editor.form.last_entered)

    def _show_side_notes(self, found: SideNotes) -> None:
        self.actions_.side_notes = found
        self.page.view.underline([span for miss in found.misses for span in miss.spans])
        self.card.show_side_notes(found.near_match_text, found.boards)
        self.last_step.show_misses(found.misses)

    def _show_nothing(self) -> None:
        if self._shown:
            self.filters.view.recount()
        wanted, self._shown = self.desk.wanted, None
        had_focus = self.body.isAncestorOf(self.focusWidget() or self)
        self.body.show_empty(*self.filters.why_empty())
        self._add_pages.setVisible(wanted.view == "open" and not (wanted.search or self.filters.view.is_reading))
        self._see_ledger.setVisible(self._add_pages.isVisibleTo(self.body) and self.page.capture_id > 0)
        if had_focus:
            self.setFocus()
