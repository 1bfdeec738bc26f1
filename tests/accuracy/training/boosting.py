"""Grows the trees with LightGBM, and writes them down so that numpy alone can apply them."""

import lightgbm
import numpy as np

from ledger.recommendations.readers.rules.trees import Trees

_ROUNDS = 300
_SETTINGS = {
    "objective": "cross_entropy",
    "learning_rate": 0.1,
    "num_leaves": 20,
    "feature_fraction": 0.15,
    "lambda_l2": 5,
    "max_bin": 31,
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbose": -1,
}


def grow(pages):
    table, targets, weights = map(np.concatenate, zip(*(page.rows for page in pages if page.rows), strict=True))
    booster = lightgbm.train(_SETTINGS, lightgbm.Dataset(table, targets, weight=weights), _ROUNDS)
    trees = _written_down(booster)
    assert np.allclose(trees.chances(table[:500]), booster.predict(table[:500], num_threads=1), atol=1e-4)
    return trees


def _written_down(booster):
    nodes = []

    def add(node):
        at = len(nodes)
        nodes.append((0, 0.0, (at, at), node.get("leaf_value", 0.0)))
        if "split_feature" in node:
            children = add(node["left_child"]), add(node["right_child"])
            nodes[at] = (node["split_feature"], node["threshold"], children, 0.0)
        return at

    roots = [add(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]
    feature, threshold, children, value = zip(*nodes, strict=True)
    return Trees(np.int32(roots), np.int32(feature), np.float64(threshold), np.int32(children), np.float32(value))
