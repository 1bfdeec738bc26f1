"""Boards with a known truth, decided by the real engine."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from core.engine.board import score_board
from core.engine.planning.plan import find_plan
from core.records.evidence import Evidence, by_subject
from ledger.boards.scoring import finished
from tests.core.builders import NOW, board, inputs, priced, row


@dataclass(frozen=True)
class Setting:
    """Standard deviations, in points."""

    origins: int = 3
    harshness: float = 10
    disagreement: float = 2  # of one origin about one product
    error: float = 1.5  # of sampling, which each row's interval states
    bare: bool = False  # the rows state no interval
    shared: bool = True  # the same origins measure every product
    rival_origins: int | None = None  # if the products after the first have fewer


class World:
    def __init__(self, chance: Random, setting: Setting, levels: dict[str, float]):
        self.chance, self.setting, self.levels = chance, setting, levels
        self.harshness, self.truths, self.rows = {}, {}, {}
        for place, name in enumerate(levels):
            for origin in range(setting.rival_origins if place and setting.rival_origins else setting.origins):
                self.measure(name, f"o{origin}" if setting.shared else f"{name}{origin}")

    def measure(self, name, origin):
        gauss, setting = self.chance.gauss, self.setting
        harshness = self.harshness.setdefault(origin, gauss(0, setting.harshness))
        truth = self.truths[name, origin] = self.levels[name] + harshness + gauss(0, setting.disagreement)
        self.rows[name, origin] = truth + gauss(0, setting.error), setting.error

    def carry_out(self, step, products):
        """A step of a test plan, for real."""
        if step.kind == "samples":
            for key, (value, error) in self.rows.items():
                if key[0] in products:
                    added = self.truths[key] + self.chance.gauss(0, error / (step.size - 1) ** 0.5)
                    self.rows[key] = (value + (step.size - 1) * added) / step.size, error / step.size**0.5
            return
        used = sorted({origin for name, origin in self.rows if name in products})
        for origin in used if step.kind == "gaps" else [f"new{n}" for n in range(step.size)]:
            for name in products:
                if (name, origin) not in self.rows:
                    self.measure(name, origin)

    def evidence(self):
        return [
            row(f"{name}-{origin}", value, product=name, origin_group=origin, sample_units=100, separate_test=True)
            | {"uncertainty": None if self.setting.bare else _interval(value, error)}
            for (name, origin), (value, error) in self.rows.items()
        ]

    def result(self, method):
        grouped = by_subject(Evidence(**fields) for fields in self.evidence())
        return score_board("simulated", replace(_priced_board(tuple(self.levels), method), evidence=grouped), NOW)


@cache
def _priced_board(names, method):
    return inputs((), priced(*names), board(names, method=method))


def plan_of(result):
    return finished(find_plan(result, lambda row: None))


def _interval(value, error):
    return {"low": value - 1.96 * error, "high": value + 1.96 * error, "kind": "ci95"}
