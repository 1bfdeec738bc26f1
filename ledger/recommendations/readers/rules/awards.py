"""Finds the label that a page gives each of its picks: beside the name, on the line next to it, or in a summary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.recommendations.readers.rules.candidates import SHORT_LINE
from ledger.recommendations.readers.rules.headlines import is_award, parts_of
from ledger.recommendations.readers.rules.names import tokens
from ledger.recommendations.readers.rules.outline import Outline, Sighting
from ledger.recommendations.readers.rules.wording import BEST, SHOP_TALK

# Beside a name, these are labels too.
_PRAISING = re.compile(r"(?:the )?(?:(?:good|great|ideal|perfect|top|better|overall)\b.* |)for \D|top (?!\d)\w", re.I)
_PURPOSE_FIELD = re.compile(r"(?:best|ideal|great|good) (?:suited )?for ?[:|]", re.IGNORECASE)
_BEST_TO_THE_END = re.compile(rf"(?<= ){BEST} .*", re.IGNORECASE)
_OPENS_WITH_BEST = re.compile(rf"(?:the )?{BEST} ", re.IGNORECASE)
_TOP_PICK = re.compile(
    r"overall|\btop (?:pick|choice)$|^(?:our|my) (?:pick|favou?rite)$|^(?:test )?winner|testsieger|for most people"
    r"|editor['’]?s['’]? (?:choice|pick)$",
    re.IGNORECASE,
)
_SECOND_BEST = re.compile(r"runner|second|next|also", re.IGNORECASE)
_MOST_COMPARED = 100  # names
_LONGEST_LABEL = 70
_FIELDS_READ = 14  # blocks
_MOST_WORDS_AFTER = 6  # a name on a line of its own: "… Kettle at Corner Shop $40"


class PickLabel(NamedTuple):
    text: str
    position: int
    is_award: bool = True  # and not a card's "Best for:" field, or a turn of phrase in a sentence


def labels_of(outline: Outline, picks: Sequence[Sighting]) -> list[PickLabel | None]:
    """One for each pick. A page sets all its labels on one side of the names, which settles whose each is."""
    homes = {pick.position: pick.name for pick in picks}
    above, below = ([_next_to(outline, pick, step, homes) for pick in picks] for step in (-1, 1))
    beside = above if sum(map(bool, above)) >= sum(map(bool, below)) else below
    summary = _in_summaries(outline, picks)
    in_line = [next(_in_line(outline, pick.position, pick.name), None) for pick in picks]
    in_line = _as_the_rest(outline, picks, in_line)
    beside = _as_the_rest(outline, picks, beside)
    return [
        in_line[number] or beside[number] or summary.get(number) or _purpose(outline, pick)
        for number, pick in enumerate(picks)
    ]


def _as_the_rest(outline: Outline, picks: Sequence[Sighting], labels: list[PickLabel | None]) -> list[PickLabel | None]:
    """Where most picks have their award in one place, what the others have there is theirs, however it is worded."""
    steps = Counter(label.position - pick.position for pick, label in zip(picks, labels, strict=True) if label)
    step, count = steps.most_common(1)[0] if steps else (0, 0)
    if count < 2 or 2 * count < len(picks):
        return labels

    def in_its_place(pick: Sighting) -> PickLabel | None:
        position = pick.position + step
        if not (pick.series and 0 <= position < len(outline.blocks)):
            return None
        text = outline.blocks[position].text
        words = [part for part in (parts_of(text) if step == 0 else [text]) if pick.name not in part]
        is_label = words and len(words[0]) <= _LONGEST_LABEL and words[0][0].isalpha() and words[0][-1] != "."
        return PickLabel(_trimmed(words[0]), position) if is_label and not SHOP_TALK.match(words[0]) else None

    return [label or in_its_place(pick) for pick, label in zip(picks, labels, strict=True)]


def is_top_pick(label: str) -> bool:
    return bool(_TOP_PICK.search(label)) and not _SECOND_BEST.search(label)


def _in_line(outline: Outline, position: int, name: str) -> Iterator[PickLabel]:
    block = outline.blocks[position]
    if block.text == outline.title:
        return
    is_short = block.level or block.kind == "table_row" or len(block.text) <= SHORT_LINE
    for part in parts_of(block.text)[: None if is_short else 2]:
        label = _trimmed(part.removeprefix(f"{name} "))
        is_labelled = is_award(label) or (block.level and _PRAISING.match(label))
        if block.kind == "table_row" and not _OPENS_WITH_BEST.match(label):
            continue  # a cell such as "Most features" describes
        if is_labelled and name not in label and (is_short or ". " not in label):
            yield PickLabel(label, position)


def _next_to(outline: Outline, pick: Sighting, step: int, homes: dict[int, str]) -> PickLabel | None:
    for position in range(pick.position + step, pick.position + 4 * step, step):
        if not 0 <= position < len(outline.blocks) or position in homes:
            break
        block = outline.blocks[position]
        if len(block.text) > SHORT_LINE or block.text == outline.title:
            break
        is_over_many = (
            block.level and sum(position + at + 1 in homes for at in range(len(outline.section(position)))) > 1
        )
        named = [name for name in islice(homes.values(), _MOST_COMPARED) if name in block.text]
        if named and (is_award(block.text) or pick.name not in named):
            break
        is_no_label = block.text.endswith((".", ":") if step > 0 else ".")  # a colon announces what comes next
        if is_award(block.text) and not (is_over_many or is_no_label or _PURPOSE_FIELD.match(block.text)):
            return PickLabel(_trimmed(block.text), position)
        if block.level in range(1, 6):
            break
    return None


def _in_summaries(outline: Outline, picks: Sequence[Sighting]) -> dict[int, PickLabel]:
    """From lines such as "Best overall: Aster K1", wherever they are. The name may open the next line."""
    numbers = {tokens(pick.name): number for number, pick in enumerate(picks)}
    labels: dict[int, PickLabel] = {}
    for position, block in enumerate(outline.blocks):
        if len(block.text) > 2 * SHORT_LINE:
            continue
        parts = parts_of(block.text)
        if not (any(map(is_award, parts)) or (parts and _BEST_TO_THE_END.search(parts[0]))):
            continue
        if block.text.endswith(":") and is_award(block.text) and not _PURPOSE_FIELD.match(block.text):
            for below in outline.blocks[position + 1 : position + 2]:
                if (number := _opening_pick(tokens(below.text[:SHORT_LINE]), numbers, _MOST_WORDS_AFTER)) is not None:
                    labels.setdefault(number, PickLabel(_trimmed(block.text), position))
        for part in parts:
            name = _BEST_TO_THE_END.sub("", part).strip()
            number = _opening_pick(tokens(name), numbers, 2)
            if number is not None and (label := next(_in_line(outline, position, name), None)):
                labels.setdefault(number, label)
    return labels


def _opening_pick(words: tuple[str, ...], numbers: dict[tuple[str, ...], int], most_after: int) -> int | None:
    lengths = range(len(words), 0, -1)[: most_after + 1]
    return next((numbers[words[:length]] for length in lengths if words[:length] in numbers), None)


def _purpose(outline: Outline, pick: Sighting) -> PickLabel | None:
    section = outline.section(pick.position)[:_FIELDS_READ] if outline.blocks[pick.position].level else []
    for position, block in enumerate(section, pick.position + 1):
        if _PURPOSE_FIELD.match(block.text):
            return PickLabel(block.text.replace(" |", ":")[: 2 * SHORT_LINE], position, is_award=False)
    return PickLabel(pick.label, pick.position, is_award=False) if pick.label else None


def _trimmed(label: str) -> str:
    label = re.sub(r"^\W+| \([^()]*\d[^()]*\)?$|[\s:.!\]]+$", "", label)
    return label if "(" in label else label.removesuffix(")")
