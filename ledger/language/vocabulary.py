"""Each language's words, from resources/language/<code>.toml.

A key holds a regular expression, or a list of alternatives. A line break and the indent after it are ignored.
`{key}` stands for another key of the same file, or for one of `_SHARED`. Nothing is compiled until it is needed.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl", "pl", "sv")
MARK = "[\ue100-\uf8ff]"  # each name in a sentence is replaced by one of these
PRONOUN = "\ue100"

_SHARED = {
    "name": MARK,
    "it": PRONOUN,
    "the_name": "(?:{article} ?)?{name}",
    "few": r"(?: [\w'’-]+){0,3}",
    "proper_name": r"(?-i:[A-ZÀ-Þ][\w&'’.]+)",
}
_NOTHING = "(?!)"


@cache
def english(key: str) -> re.Pattern[str]:
    """A piece of the English grammar, for lower-case text."""
    return re.compile(_expanded("en", key))


@cache
def words(key: str, languages: tuple[str, ...] = LANGUAGES, form: str = r"(?<!\w){}(?!\w)") -> re.Pattern[str]:
    """Finds the key's wording in any of these languages, in any case. By default, as whole words."""
    return re.compile(form.replace("{}", pattern(key, languages)), re.IGNORECASE)


def pattern(key: str, languages: tuple[str, ...] = LANGUAGES) -> str:
    """The key's wording in any of these languages, to be part of a larger pattern."""
    return f"(?:{'|'.join(_expanded(code, key) for code in languages if key in _file(code)) or _NOTHING})"


def word_list(key: str, languages: tuple[str, ...] = LANGUAGES) -> frozenset[str]:
    """Of a key that holds plain words with spaces between them."""
    return frozenset(word for code in languages for word in str(_file(code).get(key, "")).split())


@cache
def _file(language: str) -> dict[str, str | list[str]]:
    return _SHARED | tomllib.loads(files("resources").joinpath(f"language/{language}.toml").read_text("utf-8"))


def _expanded(language: str, key: str) -> str:
    entry = _file(language)[key]
    joined = re.sub(r"\n *", "", entry if isinstance(entry, str) else "|".join(entry))
    return "(?:" + re.sub(r"\{([a-z_]+)\}", lambda used: _expanded(language, used[1]), joined) + ")"
