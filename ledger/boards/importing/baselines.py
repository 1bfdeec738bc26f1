"""The product that a table's others are measured against, whose value is fixed by definition."""

from core.files.faults import quoted
from ledger.boards.editing.rows import has_no_width
from ledger.boards.importing.observations import Observation
from ledger.boards.scoring import BoardWorkspace
from ledger.errors import Refusal


def mark_baseline(workspace: BoardWorkspace, entries: list[Observation], baseline: str) -> None:
    """The one that is named, and any that has no spread here and is a baseline in the workspace already."""
    named = [each.fields for each in entries if each.fields.get("product") == baseline and "value" in each.fields]
    fixed = [fields for fields in named if has_no_width(fields)] or named
    if baseline and not named:
        raise Refusal(f"The baseline, {quoted(baseline)}, has no value in this file.")
    if any("uncertainty" in fields and not has_no_width(fields) for fields in fixed):
        raise Refusal(f"{baseline} has an interval in this file, so it was measured and is no baseline.")
    if len({fields["metric"] for fields in fixed}) > 1 and not has_no_width(fixed[0]):
        raise Refusal("The file has several metrics, and none shows the baseline as exact. Import one at a time.")
    if certain := [each.fields for each in entries if has_no_width(each.fields)]:
        standing = (line.row for line in workspace.files.evidence.in_force())
        known = {(row.product, row.metric, row.value) for row in standing if row.by_definition}
        fixed += [each for each in certain if (each["product"], each["metric"], each.get("value")) in known]
    for fields in fixed:
        fields.pop("uncertainty", None)
        fields["by_definition"] = True
