"""How a published result has fared against later evidence. It reads results in their published form."""

from typing import Any, NamedTuple

from core.engine.words import listed, points
from core.records.fields import EPSILON
from core.text import counted

Json = dict[str, Any]


class Stray(NamedTuple):
    """A product whose Q has left the bounds that were published for it."""

    product: str
    low: float
    high: float
    q: float


class Backtest(NamedTuple):
    held: bool
    choice: str  # what has become of its Best or its shortlist
    compared: int | None  # products with a Q both times; None if the scale has changed
    strays: tuple[Stray, ...]

    @property
    def text(self) -> str:
        if self.compared is None:
            return f"{self.choice} The anchors or weights have changed since, so its scores cannot be compared."
        if not self.compared:
            return f"{self.choice} No product has a score both then and now."
        within = f"{self.compared - len(self.strays)} of {counted(self.compared, 'score')} within the bounds it gave."
        strays = (
            f"{s.product} now has {points(s.q)}, outside {points(s.low)} to {points(s.high)}." for s in self.strays
        )
        return " ".join((self.choice, f"The evidence now puts {within}", *strays))


def backtest(then: Json, now: Json, same_scale: bool) -> Backtest:
    scores = {(each["product"], each["version"]): each["q"] for each in now["products"]}
    pairs = [
        Stray(each["product"], each["low"], each["high"], q)
        for each in then["products"]
        if same_scale and each["q"] is not None and (q := scores.get((each["product"], each["version"]))) is not None
    ]
    slack = 1.5 * EPSILON  # both sides were rounded to nine decimals
    strays = tuple(each for each in pairs if not each.low - slack <= each.q <= each.high + slack)
    held, choice = _choice(then, now)
    return Backtest(held and not strays, choice, len(pairs) if same_scale else None, strays)


def _choice(then: Json, now: Json) -> tuple[bool, str]:
    if best := then["best"]:
        if best == now["best"]:
            return True, f"{best} is still Best."
        if best in now["shortlist"]:
            return False, f"{best} is no longer Best, but is still shortlisted."
        return False, f"{best} was Best, and is no longer shortlisted."
    if not then["shortlist"]:
        return True, "It recommended nothing."
    if now["best"]:
        held = now["best"] in then["shortlist"]
        return held, f"The present Best, {now['best']}, was {'' if held else 'not '}on its shortlist."
    if lost := [name for name in then["shortlist"] if name not in now["shortlist"]]:
        return len(lost) < len(then["shortlist"]), f"Its shortlist has since lost {listed(lost)}."
    return True, "Every product on its shortlist is still shortlisted."
