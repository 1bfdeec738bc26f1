"""Who publishes the site: its name, where corrections go, and its address."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from desktop.context import Context
from desktop.widgets.controls import line_edit
from desktop.widgets.dialog import Dialog
from desktop.widgets.layout import form
from desktop.widgets.text import Label
from ledger.workspace.manifest import set_publisher

_ADVICE = (
    "Every page shows the name and the contact, so that readers and vendors can report an error. "
    "With the site's address it also gets a sitemap for search engines."
)


def ask_for_publisher(context: Context, parent: QWidget, publish: Callable[[], object] | None = None) -> None:
    manifest, dialog = context.workspace.manifest, Dialog(parent, "Who publishes this site?", 44)
    name, contact = line_edit("As readers know you"), line_edit("An email address, a web page or a postal address")
    url = line_edit("Optional: https://example.org/advice/")
    for box, text in ((name, manifest.name), (contact, manifest.contact), (url, manifest.url)):
        box.setText(text)

    def save() -> None:
        set_publisher(context.workspace.root, name.text(), contact.text(), url.text())
        if publish:
            publish()
        context.done("Saved who publishes the site")

    fields = form({"Name": name, "Contact": contact, "Site address": url})
    dialog.lay_out(Label(_ADVICE, tone="muted", wrap=True), fields, verb="Publish" if publish else "Save", action=save)
    name.selectAll()
    dialog.open()
