"""Tells the language of an article."""

import re
from collections import Counter

_COMMON_WORDS = {
    "en": "the and with that this you for are was have",
    "de": "der die und das ist mit nicht für ein auch",
    "fr": "les des est pour une dans avec sur pas qui",
    "es": "los las una para con por más del muy pero",
    "it": "che per della sono più gli anche questo nel è",
    "pt": "não uma com para são mais você também os em",
    "nl": "het een van voor niet zijn met ook dat deze",
    "pl": "się nie jest że dla oraz przez jak czy są",
    "sv": "och att är för som inte ett med på till",
}
_SCRIPTS = {"ja": "[\u3040-\u30ff]", "ko": "[\uac00-\ud7af]", "zh": "[\u4e00-\u9fff]", "el": "[α-ω]", "he": "[א-ת]"}
_LANGUAGE_TAG = re.compile(r"([a-z]{2,3})(?:-[a-z0-9]{1,8})*")
_SAMPLE_LENGTH = 4000


def find_language(declared: str, text: str) -> str | None:
    """A lower-case tag such as "de" or "en-gb". Templates say English by default, so the text may overrule."""
    tag = _LANGUAGE_TAG.fullmatch(declared.strip().lower().replace("_", "-"))
    sample = text[:_SAMPLE_LENGTH].lower()
    if tag and tag[1] != "en":
        return tag[0]
    for language, script in _SCRIPTS.items():
        if len(re.findall(script, sample)) * 5 > len(sample):
            return language
    words = Counter(re.findall(r"\w+", sample))
    scores = Counter({language: sum(words[w] for w in common.split()) for language, common in _COMMON_WORDS.items()})
    (likeliest, score), (_, runner_up) = scores.most_common(2)
    if score >= 3 and score > runner_up * 1.3 and not (tag and likeliest == "en"):
        return likeliest
    return tag[0] if tag else None
