"""A character of each bundled game is built by tapping on a phone, played, advanced, and reloaded intact."""

import re

import pytest
from playwright.sync_api import expect

GAMES = ["vietnam", "kaserne", "twilight-v2", "vers", "silver-war", "van-gogh"]
SMALL_TARGETS = """() => [...document.querySelectorAll(".rb-char :is(button, input, select, .rb-button, nav a)")]
  .map((control) => [control.outerHTML.slice(0, 90), control.getBoundingClientRect()])
  .filter(([, box]) => box.width > 0 && Math.min(box.width, box.height) < 43.5)
  .map(([markup]) => markup)"""
CUT_OFF_BUDGETS = """() => [...document.querySelectorAll(".rb-char-budget > *")]
  .filter((words) => words.scrollWidth > words.clientWidth)
  .map((words) => words.textContent)"""


@pytest.fixture(scope="module")
def table(gamer):
    gamer.real_dice(True)
    return gamer


def raise_by(player, steps):
    for name, count in steps.items():
        player.tap(f"{'Raise' if count > 0 else 'Lower'} {name}", times=abs(count))


def add(player, list, *names):
    for name in names:
        player.pick(f"Add to {list}", name)


def add_own(player, list, *names):
    for name in names:
        player.write(f"New in {list}", name)
        player.tap(f"Add to {list}")
        expect(player.find("group", name)).to_be_visible()


def play(player):
    player.expect_status("Legal")
    player.tab("Play")


def expect_roll(player, stat, faces, result):
    player.tap(re.compile(f"^Roll {stat}(,|$)"))
    player.faces(*faces)
    expect(player.last_roll().locator(".rb-rolled-result").first).to_have_text(result, ignore_case=True)
    player.put_roll_away()


def expect_ending(player, result):
    expect(player.dialog.locator(".rb-ending")).to_contain_text(result, ignore_case=True)
    player.tap("Back to the sheet")


def buy(player, purchase):
    player.tab("Advance")
    player.tap(re.compile(f"^{re.escape(purchase)}"))


def expect_ledger(player, text):
    expect(player.find("region", "Ledger")).to_contain_text(text)
    player.tab("Play")


def expect_intact(player):
    saved, shown = player.saved(), player.screen.aria_snapshot()
    player.page.reload()
    player.page.wait_for_selector("html[data-engine=ready]", state="attached")
    player.expect_status("Legal")
    assert player.saved() == saved
    assert player.screen.aria_snapshot() == shown


@pytest.mark.thorough
def test_the_vietnam_sniper(table):
    table.start("vietnam", "Earl Tate").step("Attributes")
    raise_by(table, {"Accuracy": 2, "Perception": 1, "Cool": 1, "Body": -1, "Intellect": -1})
    expect(table.find("navigation", "Steps").get_by_role("link", name="Minor traits Optional")).to_be_visible()
    table.step("Minor traits")
    traits = {"First impressions": ("Cool", -1), "Hearing": ("Perception", -1), "Memory for facts": ("Intellect", 2)}
    for trait, (attribute, steps) in traits.items():
        add_own(table, "Minor traits", trait)
        table.choose(f"{trait} Attribute", attribute)
        raise_by(table, {f"{trait} Change": steps})
    table.step("Skills")
    add(table, "Skills", "Infiltration", "Farming", "Drive Car")
    for skill, steps in {"Rifle": 1, "Infiltration": 3, "Farming": 2, "Drive Car": 1}.items():
        box = table.number(f"{skill} Steps")
        raise_by(table, {f"{skill} Steps": steps - int(box.input_value())})
        expect(box).to_have_value(str(steps))
    play(table)
    for skill, level in {"rifle": "+2", "infiltration": "+4", "farming": "+2", "drive-car": "0"}.items():
        expect(table.stat(f"skills/{skill}")).to_have_text(level)

    expect_roll(table, "Rifle", [4, 6], "good success")
    table.tap("Take a hit")
    table.tap("Start Take a hit")
    table.faces(6, 6, 5, 7)
    expect_ending(table, "wounded")
    expect(table.find("region", "Wounds").locator(".rb-char-row")).to_have_count(1)
    expect_roll(table, "Rifle", [4, 6], "success")
    buy(table, "Pain hardening")
    expect_ledger(table, "Pain hardening: 0 → 1")
    expect(table.stat("pain-hardening")).to_have_text("1")
    expect_intact(table)


