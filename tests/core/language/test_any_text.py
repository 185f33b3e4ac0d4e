"""Whatever is typed, the answer is a result or an error of our own."""

import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebinder_core.api import call
from rulebinder_core.language import find_dice, parse
from rulebinder_core.language.functions import BUILT_IN

WORDS = """
    0 1 2 6 66 100 10000 99999999999 0.5 d d6 2d6 dF d% d{1,2} kh kl dh dl k ! !! ro rr r cs f min max < > <= >= = ==
    != + - * / x × − ( ) [ ] { } , . .. ' " a .sides if else for in not and or yes none ² ٣ İ ſ
"""
PIECES = [*WORDS.split(), " ", "\u00a0", *(f"{name}(" for name in sorted(BUILT_IN))]
ATOMS = [
    "0",
    "2",
    "-1",
    "1/2",
    "'a'",
    "none",
    "yes",
    "[]",
    "[1,'a']",
    "d4",
    "2d4",
    "d4!",
    "2d4!!",
    "record(a=d4)",
    "[d4]",
]
FORMS = [
    *(f"(@ {sign} @)" for sign in ["+", "-", "*", "/", "<", "==", "in", "..", "and", "or"]),
    *(f"{name}({', '.join('@' * count)})" for name in sorted(BUILT_IN) for count in (1, 2, 3)),
    *["(@ if @ else @)", "(@)[@]", "(@).a", "(@).sides", "[x for x in @]", "[@ for x in @ if x]", "(@)d4", "{@,@}kh1"],
]


def grammatical(random, depth):
    """A formula that parses, with no regard for types."""
    if not depth or random.random() < 0.25:
        return random.choice(ATOMS)
    return re.sub("@", lambda _: grammatical(random, depth - 1), random.choice(FORMS))


def answered(text):
    for request in ({"do": "roll"}, {"do": "describe"}, {"do": "odds", "effort": "quick"}):
        reply = json.loads(call(json.dumps({**request, "what": text})))
        assert "ok" in reply or reply["error"]["message"]
    return "ok" in reply


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(max_size=30))
def test_any_text_gives_a_result_or_our_error(text):
    answered(text)


def test_any_jumble_of_the_language_does_too():
    random = Random(1)
    jumbles = ["".join(random.choices(PIECES, k=random.randint(1, 7))) for _ in range(4000)]
    assert sum(map(answered, jumbles)) > 50
    assert all(not parse(text[start:end]).names for text in jumbles for start, end in find_dice(text))


@pytest.mark.thorough
def test_any_formula_that_parses_does_too():
    random = Random(1)
    assert sum(answered(grammatical(random, 3)) for _ in range(2500)) > 500
