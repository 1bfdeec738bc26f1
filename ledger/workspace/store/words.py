"""The text index of the ledger's rows. Words are cut here, so that both databases find the same rows."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, text

INDEX = "row_words"  # on SQLite a virtual table, whose own tables' names begin with this; on PostgreSQL an index
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_WORD = rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+"  # slow to compile, so not before it is needed
_RUN = re.compile(r"\d+|\D+")
_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_LONGEST = 40


def indexed(texts: Iterable[str]) -> str:
    """As a row's text is stored."""
    words = dict.fromkeys(words_of("\n".join(texts), to_index=True))
    for word in [word for word in words if not word.isalpha()]:  # "1000" and "xm5" both find 1000XM5
        runs = _RUN.findall(word)
        words |= dict.fromkeys("".join(part) for n in range(1, len(runs)) for part in (runs[:n], runs[n:]))
    return " ".join(words)


def begins(wanted: str, word: str) -> bool:
    """A number is found whole: 2 does not find 2026, nor K2 K20."""
    return wanted == word if wanted[-1].isdecimal() else word.startswith(wanted)


def words_of(said: str, *, to_index: bool = False) -> Iterator[str]:
    """Without case or accents. A script that leaves no spaces is cut into pairs of characters."""
    plain = (
        said if said.isascii() else unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", said)))
    )
    for word in re.finditer(_WORD, plain.casefold()):
        if run := word[1]:
            yield from (run[at : at + 2] for at in range(len(run) if to_index else max(1, len(run) - 1)))
        else:
            yield word[0][:_LONGEST]


def rows_holding(connection: Connection, words: Iterable[str]) -> str | None:
    """The ids, between commas, of the rows in which each of these, as `words_of` gives them, begins a word."""
    on_sqlite = connection.dialect.name == "sqlite"
    quote, more, between = ('"', "*", " ") if on_sqlite else ("'", ":*", " & ")
    wanted = {"wanted": between.join(quote + word + quote + more * (not word[-1].isdecimal()) for word in words)}
    if on_sqlite:
        query = f"SELECT group_concat(rowid) FROM {INDEX} WHERE {INDEX} MATCH :wanted"
        return connection.execute(text(query), wanted).scalar()
    # For a common word the planner would rather read the table, and cut every row's text again.
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    query = (
        "SELECT string_agg(row_id::text, ',') FROM row_text "
        "WHERE array_to_tsvector(string_to_array(text, ' ')) @@ CAST(:wanted AS tsquery)"
    )
    found = connection.execute(text(query), wanted).scalar()
    connection.exec_driver_sql("SET LOCAL enable_seqscan = DEFAULT")
    return found
