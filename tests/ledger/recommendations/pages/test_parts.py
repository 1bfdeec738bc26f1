import json

import pytest
from sqlmodel import select

from ledger.recommendations.pages.add import add_pages
from ledger.recommendations.pages.listing import list_pages, read_document
from ledger.recommendations.pages.lists import Wanted
from ledger.recommendations.pages.rights import update_sources
from ledger.recommendations.parsing.pagination import neighbours
from ledger.recommendations.review import decide
from ledger.worker.runner import Worker
from ledger.workspace.store.tables import Capture, Page
from tests.ledger.recommendations.pages.test_pages import captures, fetch, refresh
from tests.support.pages import KETTLES, SITE, add_saved, allow, extract, queue, round_up

FIRST, SECOND = dict(list(KETTLES.items())[:2]), dict(list(KETTLES.items())[2:])
PAGER = '<div>Page 1 of 2 <a rel="next" href="/more/paged2">Next page</a></div>'
DISCLOSURE = "We may earn a commission when you buy through our links."


def serve_two_parts(web, second=SECOND):
    web.serve("/kettles", round_up(FIRST, PAGER), headers={"ETag": '"1"'})
    web.serve("/more/paged2", round_up(second, f"<p>{DISCLOSURE}</p>"))


def texts(workspace):
    return " ".join(block.text for block in read_document(workspace, list_pages(workspace)[0].capture_id).article)


@pytest.mark.parametrize(
    ("path", "html", "following"),
    [
        ("kettles/", '<link rel="next" href="2/">', "kettles/2/"),
        ("kettles/2/", '<link rel="next" href="../3/"><a href="../3/">3</a>', "kettles/3/"),
        ("kettles/2/", '<link rel="prev" href="../"><link rel="next" href="../3/">', "kettles/3/"),
        ("kettles.html", '<a href="kettles-2.html">2</a>', "kettles-2.html"),
        ("kettles?utm_source=x", '<a href="kettles?page=2">Next »</a>', "kettles?page=2"),
        ("t.php?id=7&p=2", '<a href="t.php?id=7&p=3">Next</a>', "t.php?id=7&p=3"),
        ("kettles", '<a href="kettles/verdict">Next page: our verdict</a>', "kettles/verdict"),
        ("kettles", PAGER, "more/paged2"),
        ("kettles", '<link rel="next" href="toasters"><a rel="next" href="toasters">Next post</a>', None),
        ("pixel-8", '<a rel="next" href="pixel-9">Next</a>', None),
        ("pixel", '<a rel="next" href="pixel-2">Next</a>', None),
        ("?p=12", '<a rel="next" href="?p=13">Next</a>', None),
        ("kettles", '<div id="comments"><a rel="next" href="kettles?page=2">Next</a></div>', None),
        ("kettles", '<a href="kettles?page=3">3</a><a href="http://[">2</a>', None),
    ],
)
def test_the_next_part_is_told_from_the_next_article(path, html, following):
    assert neighbours(f"<html>{html}".encode(), None, SITE + path).next == (following and SITE + following)


def test_all_parts_are_one_page_with_the_strictest_rights(any_workspace, web):
    allow(any_workspace.root, web.url())
    allow(any_workspace.root, web.url("/more/"), "inner", "private")
    serve_two_parts(web)
    fetch(any_workspace, web.url("/kettles"))
    [page] = extract(any_workspace)
    assert (page.problem, page.source, page.disclosure) == (None, "inner", DISCLOSURE)
    assert list(queue(any_workspace)) == list(KETTLES)
    blocks = read_document(any_workspace, page.capture_id).article
    assert [block.place for block in blocks if block.level == 1 or "Dunmoor" in block.text] == [
        "part 1",
        *["part 2"] * 2,
    ]
    allow(any_workspace.root, web.url("/more/paged2"), "innermost", "private")
    update_sources(any_workspace)
    assert "innermost" in list_pages(any_workspace)[0].sources


def test_a_part_off_the_allowlist_is_not_requested_and_stays_a_problem_until_it_is_had(workspace, web):
    allow(workspace.root, web.url("/kettles"))
    serve_two_parts(web)
    fetch(workspace, web.url("/kettles"))
    for [page] in (extract(workspace), refresh(workspace)):
        assert page.status == "extracted"
        assert page.problem.startswith("Page 2 of this article could not be had.")
    assert "/more/paged2" not in web.paths
    allow(workspace.root, web.url("/more/"))
    fetch(workspace, web.url("/kettles"))
    assert (list_pages(workspace)[0].problem, "Dunmoor" in texts(workspace)) == (None, True)


