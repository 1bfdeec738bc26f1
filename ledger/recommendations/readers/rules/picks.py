"""Decides which products a page picks or advises against: the rules give evidence, and the trees weigh it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledger.recommendations.readers.rules import prose, structure, verdict
from ledger.recommendations.readers.rules.candidates import NameCandidate, find_candidates, is_line
from ledger.recommendations.readers.rules.features import describe
from ledger.recommendations.readers.rules.lexicon import Lexicon
from ledger.recommendations.readers.rules.names import has_coined_word, tokens
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.products import group_by_product
from ledger.recommendations.readers.rules.series import series_of
from ledger.recommendations.readers.rules.trees import Table
from ledger.recommendations.readers.rules.weighing import LIKELY, weigh
from ledger.recommendations.readers.rules.wording import FURNITURE, WITHDRAWN

_SURE_OUTSIDE, _SURE_INSIDE = 0.6, 0.9
_HEADINGS_FIRST = 1.5  # a product's own section is where its fields are
_A_REMARK, _A_PARAGRAPH = 25, 150  # characters
_A_ROUND_UP, _MANY = 3, 5  # products


@dataclass(frozen=True)
class Clues:
    sightings: list[Sighting]  # by the rules
    candidates: list[NameCandidate]
    features: list[str]
    table: Table  # a row for each candidate, a column for each feature
    lexicon: Lexicon


def gather_clues(outline: Outline, lexicon: Lexicon) -> Clues:
    sightings = [*structure.in_headings(outline), *structure.under_awards(outline)]
    sightings += structure.under_categories(outline, {sighting.position for sighting in sightings})
    if len(sightings) < 2 and outline.is_round_up:
        sightings += structure.in_lists(outline)
    sightings += prose.in_sentences(outline)
    candidates = find_candidates(outline, [(sighting.position, sighting.name) for sighting in sightings])
    return Clues(sightings, candidates, *describe(outline, candidates, sightings, lexicon), lexicon)


def choose(outline: Outline, clues: Clues, chances: Table) -> list[list[Sighting]]:
    """For each product, where it is named: its own place first. On a forum, a list for each poster."""
    ruled = {(each.position, tokens(each.name)): each for each in reversed(clues.sightings)}
    weighed = [
        _sighting(outline, candidate, chance, ruled.get((candidate.position, candidate.key)))
        for candidate, chance in weigh(outline, clues.candidates, chances, clues.lexicon)
        if (candidate.position, candidate.key) in ruled or _may_be_a_pick(outline, candidate, chance)
    ]
    weighed.sort(key=lambda each: -each.chance * (_HEADINGS_FIRST if outline.blocks[each.position].level else 1))
    likely = [each for each in weighed if each.chance >= LIKELY and each.stance != "against"]
    likely = _as_the_page_goes(outline, likely, [each for each in clues.sightings if each.is_plain])
    likely += [each for each in clues.sightings if each.stance == "against"]

    chosen = {id(each) for each in likely}
    others = [each for each in (*clues.sightings, *weighed) if id(each) not in chosen]
    groups = group_by_product([*likely, *(replace(each, series=None) for each in others)])
    return [part for group in groups for part in _by_poster(outline, group) if id(part[0]) in chosen]


def _may_be_a_pick(outline: Outline, candidate: NameCandidate, chance: float) -> bool:
    """Within a sentence only the wording can make a pick, except on a forum, where naming one is the answer."""
    block = outline.blocks[candidate.position]
    is_set_off = is_line(block) or candidate.is_whole_part or candidate.start < block.lead_in
    is_a_person = is_line(block) and tokens(block.text) in outline.people
    if is_a_person or FURNITURE.search(candidate.name) or outline.is_aside(candidate.position):
        return False
    if outline.is_forum:
        return chance >= _SURE_OUTSIDE or (not is_line(block) and outline.usage.is_proper(candidate.name))
    if is_set_off or outline.ranks[candidate.position] is not None:
        return not WITHDRAWN.search(block.text[: candidate.end + _A_REMARK])
    is_named_elsewhere = outline.usage.share_of_capitals(candidate.key[0]) > 0 or has_coined_word(candidate.name)
    return candidate.start <= len("The ") and is_named_elsewhere


def _as_the_page_goes(outline: Outline, likely: list[Sighting], plain: list[Sighting]) -> list[Sighting]:
    """A page is a round-up with one main series, or the review of one product, or gives its advice in passing."""
    plain = [each for each in plain if each.stance != "against"]
    series: dict[object, dict[str, float]] = defaultdict(dict)
    for each in likely:
        if each.series and (outline.may_advise or (each.chance > _SURE_OUTSIDE and _is_discussed(outline, each))):
            series[each.series].setdefault(each.name, each.chance)
    main = max(series, key=lambda key: sum(series[key].values()), default=None)
    likely = [each for each in likely if (main and each.series == main) or not _is_the_topic(outline, each)]
    is_ranked = any(each.series == main and outline.ranks[each.position] for each in likely)
    if len(series.get(main, ())) >= (_MANY if verdict.is_announced(outline) and not is_ranked else _A_ROUND_UP):
        return _beside_the_series(outline, likely, main)
    awarded = [each for each in plain if each.label and not each.is_said]
    if not awarded and (reviewed := verdict.in_review(outline)):
        return [reviewed]
    if outline.promises_picks or outline.is_forum or (outline.is_round_up and main):
        return [*likely, *plain]
    is_open = outline.may_advise and not verdict.is_announced(outline)
    return [*(each for each in likely if each.is_said or (is_open and each.chance >= _SURE_OUTSIDE)), *plain]


def _is_discussed(outline: Outline, sighting: Sighting) -> bool:
    """And not merely listed, as in a shop."""
    blocks = (outline.blocks[sighting.position], *outline.section(sighting.position)[:8])
    return any(len(block.text) > _A_PARAGRAPH for block in blocks)


def _is_the_topic(outline: Outline, sighting: Sighting) -> bool:
    """As "CRM" is in "The best CRM software", and "Aster" in "Aster alternatives"."""
    return outline.promises_picks and set(tokens(sighting.name)) <= set(tokens(outline.title))


def _beside_the_series(outline: Outline, likely: list[Sighting], main: object) -> list[Sighting]:
    """Once a series holds the picks, a name elsewhere must be surer, and one in a pick's own section surer still."""
    homes = {each.position for each in likely if each.series == main}

    def least(sighting: Sighting) -> float:
        if sighting.series == main or (sighting.is_plain and sighting.label):
            return 0
        return _SURE_OUTSIDE if homes.isdisjoint(outline.headings_over(sighting.position)) else _SURE_INSIDE

    return [each for each in likely if each.chance >= least(each)]


def _sighting(outline: Outline, candidate: NameCandidate, chance: float, ruled: Sighting | None) -> Sighting:
    position = candidate.position
    opens_a_line = candidate.part >= 0 and (outline.blocks[position].level or outline.ranks[position] is not None)
    seen = ruled or Sighting(candidate.name, position, outline.stance_at(position))
    name = _with_its_article(outline, candidate).partition(" by ")[0].removesuffix(" review").removesuffix(" Review")
    return replace(seen, name=name, chance=chance, series=series_of(outline, position) if opens_a_line else None)


def _with_its_article(outline: Outline, candidate: NameCandidate) -> str:
    """A title keeps its "The", which shows where the prose capitalises that within a sentence."""
    whole = f"The {candidate.name}"
    is_titled = outline.blocks[candidate.position].text.endswith(whole, 0, candidate.end)
    return whole if is_titled and outline.usage.is_titled(candidate.name) else candidate.name


def _by_poster(outline: Outline, group: list[Sighting]) -> Iterator[list[Sighting]]:
    posts = defaultdict(list)
    for sighting in group:
        posts[outline.blocks[sighting.position].poster].append(sighting)
    return iter(posts.values())