@pytest.mark.thorough
def test_a_kaserne_survivor_who_shares_a_players_xp(table):
    table.start("kaserne", button=re.compile("^The medic")).menu("Player")
    table.tap("New player")
    table.write("Name", "Sam")
    table.tap("Add player")
    table.tab("Play")
    table.number("XP").fill("12")
    medic = table.id

    table.start("kaserne", "Ewa Lis")
    for attribute in ("Strength", "Agility", "Intelligence"):
        table.choose(attribute, "B")
    table.step("Skills")
    grades = {"Survival": "B", "Recon": "C", "Stamina": "C", "Driving": "D", "Tech": "D", "Ranged Combat": "D"}
    for skill, grade in grades.items():
        table.choose(skill, grade)
    table.step("Specialties")
    add(table, "Specialties", "Meteorologist", "Scout", "Jerry-Rig")
    table.step("Coolness")
    table.choose("CUF", "B")
    table.tap("Roll")
    table.faces(9)
    play(table)
    expect(table.stat("rads")).to_have_text("9")

    table.tap("Roll Stamina, C")
    table.faces(1, 3)
    table.tap("Push")
    table.faces(7)
    expect_ending(table, "1")
    expect(table.number("Damage")).to_have_value("1")
    table.menu("Player")
    table.tap("Sam")
    buy(table, "Driving: D → C")
    expect_ledger(table, "−10 XP")
    expect(table.stat("skills/driving")).to_have_text("C")
    expect_intact(table)
    table.go(f"sheet/{medic}")
    expect(table.screen).to_contain_text("The medic")
    expect(table.number("XP")).to_have_value("2")


@pytest.mark.thorough
def test_a_twilight_mechanic(table):
    table.start("twilight-v2", "Dana Pruitt")
    raise_by(table, {"Strength": 2, "Education": -1, "Charisma": -1})
    table.step("Skills")
    add_own(table, "Skills", "Mechanic", "Machinist", "Observation")
    raise_by(table, {"Mechanic": 7})
    table.number("Machinist").fill("10")
    table.number("Observation").fill("8")
    add(table, "Cascade skills", "Small Arms")
    table.number("Rifle Bought").fill("7")
    table.step("Languages")
    table.write("Native language", "Polish")
    add_own(table, "Other languages", "Czech")
    raise_by(table, {"Czech Level": 3})
    table.tap("Same family as a native language", role="switch")
    play(table)
    expect(table.find("button", "Roll Pistol, 3")).to_be_visible()
    expect_roll(table, "Mechanic", [16], "success")
    expect_roll(table, "Mechanic", [17], "failure")
    expect_intact(table)


@pytest.mark.thorough
def test_a_vers_hero_with_an_ability(table):
    table.start("vers", "Kestrel").step("Attributes")
    raise_by(table, {f"{name} Placed": 4 for name in ("Resolve", "Strength", "Agility", "Stamina", "Presence")})
    table.step("Skills")
    for skill in ("Athletics", "Deception"):
        add(table, "Skills", skill)
        raise_by(table, {f"{skill} Placed": 5})
    table.step("Advantages")
    add(table, "Advantages", "Fleet Footed")
    table.step("Abilities")
    add_own(table, "Abilities", "Fireball")
    table.pick("Fireball Effect: choose", "Damage")
    add(table, "Fireball Aspects", "Area of Effect", "Piercing", "Conditional")
    expect(table.find("group", "Fireball").locator("[data-path$=per-rank]")).to_contain_text("4")
    play(table)
    expect(table.stat("movement")).to_have_text("14")

    table.tap("Roll Agility, 4")
    table.tap("Continue")
    table.faces(2, 3, 5)
    expect_ending(table, "success")
    raise_by(table, {"CP": 4})
    buy(table, "Fireball: 1 → 2")
    expect_ledger(table, "−4 CP")
    expect(table.number("CP")).to_have_value("0")
    expect_intact(table)


