"""One row in full: its fields, the evidence for each, and its history."""

from PySide6.QtWidgets import QWidget

from desktop.review.looks import PUBLICATION_TONES
from desktop.theme import MARGIN
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Chip, Label, Line, local_time
from ledger.recommendations.fields import FIELDS, Fields
from ledger.recommendations.pages.rights import PUBLICATION_WORDS
from ledger.recommendations.review.browse import RowEvent, RowHistory
from ledger.recommendations.review.interests import interest_in_words, interests_in
from ledger.workspace.settings import reader_name


class StoryView(QWidget):
    def __init__(self, *actions: QWidget) -> None:
        super().__init__()
        self.product, self.address, self.publication = Line(size="heading"), Line(size="small", tone="muted"), Chip()
        self.facts, self.evidence, self.history = (Label(wrap=True) for _ in range(3))
        parts = (("Row", self.facts, 3), ("Evidence", self.evidence, 4), ("History", self.history, 3))
        columns = [
            (column(Label(title, "small", "muted"), text, STRETCH, gap=4), share) for title, text, share in parts
        ]
        heading = row((column(self.product, self.address, gap=0), 1), self.publication, *actions)
        self.setLayout(column(heading, (scrolling(row(*columns, gap=MARGIN + 8)), 1)))

    def show_story(self, story: RowHistory) -> None:
        self.product.setText(story.row.product)
        self.address.setText(story.page.url)
        self.publication.show_text(PUBLICATION_WORDS[story.publication], PUBLICATION_TONES[story.publication])
        fields = Fields.of(story.row, story.row)
        texts = {field.title: fields.in_words(name) for name, field in FIELDS.items() if name != "product"}
        texts["Interest"] = interest_in_words(interests_in(story.row.marks)) or texts["Interest"]
        texts["Job"] *= fields.has_own_job
        texts["Checked by"] = story.row.checked_by
        self.facts.setText("\n".join(f"{title}: {text}" for title, text in texts.items() if text))
        quotes = {
            (q["block"], q["start"]): q["text"]
            for q in story.row.evidence
            if q["field"] in ("reasons", "drawbacks", "stance")
        }
        passages = [
            text for text in quotes.values() if not any(text != other and text in other for other in quotes.values())
        ]
        passages += [q["text"] for q in story.row.evidence if q["field"] == "stance" and q["text"] not in passages]
        self.evidence.setText("\n".join(f"“{text}”" for text in dict.fromkeys(passages) if text))
        origin = f"Found by {reader_name(story.row.model)}"
        if story.proposal and story.proposal.edited:
            origin += f", as “{story.proposal.product}”"
        self.history.setText("\n".join([*map(_told, reversed(story.events)), origin]))


def _told(event: RowEvent) -> str:
    text = f"{local_time(event.at)}{f', {event.who}' if event.who else ''}: {event.text}"
    return (
        text
        + (f"\n    Before: {event.before}" if event.before else "")
        + (f"\n    After: {event.after}" if event.after else "")
    )
