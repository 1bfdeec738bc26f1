"""The allowlist (may we fetch it?) and the rights register (may we publish it?)."""

from allowlist.policy import Site
from core.records.source import Source
from core.text import counted
from desktop.context import Context
from desktop.screen import Screen
from desktop.sources.source_form import SourceForm
from desktop.sources.words import RIGHTS_TONES, RIGHTS_WORDS
from desktop.theme import em
from desktop.widgets.controls import Choice, button, check_box, line_edit, shortcut
from desktop.widgets.dialog import Dialog
from desktop.widgets.empty import OrEmpty
from desktop.widgets.layout import STRETCH, Card, column, form, row, scrolling, split
from desktop.widgets.tables import Column, ItemList, ListItem, Table
from desktop.widgets.text import Label
from ledger.workspace import sites

_SITE_COLUMNS = (
    Column[Site]("Site", lambda site: site.url),
    Column[Site]("Subdomains", lambda site: "Yes" if site.subdomains else "No", 8),
    Column[Site]("Private network", lambda site: "Yes" if site.private_network else "No", 10),
)


class SourcesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Sources")
        self.sources = ItemList[Source]("Sources", self._entry)
        self.form = SourceForm(context)
        self.sites = Table("Allowlisted sites", _SITE_COLUMNS)
        self.sites.placeholder = "No site of this source is on the allowlist, so nothing is fetched from it."
        self.change_site = button("Change…", lambda: self._ask_site(self.sites.current()), "quiet")
        self.remove_site = button("Remove", lambda: context.act(self._remove_site), "quiet")
        add_site = button("Add a site…", lambda: self._ask_site(None), "quiet")
        site_tools = row(Label("May we fetch it?", "heading"), STRETCH, add_site, self.change_site, self.remove_site)
        details = Card(
            scrolling(column(Label("May we publish it?", "heading"), self.form, site_tools, (self.sites, 1)))
        )
        details.setMinimumWidth(em(52))
        self.body = OrEmpty(split((self.sources, 1), (details, 3)), button("New source…", self._ask_source, "primary"))
        self.lay_out((self.body, 1), tools=(button("New source…", self._ask_source, "primary"),))
        self.setFocusProxy(self.sources)
        self.sources.moved.connect(self._show_source)
        self.sites.activated.connect(lambda: self.change_site.click())
        shortcut(self, "Ctrl+N", self._ask_source)

    def refresh(self) -> None:
        permissions = self.workspace.permissions
        listed = sorted(permissions.listed_sources, key=lambda source: (source.name or source.id).casefold())
        self.summary.setText(f"{counted(len(listed), 'source')}, {counted(len(permissions.sites), 'allowlisted site')}")
        self.sources.show_records(listed, [source.id for source in listed])
        self._show_source()
        self.body.show_unless_empty(
            listed, "No sources yet", "A source is a publisher. Adding a page asks for one, or start here."
        )

    def reveal(self, subject: object) -> None:
        ids = [source.id for source in self.sources.records]
        if subject in ids:
            self.sources.select(ids.index(str(subject)))
            self._show_source()

    def _entry(self, source: Source) -> ListItem:
        rights = RIGHTS_WORDS[source.status].split(":")[0]
        if source.id not in self.workspace.permissions.sources:
            rights = "Not registered"
        elif source.own_test:
            rights = f"{'✓ Own test' if source.safeguards.all_met else '⚠ Own test, a safeguard missing'} · {rights}"
        return ListItem(
            source.name or source.id,
            " · ".join(filter(None, (rights, source.owner))),
            "✕" if source.status == "forbidden" else "",
            RIGHTS_TONES.get(source.status, "muted"),
        )

    def _show_source(self) -> None:
        if source := self.sources.current():
            self.form.show_source(source)
            own = [site for site in self.workspace.permissions.sites if site.source == source.id]
            self.sites.show_records(own, [site.url for site in own])
            for action in (self.change_site, self.remove_site):
                action.setEnabled(bool(own))

    def _ask_source(self) -> None:
        dialog, name, rights = (
            Dialog(self, "New source"),
            line_edit("A short name, such as example"),
            Choice(RIGHTS_WORDS),
        )
        url = line_edit("https://example.org/reviews/ (optional)")

        def create() -> None:
            sites.add_source(self.workspace.root, name.text(), rights.value(), url.text().strip() or None)
            self.context.done(f"Added the source {name.text().strip()}")
            self.reveal(name.text().strip())

        dialog.lay_out(form({"Source": name, "Rights": rights, "Site to allow": url}), verb="Add", action=create)
        dialog.open()

    def _ask_site(self, site: Site | None) -> None:
        if (source := self.sources.current()) is None:
            return
        dialog = Dialog(self, "Change the site" if site else "Add a site")
        url = line_edit("https://example.org/reviews/", site.url if site else "")
        owner = Choice({each.id: each.name or each.id for each in self.sources.records})
        owner.set_value(source.id)
        subdomains = check_box("Its subdomains too", checked=bool(site and site.subdomains))
        private = check_box("It is on our private network", checked=bool(site and site.private_network))

        def save() -> None:
            changed = Site(url.text(), owner.value(), subdomains.isChecked(), private.isChecked())
            sites.save_site(self.workspace.root, changed, in_place_of=site.url if site else None)
            self.context.done("Changed the allowlist")

        about = Label("Every page under this path may be fetched.", tone="muted")
        dialog.lay_out(form({"Site": url, "Source": owner}), about, subdomains, private, verb="Allow", action=save)
        dialog.open()

    def _remove_site(self) -> str:
        if (site := self.sites.current()) is None:
            return ""
        sites.disallow(self.workspace.root, [site.url])
        return f"Removed {site.url}. Its pages and rows stay; add the site again to go on fetching."
