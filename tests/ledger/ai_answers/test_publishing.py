import json
import re
from datetime import timedelta

import pytest

from core.files import sealing
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.blockers import Blocked
from ledger.publishing.publish import publish
from ledger.recommendations.review.decide import accept
from ledger.workspace.sites import update_source
from ledger.workspace.store.tables import now
from tests.ledger.publishing.press import Press, contents
from tests.ledger.publishing.test_site import broken_links
from tests.support.assistants import ASTER, BOARD, FOR_ASTER, FOR_BIRCH, ask, in_turn, write_board
from tests.support.pages import proposed

HOSTILE = f"{FOR_ASTER} <b>Bold</b><script>alert(1)</script> https://example.org/cited"


@pytest.fixture
def press(root, tmp_path):
    return Press(root, tmp_path / "site")


@pytest.fixture
def sealed(workspace, assistant):
    [measurement] = ask(workspace, assistant.choices(judge=False, most_runs=5))
    return measurement.sealed_as


def published(press, as_of=None):
    publish(BoardWorkspace(press.root), None, as_of or now() + timedelta(seconds=1), press.out)
    return [name for name in contents(press.out) if "/answers" in name]


def reseal(document):
    runs = [sealing.sealed({name: run[name] for name in run if name != "seal"}) for run in document["runs"]]
    rest = {name: value for name, value in document.items() if name != "seal"}
    return sealing.sealed(rest | {"runs": runs, "runs_hash": sealing.digest(runs)})


def test_verify_names_what_differs_and_an_edited_seal_blocks_the_site(press, sealed):
    sound = (press.root / sealed).read_text(encoding="utf-8")

    def problems(change, then=lambda document: document):
        document = json.loads(sound)
        change(document)
        press.write(sealed, json.dumps(then(document), indent=4).replace("\n", "\r\n"))
        return press.problems()

    assert problems(lambda document: None) == ""
    assert "Run 2 has been edited." in problems(lambda document: document["runs"][1].update(answer="No idea."))
    assert "added, removed or replaced" in problems(lambda document: document["runs"].pop())
    assert problems(lambda document: document.update(model="another")) == "It has been edited since it was sealed."
    # Hashing it again hides nothing: the numbers are worked out from the answers.
    assert "parser reads run 1 differently" in problems(lambda d: d["runs"][0].update(answer="No idea."), reseal)
    assert f"{ASTER}: rate is sealed as 0.9" in problems(lambda d: d["rates"][0].update(rate=0.9), reseal)
    with pytest.raises(Blocked, match="rate is sealed as"):
        published(press)
    press.write(sealed, sound[:100])
    assert "cannot be read" in press.problems(sealed)


def test_the_site_shows_rates_runs_and_opinions_as_text(press, workspace, assistant):
    accept(workspace, proposed(workspace)[ASTER], "Ada")
    assistant.answers = in_turn(HOSTILE)
    economy = assistant.choices(judge=False, most_runs=5)
    ask(workspace, economy)
    assistant.version = "scripted-2026-02"
    [latest] = ask(workspace, economy)
    names = published(press)
    assert (len(names), list(broken_links(press))) == (5, [])
    assert f"{ASTER} No score 1 for 100% (57% to 100%), Provisional" in press.text("boards/kettles/index.html")
    rates = press.text("boards/kettles/answers.html")
    for said in ("100% (57% to 100%)", "Provisional", "cannot be compared", "accuracy is not measured"):
        assert said in rates
    runs = next(name for name in names if name.endswith(f"{latest.sealed_as[-17:-5]}.html"))
    assert all(said in press.text(runs) for said in (HOSTILE, "scripted-2026-02", "Cites https://example.org/cited"))
    assert not press.page(runs).xpath("//b | //script | //a[contains(@href, 'example.org')]")
    assert (press.out / runs).with_suffix(".json").read_bytes() == (press.root / latest.sealed_as).read_bytes()

    update_source(workspace.root, {"id": "reviews", "status": "private"})
    published(press)
    assert f"{ASTER} No score None recorded" in press.text("boards/kettles/index.html")


def test_the_boards_page_keeps_measurements_apart_with_their_badges(press, workspace, assistant):
    ask(workspace, assistant.choices(), ["For home?"])
    assistant.answers = in_turn(FOR_BIRCH)
    ask(workspace, assistant.choices(judge=False, most_runs=5), ["For travel?"])
    published(press)
    [row] = press.page("boards/kettles/index.html").xpath(f"//section[@id='voices']//tr[th='{ASTER}']")
    assert [" ".join(each.text_content().split()) for each in row.xpath(".//div")] == [
        "100% (87% to 100%), Verified openai/scripted: For home?",
        "0% (0% to 43%), Provisional openai/scripted: For travel?",
    ]


def test_four_valid_runs_show_no_percentage_on_any_page(press, workspace, assistant):
    assistant.answers = in_turn("", FOR_ASTER)
    for _ in range(2):
        ask(workspace, assistant.choices(judge=False, most_runs=5))
        assistant.answers = in_turn("", FOR_ASTER)
    pages = [press.text(name) for name in published(press) if name.endswith(".html")]
    assert [("Insufficient data" in text, re.search(r"\d%", text)) for text in pages] == [(True, None)] * 3


def test_a_drafts_answers_and_later_ones_are_not_published(press, sealed):
    write_board(press.root, f"draft = true\n{BOARD}")
    assert published(press) == []
    write_board(press.root)
    assert published(press, now() - timedelta(days=1)) == []
    assert len(published(press)) == 3
