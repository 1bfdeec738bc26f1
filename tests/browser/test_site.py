"""A published site in Chromium, from the disk, as a buyer uses it on a phone and at a desk."""

import json
import shutil
from datetime import date, timedelta
from itertools import combinations

import feedparser
import pytest
from playwright.sync_api import sync_playwright

from core.charts.labels import crosses
from ledger.boards.scoring import BoardWorkspace
from ledger.publishing.corrections import record_correction
from ledger.publishing.pages import slug
from ledger.publishing.publish import publish
from ledger.workspace.manifest import set_publisher
from ledger.workspace.store.tables import now
from tests.core.builders import NOW, SOURCES, board, price, two_origins, write
from tests.support.assistants import ASTER, BIRCH, COBBET, Assistant, ask, write_board
from tests.support.ledgers import enter

# No name resolves, so neither a page nor the browser itself can reach anything.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-quic", "--disable-gpu", "--disable-sync"]
CROWD = [f"Crowded kettle {number}" for number in range(12)]


@pytest.fixture
def site(root, tmp_path, workspace, web, monkeypatch):
    monkeypatch.setattr("ledger.publishing.ledger_pages._ROWS_A_PAGE", 2)
    write_board(root)
    ask(workspace, Assistant(web).choices(judge=False, most_runs=5))
    for source in ("north", "south"):
        enter(workspace, source, ASTER)
    enter(workspace, "east", {"product": ASTER, "stance": "against", "drawbacks": ("its lid leaks",)})
    register = json.loads((root / "rights/sources.json").read_bytes())["sources"]
    write(root, "rights/sources.json", {"sources": [*register, SOURCES[0]]})
    age = (NOW.date() - now().date()).days
    scores = {ASTER: 90, BIRCH: 70, COBBET: 50} | {name: 70 + n % 4 * 3 for n, name in enumerate(CROWD)}
    rows = [row for name, score in scores.items() for row in two_origins(name, score - 4, score + 4, age=age)]
    write(root, "evidence/rows.jsonl", rows)
    write(root, "prices/rows.jsonl", [price(name, 10 + 3 * n, product=name, age=age) for n, name in enumerate(scores)])
    write(root, "boards/crowd.toml", board(CROWD, title="A crowd"))
    sent = {"vendor": "Birchline", "claim": "Ours is quicker", "evidence": "https://birch.example/", "board": "kettles"}
    record_correction(root, **sent, received_at=date(2026, 7, 1))
    set_publisher(root, "The Kettle Desk", "desk@example.org", "")
    publish(BoardWorkspace(root), None, now() + timedelta(seconds=1), tmp_path / "site")
    return tmp_path / "site"


def test_a_buyer_finds_their_way(site):
    """One test, so that one browser starts however the tests are shared out."""
    program, home = shutil.which("chromium"), site.as_uri()
    assert program, "The browser tests need chromium on the PATH."
    with sync_playwright() as playwright:
        page, problems = playwright.chromium.launch(executable_path=program, args=OFFLINE).new_page(), []
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("request", lambda request: request.url.startswith(home) or problems.append(request.url))
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(f"{home}/index.html")
            reads_the_verdict_and_the_assistants(page)
            searches_and_pages_through_the_opinions(page)
            finds_a_correction(page)
            page.goto(f"{home}/boards/crowd/index.html")
            can_tell_the_points_apart(page)
        page.goto(f"{home}/ledger/products/{slug(ASTER)}.2.html")
        page.wait_for_url(f"{home}/products/{slug(ASTER)}.2.html")
        page.clock.set_fixed_time(now() + timedelta(days=40))
        page.goto(f"{home}/boards/kettles/index.html")
        assert "This verdict has lapsed" in seen(page)
        page.context.browser.close()
    assert problems == []
    feed = feedparser.parse((site / "boards/kettles/feed.xml").read_bytes())
    assert (feed.bozo, [entry.title for entry in feed.entries]) == (False, [f"{ASTER} is the best choice."])


def seen(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} scrolls sideways"
    return " ".join(page.inner_text("body").split())


def follows(page, text):
    with page.expect_navigation():
        page.get_by_role("link", name=text, exact=True).first.click()
    return seen(page)


def reads_the_verdict_and_the_assistants(page):
    assert f"{ASTER} is the best choice." in seen(page)
    assert "lapsed" not in follows(page, "Kettles")
    first = page.locator("#verdict li").bounding_box()
    assert first["y"] + first["height"] < 800
    assert "100% (57% to 100%) Provisional" in follows(page, "What each assistant recommends, with every run")


def searches_and_pages_through_the_opinions(page):
    follows(page, "Boards")
    page.get_by_role("searchbox").fill("ÁSTER boil-2")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.locator("main li:visible a").all_inner_texts() == [ASTER]
    page.get_by_role("searchbox").fill("toaster")
    assert "Nothing here has that name" in seen(page)
    page.get_by_role("searchbox").fill("aster")
    first = follows(page, ASTER)
    assert all(said in first for said in ("90 pt", "10.00 USD", "Advised against by", "its lid leaks"))
    second = follows(page, "2")
    assert (first.count("Recommended by"), second.count("Recommended by"), "its lid leaks" in second) == (1, 1, False)
    assert f"{ASTER} is picked by 2 of the 3 publishers" in follows(page, "Kettle")


def finds_a_correction(page):
    shown = follows(page, "Corrections")
    assert all(said in shown for said in ("desk@example.org", "Birchline Under review", "Ours is quicker"))


def can_tell_the_points_apart(page):
    assert all(name in page.locator("#map figure").text_content() for name in CROWD)
    chart = page.locator("svg.map:visible")
    boxes = chart.locator("text.shortlisted, text.beaten").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) >= 10
    for one, other in combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        assert min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])) < 1
    pointers = chart.locator(".pointer").evaluate_all("all => all.map(line => [...line.points].map(p => [p.x, p.y]))")
    assert not any(crosses(*pair) for pair in combinations(pointers, 2))
    seen(page)
