"""Reads a Markdown table, whether its products run down the side or along the top."""

import re
from collections.abc import Iterator, Sequence

from ledger.ai_answers.parser.prose import Prose, Said, Weight, listed
from ledger.ai_answers.stances import AGAINST, MENTIONS, RECOMMENDS
from ledger.language.english import is_kind, stance_of_list

_ASKS_VERDICT = re.compile(
    r"recommend|verdict|\bbuy\b|worth|\bpick\b|advice|\btake\b|bottom line|decision|view|opinion|\bfit\b"
)
_GIVES_REASONS = re.compile(
    r"(?:best|ideal|good|great) for|\bwhy\b|\brank|use case|^(?:if you|needs?$|priority|scenario|situation|your )"
    r"|(?:choose|pick|use)(?: it)? (?:if|when)|when to"
    r"|best (?:at|if|when|use|fit)|suit"
)
_HOLDS_PICKS = re.compile(
    r"recommend|pick|\bbest\b(?! for)|winner|avoid|skip|\bbuy\b|choice|runner|go with|^use$|suggest|alternative|backup"
)
_GRADE = re.compile(r"(?:very )?\w+")  # "Excellent" under Accuracy grades one thing, and advises nothing
_YES = re.compile(r"(?:yes|y|adopt|✅|✓|✔)(?![a-z])")
_NO = re.compile(r"(?:no|n|❌|✗|✘|✕)(?![a-z/]| (?:view|opinion|verdict|data))")


def read_table(rows: Sequence[Sequence[Prose]], introduced_as: str | None) -> Iterator[Said]:
    """The first row is the header. A table of figures alone recommends nothing, unless it is introduced so."""
    if any(mention.is_tracked for cell in rows[0] for mention in cell.mentions):
        rows = list(zip(*rows, strict=False))
    headers = [cell.written for cell in rows[0]]
    has_reasons, has_verdicts = (any(map(cue.search, headers)) for cue in (_GIVES_REASONS, _ASKS_VERDICT))
    default = RECOMMENDS if has_reasons and introduced_as != AGAINST else introduced_as or MENTIONS
    for row in rows[1:]:
        cells = list(zip(headers, row, strict=False))
        openings = [(header, opening) for header, cell in cells if (opening := cell.opening) and opening.stands_alone]
        tracked = [each for each in openings if any(mention.is_tracked for mention in each[1].products)]
        by_column = [(opening, stance) for header, opening in openings if (stance := _stance_of_column(header))]
        for opening, stance in by_column:
            yield from listed(opening.products, stance)
        subject = (tracked or openings)[0][1].products if openings else []
        if not by_column:
            yield from listed(subject, MENTIONS if has_verdicts and not has_reasons and default != AGAINST else default)
        for header, cell in cells:
            if not (
                cell.mentions or _ASKS_VERDICT.search(header) or _GIVES_REASONS.search(header)
            ) and _GRADE.fullmatch(cell.text):
                continue
            yield from (
                said for said in cell.read(subject) if said.weight != Weight.IMPLIED or _ASKS_VERDICT.search(header)
            )
            if _ASKS_VERDICT.search(header) and not cell.mentions and is_kind(cell.text):
                yield from listed(subject, RECOMMENDS)
            if _ASKS_VERDICT.search(header) and (reply := _YES.match(cell.text) or _NO.match(cell.text)):
                stance = RECOMMENDS if reply.re is _YES else AGAINST
                yield from (Said(mention, stance, Weight.STATED) for mention in subject)


def _stance_of_column(header: str) -> str | None:
    """For a column that holds the products themselves: "Our pick", "Avoid"."""
    return (stance_of_list(header) or RECOMMENDS) if _HOLDS_PICKS.search(header) else None
