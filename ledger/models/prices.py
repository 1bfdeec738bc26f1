"""What a model costs, by the table that comes with litellm and by the provider's own account of a call."""

import json
import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from ledger.models.bundled import litellms_folder
from ledger.models.exchange import ModelLimits

Facts = Mapping[str, Any]

_SEARCHES = re.compile(r"sonar|(?<![a-z])search|[:-]online\b")
_RESEARCHES = re.compile(r"deep-research|multi-agent", re.I)
_UNKNOWN_FEE = 0.03  # a little above the dearest in the table


def facts_of(service: str | None, name: str) -> Facts:
    """Empty for a model that is not in the table under this very name."""
    table = _table()
    bare = table.get(name, {})
    return table.get(f"{service}/{name}") or (bare if bare.get("litellm_provider") == service else {})


def token_prices(facts: Facts) -> tuple[float | None, float | None]:
    prices = (facts.get("input_cost_per_token"), facts.get("output_cost_per_token"))
    return prices if any(prices) else (None, None)  # a price of 0 means that litellm does not know it


def is_unbounded(name: str) -> bool:
    """Such a model searches, reads and reasons for as long as it sees fit, so a call has no worst case to reserve."""
    return _RESEARCHES.search(name) is not None


def search_fee(name: str, facts: Facts, depth: object = None) -> float:
    """Dollars a call; the most, unless the search's depth is known. Models that search only when told to pay none."""
    if not _SEARCHES.search(name):
        return 0.0
    fees: dict[str, float] = facts.get("search_context_cost_per_query") or {}
    most = max(fees.values(), default=facts.get("input_cost_per_request") or _UNKNOWN_FEE)
    return fees.get(f"search_context_size_{depth}", most)


def charge(limits: ModelLimits, name: str, facts: Facts, usage: object, tokens: tuple[int, int]) -> int | None:
    """Microdollars. `usage` is as the provider sent it: Perplexity and OpenRouter state the cost there."""
    usage = usage if isinstance(usage, dict) else {}
    for_tokens = limits.microdollars(*tokens, calls=0)
    stated = usage.get("cost")
    stated = stated.get("total_cost") if isinstance(stated, dict) else stated
    if isinstance(stated, int | float) and 0 < stated < 10_000:
        return max(round(stated * 1e6), for_tokens or 0)
    fee = search_fee(name, facts, usage.get("search_context_size"))
    return None if for_tokens is None else for_tokens + round(fee * 1e6)


@cache
def _table() -> dict[str, Facts]:
    """Read as a file, since the window must not load litellm."""
    table: dict[str, Facts] = json.loads(
        (litellms_folder() / "model_prices_and_context_window_backup.json").read_bytes()
    )
    return table
