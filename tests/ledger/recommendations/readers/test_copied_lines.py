import pytest

from ledger.recommendations.readers.checks import Dropped, check
from ledger.recommendations.readers.claims import Claim
from tests.ledger.recommendations.parsing.pages import document_of

GUIDE = document_of(
    "# 4 quiet kettles for a small kitchen",
    "When it comes to tea, a kettle matters. Two readers like this.",
    "Photograph by: the editors",
    "## Which one should you buy?",
    "## Aster gooseneck pouring kettle",
    "It pours slowly.",
    "## How to Brew What You Grow",
    "A fine book. We also recommend the Birch travel size kettle for trains.",
    "Cedar Boil 3",
)


@pytest.mark.parametrize(
    "line",
    [
        "4 quiet kettles for a small kitchen",
        "When it comes to tea, a kettle matters.",
        "Two readers like this.",
        "Photograph by: the editors",
        "Which one should you buy?",
    ],
)
def test_a_line_of_the_page_is_not_a_product(line):
    with pytest.raises(Dropped, match="a line of the page"):
        check(Claim(line, "", "pick", (1,), ()), GUIDE)


@pytest.mark.parametrize(
    "name", ["Aster gooseneck pouring kettle", "How to Brew What You Grow", "Birch travel size kettle", "Cedar Boil 3"]
)
def test_a_name_may_be_written_like_ordinary_words(name):
    assert check(Claim(name, "", "pick", (1,), ()), GUIDE).product == name


@pytest.mark.parametrize("line", ["Aster K1 electric kettle", "# Aster K1 electric kettle"])
def test_a_name_with_its_kind_may_stand_alone_as_a_line_or_headline(line):
    page = document_of(line, "We recommend it for most kitchens.")
    assert check(Claim("Aster K1 electric kettle", "", "pick", (1,), ()), page).product == "Aster K1 electric kettle"
