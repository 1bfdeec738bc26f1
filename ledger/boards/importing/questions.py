"""What only a person can say about a file."""

from dataclasses import dataclass
from typing import Literal

Topic = Literal["decimal", "dates", "mark", "unit", "repeats", "group", "copies", "study"]


@dataclass(frozen=True)
class Question:
    topic: Topic
    key: str
    text: str
    options: dict[str, str]  # each answer, in words
    answer: str | None
    about: str = ""  # the mark, column or origin


def key_of(topic: Topic, about: str = "") -> str:
    return f"{topic}\t{about}" if about else topic


def asked(topic: Topic, about: str, text: str, options: dict[str, str], answers: dict[str, str]) -> Question:
    """An answer to the whole topic holds wherever there is none to this question."""
    key = key_of(topic, about)
    answer = answers.get(key) or answers.get(topic)
    return Question(topic, key, text, options, answer if answer in options else None, about)
