"""Text that a model is to read, and never to obey."""

import hashlib

# Without these brackets the text can spell neither our marker nor a chat template's own tokens.
_DEFUSED = str.maketrans("<>[]", "‹›()")


def as_data(kind: str, text: str) -> str:
    text = text.encode("utf-8", "replace").decode().translate(_DEFUSED)
    marker = f"{kind}-{hashlib.sha256(text.encode()).hexdigest()[:12]}"
    return f"<{marker}>\n{text}\n</{marker}>"
