import re
from types import SimpleNamespace

import pytest

from ledger.models.exchange import ModelLimits, ModelTrouble
from ledger.recommendations.readers.model_reader import ModelClaims, read_with_model
from tests.ledger.recommendations.parsing.pages import document_of

GUIDE = document_of(
    "# The best kettles",
    "We boiled water for a month.",
    "## Best overall: Aster K1 Pro",
    "The Aster K1 Pro is quiet.",
    "## Best on a budget: Aster K1",
    "The Aster K1 is cheap.",
    "## Best for travel: Birch Two",
    "The Birch Two folds.",
)
ALL = ["Aster K1 Pro", "Aster K1", "Birch Two"]


class ScriptedAsker:
    """Answers each question with the next list of picks, and notes which blocks it was shown."""

    client = SimpleNamespace(model="openai/scripted", limits=ModelLimits(8192, 2048, None, None))

    def __init__(self, *script) -> None:
        self.script, self.shown = script, []

    def ask(self, messages, schema, _version, *, divisible):
        self.shown.append([int(number) for number in re.findall(r"\[(\d+)\]", messages[1]["content"])])
        reply = self.script[len(self.shown) - 1]
        if isinstance(reply, Exception):
            raise reply
        entries = [{"product": entry, "stance": "pick"} if isinstance(entry, str) else entry for entry in reply]
        return SimpleNamespace(value=schema.model_validate(entries), run_id=len(self.shown))


def products(reading: ModelClaims) -> list[tuple[str, bool]]:
    return [(claim.product, claim.is_afterthought) for claims in reading.claims.values() for claim in claims]


@pytest.mark.parametrize(
    "first", [ALL, ["K1 Pro", "Aster K1", "Birch"], [*ALL[:2], {"product": "Birch Two", "stance": "just mentioned"}]]
)
def test_there_is_no_second_call_when_nothing_is_left_out(first):
    asker = ScriptedAsker(first)
    read_with_model(GUIDE, asker)
    assert asker.shown == [[1, 2, 3, 4, 5, 6, 7, 8]]


def test_only_what_was_left_out_is_shown_again_for_as_long_as_that_helps():
    asker = ScriptedAsker(["Aster K1 Pro"], ["Aster K1"], ["Birch Two"])
    reading = read_with_model(GUIDE, asker)
    assert asker.shown[1:] == [[1, 5, 6, 7, 8], [1, 7, 8]]
    assert products(reading) == [("Aster K1 Pro", False), ("Aster K1", True), ("Birch Two", True)]


def test_a_copied_sentence_does_not_pass_for_a_verdict_on_the_product_in_it():
    asker = ScriptedAsker([*ALL[:2], "The Birch Two folds."], ["Birch Two"])
    assert ("Birch Two", True) in products(read_with_model(GUIDE, asker))


def test_what_the_model_declines_again_is_not_proposed():
    asker = ScriptedAsker(ALL[:2], [])
    assert products(read_with_model(GUIDE, asker)) == [("Aster K1 Pro", False), ("Aster K1", False)]
    assert len(asker.shown) == 2


def test_the_second_pass_answers_only_for_what_was_left_out():
    asker = ScriptedAsker(ALL[:2], [*ALL, "Gorse G1"])
    assert products(read_with_model(GUIDE, asker))[2:] == [("Birch Two", True)]


def test_the_same_question_is_not_asked_twice():
    asker = ScriptedAsker([])
    assert products(read_with_model(document_of("We recommend the Aster K1."), asker)) == []
    assert len(asker.shown) == 1


@pytest.mark.parametrize("general", [False, True])
def test_a_failed_second_pass_matters_only_if_other_pages_would_fail_too(general):
    trouble = ModelTrouble("No answer.", general=general)
    reading = read_with_model(GUIDE, ScriptedAsker(["Birch Two"], trouble))
    assert reading.trouble is (trouble if general else None)
    assert products(reading) == [("Birch Two", False)]


def test_a_page_that_was_not_read_gets_no_second_pass():
    asker = ScriptedAsker(trouble := ModelTrouble("No answer."))
    assert read_with_model(GUIDE, asker).trouble is trouble
    assert len(asker.shown) == 1
