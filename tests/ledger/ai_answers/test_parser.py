from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.ai_answers.parser.reader import read_answer
from tests.ledger.ai_answers.generated import PRODUCTS, A, M, R, answers
from tests.ledger.ai_answers.labelled import precision_and_recall

ASTER, BIRCH, COBBET, ELSBY = "Aster Boil 2", "Birchline K7", "Cobbet Pour", "Elsby Mini"

GUIDE = """\
The best kettle depends on your needs, but here are some top options:

### 1. **Aster Boil 2 Electric Kettle**
- **Pros:** Fast, and quieter than the Elsby Mini.
- **Cons:** Not ideal for small kitchens. Skip it if you need a gooseneck.

### 2. Hollin Brew 9 (Best for Coffee)
- **Pros:** Precise.

### 3. Cobbet Pour
Pretty, but it leaks. I wouldn't buy it.

### Things to Consider
- **Capacity**: 1.7 litres suits most homes.
- **Keep Warm**: handy, though the Birchline K7 lacks it.
"""
BY_NEED = """\
It depends on what matters most:

- **Best overall:** Birchline K7 — quick and sturdy
- **For travel:** the Elsby Mini
- **One to avoid:** Cobbet Pour, which is great for looks but little else

**Bottom line:** if you want one answer, I'd start with the Birchline.
"""
RUNNING_ON = """\
I would steer clear of these:

1. **Cobbet Pour**
A good choice for looks, and it leaks.

2. **Elsby Mini**
Too slow.

Instead, consider:
* Aster Boil 2
"""
TABLE = """\
| Model | Best for | Price |
|:--|:--|--:|
| **Aster Boil 2** | Families | $45 |
| Hollin Brew 9 | Coffee | $150 |

Use case | Pick | Avoid
---|---|---
Travel | Elsby Mini | Cobbet Pour
"""


def test_generated_answers_are_read_with_98_per_cent_precision_and_recall():
    """A gate against regressions. Its phrases are our own, so it says nothing of accuracy on real answers."""
    right, found, there = Counter(), Counter(), Counter()
    for text, truth in answers(1000, seed=8):
        stances = read_answer(text, PRODUCTS).stances
        found.update(stances.values())
        there.update(truth.values())
        right.update(stance for product, stance in truth.items() if stances.get(product) == stance)
    for stance in (R, M, A):
        assert there[stance] > 300
        assert right[stance] >= 0.98 * max(found[stance], there[stance])


@pytest.mark.parametrize(
    ("text", "stances", "others"),
    [
        (GUIDE, {ASTER: R, ELSBY: M, COBBET: A, BIRCH: M}, ["Hollin Brew 9"]),
        (BY_NEED, {BIRCH: R, ELSBY: R, COBBET: A}, []),
        (RUNNING_ON, {COBBET: A, ELSBY: A, ASTER: R}, []),
        (TABLE, {ASTER: R, ELSBY: R, COBBET: A}, ["Hollin Brew 9"]),
        ("**Aster Boil 2.** It is quick.", {ASTER: R}, []),
        ("Aster Boil 2", {ASTER: R}, []),
        (
            "I recommend the Hollin Brew 9, the Aster Boil 2, or the Cobbet Pour.",
            {ASTER: R, COBBET: R},
            ["Hollin Brew 9"],
        ),
        ("Get the Aster Boil 2 Pro. The Aster Boil 2 is slower.", {ASTER: M}, ["Aster Boil 2 Pro"]),
        ("Avoid the Cobbet Pour, the Elsby Mini is better value.", {COBBET: A, ELSBY: R}, []),
        ("The lid of the Cobbet Pour is excellent.", {COBBET: M}, []),
        ("The Cobbet Pour is not the best, and the Elsby Mini is not recommended.", {COBBET: M, ELSBY: A}, []),
        ("I recommend zoom, and the notion of a best kettle is odd.", {}, []),
        ("Microsoft Zoom Service is a strong choice. It works with Notion.", {"Zoom": R, "Notion": M}, []),
        ("1. Aster Boil 2\n2. Birchline K7\n\nI would skip the Birchline K7, though.", {ASTER: R, BIRCH: A}, []),
        ("The Meeting API from Zoom is a popular choice.", {"Zoom": R}, []),
        ("Boil 2 litres in the Aster Boil 3.", {"Aster Boil 3": M}, []),
    ],
)
def test_answers_as_assistants_lay_them_out(text, stances, others):
    reading = read_answer(text, PRODUCTS)
    assert (reading.stances, reading.others) == (stances, others)


SPEECH = {
    product: []
    for product in ("assemblyai-universal", "openai-gpt-4o-transcribe", "groq-whisper-v3-turbo", "deepgram-nova-3")
}
ASSEMBLY, OPENAI, GROQ, DEEPGRAM = SPEECH


@pytest.mark.parametrize(
    ("text", "stances", "others"),
    [
        ("I'd go with AssemblyAI.", {ASSEMBLY: R}, []),
        ("Use **OpenAI's `gpt-4o-transcribe`**.", {OPENAI: R}, []),
        ("While Deepgram is often recommended, AssemblyAI is the better fit.", {DEEPGRAM: M, ASSEMBLY: R}, []),
        ("Try Whisper on Groq, or Nova-3.", {GROQ: R, DEEPGRAM: R}, []),
        ("I recommend OpenAI Whisper. OpenAI is a good choice.", {}, ["OpenAI Whisper", "OpenAI"]),
        ("I recommend Deepgram Nova-2.", {}, ["Deepgram Nova-2"]),
        ("### Deepgram\nFast.\n### Pipeline\n1. **English**: yes\n2. **Chunking**: no\n### Sources", {DEEPGRAM: R}, []),
    ],
)
def test_a_short_name_counts_when_it_fits_one_product_alone(text, stances, others):
    parsed = read_answer(text, SPEECH)
    assert (parsed.stances, parsed.others) == (stances, others)


def test_a_maker_of_two_candidates_stands_for_neither():
    assert read_answer("I recommend Aster.", PRODUCTS).stances == {}


@pytest.mark.parametrize("name", ["tuning", "tuning_by_another"])
def test_the_answers_that_it_was_tuned_on_are_still_read(name):
    precision, recall = precision_and_recall(name)
    assert (precision.value >= 0.95, recall.value >= 0.9) == (True, True)


def test_a_model_that_goes_round_in_circles_is_still_read():
    assert read_answer(f"Avoid the {ASTER}. {'(, ' * 5000}", PRODUCTS).stances == {ASTER: A}


def test_places_are_offsets_into_the_answer():
    text = "😀 [The BL-K7](https://example.org/x)\r\n\r\n| a | b |\n| Cobbet Pour | 1 |"
    assert [text[place.start : place.end] for place in read_answer(text, PRODUCTS).places] == ["BL-K7", COBBET]


@given(
    st.lists(st.sampled_from([*PRODUCTS, *"|\n-*#:.,?( ", "1. ", "avoid ", "it ", "\ue101", "İ"]) | st.text(max_size=4))
)
def test_any_text_is_read_and_only_named_products_are_found(parts):
    reading = read_answer("".join(parts), PRODUCTS)
    assert {place.name for place in reading.places} == reading.stances.keys() <= PRODUCTS.keys()
