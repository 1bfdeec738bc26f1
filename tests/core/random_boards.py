"""Seeded workspaces that reach every rule of the method, with values coarse enough to make ties and exact limits."""

from random import Random

from tests.core.builders import SAFEGUARDS, SOURCES, board, days_ago, metric, price, row, write

_SOURCES = [
    *SOURCES,
    {"id": "ours", "status": "cleared", "protocol_grade": "auditable", "own_test": True, "safeguards": SAFEGUARDS},
    {
        "id": "gauged",
        "status": "attribution",
        "protocol_grade": "documented",
        "tolerances": {"m0": {"plus_minus": 1.5, "unit": "%"}},
    },
]
_WEIGHTS = ([1], [0.5, 0.5], [0.9, 0.1], [0.6, 0.3, 0.1], [1, 0])
_SPOILERS = (
    {"version": "0"},
    {"unit": "other"},
    {"protocol": "old/1"},
    {"conditions": {"language": "de"}},
    {"value": None, "uncertainty": None},
    {"sample_units": 0},
    {"tested_at": None},
    {"claim_type": "STATED"},
    {"conflict": "vendor"},
    {"source_id": "blog"},
    {"source_id": "secret"},
    {"retrieved_at": days_ago(-3)},
)


def write_random_board(root, seed, *, observed=0.0):
    """`observed` is the share of rows with raw observations, which are slow."""
    chance = Random(seed)
    names = [f"p{n}" for n in range(chance.randint(1, 5))]
    metrics = [_metric(chance, f"m{n}", weight) for n, weight in enumerate(chance.choice(_WEIGHTS))]
    definition = board(
        names,
        category=chance.choice(["ai_service", "ai_service", "hardware"]),
        budget=chance.choice([20, 120, 400, 400]),
        horizon_months=chance.choice([1, 7, 12]),
        seed=seed,
        method=1 + seed % 2,
        metrics=metrics,
        conditions={"language": "en"},
        requirements=chance.choice([{}, {}, {"api": True}, {"hours": {"min": 8, "max": 20}}]),
        exchange_rates={"EUR": {"rate": 1.085}},
    )
    if definition["category"] == "hardware" and chance.random() < 0.5:
        del definition["workload"]
    for candidate in definition["candidates"]:
        candidate["features"] = {"api": chance.choice([True] * 5 + [False, "yes"]), "hours": chance.choice([7, 8, 9.5])}
    rows, prices, lines = [], [], ["row,listener,item,unit,value,denominator"]
    for name in names:
        level = chance.randrange(0, 110, 5)
        for each in metrics:
            for _ in range(chance.choice([0, 1, 2, 3, 3, 4, 6])):
                made = _row(chance, f"e{len(rows)}", name, each["id"], level)
                if chance.random() < observed:
                    made["observations"] = _observe(chance, made, lines)
                    if chance.random() < 0.3:
                        rows.append(made | {"id": f"{made['id']}-copy", "origin_group": "reprint"})
                rows += _with_history(chance, made, {"value": level + 1, "uncertainty": None, "observations": None})
        for _ in range(chance.choice([0, 1, 1, 2, 3, 4])):
            prices += _with_history(chance, _price(chance, f"o{len(prices)}", name), {"delivered_price": "15"})
    write(root, "workspace.toml", {"format": 1, "name": "Random"})
    write(root, "rights/sources.json", {"sources": _SOURCES})
    write(root, "boards/random.toml", definition)
    write(root, "evidence/rows.jsonl", rows)
    write(root, "prices/rows.jsonl", prices)
    write(root, "observations/lines.csv", "\n".join(lines))


def _metric(chance, name, weight):
    low, high = chance.choice([(0, 100), (10, 90), (100, 0), (33.3, 66.7)])
    fields = {"unit": "%", "unacceptable": low, "sufficient": high, "weight": weight, "convert": {"fraction": 100}}
    fields |= {"critical": name == "m0" or chance.random() < 0.3, "protocols": ["new/1"]}
    return metric(name, **fields, **({"yields": "tasks"} if chance.random() < 0.3 else {}))


def _row(chance, row_id, product, metric_id, level):
    unit, factor = chance.choice([("%", 1)] * 4 + [("fraction", 100)])
    value, reach = level + chance.choice([-1, 0, 0, 0.25, 2]), chance.choice([None, 0, 1, 1, 3])
    made = row(
        row_id,
        value / factor,
        age=chance.choice([0, 0, 1, 12, 30, 30, 42, 60, 61, 400]),
        ci=None if reach is None else ((level - reach) / factor, (level + reach) / factor),
        product=product,
        metric=metric_id,
        unit=unit,
        protocol="new/1",
        conditions={"language": "en"},
        origin_group=chance.choice("wxyz"),
        source_id=chance.choice(["lab", "lab", "paper", "ours", "gauged"]),
    )
    made["separate_test"] = chance.random() < 0.2
    made["by_definition"] = product == "p1" and reach == 0
    return made | (chance.choice(_SPOILERS) if chance.random() < 0.15 else {})


def _observe(chance, made, lines):
    """Some are pasted in twice. Their ratio of sums is the row's value."""
    listeners, items, own = chance.choice([1, 4, 5, 11]), chance.choice([1, 5, 7]), []
    for _ in range(chance.choice([2, 15, 30])):
        miss, share = chance.randint(1, 9) / 100, chance.choice([1, 1, 2])
        for sign in (-1, 1):
            labels = chance.randrange(listeners), chance.randrange(items), chance.randrange(6)
            value = share * ((made["value"] or 0) + sign * miss) / 1.5
            own.append(",".join(map(str, (made["id"], *labels, value, share))))
    lines += own * chance.choice([1, 1, 2])
    clusters = chance.choice([None, [], ["Listener"], ["listener", "item"]])
    return {"file": "observations/lines.csv", "where": {"row": made["id"]}, "clusters": clusters, "scale": 1.5}


def _price(chance, row_id, product):
    terms = chance.choice(
        [
            {"delivered_price": chance.choice(["0", "10", "20", "19.995", "120", "120.01"])},
            {"delivered_price": "90", "residual_value": "30", "maintenance_per_year": "10.01"},
            {"monthly_fee": "4.99", "min_months": chance.choice([1, 24])},
            {"unit": "hour", "unit_price": "0.125", "included_units": chance.choice([0, 20, 80])},
            {
                "monthly_fee": "3",
                "unit": chance.choice(["hour", "hour", "word"]),
                "included_units": chance.choice([10, 50]),
            },
        ]
    )
    return (
        price(
            row_id,
            None,
            age=chance.choice([0, 0, 0, 2, 3, 30, 31, -2]),
            product=product,
            plan=chance.choice("abc"),
            kind=chance.choice(["tariff", "tariff", "street"]),
            currency=chance.choice(["USD"] * 6 + ["EUR", "EUR", "GBP"]),
            region=chance.choice([None, None, None, "us", "DE"]),
            features=chance.choice([{}, {}, {"api": True, "hours": 20}, {"api": None}]),
            source_id=chance.choice(["lab", "lab", "shop", "secret"]),
            source_url="https://shop.example/",
        )
        | terms
    )


def _with_history(chance, made, correction):
    later = {"id": f"{made['id']}-later", "supersedes": made["id"]}
    if "residual_value" in made or chance.random() > 0.15:
        return [made]
    return [made, made | later | chance.choice([correction, {"retracted": True}])]
