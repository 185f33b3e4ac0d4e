"""A site with two templates and a small bestiary in the shape that an import gives, and a GM at a tablet."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rulebinder import starters

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "reduced_motion": "reduce"}
TEMPLATES = Path(starters.__file__).parent / "templates"
BESTIARY = """
catalogues:
  monsters:
    layout: blocks
    fields:
      armor-class: {type: number, label: Armor Class}
      hit-points: {type: number, label: Hit Points}
      str: {type: number, row: scores, label: STR}
      dex: {type: number, row: scores, label: DEX}
    items:
      wolf:
        armor-class: 13 (thick fur)
        hit-points: 11 (2d8 + 2)
        str: 12 (+1)
        dex: 15 (+2)
        text: |
          ### Actions

          ***Snap.*** It does 7 (2d4 + 2) damage.
      stoat: {armor-class: 12, hit-points: 2 (1d4), str: 3 (−4), dex: 16 (+3), text: Quick.}
tables:
  road:
    rows: [2d4 wolves on the ridge, 2d4 wolves in the ditch]
decks:
  omens: {cards: [Ash, Bone, Crow]}
"""
FIGHT = """
fights:
  combat:
    order: d20 + floor((dex - 10) / 2)
    track:
      hp: {label: HP, out-of: hit_points}
    down: hp == 0
    conditions: {Dazed: end of turn}
"""
OPTIONS = "name: Wilds\noptions: {hard: no}"


def wilds(bestiary=BESTIARY):
    return {"wilds/game.yaml": OPTIONS, "wilds/beasts.yaml": bestiary, "wilds/fight.yaml": FIGHT}


@pytest.fixture(scope="session")
def table_site(build_site):
    files = (file for name in ("fantasy", "solo") for file in (TEMPLATES / name / "rules_data").rglob("*.yaml"))
    templates = {f"{file.parent.name}/{file.name}": file.read_bytes() for file in files}
    return build_site(templates | wilds() | {"plain/beasts.yaml": BESTIARY})


@pytest.fixture(scope="session")
def site_without_wolves(build_site):
    return build_site(wilds(BESTIARY.replace("      wolf:", "      hound:")))


class GameMaster:
    def __init__(self, page, root):
        self.page, self.root = page, root

    def go(self, address):
        self.page.goto(self.root + address)
        return self

    def button(self, name):
        """In the dialog that is open, if there is one. A name that ends in … is only how it begins."""
        sought = re.compile(f"^(▸ )?{re.escape(name[:-1])}") if name.endswith("…") else name
        within = self.page.locator("dialog:modal, body:not(:has(dialog:modal))")
        return within.get_by_role("button", name=sought, exact=True).first

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def write(self, label, text):
        self.page.get_by_label(label, exact=True).last.fill(text)

    def faces(self, *faces):
        for face in faces:
            prompt = self.page.locator("dialog:modal rb-faces")
            asked = prompt.inner_text()
            prompt.get_by_role("button", name=str(face), exact=True).tap()
            expect(prompt.filter(has_text=asked)).to_have_count(0)

    def row(self, name):
        return self.page.locator(".rb-fighters > li").filter(has=self.page.get_by_text(name, exact=True))

    def number(self, name):
        return self.row(name).locator(".rb-gauge span")

    def harm(self, name, key, among=None):
        self.row(name).locator(".rb-gauge").tap()
        if among:
            self.page.get_by_role("dialog").get_by_text(among).tap()
        self.tap(key)

    def turn(self, name):
        """Passes the turn, which must then be this fighter's."""
        self.tap("Next turn")
        expect(self.row(name)).to_have_attribute("aria-current", "step")

    def saved(self):
        self.page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes(':changes:'))")


@pytest.fixture(scope="session")
def at_a_tablet():
    return GameMaster, TABLET


@pytest.fixture
def gm_at(open_page):
    return lambda server, address: GameMaster(open_page(server.url + address, **TABLET), server.url)
