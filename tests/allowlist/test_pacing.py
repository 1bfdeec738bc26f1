import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from allowlist.errors import FetchError
from allowlist.fetcher import Fetcher
from allowlist.pacing import retry_after_seconds
from tests.allowlist.conftest import USER_AGENT, allowing


@pytest.fixture
def visit(web, fetcher):
    web.serve("/", "page")
    return lambda host, path="/": fetcher.fetch(web.url(path, host=host), allowing(web.url(host=host)))


def test_requests_to_one_host_are_a_gap_apart(visit, clock):
    visit("site.test")
    clock.time += 0.25
    visit("site.test")
    clock.time += 5
    visit("site.test")
    assert clock.sleeps == [1.0, 0.75]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_this_computer_needs_no_gap(visit, clock, host):
    visit(host)
    assert clock.sleeps == []


@pytest.mark.parametrize(("delay", "gap"), [("0.1", 1), ("7", 7), ("86400", 30), ("nan", 1)])
def test_crawl_delay_widens_the_gap_within_reason(web, visit, clock, delay, gap):
    web.serve("/robots.txt", f"User-agent: *\nCrawl-delay: {delay}")
    visit("site.test")
    assert clock.sleeps == [gap]


def test_a_short_retry_after_is_waited_out(web, visit, clock):
    web.serve("/busy", "", status=503, headers={"Retry-After": "9"})
    with pytest.raises(FetchError, match="HTTP 503") as caught:
        visit("127.0.0.1", "/busy")
    visit("127.0.0.1")
    assert (caught.value.retry_after, clock.sleeps) == (9, [9])


def test_a_long_retry_after_holds_back_that_host_alone(web, visit, clock):
    web.serve("/busy", "", status=429, headers={"Retry-After": "600"})
    with pytest.raises(FetchError, match="HTTP 429"):
        visit("site.test", "/busy")
    clock.time += 60

    with pytest.raises(FetchError, match="another 9 minutes") as caught:
        visit("site.test")
    assert (caught.value.transient, caught.value.retry_after) == (True, 540)
    assert "/" not in web.paths

    assert visit("other.test").body == b"page"
    clock.time += 540
    assert visit("site.test").body == b"page"


@pytest.mark.parametrize(
    ("value", "seconds"),
    [
        ("120", 120),
        pytest.param("9" * 5000, 86400, id="enormous"),
        ("Tue, 01 Dec 2026 10:01:30 GMT", 90),
        ("Tue Dec  1 10:01:30 2026", 90),
        ("Tue, 01 Dec 2026 09:00:00 GMT", 0),
        *((unreadable, None) for unreadable in ["", "-5", "²", "soon", "Tue, 99 Dec 2026 09:00:00 GMT"]),
    ],
)
def test_retry_after_is_seconds_or_a_date(value, seconds):
    assert retry_after_seconds(value, "Tue, 01 Dec 2026 10:00:00 GMT") == seconds


def test_a_date_is_measured_from_our_clock_when_the_server_gives_none():
    assert retry_after_seconds(format_datetime(datetime.now(UTC) + timedelta(days=2))) == 86400


def test_threads_take_turns_at_one_host_and_share_its_robots_txt(web, visit):
    busy = threading.Lock()

    def answer(request):
        alone = busy.acquire(blocking=False)
        request.closing.wait(0.01)
        if alone:
            busy.release()
        request.reply("alone" if alone else "crowded")

    web.handle("/", answer)
    with ThreadPoolExecutor(4) as pool:
        assert {page.body for page in pool.map(visit, ["site.test"] * 6)} == {b"alone"}
    assert web.paths.count("/robots.txt") == 1


def test_hosts_do_not_wait_for_one_another(web, visit):
    both = threading.Barrier(2, timeout=10)
    web.handle("/", lambda request: (both.wait(), request.reply("met")))
    with ThreadPoolExecutor(2) as pool:
        assert [page.body for page in pool.map(visit, ["site.test", "other.test"])] == [b"met"] * 2


def test_waiting_for_the_gap_ends_when_the_fetcher_closes(web, resolver):
    url = web.url(host="site.test")
    with Fetcher(USER_AGENT, gap=60, resolver=resolver) as fetcher:
        threading.Timer(0.1, fetcher.close).start()
        with pytest.raises(FetchError, match="was stopped"):
            fetcher.fetch(url, allowing(url))
    assert "/" not in web.paths
