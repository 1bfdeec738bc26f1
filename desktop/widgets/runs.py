"""A stored model call, in words."""

from ledger.workspace.store.tables import Run


def usage_of(run: Run) -> str:
    cost = "price unknown" if run.microdollars is None else f"${run.microdollars / 1e6:.4f}"
    return f"{run.input_tokens:,} tokens in, {run.output_tokens:,} out; {cost}; {run.seconds or 0:.1f} s."


def prompt_of(run: Run) -> str:
    return "\n\n".join(f"[{message['role']}]\n{message['content']}" for message in run.messages)
