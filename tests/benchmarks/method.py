"""How often the method is right, on simulated boards with a known truth. Seeded: every run prints the same."""

import copy
from collections import Counter
from random import Random
from statistics import fmean

from core.engine.comparisons import origin_records, pairs
from core.engine.verdict import decide
from core.engine.words import BOUNDS
from core.stats.bootstrap import bootstrap_interval
from core.stats.sample import Sample
from tests.core.simulated import Setting, World, plan_of

BOARDS = 1000
LEAD = 12
CASES = {
    "2 origins": Setting(2),
    "3 origins": Setting(3),
    "5 origins": Setting(5),
    "3 origins, a quarter of the sample": Setting(3, error=3),
    "3 origins, 25 times the sample": Setting(3, error=0.3),
    "3 origins, no intervals": Setting(3, bare=True),
    "2 origins, equally harsh": Setting(2, harshness=0),
    "3 origins, equally harsh": Setting(3, harshness=0),
    "2 origins, equally harsh, disagreement 8": Setting(2, 0, 8),
    "2 origins, equally harsh, disagreement 8, 25 times the sample": Setting(2, 0, 8, 0.3),
    "2 origins, equally harsh, disagreement 8, no intervals": Setting(2, 0, 8, bare=True),
    "3 origins, equally harsh, disagreement 8, 25 times the sample": Setting(3, 0, 8, 0.3),
    "3 origins, equally harsh, disagreement 8, no intervals": Setting(3, 0, 8, bare=True),
    "2 origins each, none in common": Setting(2, shared=False),
    "2 origins against 1, none in common": Setting(2, shared=False, rival_origins=1),
    "2 origins against 1, equally harsh, disagreement 8": Setting(2, 0, 8, rival_origins=1),
    "2 origins, equally harsh, disagreement 12, 25 times the sample": Setting(2, 0, 12, 0.3),
}


def measure():
    covered, tried = Counter(), Counter()
    for name, setting in CASES.items():
        wrong, found, reversed_ = _rates(name, setting, covered, tried)
        target = "equal products 5% or fewer" + ("; found 55% or more by method 2" if name == "3 origins" else "")
        rates = f"equal products crowned {wrong}; a lead of {LEAD} found {found}; the worse crowned {reversed_}"
        yield f"{name}, by methods 1 / 2", rates, target
    for kind in sorted(tried):
        target = "none: it is no confidence interval" if kind.startswith(("Sensitivity", "Head to head,")) else "95%"
        yield f"{kind}: holds the truth", f"{covered[kind] / tried[kind]:.1%} of {tried[kind]:,}", target
    yield from _bootstraps()
    yield from _plans()


def _rates(name, setting, covered, tried):
    chance, counts = Random(f"rates: {name}"), Counter()

    def note(kind, low, truth, high):
        tried[kind] += 1
        covered[kind] += low <= truth <= high

    for lead in (0, LEAD):
        for _ in range(BOARDS):
            world = World(chance, setting, {"a": 50 + lead / 2, "b": 50 - lead / 2})
            result = world.result(1)
            counts.update([(lead, 1, result.verdict.best), (lead, 2, decide(result.products, 2).best)])
            for product in result.products:
                (cell,) = product.metrics
                if cell.bounds == "ci95":  # which claims to hold only what its own origin would find
                    truth = world.truths[product.product, cell.counted[0].row.origin_group]
                    note(f"{BOUNDS['ci95']}, stated", cell.low, truth, cell.high)
                else:
                    kind = f"{BOUNDS[cell.bounds]}, {len(cell.counted)} origins"
                    note(kind, cell.low, world.levels[product.product], cell.high)
            (pair,) = pairs(result)
            kind = "Head to head pooled" if pair.metrics[0].pooled else "Head to head, under 3 origins in common"
            note(kind, pair.low, world.levels[pair.product] - world.levels[pair.rival], pair.high)
            for record in list(origin_records(result))[:1] if setting.shared and not setting.rival_origins else ():
                others = fmean(each for origin, each in world.harshness.items() if origin != record.origin)
                note("An origin's record", record.low, world.harshness[record.origin] - others, record.high)

    def shares(lead, *winners):
        return " / ".join(f"{sum(counts[lead, method, each] for each in winners) / BOARDS:.1%}" for method in (1, 2))

    return shares(0, "a", "b"), shares(LEAD, "a"), shares(LEAD, "b")


def _bootstraps(tests=300):
    for raters, items in ((5, 10), (20, 20)):
        chance, held = Random(raters), 0
        for number in range(tests):
            by_rater, by_item = ([chance.gauss(0, 1) for _ in range(count)] for count in (raters, items))
            lines = [
                (r, i, one + other + chance.gauss(0, 1))
                for r, one in enumerate(by_rater)
                for i, other in enumerate(by_item)
            ]
            clusters = {"listener": [str(line[0]) for line in lines], "item": [str(line[1]) for line in lines]}
            low, high = bootstrap_interval(Sample([line[2] for line in lines], None, clusters), 0, str(number))
            held += low <= 0 <= high
        yield (
            f"Bootstrap, {raters} raters crossed with {items} items: holds the truth",
            f"{held / tests:.1%} of {tests}",
            "95%",
        )


def _plans(boards=2000):
    """Each step that a plan offers is carried out in the world behind its board, which the plan cannot see."""
    chance, outcomes, ties = Random("test plans"), [], []
    for _ in range(boards):
        setting = Setting(
            origins=chance.choice([1, 2, 3, 4]),
            harshness=chance.choice([0, 3, 10]),
            disagreement=chance.choice([0, 1, 2, 5]),
            error=chance.choice([1, 2, 4]),
            bare=chance.random() < 0.15,
            rival_origins=chance.choice([None, None, None, 2]),
        )
        world = World(chance, setting, {name: chance.uniform(40, 65) for name in "abcd"[: chance.randint(2, 4)]})
        if (plan := plan_of(world.result(chance.choice([1, 2])))) is None:
            continue
        second, first = sorted(world.levels[name] for name in plan.products)[-2:]
        ties += [(plan.tie, first - second < 3)] * (plan.obstacle == "equal")
        for step in plan.steps:
            later = copy.deepcopy(world, {id(chance): chance})
            later.carry_out(step, plan.products)
            if step.size or step.kind == "gaps":  # a mere change of method is certain
                outcomes.append((step.kind, step.chance, later.result(step.method).verdict.best is not None))
    groups = {
        f"a stated chance of {low:.0%} to {min(high, 1):.0%}": [each[1:] for each in outcomes if low <= each[1] < high]
        for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 1.01))
    }
    groups |= {
        f"steps of the kind {kind}": [each[1:] for each in outcomes if each[0] == kind]
        for kind in ("samples", "gaps", "origins")
    }
    for name, group in (groups | {"called equal": ties}).items():
        stated, happened = (fmean(each) for each in zip(*group, strict=True))
        yield (
            f"Test plans, {name}",
            f"stated {stated:.0%}, happened {happened:.0%}, of {len(group):,}",
            "within 10 points",
        )
