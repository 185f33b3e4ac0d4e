from fractions import Fraction

import pytest

from rulebinder.rendering.wording import counted
from rulebinder.wording import percent


@pytest.mark.parametrize(
    ("chance", "on_a_page", "in_a_column"),
    [
        (0, "0%", "0.00%"),
        (Fraction(1, 10**6), "<0.1%", "<0.01%"),
        (Fraction(1, 32), "3.1%", "3.13%"),
        (3 / 80, "3.8%", "3.75%"),
        (0.3125, "31.3%", "31.25%"),
        (Fraction(1999, 2000), ">99.9%", "99.95%"),
        (1 - Fraction(1, 20_000), ">99.9%", ">99.99%"),
        (1, "100%", "100.00%"),
    ],
)
def test_halves_go_up_and_only_the_ends_read_as_the_ends(chance, on_a_page, in_a_column):
    assert (percent(chance), percent(chance, 2, padded=True)) == (on_a_page, in_a_column)


def test_a_currency_leads_and_any_other_unit_follows():
    amounts = [(5, "$"), (1, "£"), ("−5", "$"), (5, "€"), (1, "rations")]
    assert [counted(*each) for each in amounts] == ["$5", "£1", "−$5", "5 €", "1 ration"]