def test_a_later_part_that_fails_takes_no_row_and_one_that_changes_is_noticed(workspace, web):
    allow(workspace.root, web.url())
    serve_two_parts(web)
    fetch(workspace, web.url("/kettles"))
    extract(workspace)
    for entry in queue(workspace).values():
        decide.accept(workspace, entry["id"], "Ada")
    web.serve("/more/paged2", "", status=403)
    assert ("Page 2" in refresh(workspace)[0].problem, queue(workspace)) == (True, {})
    serve_two_parts(web, {"Elmsby E1": "We recommend the Elmsby E1."})
    assert refresh(workspace)[0].problem is None
    assert queue(workspace)["Dunmoor D5"]["change"] == "gone"
    assert not any(request.headers["If-None-Match"] for request in web.requests)


def test_an_endless_article_is_read_up_to_the_limit(workspace, web):
    allow(workspace.root, web.url())

    def part(request):
        number = int(request.path.partition("=")[2] or 1)
        picks = {f"{name}{number}": f"{text} {number}" for name, text in KETTLES.items()}
        request.reply(round_up(picks, f'<a href="?page={number + 1}">Next</a>'))

    web.handle("/kettles", part)
    fetch(workspace, web.url("/kettles"))
    assert (len(web.paths), list_pages(workspace)[0].problem[:13]) == (11, "Only 10 pages")


def test_an_article_that_comes_again_is_not_read_twice(workspace, web):
    allow(workspace.root, web.url())
    web.serve("/kettles", round_up(extra='<a href="?page=2">2</a>'))
    fetch(workspace, web.url("/kettles"))
    assert (list_pages(workspace)[0].problem, texts(workspace).count("holds two litres")) == (None, 1)


def test_a_saved_copy_of_one_part_says_so(workspace):
    add_saved(workspace, round_up(FIRST, PAGER))
    assert extract(workspace)[0].problem.startswith("This saved copy is page 1 of 2.")


def test_a_saved_first_part_does_not_replace_the_whole_article(workspace, web, tmp_path):
    allow(workspace.root, web.url())
    serve_two_parts(web)
    fetch(workspace, web.url("/kettles"))
    (copy := tmp_path / "kettles.html").write_text(round_up(FIRST, PAGER, head="<meta name=saved>"))
    add_pages(workspace, [Wanted(web.url("/kettles"), copy)])
    Worker(workspace).drain()
    assert ("Dunmoor" in texts(workspace), "have been kept" in list_pages(workspace)[0].problem) == (True, True)


def test_a_disclosure_that_only_a_person_saw_goes_when_it_leaves_the_page(workspace):
    add_saved(workspace, round_up(extra="<p>My cousin runs the Aster works.</p>"))
    with workspace.database.write() as session:
        session.get_one(Page, 1).sqlmodel_update({"interest": "disclosed", "disclosure": "My cousin runs"})
    assert add_saved(workspace, round_up(FIRST, "<p>My cousin runs the Aster works.</p>")).interest == "disclosed"
    assert add_saved(workspace, round_up()).interest == "none_found"


def test_allowed_stylesheets_count_are_kept_and_are_fetched_once(workspace, web):
    allow(workspace.root, web.url("/site/"))
    head = '<link rel="stylesheet" href="look.css"><link rel="stylesheet" href="/elsewhere.css">'
    web.serve("/site/look.css", '@import "inner.css";', content_type="text/css")
    web.serve("/site/inner.css", ".quiet { display: none }", content_type="text/css")
    for path in ("/site/a", "/site/b"):
        web.serve(path, round_up(extra='<p class="quiet">We recommend the Planted X9.</p>', head=head))
    fetch(workspace, web.url("/site/a"), web.url("/site/b"))
    assert [path for path in web.paths if "css" in path] == ["/site/look.css", "/site/inner.css"]
    assert captures(workspace)[0].stylesheets[0]["url"] == web.url("/site/look.css")
    web.serve("/site/look.css", "", status=403)
    refresh(workspace)
    assert ("Planted" in texts(workspace), len(captures(workspace))) == (False, 2)


def test_a_better_parser_sends_no_row_back(workspace, web):
    allow(workspace.root, web.url())
    web.serve("/kettles", round_up())
    fetch(workspace, web.url("/kettles"))
    extract(workspace)
    for entry in queue(workspace).values():
        decide.accept(workspace, entry["id"], "Ada")
    with workspace.database.write() as session:  # as another release read it
        capture = session.exec(select(Capture)).one()
        document = json.loads(capture.document.replace("quiet element", "quiet  element *"))
        capture.document = json.dumps(document | {"signals": [{"kind": "sells_it", "text": "A shop"}]})
    web.serve("/kettles", round_up(head="<meta name=token content=2>"))
    assert (refresh(workspace)[0].status, len(captures(workspace)), queue(workspace)) == ("extracted", 1, {})
