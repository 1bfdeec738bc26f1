"""Setting a model up and working with it, through the real window."""

from PySide6.QtWidgets import QCheckBox, QLabel

from ledger.models.keys import forget_key
from ledger.recommendations.pages.listing import list_pages
from tests.support.models import Fail, ScriptedModel, naming
from tests.support.pages import KETTLES, add_saved, queue, round_up


def said(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel))


def test_from_a_key_to_a_proposals_runs_and_a_trial(person, workspace, web, request):
    model = ScriptedModel(web, naming(*KETTLES, "Offpage Ultra 9"))
    correct = model.canary_script
    model.canary_script = lambda call: correct(call) if "sk-right" in str(call.headers) else Fail(401)
    request.addfinalizer(lambda: forget_key("openai/scripted", web.url("/v1")))
    add_saved(workspace, round_up())
    person.opens(workspace.root)
    picker = person.goes_to("Settings").reader
    person.presses("End", "Up", "Tab")
    person.types(web.url("/v1"))
    person.presses("Tab", "Tab")
    person.types("scripted")
    person.presses("Shift+Tab")
    assert (workspace.settings.model, workspace.settings.api_base) == ("openai/scripted", web.url("/v1"))
    picker.test.click()
    person.waits_until(lambda: "API key is needed" in picker.verdict.text())
    person.types("sk-right")
    person.presses("Tab")
    assert "no keyring" in picker.verdict.text()

    person.presses("Ctrl+1", "Ctrl+R")
    person.waits_until(lambda: person.dialog.main_button.isEnabled())
    assert (f"127.0.0.1:{web.port} on this computer" in said(person.dialog), model.calls) == (True, [])
    person.presses("Return")
    review = person.goes_to("Review")
    person.waits_until(lambda: review.desk.item)
    person.presses("i")
    assert "Aster Boil 2" in person.dialog.reply.toPlainText()
    assert model.calls[0].user in person.dialog.prompt.toPlainText()
    person.presses("Esc", "a", "a", "r", "s")

    model.script = naming("Aster Boil 2", "Dunmoor D5")
    quality = person.goes_to("Quality")
    person.presses("Right")
    quality.trials.new.click()
    person.presses("Ctrl+Return", "Return")
    person.waits_until(lambda: quality.trials.trials.records and quality.trials.trials.records[0].finished)
    [(replay, _)] = quality.trials.pages.records
    assert (replay.right, replay.wrong, replay.missed, queue(workspace)) == (
        ["Aster Boil 2"],
        ["Dunmoor D5"],
        ["Birchline K7"],
        {},
    )
    assert "Precision: Insufficient data" in quality.trials.badges.text()


def test_ollamas_models_are_listed_and_a_quarantine_can_be_overridden(person, workspace, web, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", web.url(""))
    model = ScriptedModel(web, naming(*KETTLES))
    model.canary_script = naming()
    add_saved(workspace, round_up())
    person.opens(workspace.root)
    picker = person.goes_to("Settings").reader
    person.presses("End", "Up", "Up")
    assert [picker.name.itemText(at) for at in range(picker.name.count())] == ["another:7b", "scripted"]
    assert (workspace.settings.model, workspace.settings.api_base) == ("ollama_chat/another:7b", web.url(""))

    person.presses("Ctrl+1", "Ctrl+R")
    person.waits_until(lambda: person.dialog.main_button.isEnabled())
    person.presses("Return")
    person.waits_until(lambda: "quarantined" in (list_pages(workspace)[0].problem or ""))
    person.presses("Ctrl+R")
    assert "quarantined" in person.dialog.problem.text()
    person.dialog.findChild(QCheckBox).click()
    person.presses("Return")
    review = person.goes_to("Review")
    person.waits_until(lambda: "despite a failed canary" in review.card.warnings.text())
