"""What `import` says: what stands in its way, with the option that settles it, and what it would do."""

import shlex
from collections.abc import Iterator

from core.text import counted
from desktop.cli.common import say, warn
from ledger.boards.importing.actions import Preview
from ledger.boards.importing.plan import ImportPlan
from ledger.boards.importing.questions import Question
from ledger.boards.importing.reprints import SAME_AS, SEPARATE
from ledger.boards.importing.suggestions import suggested_names
from ledger.boards.importing.uses import CLUSTER

_MOST_SHOWN = 20


def obstacles(plan: ImportPlan) -> Iterator[str]:
    drafts, table = plan.drafts, plan.drafts.opened.table
    if drafts.opened.encoding_in_doubt:
        yield "It is not in UTF-8, and its letters depend on the encoding. Choose the one that reads right:"
        yield from (f"  --encoding {name}: {words}" for name, words in drafts.opened.encodings.items())
    yield from drafts.unfit
    if drafts.unfit or "product" in drafts.lacking:
        yield f"Its columns are: {', '.join(table.headings)}."
        wide = ", or --column HEADING=metric:NAME:UNIT for each metric" * (plan.recipe.kind == "evidence")
        wide = ", where FIELD is left, right, winner or cluster" if plan.recipe.votes else wide
        yield f"Say what they hold with --column HEADING=FIELD{wide}."
    if drafts.lacking:
        yield f"It has no column for {', '.join(drafts.lacking)}. Give each for the whole file with --set FIELD=VALUE."
    yield from (f"{each.text} {_options(each)}" for each in plan.questions if each.answer is None)
    if plan.problems and not plan.recipe.skip_faulty:
        yield from _faults(plan)
        yield "Mend the file, or leave these out with --skip-faulty."


def _faults(plan: ImportPlan) -> Iterator[str]:
    noun = plan.drafts.opened.table.grid.noun.capitalize()
    yield from (f"{noun} {problem.row}: {problem.text}" for problem in plan.problems[:_MOST_SHOWN])
    if (more := len(plan.problems) - _MOST_SHOWN) > 0:
        yield f"...and {more:,} more."


def _options(question: Question) -> str:

    def option(answer: str) -> str:
        match question.topic:
            case "mark":
                return f"--{answer}={shlex.quote(question.about)}"
            case "unit":
                return f"--unit {shlex.quote(f'{question.about}={answer}')}"
            case "group" if answer == CLUSTER:
                return f"--column {shlex.quote(f'{question.about}={CLUSTER}')}"
            case "group":
                return f"--independent {shlex.quote(question.about)}"
            case "study" if answer == SEPARATE:
                return "--separate-test"
            case "study":
                return f"--same-study {shlex.quote(answer.removeprefix(SAME_AS))}"
        return f"--{question.key} {answer}"

    return "; ".join(f"{words}: add {option(answer)}" for answer, words in question.options.items()) + "."


def print_preview(plan: ImportPlan, preview: Preview) -> None:

    for note in (*preview.notes, *_faults(plan)):
        warn(note)
    say(f"{counted(preview.fates['counts'], 'row')} will count, and {preview.fates['left_out']:,} will not.")
    for reason, rows in preview.reasons.most_common():
        details = (o.detail for each in preview.outcomes for o in each.objections if o.reason == reason)
        distinct = list(dict.fromkeys(details))
        say(f"  {reason} ({rows:,}): {' '.join(distinct[:3])}{' ...' * (len(distinct) > 3)}")
    for each in [each for each in preview.outcomes if each.was is not None][:_MOST_SHOWN]:
        change = f"{each.was} becomes {each.value}" if each.was != each.value else "its details have changed"
        say(f"  {each.product}, {each.subject}: {change}.")
    for move in preview.moves:
        verdict = f"stays {move.after}" if move.before == move.after else f"{move.before} -> {move.after}"
        say(f"{move.title}: {verdict}. {move.detail}")
    choices = plan.drafts.names.choices if plan.drafts.names else []
    for name, likely in [(choice.name, choice.likely) for choice in choices if choice.likely][:_MOST_SHOWN]:
        warn(f"Is {name} the known {likely}? Then add --name {shlex.quote(f'{name}={likely}')}.")
    if close := suggested_names(choices):
        warn(f"--match-names takes the {counted(len(close), 'suggestion')} of another spelling at once.")
    if left := [name for name in preview.unknown_products if name not in plan.recipe.candidates]:
        warn(f"{counted(len(left), 'product is', 'products are')} not on the board. --add-candidates adds tested ones.")
