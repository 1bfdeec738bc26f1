"""How well the proposals and page facts of a workspace agree with a folder's labels."""

import csv
import json
import re
import subprocess
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from urllib.parse import urljoin

from desktop.processes import own_command

INVENTED = Path(__file__).parent / "invented"
SIGNALS = {
    "affiliate_links": "affiliate_link",
    "disclosure": "disclosure",
    "vendor_authored": "vendor_author",
    "tested": "hands_on",
}
PAGE_FACTS = ("reviewer", "published", *SIGNALS)
_SAYS_NO_KIND = {
    "and",
    "app",
    "company",
    "for",
    "online",
    "platform",
    "product",
    "provider",
    "service",
    "software",
    "tool",
}


@dataclass
class Tally:
    found: int = 0
    false: list = field(default_factory=list)
    missed: list = field(default_factory=list)
    whole: int = 0
    described: int = 0  # picks whose labels go beyond a name
    marks: dict = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))

    def mark(self, fact, is_right, *, present=False):
        """Pages that have a thing and pages that lack it weigh the same, so always saying no scores a half."""
        self.marks[fact][present].append(is_right)
        return is_right

    def figures(self):
        figures = {
            "precision": self.found / (self.found + len(self.false) or 1),
            "recall": self.found / (self.found + len(self.missed) or 1),
        }
        figures |= {fact: fmean(fmean(group) for group in groups.values()) for fact, groups in self.marks.items()}
        return figures | ({"whole": self.whole / self.described} if self.described else {})


def measure_reader(folder, scratch):
    """Through the command line, from saved copies: no page's URL is requested."""
    labels = [json.loads(line) for line in (folder / "labels.jsonl").read_text("utf-8").splitlines()]
    root, listing = scratch / "measured", scratch / "list.csv"

    def run(*arguments):  # `add` ends with 1 if one page cannot be read, which is then scored as missed
        return subprocess.run(own_command(root, *map(str, arguments)), capture_output=True).stdout

    with listing.open("w", newline="", encoding="utf-8") as file:
        saved = [(label["url"], folder.resolve() / "pages" / label["file"]) for label in labels]
        csv.writer(file).writerows([("url", "file"), *saved])
    run("init")
    run("allow", *{urljoin(label["url"], "/") for label in labels}, "--source", "labelled", "--rights", "cleared")
    run("add", "--list", listing)
    run("extract", "--model", "rules")
    return tally_of(labels, json.loads(run("pages", "--json")), json.loads(run("queue", "--json")))


def tally_of(labels, pages, proposals):
    tally, pages = Tally(), {page["url"]: page for page in pages}
    for label in labels:
        is_credited = _mark_page(tally, label, pages.get(label["url"], {}))
        if "recommended" in label["unsure_fields"]:
            continue
        picks = [each for each in proposals if each["url"] == label["url"]]
        paired = _pair(tally, label, [each for each in picks if each["stance"] not in ("against", "mention")])
        for place, pick in enumerate(label["recommended"]):
            if place in paired:
                tally.found += 1
            else:
                tally.missed.append((label["file"], pick["product"]))
            if "award" in pick:
                tally.described += 1
                tally.whole += place in paired and _mark_pick(tally, label, pick, paired[place]) and is_credited
    return tally


def words_apart(one, other):
    """0 for one name however spaced; 1 or 2 if one adds as many words around the other; else None."""
    fewer, more = sorted((_words(one), _words(other)), key=len)
    if "".join(fewer) == "".join(more):
        return 0
    added = len(more) - len(fewer)
    is_inside = f" {' '.join(fewer)} " in f" {' '.join(more)} "
    return added if is_inside and added <= min(2, len(fewer)) else None


def _words(name):
    bare = (name or "").translate(dict.fromkeys(map(ord, "™®©\u00ad")))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", bare).casefold())


def _pair(tally, label, proposals):
    """Each pick's first proposal. A second one is false, as it costs a decision, unless it is another poster's."""
    paired = {}
    for proposal in proposals:
        name = proposal["product"]
        # At one distance, a pick still to be found comes first, then one found, a rejected product, and a neutral one.
        readings = [
            (words_apart(name, spelling), int(place in paired), place)
            for place, pick in enumerate(label["recommended"])
            for spelling in (pick["product"], *pick["aliases"])
        ]
        readings += [(words_apart(name, each), 2, 0) for each in label["advised_against"]]
        readings += [(words_apart(name, each), 3, 0) for each in label["neutral"]]
        _, kind, place = min((each for each in readings if each[0] is not None), default=(0, 2, 0))
        is_seconded = kind == 1 and label["kind"] == "forum" and proposal["reviewer"] != paired[place]["reviewer"]
        if kind == 0:
            paired[place] = proposal
        elif kind != 3 and not is_seconded:
            tally.false.append((label["file"], name))
    return paired


def _mark_page(tally, label, page):
    """Returns whether the reviewer and the date are right, as far as they are scored."""
    signals, day = {signal["kind"] for signal in page.get("signals", ())}, page.get("date") or ""
    days = [each for each in (label["published"], label["modified"]) if each]
    outcomes = {fact: (kind in signals) == label.get(fact) for fact, kind in SIGNALS.items()}
    if label["kind"] != "forum":
        outcomes["reviewer"] = words_apart(page.get("reviewer"), label["reviewer"]) == 0
        outcomes["published"] = day[:10] in days if days else len(day) < 10
    scored = {fact: ok for fact, ok in outcomes.items() if fact in label and fact not in label["unsure_fields"]}
    for fact, is_right in scored.items():
        tally.mark(fact, is_right, present=label[fact] is True)
    return scored.get("reviewer", True) and scored.get("published", True)


def _mark_pick(tally, label, pick, proposal):
    """Returns whether all of its labelled fields are right."""
    wanted, given = pick["award"], proposal.get("award")
    has_award = words_apart(wanted, given) is not None if wanted and given else not wanted and not given
    outcomes = [
        tally.mark("award", has_award, present=bool(wanted)),
        tally.mark("rank", proposal.get("rank") == pick["rank"], present=pick["rank"] is not None),
    ]
    if label["category"] and label["language"] == "en":
        kind, named = ({w.removesuffix("s") for w in _words(each.get("category"))} for each in (label, proposal))
        outcomes.append(tally.mark("category", len(named) < 5 and not named.isdisjoint(kind - _SAYS_NO_KIND or kind)))
    if pick.get("by"):
        outcomes.append(tally.mark("poster", words_apart(proposal["reviewer"], pick["by"]) == 0))
    return all(outcomes)
