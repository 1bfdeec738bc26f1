import tomllib
from importlib.resources import files

import pytest

from ledger.language.passages import verdict_of
from ledger.language.sentences import stance_on
from ledger.language.stances import Stance
from ledger.language.vocabulary import LANGUAGES, words

SAID = {
    Stance.RECOMMENDS: [
        "We recommend the Aster K1.",
        "The Aster K1 is hard to beat.",
        "You can't go wrong with the Aster K1.",
        "The Aster K1 isn't cheap, but it's worth every penny.",
        "Wir empfehlen den Aster K1.",
        "Nous vous conseillons l’Aster K1.",
        "Polecamy Aster K1.",
    ],
    Stance.CONDITIONAL: ["If you travel, get the Aster K1.", "Wenn Sie reisen, empfehlen wir den Aster K1."],
    Stance.AGAINST: [
        "Steer clear of the Aster K1.",
        "The Aster K1 looks lovely, but we can't recommend it.",
        "Wir empfehlen den Aster K1 nicht.",
        "No recomendamos el Aster K1.",
    ],
    Stance.NO_LONGER: [
        "We no longer recommend the Aster K1.",
        "The Aster K1 is no longer our top pick.",
        "We used to recommend the Aster K1, but we no longer recommend it.",
    ],
    Stance.USED_TO: [
        "We used to recommend the Aster K1.",
        "The Aster K1 was once our pick.",
        "Our previous pick is the Aster K1.",
    ],
    Stance.SECOND_HAND: [
        "Many reviewers recommend the Aster K1.",
        "Its maker claims that the Aster K1 is the best kettle.",
        "The Aster K1 is often recommended.",
    ],
    Stance.MENTIONS: [
        "The Aster K1 holds a litre.",
        "It is quieter than the Aster K1.",
        "Is the Aster K1 the best kettle?",
        "We recommend descaling.",
    ],
}


@pytest.mark.parametrize(("stance", "text"), [(stance, text) for stance, texts in SAID.items() for text in texts])
def test_what_a_sentence_says_of_a_product(stance, text):
    assert stance_on("Aster K1", text) == stance


@pytest.mark.parametrize(
    ("sentence", "stance"),
    [
        ("Highly recommended.", Stance.RECOMMENDS),
        ("Worth buying if you travel.", Stance.CONDITIONAL),
        ("Wir empfehlen ihn nicht.", Stance.AGAINST),
        ("It holds a litre.", None),
    ],
)
def test_a_verdict_on_a_product_that_is_understood(sentence, stance):
    assert verdict_of(sentence) == stance


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_vocabulary_is_whole_and_compiles(language):
    keys = tomllib.loads(files("resources").joinpath(f"language/{language}.toml").read_text("utf-8"))
    assert {"advice", "approval", "disapproval", "no", "negative", "past_pick", "second_hand", "orders"} <= keys.keys()
    assert all(words(key, (language,)).pattern for key in keys)
