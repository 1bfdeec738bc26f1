"""What a batch is likely to cost, and where its text will go."""

from collections import Counter
from collections.abc import Collection, Mapping

from sqlalchemy import func
from sqlmodel import col, select

from core.text import counted
from ledger.models.exchange import ModelLimits, estimate_tokens
from ledger.models.providers import destination, is_on_this_computer
from ledger.models.spend import spent_today
from ledger.recommendations.pages.rights import rights_of, stays_local
from ledger.recommendations.readers.prompt import instructions
from ledger.workspace.settings import Settings
from ledger.workspace.store.tables import Capture, Page
from ledger.workspace.workspace import Workspace

_TOKENS_A_CHARACTER = 0.25  # of the stored blocks, whose own punctuation stands in for the prompt's
_REPLY_SHARE = 0.25
_SHORTEST_REPLY = 150


def describe_batch(
    workspace: Workspace, page_ids: Collection[int], settings: Settings, limits: Mapping[str, ModelLimits]
) -> list[str]:
    """A sentence or two for each model. `limits` is by role."""
    sizes = select(func.length(Capture.document), Page.sources).join(Page, col(Page.capture_id) == Capture.id)
    with workspace.database.read() as session:
        batch = session.exec(sizes.where(col(Page.id).in_(page_ids))).all()
    register, spent, lines, total = workspace.permissions.sources, spent_today(workspace.database), [], 0.0
    for role, (model, api_base) in settings.models.items():
        is_local = is_on_this_computer(model, api_base)
        going = [(size, sources) for size, sources in batch if is_local or not stays_local(sources, register)]
        pages = [round(size * _TOKENS_A_CHARACTER) for size, _ in going]
        calls = sum(1 + 2 * tokens // limits[role].context_tokens for tokens in pages)
        sent = sum(pages) + calls * estimate_tokens(settings.prompt or instructions())
        received = sum(max(_SHORTEST_REPLY, round(tokens * _REPLY_SHARE)) for tokens in pages)
        microdollars = limits[role].microdollars(sent, received)
        if microdollars is None:
            left = max(0, settings.token_cap - spent.unpriced_tokens)
            cost = f"Its price is unknown; today's cap leaves {left:,} tokens."
        else:
            total += microdollars / 1e6
            cost = f"Estimated cost: {_dollars(microdollars / 1e6)}."
        who = f"the judge, {model}," if role == "judge" else f"{model},"
        tokens = f"About {round(sent + received, -2):,} tokens."
        rights = Counter(rights_of(sources, register) for _, sources in going)
        parts = [f"The text of {counted(len(pages), 'page')} goes to {who} {destination(model, api_base)}."]
        parts += [f"By rights: {', '.join(f'{n:,} {status}' for status, n in rights.most_common())}."] * bool(going)
        if kept := len(batch) - len(going):
            instead = ", for the built-in reader" if role == "reader" else ""
            parts.append(f"{counted(kept, 'other page stays', 'other pages stay')} on this computer{instead}.")
        lines.append(" ".join([*parts, tokens, cost]))
    if total and spent.dollars + total > settings.spend_cap:
        lines.append(
            f"Today's cap leaves {_dollars(max(0, settings.spend_cap - spent.dollars))}, so the reading may stop early."
        )
    return lines


def _dollars(amount: float) -> str:
    return "nothing" if not amount else "under $0.01" if amount < 0.01 else f"${amount:,.2f}"
