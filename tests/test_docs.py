"""The manual keeps up with the program."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from desktop.cli.commands import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {name: command for name, command in get_command(app).commands.items() if not command.hidden}


def text(name):
    return (ROOT / name).read_text("utf-8")


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    [entry] = re.findall(rf"^\| `{name}[ `].*", text("docs/commands.md").partition("## JSON")[0], re.M)
    entry += text("docs/importing.md") if name == "import" else ""
    options = {option for parameter in COMMANDS[name].params for option in parameter.opts if option.startswith("-")}
    assert options - set(re.findall(r"--[\w-]+", entry)) == set()


def test_every_variable_of_the_environment_is_documented():
    source = "".join(path.read_text("utf-8") for top in ("desktop", "ledger") for path in (ROOT / top).rglob("*.py"))
    variables = set(re.findall(r"RECLEDGER_(?!HELD_)[A-Z_]+", source))
    assert {variable for variable in variables if variable not in text("docs/administrator.md")} == set()


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text("README.md")] == []


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/maintainers/*.md")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for name, fragment in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if fragment:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert fragment in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