@pytest.mark.thorough
def test_a_silver_war_agent(table):
    table.start("silver-war", "Elsa Varga")
    raise_by(table, {"HTH": 1, "DEX": 1, "AGI": 1, "PER": 5})
    table.step("Skills")
    add(table, "Skills", "Stealth", "Climbing", "Observation")
    table.step("Gear")
    add(table, "Gear", "Rifle")
    play(table)

    table.tap("Rifle: Damage")
    table.faces(6, 6)
    expect(table.last_roll().locator(".rb-rolled-result").first).to_have_text("84")
    table.put_roll_away()
    table.tap("Take Hurt Points")
    answers = {"Hurt Points": 20, "go on HTH": 3, "go on DEX": 4, "go on AGI": 6}
    for question, points in answers.items():
        table.number(f"How many {question}?").fill(str(points))
        table.tap("Continue")
    expect(table.dialog).to_contain_text("9, 8, 6, 9")
    expect_ending(table, "still standing")
    expect(table.number("PER Hurt")).to_have_value("7")

    table.tap("Play Night Crossing")
    expect(table.dialog.locator(".rb-question, rb-faces")).to_be_visible()
    table.tap("Back to the sheet")
    expect_intact(table)


@pytest.mark.thorough
def test_a_van_gogh_crack_shot(table):
    table.start("van-gogh", "Yara Quill").step("Attributes")
    raise_by(table, {"Cunning": 1})
    table.write("Cunning Sign", "A knowing squint")
    table.step("Skills")
    raise_by(table, {"Shooting": 4, "Stealth": 2, "Notice": 2, "Bluff": 2, "Repair": 2, "Athletics": 1})
    expect(table.screen).to_contain_text("Shooting 4 needs a Sign")
    table.write("Shooting Sign", "Powder-stained cuffs")
    table.step("Passions")
    for passion in ("Rage", "Fear", "Heroic", "Tagline"):
        table.write(passion, f"Something about {passion.lower()}")
    play(table)

    expect_roll(table, "Shooting", [6, 3, 2, 1], "3")
    table.tap("Rage: Tap for Drama")
    table.tap("Add a detail to the scene")
    expect_ending(table, "spent")
    expect(table.number("Drama")).to_have_value("0")
    raise_by(table, {"Drama": 1})
    table.tap("Take a blow")
    table.tap("Start Take a blow")
    table.faces(6, 3, 1)
    table.tap("No")
    table.tap("Back to the sheet")
    expect(table.find("radio", "Unhurt")).not_to_be_checked()
    table.tap("New scene")
    expect(table.find("button", "Rage: Tap for Drama")).to_be_visible()
    add_own(table, "Exploits", "Outran the express", "Lost the getaway car")
    buy(table, "Driving: 0 → 1")
    table.tap("Cross out 2 of 2")
    expect_ledger(table, "Driving: 0 → 1")
    expect(table.stat("skills/driving")).to_have_text("1")
    expect(table.find("group", "Outran the express")).to_have_count(0)
    expect_intact(table)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.thorough
def test_a_random_character_fits_a_phone_and_prints_on_two_pages(gamer, game):
    gamer.start(game, button="Random character").expect_status("Legal")
    pdf = gamer.page.pdf(format="A4")
    assert len(re.findall(rb"/Type\s*/Page\b", pdf)) in (1, 2)
    addresses = gamer.screen.locator("nav a").evaluate_all("(links) => links.map((link) => link.hash.slice(2))")
    gamer.tab("Build")
    addresses += gamer.find("navigation", "Steps").locator("a").evaluate_all("(a) => a.map((a) => a.hash.slice(2))")
    for address in addresses:
        gamer.go(address)
        expect(gamer.screen.locator(f'nav a[aria-current][href$="{address}"]')).to_be_visible()
        assert gamer.page.evaluate("document.documentElement.scrollWidth") == 360, address
        assert gamer.page.evaluate(SMALL_TARGETS) == [], address
        assert gamer.page.evaluate(CUT_OFF_BUDGETS) == [], address


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.thorough)])
def test_no_screen_has_a_serious_accessibility_fault(new_player, bundled, axe, scheme):
    player = new_player(bundled.url, color_scheme=scheme)
    player.start("kaserne", button=re.compile("^The sergeant")).tab("Play")
    screens = [
        lambda: player.number("Damage").fill("5"),
        lambda: player.tab("Advance"),
        lambda: (player.tab("Build"), player.step("Skills"), player.choose("Tech", "A")),
        lambda: (player.step("Gear"), player.tap("Add to Gear"), expect(player.dialog).to_contain_text("Carbine")),
        lambda: (player.tap("Close"), player.menu("Hand over"), expect(player.find("textbox", "Link")).to_be_visible()),
        lambda: (player.tap("Close"), player.tap("All characters", role="link")),
    ]
    for show in screens:
        show()
        assert axe(player.page) == []
