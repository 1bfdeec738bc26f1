"""What a window asks a passing process to find out about models, since it must not load litellm itself."""

import time
from pathlib import Path

from ledger.errors import Refusal
from ledger.models.exchange import ModelLimits, ModelTrouble
from ledger.models.providers import destination
from ledger.workspace.settings import Settings
from ledger.workspace.workspace import Workspace


def find_limits(settings: Settings) -> dict[str, ModelLimits]:
    """By role."""
    from ledger.models.client import ModelClient

    return {role: ModelClient.for_role(settings, role).limits for role in settings.models}


def try_model(root: Path, settings: Settings, role: str) -> str:
    """Have the model read the canary pages. Returns how it went, or raises Refusal with what is wrong."""
    from ledger.models.client import ModelClient
    from ledger.models.runs import Asker
    from ledger.recommendations.readers.canaries import run_canaries
    from ledger.recommendations.readers.findings import found_by_model
    from ledger.workspace.store.tables import now

    client, started, began = ModelClient.for_role(settings, role), time.monotonic(), now()
    with Workspace(root) as workspace:
        asker = Asker(workspace.database, client, settings, "test", reuse_after=began)
        try:
            result = run_canaries(lambda page: found_by_model(page, asker))
        except ModelTrouble as trouble:
            raise Refusal(str(trouble)) from None
    answers = f"{result.version or client.model} answers {destination(client.model, client.api_base)}"
    if result.failures:
        raise Refusal(f"{answers}, but it fails its canaries, so it would be quarantined. {' '.join(result.failures)}")
    return f"{answers}, and read three test pages correctly in {time.monotonic() - started:.0f} s."
