"""How soon a verdict is there: in the real window after a change, after a long bootstrap, and for many boards."""

import json
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from multiprocessing import get_context
from pathlib import Path

from ledger.boards.scoring import BoardWorkspace, finished
from tests.core.builders import SOURCES, board, metric, price, row, write

METRICS = 5


def measure() -> list[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RECLEDGER_HOME"] = f"{folder}/home"
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        return [*_many_boards(Path(folder)), *_in_the_window(Path(folder))]


def write_boards(root: Path, boards: int, products: int, rows_each: int) -> None:
    """Each board has products of its own, and `rows_each` origins for each product and metric, all with intervals."""
    chance, today = random.Random(1), datetime.now(UTC).date()
    write(root, "workspace.toml", {"format": 1, "name": "Generated", "sample": True})
    write(root, "rights/sources.json", {"sources": SOURCES})
    metrics = [
        metric(f"metric {n}", weight=1 / METRICS, critical=n == 0, protocols=["bench/1"]) for n in range(METRICS)
    ]
    rows, prices = [], []
    for number in range(boards):
        names = [f"Product {number}-{n}" for n in range(products)]
        definition = board(names, title=f"Board {number}", metrics=metrics, conditions={"language": "en"})
        write(root, f"boards/board-{number}.toml", definition)
        for name in names:
            level, verified = chance.uniform(20, 85), str(today - timedelta(chance.randrange(33)))
            prices.append(price(f"{name}-price", str(chance.randint(5, 115)), product=name, verified_at=verified))
            for each in metrics:
                for origin in range(rows_each):
                    value, tested = (
                        round(level + chance.uniform(-3, 3), 2),
                        str(today - timedelta(chance.randrange(65))),
                    )
                    fields = {"product": name, "metric": each["id"], "origin_group": f"lab {origin}"}
                    fields |= {"tested_at": tested, "retrieved_at": str(today), "protocol": "bench/1"}
                    fields |= {"conditions": {"language": "en"}, "sample_units": 200}
                    fields |= {"source_url": f"https://example.org/results/{len(rows)}"}
                    rows.append(row(f"row-{len(rows)}", value, ci=(round(value - 1, 2), round(value + 1, 2)), **fields))
    write(root, "evidence/rows.jsonl", rows)
    write(root, "prices/prices.jsonl", prices)


def write_listening_test(root: Path) -> None:
    """33 products and 58,674 ratings on two metrics, by 594 listeners crossed with 80 items."""
    chance, today = random.Random(2), str(datetime.now(UTC).date())
    names, lines, rows = [f"System {n}" for n in range(33)], ["product,item,listener,metric,value"], []
    metrics = [metric(name, unacceptable=1, sufficient=5, weight=0.5) for name in ("naturalness", "similarity")]
    for name in names:
        for each in metrics:
            values = [chance.randint(1, 5) for _ in range(889)]
            lines += (f"{name},i{chance.randrange(80)},l{chance.randrange(594)},{each['id']},{v}" for v in values)
            observed = {"file": "observations/ratings.csv", "where": {"product": name, "metric": each["id"]}}
            fields = {"product": name, "metric": each["id"], "tested_at": today, "retrieved_at": today}
            rows.append(
                row(f"r{len(rows)}", statistics.fmean(values), observations=observed, origin_group="test", **fields)
            )
    write(root, "workspace.toml", {"format": 1, "name": "Generated", "sample": True})
    write(root, "rights/sources.json", {"sources": SOURCES})
    write(root, "boards/board-0.toml", board(names, metrics=metrics))
    write(root, "observations/ratings.csv", "\n".join(lines))
    write(root, "evidence/rows.jsonl", rows)


def _many_boards(folder: Path) -> list[tuple[str, str, str]]:
    def apart(work: Callable[..., object], *arguments: object):
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:  # cold, and with a peak of memory that is its own
            return pool.submit(work, *arguments).result()

    apart(write_boards, folder / "whole", 100, 20, 10)
    apart(write_boards, folder / "tenth", 10, 20, 10)
    # Taken in turns, so that a busy moment on the machine does not fall on one side only.
    turns = [
        (apart(_parse, folder / "whole"), apart(_cold, folder / "whole"), apart(_cold, folder / "tenth"))
        for _ in range(3)
    ]
    parsing, (seconds, megabytes), (tenth, _) = (min(each) for each in zip(*turns, strict=True))
    what = "100 boards on 100,000 rows"
    return [
        (f"{what}, cold", f"{seconds:.2f} s; json alone takes {parsing:.2f} s", f"{3 * parsing + 1:.2f} s"),
        (f"{what}, peak memory", f"{megabytes:.0f} MB", "400 MB"),
        (f"{what}, against a tenth of the data", f"{seconds / tenth:.1f} times", "12 times"),
        (f"{what}, every outlook and robustness", f"{apart(_follow_up, folder / 'whole'):.1f} s", "in the background"),
    ]


def _parse(root: Path) -> float:
    lines = (root / "evidence/rows.jsonl").read_text(encoding="utf-8").splitlines()
    start = time.perf_counter()
    for line in lines:
        json.loads(line)
    return time.perf_counter() - start


def _cold(root: Path) -> tuple[float, float]:
    start = time.perf_counter()
    workspace = BoardWorkspace(root)
    assert all(result.verdict for result in workspace.scorer.score_all(datetime.now(UTC)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10))
    return time.perf_counter() - start, peak


def _follow_up(root: Path) -> float:
    workspace = BoardWorkspace(root)
    results, start = workspace.scorer.score_all(datetime.now(UTC)), time.perf_counter()
    for result in results:
        finished(workspace.scorer.outlook(result))
        finished(workspace.scorer.robustness(result))
    return time.perf_counter() - start


def _in_the_window(folder: Path) -> list[tuple[str, str, str]]:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from desktop import theme
    from desktop.application import Launcher

    application = QApplication([])
    theme.follow_system(application)
    launcher = Launcher()

    def until(signal, action=lambda: None) -> float:
        """From the action to the signal, and on to the end of the painting that it causes."""
        loop, start = QEventLoop(), time.perf_counter()
        signal.connect(loop.quit)
        action()
        loop.exec()
        application.processEvents()
        signal.disconnect(loop.quit)
        return time.perf_counter() - start

    def rest(seconds: float) -> None:
        pause = QTimer(singleShot=True)
        until(pause.timeout, lambda: pause.start(round(1000 * seconds)))

    def open_board(root: Path):
        launcher.open(root)
        screen = launcher.window.go_to("Boards", "board-0")
        return screen, until(screen.watch.changed)

    def typical(screen, action: Callable[[int], object]) -> tuple[str, str]:
        verdicts, rest_of_it = [], []
        for turn in range(9):
            rest(random.uniform(0.7, 0.8))
            verdicts.append(until(screen.watch.changed, lambda turn=turn: action(turn)))
            rest_of_it.append(until(screen.watch.followed) if screen.watch.follow_up is None else 0)
        median, worst, later = statistics.median(verdicts), max(verdicts), statistics.median(rest_of_it)
        return f"median {median * 1000:.0f} ms, worst {worst * 1000:.0f} ms", f"{later * 1000:.0f} ms later"

    def append(root: Path, product: str, name: str, turn: int) -> None:
        today = str(datetime.now(UTC).date())
        added = row(f"new-{turn}", 3 + turn / 10, product=product, metric=name, tested_at=today, retrieved_at=today)
        with (root / "evidence/rows.jsonl").open("a", encoding="utf-8") as file:
            file.write(json.dumps(added) + "\n")

    write_boards(folder / "one", 1, 50, 20)
    screen, _ = open_board(folder / "one")
    rest(5)  # the worker process starts meanwhile
    changed, followed = typical(screen, lambda turn: append(folder / "one", "Product 0-0", "metric 0", turn))
    slider = screen.page.open_tab("What if").sliders["metric 0"]
    tried, _ = typical(screen, lambda turn: slider.setValue(30 + turn))
    launcher.window.close()

    write_listening_test(folder / "listening")
    screen, cold = open_board(folder / "listening")
    warm, retested = typical(screen, lambda turn: append(folder / "listening", "System 0", "similarity", turn))
    launcher.window.close()
    large, listening = "50 products, 5,000 rows", "33 products, 58,674 crossed ratings"
    return [
        (f"{large}: a row appended to their file, to the repainted verdict", changed, "100 ms"),
        (f"{large}: a what-if weight, to the repainted verdict", tried, "100 ms"),
        (f"{large}: outlook and robustness", followed, "in the background"),
        (f"{listening}: cold, with the start of the scoring process", f"{cold:.1f} s", "10 s"),
        (f"{listening}: warm, after a changed file", warm, "200 ms"),
        (f"{listening}: outlook, robustness and test-retest", retested, "in the background"),
    ]
