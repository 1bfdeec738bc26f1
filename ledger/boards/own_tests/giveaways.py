"""What would tell a rater whose output a file is, although the file's name does not."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from core.engine.words import listed
from ledger.boards.own_tests.outputs import Outputs

_MOST_BYTES, _TAG_BYTES = 8_000_000, 16_384
_LONG = 7  # a name of this length does not turn up in sound or pictures by chance
_TEXT_ENDINGS = (".txt", ".md", ".json", ".csv", ".html", ".srt", ".vtt")
_DEFLATED = re.compile(rb"stream\r?\n|zTXt[^\0]{1,79}\0\0|iTXt[^\0]{1,79}\0\x01\0[^\0]{0,79}\0[^\0]{0,79}\0")
_WORD = re.compile(r"[^\W\d_]+|\d+")
# Parts of names that are no sign of anyone.
_PLAIN_WORDS = frozenset(
    """the and for inc ltd llc gmbh com www api app lab labs pro max mini nano micro lite plus ultra turbo flash fast
    base basic small medium large standard premium enhanced advanced best new one latest preview beta free cloud open
    model instruct chat text speech voice audio image video transcribe english multilingual neural studio""".split()  # noqa: SIM905
)
# For a maker that the workspace has never heard of.
_CREDIT = re.compile(
    r"(?i:\b(?:transcribed|generated|created|developed|trained|produced|synthesi[sz]ed|translated|powered|made)"
    r" (?:by|with|using)):? +([A-Z][\w-]+)"
)


@dataclass(frozen=True)
class _Sign:
    """A name, or a part of one, and the products that it points to."""

    spelling: str
    pattern: re.Pattern[str]
    products: set[str]
    is_leading: bool  # a whole name or its first word, which is usually the maker


@dataclass(frozen=True)
class _Contents:
    text: str
    tags: str = ""  # both ends of a file that is not text
    body: bytes = b""  # all of such a file, in lower case


def giveaways(outputs: Outputs, names: Mapping[str, Iterable[str]]) -> list[str]:
    """`names` are each product's own name, aliases and makers."""
    signs = [sign for sign in _signs(names) if sign.products != outputs.files.keys()]
    # By sign and product, then by script: whether that one sighting is proof enough.
    seen: dict[tuple[str, str], dict[str, bool]] = {}
    credited: dict[str, dict[str, list[str]]] = {}
    for product, own in outputs.files.items():
        for script, path in own.items():
            contents = _contents(path)
            for sign in signs:
                if (is_proof := _sighting(sign, contents)) is not None:
                    seen.setdefault((sign.spelling, product), {})[script] = is_proof
            for maker in set(_CREDIT.findall(f"{contents.text}\n{contents.tags}")):
                credited.setdefault(maker, {}).setdefault(product, []).append(script)
    found = list(_kinds_of_file(outputs))
    for product, own in outputs.files.items():
        telling = {sign.spelling: _telling(sign, product, outputs, seen) for sign in signs if product in sign.products}
        telling |= {maker: by[product] for maker, by in credited.items() if by.keys() == {product} and by[product][1:]}
        if named := {name.casefold(): name for name, scripts in telling.items() if scripts}:
            files = [own[script].name for script in sorted({script for each in telling.values() for script in each})]
            verb = "is" if len(named) == 1 else "are"
            found.append(
                f"{listed(list(named.values()), 3)} {verb} in the text or tags of {listed(files, 3)}, "
                f"which gives {product} away. Remove that."
            )
    return [*found, *_scripts_that_name(outputs, signs)]


def _kinds_of_file(outputs: Outputs) -> Iterator[str]:
    endings = {product: {path.suffix.lower() for path in own.values()} for product, own in outputs.files.items() if own}
    if len({frozenset(each) for each in endings.values()}) > 1:
        kinds = [f"{product} {' '.join(sorted(each)) or 'none'}" for product, each in endings.items()]
        yield f"The kind of file differs by product ({listed(kinds)}). Convert them to one format."


def _scripts_that_name(outputs: Outputs, signs: list[_Sign]) -> Iterator[str]:
    """A sheet shows each file's script."""
    for script in outputs.scripts:
        having = {product for product, own in outputs.files.items() if script in own}
        if any(having and having <= sign.products and sign.pattern.search(script) for sign in signs):
            yield f"Raters see the script's name “{script}”, which gives {listed(sorted(having))} away. Rename it."
            return


