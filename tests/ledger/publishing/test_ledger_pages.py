import shutil

import pytest

from ledger.publishing.gate import Blocked
from ledger.review.decide import accept
from ledger.review.export import update_mirror
from ledger.workspace.sites import update_source
from tests.ledger.publishing.press import Press, contents
from tests.ledger.publishing.test_site import broken_links
from tests.support.pages import SITE, allow, proposed, round_up

DISCLOSED = (
    "<p>We earn a commission when you buy through our links.</p>"
    '<p><a href="https://www.amazon.com/dp/B000000000?tag=kettles-20">Buy it</a></p>'
)


def accept_page(workspace, path="kettles", content=None):
    for proposal in proposed(workspace, content or round_up(extra=DISCLOSED), path).values():
        accept(workspace, proposal, "Ada")


def aster(press):
    (address,) = press.page("ledger/index.html").xpath("//a[.='Aster Boil 2']/@href")
    return press.text(f"ledger/{address}")


def test_a_row_is_published_in_full_as_facts_or_not_at_all(press, workspace):
    accept_page(workspace)
    assert press.publish().rows == 3
    facts = ("Tamsin Example", "1 link carries an affiliate tag", "discloses an interest", "Checked by Ada")
    quoted = ("We recommend the Aster", "We earn a commission", "quiet element")
    assert all(words in aster(press) for words in (*facts, *quoted))
    assert list(broken_links(press)) == []

    update_source(press.root, {"id": "reviews", "status": "facts-only"})
    press.publish()
    assert all(words in aster(press) for words in facts)
    assert not [words for words in quoted for content in contents(press.out).values() if words.encode() in content]

    update_source(press.root, {"id": "reviews", "status": "private"})
    assert press.publish().rows == 0
    assert not [name for name, content in contents(press.out).items() if b"Aster" in content or b"reviews" in content]


def test_private_rows_leave_no_trace_not_even_their_spelling(press, workspace):
    allow(press.root, f"{SITE}hush", "hush", "private")
    accept_page(workspace, "hush", round_up({"ASTER Boil 2": "We recommend the ASTER Boil 2 for everyone."}))
    accept_page(workspace)
    press.publish()
    before = contents(press.out)
    assert not [name for name, content in before.items() if b"ASTER" in content or b"hush" in content]
    allow(press.root, f"{SITE}hush-too", "hush")
    accept_page(workspace, "hush-too")
    press.publish()
    assert contents(press.out) == before


def test_a_copy_without_the_database_publishes_the_mirror(press, workspace, tmp_path):
    accept_page(workspace)
    update_mirror(workspace)
    copy = Press(shutil.copytree(press.root, tmp_path / "copy", ignore=shutil.ignore_patterns(".local")), press.out)
    assert copy.publish().rows == 3
    assert "We recommend the Aster" in aster(copy)
    copy.write("allowlist.toml", "[[sites")
    with pytest.raises(Blocked, match=r"rights are in doubt: allowlist\.toml"):
        copy.publish()
