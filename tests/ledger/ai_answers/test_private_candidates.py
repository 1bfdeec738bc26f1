from datetime import timedelta

from ledger.workspace.store.tables import now
from tests.core.builders import NOW, SOURCES, row
from tests.ledger.publishing.press import Press, contents
from tests.support.assistants import BIRCH, ask


def test_answers_that_looked_for_a_private_candidate_stay_off_the_site(workspace, assistant, root, tmp_path):
    ask(workspace, assistant.choices(judge=False, most_runs=5))
    press, days = Press(root, tmp_path / "site"), (now() + timedelta(days=2) - NOW).days
    press.publish(days=days)
    assert any("/answers" in name for name in contents(press.out))
    press.write("rights/sources.json", {"sources": SOURCES})
    press.write("evidence/nda.jsonl", [row(product=BIRCH, source_id="secret")])
    assert any("private" in warning for warning in press.publish(days=days).warnings)
    assert [name for name, content in contents(press.out).items() if BIRCH.encode() in content] == []
