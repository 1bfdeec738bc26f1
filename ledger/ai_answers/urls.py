"""The addresses that an answer cites. They are shown as text, and never fetched."""

import re

URL = re.compile(r"https?://(?:[^\s<>\"'`()\[\]|*]|\([^\s()]*\))+")


def urls_in(text: str) -> list[str]:
    return [url.rstrip(".,;:!?") for url in URL.findall(text)]