def _signs(names: Mapping[str, Iterable[str]]) -> list[_Sign]:
    signs: dict[str, _Sign] = {}
    for product, own in names.items():
        for name in own:
            words = _WORD.findall(name)
            parts = [(word, [word]) for word in words if word.isalpha()]
            # "nova-3" and "K1" are signs, where "3" and "K" are not.
            pairs = [(f"{a} {b}", [a, b]) for a, b in pairwise(words) if a.isalpha() != b.isalpha()]
            for spelling, tokens in ((name, words), *parts, *pairs):
                key = "".join(tokens).casefold()
                if len(key) > 2 and not key.isdigit() and (spelling == product or key not in _PLAIN_WORDS):
                    is_leading = tokens in (words, words[:1])
                    known = signs.get(key) or _Sign(spelling, _pattern(tokens), set(), is_leading)
                    signs[key] = _Sign(
                        known.spelling, known.pattern, known.products | {product}, known.is_leading or is_leading
                    )
    return list(signs.values())


def _pattern(tokens: list[str]) -> re.Pattern[str]:
    """However it is spaced or capitalised, also inside "DeepgramTTS" or "deepgram_id", but not inside "master"."""
    spaced = ((" ?" if len(token) >= _LONG else "").join(map(re.escape, token)) for token in tokens)
    name = r"[-_ ./]{0,2}".join(spaced)
    return re.compile(rf"(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))(?i:{name})(?![a-z])")


def _sighting(sign: _Sign, contents: _Contents) -> bool | None:
    """None if it is not there. False where it could be chance: an ordinary word, or a few bytes of sound."""
    letters = "".join(_WORD.findall(sign.spelling)).lower()
    in_text = sign.pattern.findall(contents.text)
    if in_text and (sign.is_leading or not all(word.isalpha() and word.islower() for word in in_text)):
        return True
    if len(letters) >= _LONG and any(letters.encode(code) in contents.body for code in ("utf-8", "utf-16-le")):
        return True
    if sign.pattern.search(contents.tags):
        return len(letters) > 4
    return False if in_text else None


def _telling(
    sign: _Sign, product: str, outputs: Outputs, seen: Mapping[tuple[str, str], Mapping[str, bool]]
) -> list[str]:
    """The scripts on which this product alone shows the sign. A word that the others have too is the script's own."""
    rivals = [seen.get((sign.spelling, each), {}) for each in outputs.files if each not in sign.products]
    sightings = {
        script: is_proof
        for script, is_proof in seen.get((sign.spelling, product), {}).items()
        if not any(script in theirs for theirs in rivals)
    }
    is_habit = len(sightings) >= max(2, len(outputs.files[product]) / 3)
    return [script for script, is_proof in sightings.items() if is_proof or is_habit]


def _contents(path: Path) -> _Contents:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES)
        file.seek(max(len(data), path.stat().st_size - _MOST_BYTES))
        data += file.read()
    if path.suffix.lower() in _TEXT_ENDINGS or not re.search(rb"^%PDF|[\0-\x08]", data[:_TAG_BYTES]):
        return _Contents(_as_text(data.replace(b"\0", b"")))
    ends = data if len(data) <= 2 * _TAG_BYTES else data[:_TAG_BYTES] + data[-_TAG_BYTES:]
    tags = _as_text(ends + b"\n" + ends.replace(b"\0", b""))  # the second, for tags in UTF-16
    return _Contents(_as_text(_unpacked(data)), tags, data.lower())


def _unpacked(data: bytes) -> bytes:
    """The text inside office documents, PDFs and PNG pictures."""
    parts, room = [], _MOST_BYTES
    for part in _packed_parts(data):
        if b"\0" not in part:
            parts.append(part)
        if (room := room - len(part)) <= 0:
            break
    return b"\n".join(parts)


def _packed_parts(data: bytes) -> Iterator[bytes]:
    if data.startswith(b"PK"):
        damage = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
        with suppress(*damage), zipfile.ZipFile(io.BytesIO(data)) as packed:
            # Words and properties first: pictures must not use up the room.
            for member in sorted(packed.infolist(), key=lambda each: not each.filename.endswith(".xml")):
                with packed.open(member) as file:
                    yield file.read(_MOST_BYTES)
    elif data.startswith((b"%PDF", b"\x89PNG")):
        for start in _DEFLATED.finditer(data):
            with suppress(zlib.error):
                yield zlib.decompressobj().decompress(data[start.end() : start.end() + 200_000], 1_000_000)


def _as_text(data: bytes) -> str:
    return data.decode("utf-8", "replace")
