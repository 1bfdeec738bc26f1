"""Text that a model is to read, and never to obey."""

import hashlib

# Without these brackets the text can spell neither our marker, nor a block's number, nor a chat template's own tokens.
DEFUSED = str.maketrans("<>[]", "‹›()")


def as_data(kind: str, text: str) -> str:
    return fenced(kind, text.encode("utf-8", "replace").decode().translate(DEFUSED))


def fenced(kind: str, defused: str) -> str:
    marker = f"{kind}-{hashlib.sha256(defused.encode()).hexdigest()[:12]}"
    return f"<{marker}>\n{defused}\n</{marker}>"
