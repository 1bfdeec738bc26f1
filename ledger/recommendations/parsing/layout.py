"""What a page shows, as passages of text in page order and the elements that span them."""

from dataclasses import dataclass, field

from ledger.recommendations.parsing.document import BlockKind
from ledger.recommendations.parsing.markup import Element
from ledger.recommendations.parsing.zones import Zone


@dataclass(slots=True)
class Passage:
    """One line of visible text from anywhere on the page. Those of the article become blocks."""

    kind: BlockKind
    text: str
    level: int = 0
    linked: float = 0  # the share of the text that lies inside links
    is_bold: bool = False
    lead_in: int = 0  # how many characters are bold before the plain text begins
    links_away: bool = False  # to another site
    zone: Zone = Zone.CONTENT
    poster: str | None = None
    posted: str | None = None

    @property
    def is_the_publishers(self) -> bool:
        return self.zone < Zone.COMMENTS and not self.poster


@dataclass(slots=True)
class Region:
    """A visible element, and the passages that it touches: from `start` up to `end`."""

    element: Element
    names: str
    zone: Zone
    is_block: bool  # it starts a new line
    start: int
    end: int = 0


@dataclass(frozen=True, slots=True)
class PassageSpan:
    """A stretch of one passage."""

    passage: int
    start: int
    end: int


@dataclass(slots=True)
class Layout:
    passages: list[Passage] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)  # in page order, an element before those within it
    hidden: dict[str, bool] = field(default_factory=dict)  # each text, and whether it stands among the content
    unseen: list[Element] = field(default_factory=list)  # the outermost elements that are not displayed
    depth: int = 0

    def zone_at(self, region: Region) -> Zone:
        return self.passages[region.start].zone if region.start < len(self.passages) else region.zone

    def quoted(self, quote: PassageSpan) -> str:
        return self.passages[quote.passage].text[quote.start : quote.end]

    def locate(self, text: str, indices: list[int]) -> PassageSpan | None:
        for index in indices:
            if (start := self.passages[index].text.find(text)) >= 0:
                return PassageSpan(index, start, start + len(text))
        return None
