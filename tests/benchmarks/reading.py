"""Reading a page, against trafilatura; and with the built-in reader's checked picks, as the page grows."""

import time
from collections.abc import Callable

from ledger.recommendations.parsing.capture import read_capture
from ledger.recommendations.readers.findings import found_by_rules

PRODUCTS = 15

_MENU = "".join(f'<li class="menu-item"><a href="/topics/{n}">Topic {n}</a></li>' for n in range(10))
_STYLE = "".join(f".card-{n} .price {{ color: #{n:03}; margin: 0 }}" for n in range(20))
_SECTION = """
<section class="card-{n}"><style>{style}</style><h2>{n}. Aster K{n}: best for household {n}</h2>
<p>The <a href="https://shop.example/{n}?tag=notes-20">Aster K{n}</a> has a quiet element and a sturdy lid. It took
{n} seconds longer than its maker says, which nobody in our kitchen minded over three weeks of daily use.</p>
<p>We filled it {n} times from a low tap, poured it into narrow cups, and left it to stand overnight. The handle
stayed cool throughout, and the base did not slide about on a wet worktop.</p>
<h3>Pros</h3><ul><li>Boils {n} cups</li><li>Cool handle</li></ul><h3>Cons</h3><ul><li>Short cord</li></ul>
<table><tr><th>Capacity</th><td>{n} litres</td></tr><tr><th>Price</th><td class="price">${n}</td></tr></table></section>
"""


def measure() -> list[tuple[str, str, str]]:
    import trafilatura  # after our reader, which silences the warning that this import gives

    page, tenfold = _round_up(PRODUCTS), _round_up(PRODUCTS * 10)
    ours = _fastest(lambda: _read(page))
    theirs = _fastest(lambda: trafilatura.extract(page, include_comments=False))
    parsed = _fastest(lambda: read_capture(page, "text/html", "https://notes.example/kettles"))
    growth = _fastest(lambda: _read(tenfold)) / ours
    longest = _round_up(PRODUCTS * 200)
    return [
        ("reading, against trafilatura", f"{parsed / theirs:.1f} times", "at most 3 times"),
        (f"reading a round-up of {PRODUCTS} and checking its picks", f"{ours:.2f} s", "at most 2 s"),
        ("reading a page ten times the size", f"{growth:.1f} times", "at most 12 times"),
        (
            f"reading a page of {len(longest) / 1e6:.0f} MB",
            f"{_fastest(lambda: _read(longest), runs=1):.1f} s",
            "a few seconds",
        ),
    ]


def _round_up(products: int) -> bytes:
    sections = "".join(_SECTION.format(n=n, style=_STYLE) for n in range(1, products + 1))
    return (
        f"<html><head><title>The best kettles</title></head><body><nav><ul>{_MENU * products}</ul></nav>"
        f"<article><h1>The best kettles</h1><p>By Ida Marsh, 3 March 2026</p>{sections}</article>"
        "<footer><p>We may earn a commission from these links.</p></footer></body></html>"
    ).encode()


def _read(page: bytes) -> None:
    found_by_rules(read_capture(page, "text/html", "https://notes.example/kettles"))


def _fastest(work: Callable[[], object], runs: int = 7) -> float:
    """The least processor time of several runs, which other work on the machine disturbs least."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
