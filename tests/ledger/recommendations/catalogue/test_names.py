import pytest

from ledger.recommendations.catalogue.names import find_all, find_name, is_short_for, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [("WH-1000 XM5", "wh1000xm5"), ("Aster™ K1", "ASTER K1"), ("Ｋ１", "K1"), ("Straße", "STRASSE"), ("2,5", "2.5")],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("S24", "S24+"), ("Model 2.5", "Model 25"), ("K1", "K1 Pro")])
def test_other_models_do_not(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("text", "name", "found"),
    [
        ("👩‍👩‍👧 love the aster-k1.", "Aster K1", "aster-k1"),
        ("Try the Ear (Open) first", "Ear Open", "Ear (Open)"),
        ("私は静音ケトルを勧めます", "静音ケトル", "静音ケトル"),
        ("Not Model 25 but Model 2", "model 2", "Model 2"),
        ("The Model 25", "Model 2", None),
        ("The Model 2.5", "Model 2", None),
        ("A disaster", "Aster", None),
        ("私は静音の掃除機を勧めます", "静音ケトル", None),
        ("Anything", "…", None),
    ],
)
def test_a_name_is_found_whole_or_not_at_all(text, name, found):
    span = find_name(text, name)
    assert (text[slice(*span)] if span else None) == found


def test_every_occurrence_is_found():
    assert list(find_all("K1, k1 and K12", "K1")) == [(0, 2), (4, 6)]


@pytest.mark.parametrize(("short", "is_short"), [("Hush 3", True), ("Fennel Hush", False), ("3", False)])
def test_a_short_name_lacks_only_the_brand(short, is_short):
    assert is_short_for(short, "Fennel Hush 3") is is_short
