"""A site with two templates and a small bestiary in the shape that an import gives, and a GM at a tablet."""

from pathlib import Path

import pytest

from rulebinder import starters

TABLET = {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "reduced_motion": "reduce"}
TABLET |= {"device_scale_factor": 0.25}  # The layout is the same, and there is less to paint.
# These tests make some 200 taps, and looking for each by its role would double their cost.
WHERE_TO_TAP = """([name, within]) => {
  const top = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.querySelector(within);
  for (const control of top?.querySelectorAll("button:enabled, a, label") ?? []) {
    const called = control.ariaLabel ?? control.textContent.trim().replace(/\\s+/g, " ");
    if (name.endsWith("…") ? !called.startsWith(name.slice(0, -1)) : called !== name) continue;
    const { x, y, width, height } = control.getBoundingClientRect();
    const spot = [x + width / 2, y + height / 2];
    if (width === 0) continue;
    if (!control.contains(document.elementFromPoint(...spot))) return void control.scrollIntoView({ block: "center" });
    // An answer from the core may move it before the finger lands. That tap is dropped, and made again.
    window.landed = new Promise((resolve) => addEventListener("click", (click) => {
      resolve(control.contains(click.target) || (click.stopImmediatePropagation(), click.preventDefault()));
    }, { capture: true, once: true }));
    window.landed = Promise.race([landed, new Promise((resolve) => setTimeout(resolve, 5000))]);
    return spot;
  }
}"""
FOLLOW = """(href) => {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
  link.click();
  link.remove();
}"""
NOT_ASKED = "(asked) => document.querySelector('dialog:modal rb-faces')?.textContent !== asked"
HAS_THE_TURN = "(name) => document.querySelector('.rb-fighters > [aria-current] strong')?.textContent === name"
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
    actions:
      Rally: {when: round == 2, targets: 0, change: {hp: hp + 1}}
"""
BARGE = """
catalogues:
  gear: {items: {rope: {}, lamp: {}}}
builders:
  barge:
    steps: {Barge: {fields: {draught: 1}}}
  bargee:
    group: barge
    steps: {Bargee: {fields: {skill: 1}}}
    sheet:
      Body:
        wide: yes
        fields:
          hp: {out-of: 8}
          kit: {min: 0}
          pack: {from: gear, granted: '["rope", "lamp"]', slots: 4, fields: {uses: {out-of: 8}}}
fights:
  brawl:
    track: {hp: {out-of: 3}, kit: 0, soaking: 0}
"""
OPTIONS = "name: Wilds\noptions: {hard: no}"


def wilds(bestiary=BESTIARY):
    return {"wilds/game.yaml": OPTIONS, "wilds/beasts.yaml": bestiary, "wilds/fight.yaml": FIGHT}


@pytest.fixture(scope="session")
def table_site(build_site):
    files = (file for name in ("fantasy", "solo") for file in (TEMPLATES / name / "rules_data").rglob("*.yaml"))
    templates = {f"{file.parent.name}/{file.name}": file.read_bytes() for file in files}
    return build_site(templates | wilds() | {"plain/beasts.yaml": BESTIARY, "barge/rules.yaml": BARGE})


@pytest.fixture(scope="session")
def site_without_wolves(build_site):
    return build_site(wilds(BESTIARY.replace("      wolf:", "      hound:")))


class GameMaster:
    def __init__(self, page, root):
        self.page, self.root = page, root

    def go(self, address):
        self.page.goto(self.root + address)
        return self

    def follow(self, address):
        """As by a link, which loads no script again."""
        self.page.evaluate(FOLLOW, self.root + address)

    def tap(self, *names, within="body"):
        """Buttons, in the dialog that is open if there is one. A name that ends in … is only how it begins."""
        for name in names:
            for _ in range(5):
                spot = self.page.wait_for_function(WHERE_TO_TAP, arg=[name, within], polling=20)
                self.page.touchscreen.tap(*spot.json_value())
                if self.page.evaluate("window.landed ?? true"):
                    break

    def write(self, label, text):
        self.page.get_by_label(label, exact=True).last.fill(text)

    def faces(self, *faces):
        for face in faces:
            prompt = self.page.locator("dialog:modal rb-faces")
            asked = prompt.text_content()
            self.tap(str(face))
            self.page.wait_for_function(NOT_ASKED, arg=asked, polling=20)

    def row(self, name):
        return self.page.locator(".rb-fighters > li").filter(has=self.page.get_by_text(name, exact=True))

    def number(self, name):
        return self.row(name).locator(".rb-gauge span")

    def harm(self, name, key, among=None):
        self.tap(f"{name}: …", *([among] if among else []), key)

    def turn(self, name):
        """Passes the turn, which must then be this fighter's."""
        self.tap("Next turn")
        self.page.wait_for_function(HAS_THE_TURN, arg=name, polling=20)

    def saved(self):
        self.page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes(':changes:'))")


@pytest.fixture(scope="session")
def at_a_tablet():
    return GameMaster, TABLET


@pytest.fixture
def gm_at(open_page):
    return lambda server, address: GameMaster(open_page(server.url + address, **TABLET), server.url)
