"""The morning's reading: every verdict, what has changed, what will lapse, and what work would settle the rest."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from core.engine import words
from core.engine.results import BoardResult, Lapse, StoppedBoard
from desktop.boards import looks
from desktop.boards.editing import Editing
from desktop.boards.survey import Survey
from desktop.context import Context
from desktop.theme import Tone
from desktop.widgets.controls import button
from desktop.widgets.day_field import today
from desktop.widgets.dialog import choose_target
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Part, column, panel, row
from desktop.widgets.sentences import Sentences
from desktop.widgets.tables import Column
from desktop.widgets.tabs import Tabs
from desktop.widgets.text import Label, Line
from desktop.work import on_boards
from ledger.boards.editing.merging import keep_both
from ledger.boards.overview.survey import Trouble
from ledger.boards.overview.work_list import Work, export_work, work_list

Scored = BoardResult | StoppedBoard


class _Coming(NamedTuple):
    board: Scored
    lapse: Lapse


class Overview(QWidget):
    board_wanted = Signal(str, str)  # its id, and the name of the tab to open

    def __init__(self, context: Context, survey: Survey, editing: Editing) -> None:
        super().__init__()
        self._context, self._survey = context, survey
        self.briefing = Label(wrap=True)
        title = Column[Scored]("Board", lambda board: board.title, 14)
        self.verdicts = Sentences[Scored](
            "Verdicts",
            [
                title,
                Column(
                    "Verdict",
                    self._verdict_and_notes,
                    tone=lambda board: "plain" if isinstance(board, BoardResult) else "bad",
                ),
                Column("Holds through", self._holds, 9.5, tone=self._urgency),
                Column("Since last look", self._moved, 9.5, tone=lambda _: "accent", optional=True),
            ],
            self._open,
        )
        self.changes = Sentences[Scored](
            "What changed",
            [
                title,
                Column("Now", _verdict, 15),
                Column("What changed, and why", lambda board: survey.changes[board.board_id].text),
                Column("Since", lambda board: looks.day(survey.changes[board.board_id].since), 8),
            ],
            self._open,
        )
        self.calendar = Sentences[_Coming](
            "Expiries",
            [
                Column("After", lambda each: _when(each.lapse), 9),
                Column("Board", lambda each: each.board.title, 15),
                Column(
                    "Verdict",
                    lambda each: looks.effect(each.lapse.changes_verdict),
                    8,
                    tone=lambda each: "warn" if each.lapse.changes_verdict else "muted",
                ),
                Column("What lapses", lambda each: each.lapse.text),
            ],
            lambda each: self.board_wanted.emit(each.board.board_id, "Expiries"),
        )
        self.work = Sentences[Work](
            "Work list",
            [
                Column("Board", lambda each: words.listed(list(each.boards.values()), 3), 15),
                Column("Work", lambda each: words.STEP[each.step.kind], 11),
                Column("Next step", lambda each: each.step.text),
            ],
            lambda each: editing.settle(next(iter(each.boards)), each.step),
        )
        self.work.moved.connect(self._name_the_remedy)
        self.files = Sentences[Trouble](
            "Files",
            [
                Column("Kind", lambda each: "⚠ Doubt" if each.is_a_doubt else "✕ Fault", 6, tone=_gravity),
                Column("Where", lambda each: each.fault.place, 20),
                Column("What is wrong, and the cure", lambda each: each.fault.message),
            ],
        )
        self.files.moved.connect(self._offer_cures)
        self.keep_both = button("Keep both sides' rows", self._keep_both)
        self.show_folder = button("Open its folder", self._open_folder)
        self.all_seen = button("Mark all as seen", lambda: survey.mark_seen(list(survey.changes)))
        self.only_changing = QCheckBox("Only those that change a verdict")
        self.only_changing.setChecked(True)
        self.only_changing.toggled.connect(self._display)
        self.remedy = button("", self.work.open_current)
        self.export = button("Export…", self._ask_where)
        self._bodies: dict[QWidget, OrEmpty] = {}
        self._hints: dict[QWidget, Line] = {}
        self.tabs = Tabs("Views of all boards")
        opens = "Double-click a line, or press Enter, to open its board."
        self._add_tab(self.verdicts, f"The public view, as of now. {opens}")
        self._add_tab(self.changes, opens, self.all_seen)
        self._add_tab(self.calendar, "If no new data arrives. Days end at midnight UTC.", self.only_changing)
        self._add_tab(self.work, "Each board's most useful step comes first.", self.remedy, self.export)
        self._add_tab(self.files, "A line goes as soon as its file is mended.", self.keep_both, self.show_folder)
        self.setLayout(column(Label("Overview", "heading"), self.briefing, (self.tabs, 1), gap=6))
        survey.changed.connect(self._display)

    def export_work(self, path: Path) -> None:
        context = self._context
        context.work.change(on_boards(export_work, self.work.records, path))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._display()

    def _add_tab(self, table: Sentences[Any], hint: str, *tools: Part) -> None:
        body = self._bodies[table] = OrEmpty(table)
        self._hints[table] = Line(hint, "small", "muted")
        page = panel(column((body, 1), row((self._hints[table], 100), STRETCH, *tools), gap=6))
        self.tabs.add(page, table.accessibleName(), table)

    def _display(self) -> None:
        if not self.isVisible():
            return
        survey = self._survey
        boards, prospects = survey.boards, survey.prospects or {}
        changed = sorted(
            (b for b in boards if b.board_id in survey.changes),
            key=lambda b: not survey.changes[b.board_id].moves_verdict,
        )
        coming = [
            _Coming(board, lapse)
            for board in boards
            if board.board_id in prospects
            for lapse in prospects[board.board_id].outlook.lapses
            if lapse.changes_verdict or not self.only_changing.isChecked()
        ]
        coming.sort(key=lambda each: each.lapse.last_instant)
        work = work_list((board for board in boards if isinstance(board, BoardResult)), prospects)
        self.verdicts.show_records(boards, [board.board_id for board in boards])
        self._fill(
            self.changes,
            changed,
            "Nothing has changed",
            "No evidence, price or definition has moved since you last looked.",
        )
        if survey.prospects is None:
            self._fill(self.calendar, [], "Looking ahead…", "Each board is decided again after each coming expiry.")
        else:
            self._fill(self.calendar, coming, "No expiries to show", "Time alone will change no verdict.")
        self._fill(self.work, work, "Nothing to settle", "Every board that can be scored has a Best.")
        self._fill(self.files, survey.troubles, "The files are sound", "No board, row or source has a fault.")
        self._offer_cures()
        self.all_seen.setVisible(bool(changed))
        self.export.setVisible(bool(work))
        self._name_the_remedy()
        self.briefing.setText(survey.briefing())

    def _fill(self, table: Sentences[Any], records: Sequence[Any], heading: str, advice: str) -> None:
        table.show_records(records)
        self._hints[table].setVisible(bool(records))
        self._bodies[table].show_unless_empty(records, heading, advice)
        count = f" ({len(records):,})" if records else ""
        self.tabs.setTabText(list(self._bodies).index(table), table.accessibleName() + count)

    def _verdict_and_notes(self, board: Scored) -> str:
        if isinstance(board, StoppedBoard):
            return f"{_verdict(board)}\n{board.faults[0]}"
        prospect = (self._survey.prospects or {}).get(board.board_id)
        draft = "It is a draft." if board.board.draft else None
        return "\n".join(filter(None, (_verdict(board), draft, prospect and prospect.fragility)))

    def _holds(self, board: Scored) -> str:
        if (prospect := (self._survey.prospects or {}).get(board.board_id)) is None:
            return "…" if isinstance(board, BoardResult) else ""
        if (until := prospect.outlook.valid_until) is None:
            return "No end"
        mark = "⚠ " if self._survey.lapses_soon(board.board_id) else ""
        return f"{mark}{looks.day(until)}\n{looks.days_from(today(), until)}"

    def _urgency(self, board: Scored) -> Tone:
        return "warn" if self._survey.lapses_soon(board.board_id) else "plain"

    def _moved(self, board: Scored) -> str:
        change = self._survey.changes.get(board.board_id)
        return "" if change is None else "● New verdict" if change.moves_verdict else "○ Updated"

    def _name_the_remedy(self) -> None:
        chosen = self.work.current()
        self.remedy.setVisible(chosen is not None)
        self.remedy.setText(f"{words.REMEDY[chosen.step.remedy]}…" if chosen else "")

    def _offer_cures(self) -> None:
        chosen = self.files.current()
        self.keep_both.setVisible(bool(chosen and chosen.can_keep_both))
        self.show_folder.setVisible(chosen is not None)

    def _keep_both(self) -> None:
        if chosen := self.files.current():
            context = self._context
            context.work.change(on_boards(keep_both, chosen.fault.file))

    def _open_folder(self) -> None:
        if chosen := self.files.current():
            folder = (self._context.workspace.root / chosen.fault.file).parent
            QDesktopServices.openUrl(QUrl.fromLocalFile(folder.absolute()))

    def _open(self, board: Scored) -> None:
        self.board_wanted.emit(board.board_id, "Ranking")

    def _ask_where(self) -> None:
        def chosen(name: str) -> None:
            self.export_work(Path(name))

        choose_target(self, "Export the work list", "work-list", {"xlsx": "Excel workbook", "csv": "CSV"}, chosen)


def _verdict(board: Scored) -> str:
    return board.verdict.headline if isinstance(board, BoardResult) else "✕ Not scored"


def _gravity(trouble: Trouble) -> Tone:
    return "warn" if trouble.is_a_doubt else "bad"


def _when(lapse: Lapse) -> str:
    return f"{looks.last_moment(lapse.last_instant)}\n{looks.days_from(today(), lapse.last_instant)}"
