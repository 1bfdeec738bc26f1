"""Reads a Markdown table, whether its products run down the side or along the top."""

import re
from collections.abc import Iterator, Sequence

from ledger.answers.parser import wording
from ledger.answers.parser.prose import Prose, Said, Weight, listed
from ledger.answers.stances import AGAINST, MENTIONS, RECOMMENDS

_ASKS_VERDICT = re.compile(r"recommend|verdict|\bbuy\b|worth|\bpick\b|advice")
_GIVES_REASONS = re.compile(r"(?:best|ideal|good|great) for|\bwhy\b|\brank|use case")
_YES = re.compile(r"(?:yes|y|✅|✓|✔)(?![a-z])")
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
        entries = [(header, entry) for header, cell in cells if (entry := cell.entry) and entry.stands_alone]
        tracked = [each for each in entries if any(mention.is_tracked for mention in each[1].products)]
        by_column = [(entry, stance) for header, entry in entries if (stance := _stance_of_column(header))]
        for entry, stance in by_column:
            yield from listed(entry.products, stance)
        subject = (tracked or entries)[0][1].products if entries else []
        if not by_column:
            yield from listed(subject, MENTIONS if has_verdicts and not has_reasons and default != AGAINST else default)
        for header, cell in cells:
            yield from cell.read(subject)
            if _ASKS_VERDICT.search(header) and (reply := _YES.match(cell.text) or _NO.match(cell.text)):
                stance = RECOMMENDS if reply.re is _YES else AGAINST
                yield from (Said(mention, stance, Weight.STATED) for mention in subject)


def _stance_of_column(header: str) -> str | None:
    """For a column that holds the products themselves: "Our pick", "Avoid"."""
    is_verdict = re.search(r"recommend|pick|\bbest\b(?! for)|winner|avoid|skip|\bbuy\b|choice|runner", header)
    return wording.stance_of_list(header) if is_verdict else None
