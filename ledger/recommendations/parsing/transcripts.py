"""Reads a transcript into blocks, each with the time at which it is said: WebVTT, SRT, SBV, or text with times."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ledger.recommendations.parsing.document import Block, Document, Unreadable
from ledger.recommendations.parsing.text import as_seen, smuggled

MOST_CHARACTERS = 5_000_000  # with its times and tags: about a day of speech
_START = 6000  # characters, by which a transcript is told from other text
_LONGEST_BLOCK = 300  # where no sentence ends, as in automatic captions
_LONGEST_BLOCK_SECONDS = 30

_TIME = r"(?P<time>(?:\d{1,3}:)?\d{1,3}:[0-5]\d)(?:[.,]\d{1,3})?"
_NAME = r"[^\W\d_][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,3}"
_CUE_TIMES = re.compile(rf"{_TIME}(?: {{0,4}}--> {{0,4}}|,)\d{{1,3}}:\d\d")
_TIME_FIRST = re.compile(rf"[\[(]?{_TIME}(?: ?[-–] ?[\d:]{{4,9}})?[\])]?:?(?: [-–—])?(?:\s+(?![ap]\.?m\b)|$)")
_NAME_FIRST = re.compile(rf"(?P<name>{_NAME})(?::? [\[(]|\s{{2,9}}|\t){_TIME}(?:[\])]:?\s*|$)")
_VOICE = re.compile(r"<v(?:\.[\w.-]{1,50})?\s([^<>]{1,80})>")
_TAG = re.compile(r"</?(?:[bicuv]|font|lang|ruby|rt|br)\b[^<>]{0,200}>|<[\d:.]{5,13}>|\{\\[^{}]{0,100}\}", re.I)
_LABEL = re.compile(rf"(?:>> ?|- )?({_NAME}):(?:\s+|$)")
_NO_NAME = re.compile(
    r"(?:speaker|spk|unknown|host|guest|narrator|interviewer|man|woman|[a-z])(?:[\s_]*\w{1,2})?", re.I
)
_SOUND = re.compile(r"\[[^\[\]]{1,30}\]|[♪\s]+")


@dataclass(frozen=True, slots=True)
class _Line:
    seconds: int | None  # None above the first time
    text: str
    speaker: str | None = None


def is_transcript(text: str) -> bool:
    lines = [line for raw in text[:_START].lstrip("\ufeff").splitlines() if (line := raw.strip())]
    if not lines or lines[0].startswith("<"):
        return False
    if _has_cues(lines):
        return True
    times = [_seconds(stamp) for line in lines if (stamp := _stamp(line))]
    return len(times) >= 3 and any(map(_stamp, lines[:15])) and all(a <= b for a, b in pairwise(times))


def read_transcript(text: str) -> Document:
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"This transcript has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}.")
    lines = [line.strip() for line in text.lstrip("\ufeff").splitlines()]
    said = list(_cues(lines) if _has_cues([line for line in lines[:200] if line]) else _timed_lines(lines))
    blocks = tuple(_blocks(_with_speakers(said)))
    if not blocks:
        raise Unreadable("This transcript is empty: it has no text to read.")
    speakers = {block.poster for block in blocks if block.place}
    reviewer = None
    if len(speakers) == 1:  # one voice is the author, and no poster among others
        reviewer, blocks = speakers.pop(), tuple(replace(block, poster=None) for block in blocks)
    title = blocks[0].text if blocks[0].level else None
    return Document(blocks, title, reviewer=reviewer, hidden_text=tuple(smuggled(text)[:50]))


def _has_cues(lines: list[str]) -> bool:
    return any(line.startswith("WEBVTT") for line in lines[:1]) or any(map(_CUE_TIMES.match, lines[:3]))


def _stamp(line: str) -> re.Match[str] | None:
    return _TIME_FIRST.match(line) or _NAME_FIRST.match(line)


def _seconds(stamp: re.Match[str]) -> int:
    return sum(int(part) * 60**power for power, part in enumerate(reversed(stamp["time"].split(":"))))


def _cues(lines: list[str]) -> Iterator[_Line]:
    """What no player shows is left out: the header, notes, styles and the cues' own numbers."""
    is_vtt = next(filter(None, lines)).startswith("WEBVTT")
    seconds, last, is_shown, is_empty = 0, "", False, False
    for line, following in pairwise([*lines, ""]):
        if times := _CUE_TIMES.match(line):
            seconds, is_shown, is_empty = _seconds(times), True, True
        elif not line:
            is_shown = is_shown and (is_empty or not is_vtt)
        elif is_shown and not (line.isdigit() and _CUE_TIMES.match(following)):
            voice, text, is_empty = _VOICE.search(line), as_seen(html.unescape(_TAG.sub("", line))), False
            if text and text != last:  # rolling captions show each line in two or three cues
                yield _Line(seconds, text, as_seen(html.unescape(voice[1])) if voice else None)
                last = text


