"""Asking many questions of slow models, against the ideal; and opening the screen on a large store."""

import gc
import math
import statistics
import time
from contextlib import ExitStack

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication
from sqlalchemy import insert

from desktop import theme
from desktop.application import Launcher
from ledger.ai_answers.canaries import canaries
from ledger.ai_answers.choices import Choices
from ledger.ai_answers.naming import candidates_of, tracked_products
from ledger.ai_answers.requests import board_to_ask
from ledger.boards.scoring import BoardWorkspace
from ledger.workspace.preferences import remember
from ledger.workspace.store.answer_tables import Answer, Measurement
from ledger.workspace.store.tables import Run, now
from ledger.workspace.workspace import Workspace
from tests.benchmarks.timing import milliseconds, new_workspace, scratch
from tests.support.assistants import FOR_ASTER, Assistant, ask, right_answer, write_board
from tests.support.models import WIRES, Say
from tests.support.web import Web

QUESTIONS, MODELS, SECONDS_A_CALL = 10, 3, 1.0
STORED_RUNS, RUNS_EACH = 100_000, 25


def measure():
    theme.follow_system(QApplication([]))
    with scratch() as folder:
        remember(checker="Ada")
        # The window first, while this process is as light as the real one.
        yield f"opening the screen with {STORED_RUNS:,} stored runs", _opening(folder / "large"), "100 ms"
        yield f"{QUESTIONS} questions on {MODELS} models that take 1 s a call", _asking(folder / "slow"), "1.25 times"


def _slowly(script):
    def slow(call):
        call.closing.wait(SECONDS_A_CALL)
        return script(call)

    return slow


def _asking(root):
    write_board(new_workspace(root))
    with ExitStack() as stack, Workspace(root) as workspace:
        warm = Assistant(stack.enter_context(Web()))
        ask(workspace, warm.choices(judge=False, most_runs=5))  # loading litellm is no part of it
        servers = [Assistant(stack.enter_context(Web()), _slowly(lambda _: Say(FOR_ASTER))) for _ in range(MODELS)]
        for server in servers:
            server.answers_canaries = _slowly(right_answer)
        choices = Choices(assistants=[server.model() for server in servers])
        started = time.perf_counter()
        measured = ask(workspace, choices, [f"Which kettle suits household {n}?" for n in range(QUESTIONS)])
        seconds = time.perf_counter() - started
        at_once = workspace.settings.calls_at_once
    assert [each.valid for each in measured] == [25] * QUESTIONS * MODELS
    rounds = math.ceil(len(canaries()["questions"]) / at_once) + math.ceil(QUESTIONS * 25 / at_once)
    ideal = rounds * SECONDS_A_CALL
    return f"{seconds / ideal:.2f} times the ideal for {at_once} calls at once ({seconds:.1f} s against {ideal:.0f} s)"


def _opening(root):
    write_board(new_workspace(root))
    with Workspace(root) as workspace:
        _fill(workspace)
    launcher = Launcher()
    launcher.open(root)
    window = launcher.window
    gc.freeze()  # as the application does once it has started
    while window.context.boards.results is None:
        _pause(200)
    _pause(4000)  # the helpers have then finished starting

    def open_screen():
        screen = window.go_to("Answers")
        while not (window.context.work.is_idle and screen.list.records and screen.tab.trend.points):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.repaint()

    times = []
    for _ in range(8):
        times.append(milliseconds(open_screen))
        _pause(400)
        window.go_to("Review")
        _pause(100)
    window.close()
    return f"{times[0]:.0f} ms the first time, with its imports; then {statistics.median(times[1:]):.0f} ms"


def _fill(workspace):
    """All on one board: 10 questions on 3 models, measured again and again."""
    candidates = candidates_of(board_to_ask(BoardWorkspace(workspace.root), "kettles"))
    candidates |= {f"Kettle {n}": [f"Kettle {n} 1"] for n in range(12 - len(candidates))}
    products = tracked_products(workspace, "kettles", candidates)  # as they are now, so that none is read again
    tally = {"asked": RUNS_EACH, "valid": RUNS_EACH, "unjudged": RUNS_EACH, "finished_at": now(), "most_runs": 40}
    measurements = [
        Measurement(
            id=n + 1,
            board="kettles",
            series=str(n % (QUESTIONS * MODELS)),
            question=f"Which kettle suits household {n % QUESTIONS}?",
            model=list(WIRES.values())[n % MODELS],
            products=products,
            recommended={product: (n + place) % RUNS_EACH for place, product in enumerate(products)},
            **tally,
        ).model_dump()
        for n in range(STORED_RUNS // RUNS_EACH)
    ]
    spent = {"input_tokens": 20, "output_tokens": 400, "started_at": now().replace(year=2020, day=1)}
    asked = {"purpose": "answer", "model": "m", "prompt_version": "", "request_hash": "", "messages": []}
    run = Run(**asked, **spent, outcome="ok", reply={"text": FOR_ASTER * 20}).model_dump()
    answer = Answer(measurement_id=0, number=0, run_id=0, state="parsed", lot=0).model_dump()
    with workspace.database.write() as session:
        session.exec(insert(Measurement), params=measurements)
        session.exec(insert(Run), params=[run | {"id": n + 1, "request_hash": str(n)} for n in range(STORED_RUNS)])
        places = ({"measurement_id": n // RUNS_EACH + 1, "number": n % RUNS_EACH + 1} for n in range(STORED_RUNS))
        session.exec(
            insert(Answer), params=[answer | at | {"id": n + 1, "run_id": n + 1} for n, at in enumerate(places)]
        )


def _pause(duration_ms):
    loop = QEventLoop()  # unlike QTest.qWait, this lets other threads run
    QTimer.singleShot(duration_ms, loop.quit)
    loop.exec()
