"""Products, categories, uses and reviewers: their aliases, near matches, merges and splits."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabBar

from core.text import counted
from desktop.catalogue.duplicates import DuplicatesDialog, candidates_of
from desktop.context import Context
from desktop.screen import Screen
from desktop.theme import em
from desktop.widgets.controls import Choice, button, line_edit, search_box, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Card, column, form, panel, row, split
from desktop.widgets.tables import ItemList, ListItem
from desktop.widgets.text import Label, Line
from ledger.errors import Refusal
from ledger.recommendations.catalogue.entries import CatalogueEntry, Kind, list_entries
from ledger.recommendations.review import merges
from ledger.recommendations.review.hints import Hints

_KINDS: dict[Kind, str] = {
    "product": "Products",
    "category": "Categories",
    "use": "Uses",
    "job": "Jobs",
    "reviewer": "Reviewers",
}


def _entry(entry: CatalogueEntry) -> ListItem:
    facts = (
        counted(entry.rows, "row") if entry.rows or not entry.candidate_on else "",
        counted(len(entry.aliases), "alias", "aliases") if entry.aliases else "",
        "on a board" if entry.candidate_on else "",
    )
    return ListItem(entry.name, badge=", ".join(filter(None, facts)))


def _matching(entries: list[CatalogueEntry], search: str) -> list[CatalogueEntry]:
    words = search.casefold().split()
    return (
        [e for e in entries if all(word in " ".join((e.name, *e.aliases)).casefold() for word in words)]
        if words
        else entries
    )


class CatalogueScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Catalogue")
        self._hints = Hints(self.workspace)
        self._all: list[CatalogueEntry] = []
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName("Kind of entry")
        for title in _KINDS.values():
            self.tabs.addTab(title)
        self.search = search_box("Search names", self._filter)
        self.search.setFixedWidth(em(16))
        self.entries = ItemList("Entries", _entry, lines=1)
        self.name = Line(size="heading")
        self.aliases = ItemList[str]("Aliases", ListItem, lines=1)
        self.near = ItemList[str]("Near matches", ListItem, lines=1)
        self.aliases.placeholder = "It has no other names."
        self.near.placeholder = "No other entry looks like it."
        self.board = Choice[str | None]({}, "Board", lambda: self._decide(self._tie))
        self._board_panel = panel(form({"Its board": self.board}))
        self.split = button("Split off", lambda: self._on(self.aliases, merges.split), "quiet")
        self.make_main = button("Make it the main name", lambda: self._on(self.aliases, merges.make_main), "quiet")
        self.merge_near = button("Same: merge them", lambda: self._decide(self._merge_near), "quiet")
        add_alias = button("Add an alias…", lambda: context.with_checker(self._ask_alias), "quiet")
        self.merge = button("Merge into…", lambda: context.with_checker(self._ask_merge))
        self.rename = button("Rename…", lambda: context.with_checker(self._ask_name))
        self.duplicates = button("Likely duplicates…", lambda: context.with_checker(self._go_through), "primary")
        self.on_boards = Label(tone="muted", wrap=True)
        details = Card(
            row((self.name, 1), self.rename, self.merge),
            self.on_boards,
            self._board_panel,
            row(Label("Aliases", "strong"), STRETCH, add_alias, self.make_main, self.split),
            (self.aliases, 1),
            row(Label("Near matches", "strong"), STRETCH, self.merge_near),
            (self.near, 1),
            Label(
                "Nothing is merged unless you say so, and Ctrl+Z undoes it. Rows keep their own spelling.",
                "small",
                "muted",
                wrap=True,
            ),
        )
        self._to_review = button("Go to Review", lambda: context.screen_wanted.emit("Review", None), "primary")
        self.body = OrEmpty(split((self.entries, 2), (details, 3)), self._to_review)
        self.lay_out((column(row(self.tabs, STRETCH), (self.body, 1), gap=0), 1), tools=(self.search, self.duplicates))
        self.setFocusProxy(self.entries)
        self.tabs.currentChanged.connect(lambda: self.refresh())
        self.entries.moved.connect(self._show_entry)
        context.boards.changed.connect(self.catch_up_if_shown)
        shortcut(self, "Ctrl+D", self.duplicates.click)
        shortcut(self, "Ctrl+F", self.search.setFocus)
        self.kind: Kind = "product"  # of the entries shown, which follow the tab a moment later

    def refresh(self) -> None:
        kind, candidates = list(_KINDS)[self.tabs.currentIndex()], candidates_of(self.context)
        self.context.work.query(
            lambda: list_entries(self.workspace, kind, candidates),
            lambda found: self._take(kind, found),
            topic="entries",
        )

    def undo(self) -> None:
        self.context.undo_decision()

    def _take(self, kind: Kind, entries: list[CatalogueEntry]) -> None:
        self.kind, self._all = kind, entries
        self.summary.setText(counted(len(entries), kind, _KINDS[kind].lower()))
        self.duplicates.setEnabled(len(entries) > 1)
        self._filter()

    def _filter(self) -> None:
        shown = _matching(self._all, self.search.text())
        self.entries.show_records(shown, [entry.name for entry in shown])
        self._show_entry()
        self._to_review.setVisible(not self._all)
        if shown:
            self.body.show_content()
        elif self._all:
            self.body.show_empty("No match", "No name or alias holds all of those words.")
        else:
            self.body.show_empty(
                f"No {_KINDS[self.kind].lower()} yet", "Names come into the catalogue as rows are accepted."
            )

    def _show_entry(self) -> None:
        if (entry := self.entries.current()) is None:
            return
        self.name.setText(entry.name)
        self.aliases.show_records(entry.aliases, entry.aliases)
        for action in (self.split, self.make_main):
            action.setEnabled(bool(entry.aliases))
        self.merge.setEnabled(len(self._all) > 1)
        boards: dict[str | None, str] = {result.board_id: result.title for result in self.context.boards.results or []}
        self.board.set_options({None: "None", entry.board: entry.board or "None", **boards})
        self.board.set_value(entry.board)
        self._board_panel.setVisible(self.kind in ("category", "job"))
        titles = [boards.get(board, board) for board in entry.candidate_on]
        self.on_boards.show_text(f"A candidate on: {', '.join(titles)}" if titles else "")
        self._show_near([])
        kind = self.kind
        self.context.work.query(lambda: self._hints.near_matches(kind, entry.name), self._show_near, topic="near")

    def _show_near(self, names: list[str]) -> None:
        self.near.show_records(names, names)
        self.merge_near.setEnabled(bool(names))

    def _decide(self, decision: Callable[[CatalogueEntry], str]) -> None:
        if entry := self.entries.current():
            self.context.with_checker(lambda: self.context.act(lambda: decision(entry)))

    def _on(self, names: ItemList[str], decision: Callable[..., str]) -> None:
        self._decide(lambda _: decision(self.workspace, self.kind, names.current(), self.context.checker))

    def _tie(self, entry: CatalogueEntry) -> str:
        return merges.tie_to_board(self.workspace, entry.name, self.board.value(), self.context.checker, self.kind)

    def _merge_near(self, entry: CatalogueEntry) -> str:
        near = self.near.current() or ""
        return merges.merge_keeping_fuller(self.workspace, self.kind, near, entry.name, self.context.checker)

    def _merge(self, spelling: str, into: str) -> str:
        return merges.merge(self.workspace, self.kind, spelling, into, self.context.checker)

    def _go_through(self) -> None:
        DuplicatesDialog(self.context, self, self.kind).open()

    def _ask_name(self) -> None:
        if (entry := self.entries.current()) is None:
            return
        dialog, name = Dialog(self, f"Rename {entry.name}"), line_edit(text=entry.name)

        def rename() -> None:
            self.context.done(merges.rename(self.workspace, self.kind, entry.name, name.text(), self.context.checker))

        about = Label(
            "It is shown, exported and published under this name. Its other names still find it.", "small", "muted"
        )
        dialog.lay_out(form({"Name": name}), about, verb="Rename", action=rename)
        dialog.open()

    def _ask_alias(self) -> None:
        if entry := self.entries.current():
            dialog, alias = Dialog(self, f"Another name for {entry.name}"), line_edit()
            dialog.lay_out(
                form({"Alias": alias}),
                verb="Add",
                action=lambda: self.context.done(self._merge(alias.text(), entry.name)),
            )
            dialog.open()

    def _ask_merge(self) -> None:
        if (entry := self.entries.current()) is None:
            return
        dialog, targets = Dialog(self, f"Merge {entry.name} into…"), ItemList("Entries", _entry, lines=1)
        others, search = [other for other in self._all if other.id != entry.id], line_edit("Search names")
        search.setAccessibleName("Search names")
        search.textChanged.connect(lambda text: targets.show_records(_matching(others, text)))
        targets.show_records(others)
        targets.setMinimumHeight(em(18))

        def merge() -> None:
            if (target := targets.current()) is None:
                raise Refusal("No entry matches. Try fewer words.")
            self.context.done(self._merge(entry.name, target.name))

        dialog.lay_out(search, (targets, 1), verb="Merge", action=merge)
        dialog.open()
