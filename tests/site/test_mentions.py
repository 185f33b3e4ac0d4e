"""Names and phrases that come alive without markup."""

import json

import pytest
from bs4 import BeautifulSoup

from rulebinder.loading import check_site
from rulebinder.problems import Problems
from rulebinder.rendering.pages.names import WORD_LIMIT

GAME = """
name: Marsh
phrases:
  "+{n} to hit": d20 + n
  "DC {n}": swim(n=n)
"""
RULES = """
mechanics:
  swim: {inputs: {n: 1}, result: d20 >= n}
rules:
  conditions: {link: yes}
  prone: {under: conditions, text: "A prone poler is not stuck."}
  stuck: {under: conditions, text: "Cast *fly* or *light*."}
catalogues:
  spells: {link: yes, items: {light: Glows., fly: Lifts., shield: Wards.}}
  things:
    link: always
    items:
      wolf: Howls.
      dire-wolf: Howls more.
      jar-of-flies: Hums.
      shield: Wood.
      kappa: {name: 河童}
      mere-hag: {secret: yes}
"""


@pytest.fixture
def prose(plan):
    def render(text, edition="player", own=""):
        site = plan({"marsh/game.yaml": GAME, "marsh/rules.yaml": RULES}, edition)
        return BeautifulSoup(site.entries.prose.block(text, "marsh", own=own), "html.parser")

    return render


def links(page):
    return [(each.text, each["data-entry"].removeprefix("marsh/")) for each in page.select("[data-mention]")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two dire\nwolves and a wolf's cub.", [("dire\nwolves", "things.dire-wolf"), ("wolf", "things.wolf")]),
        ("Wolfish half-wolf jars of flies", [("jars of flies", "things.jar-of-flies")]),
        ("Knocked prone, and prone again.", [("prone", "prone")]),
        ("# Wolf\n\n`wolf` [a wolf](https://example.com)\n\n**Wolf.** It bites.", []),
        ("A wolf is a [[things.wolf]].", []),
        ("Light fades, and birds fly in dim light over the Light Horse.", []),
        ("Cast *light*, or cast Fly on a boat.", [("light", "spells.light"), ("Fly", "spells.fly")]),
        ("- Light\n- fly away", [("Light", "spells.light")]),
        ("A shield is no *shield*.", [("shield", "things.shield"), ("shield", "spells.shield")]),
        ("川に河童がいる", [("河童", "things.kappa")]),
        ("The mere hag waits.", []),
    ],
)
def test_what_counts_as_a_mention(prose, text, expected):
    assert links(prose(text)) == expected


def test_the_longest_name_that_is_found(plan):
    longest = " ".join(["eel"] * (WORD_LIMIT - 1))
    items = f"{{a: {{name: Old {longest}}}, b: {{name: Wet old {longest}}}}}"
    site = plan({"marsh/rules.yaml": f"catalogues: {{things: {{link: always, items: {items}}}}}"})
    page = BeautifulSoup(site.entries.prose.block(f"A wet old {longest}.", "marsh"), "html.parser")
    assert links(page) == [(f"old {longest}", "things.a")]


def test_the_gm_has_links_to_secrets(prose):
    assert links(prose("The mere hag waits.", "gm")) == [("mere hag", "things.mere-hag")]


def test_nothing_links_to_itself_or_to_a_part_of_its_name(prose):
    assert links(prose("The dire wolf is prone.", own="things.dire-wolf")) == [("prone", "prone")]


def test_a_phrase_rolls(prose):
    page = prose("*Bite:* +9 to\nhit, −1 to hit, 3 to hit, `+2 to hit`, +4 to hitch; dc 12, DC 1.5")
    rolls = [(each.text, each["data-roll"]) for each in page.select("button")]
    assert rolls == [("+9 to\nhit", "d20 + 9"), ("−1 to hit", "d20 - 1"), ("dc 12", "swim(n=12)")]


@pytest.mark.parametrize(
    ("phrase", "roll", "said"),
    [("{n} to hit", "d20 + m", "`m`"), ("{n}", "d20 + n", "every number"), ("{n to hit", "d20", "blanks")],
)
def test_a_faulty_phrase_is_reported_at_its_line(write_site, phrase, roll, said):
    with pytest.raises(Problems) as raised:
        check_site(write_site({"marsh/game.yaml": f"name: Marsh\nphrases:\n  {json.dumps(phrase)}: {roll}\n"}))
    assert [(each.line, said in each.message) for each in raised.value.problems] == [(3, True)]


def test_house_rules_inherit_phrases(write_site):
    house = 'name: House\nextends: marsh\nphrases: {"+{n} to hit": 2d10 + n}'
    games = check_site(write_site({"marsh/game.yaml": GAME, "marsh/rules.yaml": RULES, "house/game.yaml": house})).games
    assert games["house"]["phrases"] == {"+{n} to hit": "2d10 + n", "DC {n}": "swim(n=n)"}


def test_an_entry_on_its_page_does_not_link_to_itself(read):
    page = read(RULES)
    assert links(page.select_one("#prone")) == [("stuck", "stuck")]
