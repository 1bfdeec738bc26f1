"""One row in full: its fields, the evidence for each, and its history."""

from PySide6.QtWidgets import QWidget

from desktop.review.card import FIELD_TITLES, field_texts
from desktop.review.looks import PUBLICATION_TONES
from desktop.theme import MARGIN
from desktop.widgets.layout import STRETCH, column, row, scrolling
from desktop.widgets.text import Chip, Label, Line, local_time
from ledger.review.browse import Event, Story
from ledger.review.fields import Fields
from ledger.review.sheet import PUBLICATION_WORDS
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

    def show_story(self, story: Story) -> None:
        self.product.setText(story.row.product)
        self.address.setText(story.page.url)
        self.publication.show_text(PUBLICATION_WORDS[story.publication], PUBLICATION_TONES[story.publication])
        texts = field_texts(Fields.of(story.row, story.row)) | {"reasons": "; ".join(story.row.reasons)}
        self.facts.setText(
            "\n".join(f"{FIELD_TITLES[n]}: {text}" for n, text in texts.items() if text and n != "product")
        )
        quotes = {
            (q["block"], q["start"]): q["text"] for q in story.row.evidence if q["field"] in ("reasons", "stance")
        }
        passages = [
            text for text in quotes.values() if not any(text != other and text in other for other in quotes.values())
        ]
        passages += [q["text"] for q in story.row.evidence if q["field"] == "stance" and q["text"] not in passages]
        self.evidence.setText("\n".join(f"“{text}”" for text in dict.fromkeys(passages)))
        origin = f"Found by {reader_name(story.row.model)}"
        if story.proposal and story.proposal.edited:
            origin += f", as “{story.proposal.product}” for “{story.proposal.job}”"
        self.history.setText("\n".join([*map(_told, reversed(story.events)), origin]))


def _told(event: Event) -> str:
    text = f"{local_time(event.at)}{f', {event.who}' if event.who else ''}: {event.text}"
    return (
        text
        + (f"\n    Before: {event.before}" if event.before else "")
        + (f"\n    After: {event.after}" if event.after else "")
    )
