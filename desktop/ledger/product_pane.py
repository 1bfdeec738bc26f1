"""What the owners say of one product."""

from collections.abc import Callable

from core.text import counted
from desktop.theme import MARGIN
from desktop.widgets.controls import button
from desktop.widgets.layout import STRETCH, Card, column, row, scrolling
from desktop.widgets.text import Label, Line
from ledger.recommendations.consensus.counting import VERDICT_WORDS, ProductCount
from ledger.recommendations.consensus.reasons import commonest
from ledger.recommendations.review.interests import interest_in_words


class ProductPane(Card):
    def __init__(self, open_rows: Callable[[], object]) -> None:
        name, rows = Line(size="heading"), button("", open_rows)
        texts = [Label(wrap=True) for _ in range(3)]
        titles = {"Who says what, and their interest": 2, "Commonest reasons": 1, "Commonest drawbacks": 1}
        columns = [
            (column(Label(title, "small", "muted"), text, STRETCH, gap=4), share)
            for (title, share), text in zip(titles.items(), texts, strict=True)
        ]
        super().__init__(row((name, 1), rows), (scrolling(row(*columns, gap=MARGIN + 8)), 1), margin=12)
        self.name, self.rows = name, rows
        self.who, self.reasons, self.drawbacks = texts

    def show_product(self, standing: ProductCount) -> None:
        self.name.setText(standing.product)
        self.rows.setText(f"Show its {counted(len(standing.rows), 'row')}")
        voices = sorted(
            standing.voices.values(), key=lambda each: (each.is_own_product, [*VERDICT_WORDS].index(each.verdict))
        )
        lines = [
            f"{VERDICT_WORDS[each.verdict]}: {each.owner}, {each.date or 'undated'} · "
            + (interest_in_words(each.interests, is_own_product=each.is_own_product) or "None found")
            + " (not counted)" * each.is_own_product
            for each in voices
        ]
        lines += [f"On forums: {counted(len(standing.posts), 'poster')} (not counted)"] * bool(standing.posts)
        self.who.setText("\n".join(lines))
        for label, points in (
            (self.reasons, commonest(voices, "reasons")),
            (self.drawbacks, commonest(voices, "drawbacks")),
        ):
            said = [f"{point.text} ({len(point.owners)})" for point in points]
            label.show_text("\n".join(said) or "None given", "plain" if said else "muted")
