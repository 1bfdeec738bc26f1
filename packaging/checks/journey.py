"""From a page to a checked row, and from boards to a public site, by the installed command. For every system."""

import ast
import json
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from checks.person import NAME, Person, wait_for
from common import expect, files_in, step
from release import APPLICATION, Release
from tests.support.models import WIRES, ScriptedModel, naming
from tests.support.web import Web

_PRODUCT = "Tollan Brûlé 2"
_PAGE = f"""<html lang="en"><head><title>The best kettles</title></head><body><article>
<h1>The best kettles</h1>
<p>We boiled four hundred litres of water in eleven kettles, timed every boil and measured the noise from a metre
away. This is the one that we would put in our own kitchens, and that we have gone on using since.</p>
<h2>Best overall: {_PRODUCT}</h2>
<p>We recommend the {_PRODUCT} for boiling water. It takes under three minutes for a litre, it is quiet enough to
talk over, and its lid opens wide, so limescale is easy to reach.</p>
</article></body></html>"""


def team_workspace(person: Person) -> Path:
    return person.home / "Notre équipe"


def check_commands(person: Person, release: Release) -> None:
    with step("Looking for what freezing may have lost"):
        expect(release.version in person.run("--version"), "The program does not know its version.")
        _probe(person)
    with step("Fetching a page, extracting through litellm, accepting a row"):
        _check_a_row(person)


def check_publishing(person: Person, release: Release) -> None:
    with step("Publishing the sample's boards"):
        site = person.home / "Site publié"
        person.run("-w", person.sample, "publish", "--out", site)
        person.run("-w", person.sample, "verify")
        expect(person.outside(site / "index.html").exists(), "The public site has no front page.")
        sealed = [file.read_text(encoding="utf-8") for file in files_in(person.outside(person.sample / "snapshots"))]
        expect(sealed, "No snapshot was sealed.")
        expect(any((release.commit or "") in text for text in sealed), "The program does not know its commit.")


def wait_for_proposals(person: Person, window: subprocess.Popen[bytes]) -> None:
    """`queue` only reads, so what it lists is the work of the window's own helper process."""
    wait_for("the sample", person.outside(person.sample / ".local/logs").exists, window)
    wait_for("the sample's proposals", lambda: person.listed(person.sample, "queue"), window)


def expect_the_row(person: Person) -> None:
    rows = [(row["product"], row["checked_by"]) for row in person.listed(team_workspace(person), "rows")]
    expect(rows == [(_PRODUCT, NAME)], f"The ledger holds {rows}.")


def _check_a_row(person: Person) -> None:
    workspace = team_workspace(person)
    within = ("-w", workspace)
    person.run(*within, "init")
    with Web() as web:
        web.serve("/kettles", _PAGE)
        model = ScriptedModel(web, naming(_PRODUCT))
        person.run(*within, "allow", web.url(), "--source", "kitchen", "--rights", "cleared")
        person.run(*within, "add", web.url("/kettles"))
        for wire in WIRES:
            person.run(*within, "extract", "--again", *model.options(wire))
            expect(any(call.wire == wire for call in model.calls), f"No request came in {wire}'s format.")
    queue = person.listed(workspace, "queue")
    expect(queue, "The model's answer gave no proposal.")
    person.run(*within, "accept", str(queue[0]["id"]), "--as", NAME)
    expect_the_row(person)
    person.run(*within, "export", person.home / "Relevé.xlsx")
    expect(person.outside(person.home / "Relevé.xlsx").exists(), "No spreadsheet was written.")


def _probe(person: Person) -> None:
    """Sent the way the window sends work to a passing process."""
    source = Path(__file__).with_name("probe.py").read_text(encoding="utf-8")
    person.run("_call", given=pickle.dumps((exec, (f"{source}\nprobe({json.dumps(sorted({*_imports()}))})", {}))))


def _imports() -> Iterator[str]:
    for file in APPLICATION.rglob("*.py"):
        if "migrations" not in file.parts:
            yield ".".join(file.relative_to(APPLICATION).with_suffix("").parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(file.read_bytes())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and node.module and not node.level else []
            # Parts of the standard library belong to one system, and _typeshed to type checkers.
            yield from (name for name in names if name.partition(".")[0] not in {*sys.stdlib_module_names, "_typeshed"})