def _timed_lines(lines: list[str]) -> Iterator[_Line]:
    seconds, speaker = None, None
    for line in lines:
        if stamp := _stamp(line):
            seconds, speaker, line = _seconds(stamp), stamp.groupdict().get("name"), line[stamp.end() :]
        if text := as_seen(line):
            yield _Line(seconds, text, speaker)


def _with_speakers(lines: list[_Line]) -> Iterator[_Line]:
    """Words before a colon name a speaker only if the transcript opens that way, and they are written as a name."""
    labels = [_LABEL.match(line.text) if line.seconds is not None else None for line in lines]
    counts = Counter(label[1] for label in labels if label)
    spoken = (label for label, line in zip(labels, lines, strict=True) if line.seconds is not None)
    is_labelled, speaker = any(label for label, _ in zip(spoken, range(2), strict=False)), None
    for line, label in zip(lines, labels, strict=True):
        text = line.text
        if line.speaker:
            speaker = line.speaker
        elif is_labelled and label and _is_name(label[1], counts[label[1]]):
            speaker, text = label[1], text[label.end() :]
        if text and not _SOUND.fullmatch(text):
            yield _Line(line.seconds, text, speaker)


def _is_name(label: str, times: int) -> bool:
    words = label.split()
    if not all(word[0].isupper() or word[0].isdigit() for word in (words[0], words[-1])):
        return False
    return not re.match(r"(?:best|top|number|pros|cons|price|verdict|note)\b", label, re.I) and (
        times > 1 or len(words) > 1 or label.isupper()
    )


def _blocks(lines: Iterator[_Line]) -> Iterator[Block]:
    """Cues break anywhere, even inside a name, so they are joined until one ends a sentence."""
    joined: list[_Line] = []
    for line in lines:
        if joined and _goes_on(joined[-1], line):
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text} {line.text}")
        else:
            joined.append(line)
    for number, line in enumerate(joined, 1):
        if line.seconds is not None:
            poster = line.speaker if line.speaker and not _NO_NAME.fullmatch(line.speaker) else None
            yield Block(number, "paragraph", line.text, poster=poster, place=_clock(line.seconds))
        elif number == 1 and len(line.text) <= 150:
            yield Block(number, "heading", line.text, 1)
        else:
            yield Block(number, "paragraph", line.text)


def _goes_on(said: _Line, line: _Line) -> bool:
    if said.seconds is None or line.seconds is None or said.speaker != line.speaker or line.text.startswith(">>"):
        return False
    if said.seconds == line.seconds:
        return len(said.text) < 10 * _LONGEST_BLOCK
    is_long = len(said.text) > _LONGEST_BLOCK or line.seconds - said.seconds > _LONGEST_BLOCK_SECONDS
    return not (is_long or said.text.rstrip('"”’)').endswith((".", "!", "?", "。", "！", "？")))


def _clock(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
