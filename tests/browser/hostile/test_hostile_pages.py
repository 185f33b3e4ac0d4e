"""A player does everything there is to do in the hostile games. The text shows as text, and none of it runs."""

import json
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

AS_TEXT = "<img data-harm src=x onerror=harm()>"
# An error in any page fails the test in which it is thrown.
ALARM = """new MutationObserver(() => {
  const harm = document.querySelector('[data-harm], [href^="javascript:" i]');
  if (harm) throw new Error(`hostile text became ${harm.outerHTML}`);
}).observe(document, {subtree: true, childList: true, attributes: true});"""
FOLLOW = """href => {
  document.querySelector("[data-rb-page]").dataset.left = "yes";
  document.body.appendChild(Object.assign(document.createElement("a"), {href})).click();
}"""


@pytest.fixture(scope="module")
def root(hostile_site, serve):
    return serve(hostile_site, at="/rules/").url


@pytest.fixture(scope="module")
def page(root, open_shared_page):
    page = open_shared_page(root + "sitemap.xml", ready=False, reduced_motion="reduce")
    page.context.add_init_script(ALARM)
    page.goto(root + "notes/")
    return page


@pytest.fixture
def go(page, root):
    """Follows a link, which keeps Python running."""

    def go(address):
        page.keyboard.press("Escape")
        if page.url != root + address:
            page.evaluate(FOLLOW, root + address)
            expect(page.locator("[data-rb-page][data-left]")).to_have_count(0)

    return go


@pytest.fixture(scope="module")
def chapters(hostile_site):
    """The address of the page that each entry is on."""
    pages = {f"fen/{file.parent.name}/": file for file in hostile_site.glob("fen/*/index.html")}
    return lambda id: next(at for at, file in pages.items() if at != "fen/book/" and f' id="{id}"' in file.read_text())


def test_the_alarm_goes_off(page, watch):
    with page.context.expect_event("weberror"):
        page.evaluate("document.body.insertAdjacentHTML('beforeend', '<i data-harm></i>')")
    page.evaluate("document.querySelector('[data-harm]').remove()")
    faults, watch.faults = watch.faults, []
    assert "hostile text became" in faults[0]


def test_every_page(page, go, hostile_site):
    addresses = [file.parent.relative_to(hostile_site).as_posix() for file in sorted(hostile_site.rglob("index.html"))]
    addresses = [f"{address}/".lstrip("./") for address in addresses if not address.startswith("go/")]
    assert len(addresses) > 15
    for address in addresses:
        go(address)
        if not address.startswith("tools/"):
            expect(page.locator("[data-rb-page]")).to_contain_text(AS_TEXT)


def test_searching(page, go):
    go("fen/")
    page.get_by_role("button", name="Search", exact=True).click()
    for query in ("wading", "rope", "onerror", AS_TEXT):
        page.get_by_role("searchbox", name="Search").fill(query)
        page.wait_for_selector(".rb-hits[aria-busy=false]", state="attached")
        expect(page.locator(".rb-hits")).to_contain_text(AS_TEXT)


def test_previewing_and_pinning(page, go, chapters):
    go(chapters("wading"))
    for entry in ("fen/weather", "fen/gear.rope"):
        page.locator(f'#wading a.rb-link[data-entry="{entry}"]:visible').first.click()
        expect(page.locator(".rb-preview")).to_contain_text(AS_TEXT)
        page.locator(".rb-preview").get_by_role("button", name=re.compile("^Pin")).first.click()
        page.keyboard.press("Escape")
    go("tools/screen/")
    expect(page.locator(".rb-pinned-head h2")).to_contain_text([AS_TEXT, AS_TEXT])


@pytest.mark.parametrize("id", ["weather", "prey", "omens", "luck", "test", "volley"])
def test_rolling(page, go, chapters, id):
    go(chapters(id))
    tool = page.locator(f"#{id} .rb-tool").first
    tool.locator(".rb-go").click()
    expect(tool.locator("rb-roll")).to_contain_text(AS_TEXT)


def test_running_a_procedure(page, go, chapters):
    go(chapters("crossing"))
    tool = page.locator("#crossing .rb-tool").first
    tool.get_by_role("button", name="Start").click()
    for question in ("How fast?", "With what?", "Tune", "Mate", "Ford", "Which way?"):
        asked = tool.locator(".rb-question")
        expect(asked).to_contain_text(question)
        asked.get_by_role("button", name=re.compile(r"^(Continue|1$|@SUM\(A1\) (Wade|Rope))")).last.click()
    expect(tool.locator(".rb-ending")).to_be_visible()
    expect(tool).to_contain_text(AS_TEXT)


def test_the_odds_page(page, go):
    typed = [("of", f"'{AS_TEXT}'"), ("of", "volley"), ("game", "fen"), ("with", json.dumps({"cry": AS_TEXT}))]
    go("tools/odds/?" + urlencode([("of", "test"), ("game", "fen"), ("of", "prey"), ("game", "fen"), *typed]))
    results = page.get_by_role("region", name="each result")
    for result in ("success", "Rabbit"):
        expect(results.get_by_role("rowheader", name=result)).to_contain_text(AS_TEXT)
    expect(results.get_by_role("rowheader", name=AS_TEXT, exact=True)).to_be_visible()


def test_building_and_playing_a_character(page, go):
    go("tools/characters/#/new/fen")
    screen = page.locator("rb-characters")
    screen.get_by_role("button", name=re.compile("Ida")).click()
    tabs = screen.get_by_role("navigation", name="Character")
    tabs.get_by_role("link", name="Build").click()
    steps = screen.get_by_role("navigation", name="Steps").get_by_role("link")
    expect(steps.first).to_be_visible()
    for step in steps.all():
        step.click()
        expect(screen).to_contain_text(AS_TEXT)
    tabs.get_by_role("link", name="Advance").click()
    expect(screen).to_contain_text("Toughen")
    tabs.get_by_role("link", name="Play").click()
    screen.get_by_role("button", name=re.compile(r"^@SUM\(A1\) Try")).first.click()
    expect(page.locator("rb-tray rb-roll:visible, dialog[open]").last).to_contain_text(AS_TEXT)


def test_running_a_fight_and_keeping_a_journal(page, go, chapters):
    def press(name):
        page.get_by_role("button", name=re.compile(name)).last.click()

    def fill(label):
        page.get_by_label(label, exact=True).fill(f"{AS_TEXT} [x](javascript:harm()) [[{AS_TEXT}|<i data-harm>]]"[:150])

    go("tools/journal/")
    fill("Name of the campaign")
    press("Begin a journal")
    page.get_by_text("Recording").click()
    for opener, labels, closer in (
        (None, ["New note"], "^Write$"),
        ("New clock", ["Name"], "^Save$"),
        ("New person or place", ["Name", "Notes"], "Keep as a place"),
    ):
        if opener:
            press(opener)
        for label in labels:
            fill(label)
        press(closer)
    go(chapters("newts"))
    press(r"^Run @SUM\(A1\) Newts")
    press("Add fighters")
    fill("Name of a fighter to type in")
    page.locator("[name=limit-0]").fill("17")
    press("^Add$")
    press("^Done$")
    expect(page.locator(".rb-fighters")).to_contain_text("17/17")
    press("^Start$")
    expect(page.locator(".rb-fight-news")).to_contain_text(AS_TEXT)
    page.get_by_label("Note on").fill(AS_TEXT)
    press("Condition")
    press("Soaked")
    press(r"^@SUM\(A1\) Splash")
    page.locator(".rb-targets button").first.click()
    expect(page.locator(".rb-chance-rows")).to_contain_text(AS_TEXT)
    press("^Roll$")
    expect(page.locator(".rb-ending")).to_contain_text(AS_TEXT)
    press("Back to the fight")
    for item in ("Reveal everyone", "End the fight"):
        press("More about this encounter")
        press(item)
    press("Players’ view")
    press("On this screen")
    expect(page.locator(".rb-players")).to_contain_text(AS_TEXT)
    go("tools/journal/")
    expect(page.locator("article[data-kind=fight]")).to_contain_text(AS_TEXT)
    page.get_by_text("Recording").click()


def hostile_backup():
    """Every text that an encounter, a journal or a deck can hold. A date may have a comment in brackets."""
    text, head = AS_TEXT, {"format": 1, "id": "brought", "name": AS_TEXT}
    prose, date = (
        f"{text} [x](javascript:harm()) [[{text}|{text}]] [[A/B]]\n# Dice\n[[roll:{text}]]",
        "9 Apr 2031 (<i data-harm>)",
    )
    marks = dict.fromkeys(("side", "group", "score", "phase", "note"), text) | {"seen": "all"}
    encounter = head | {"game": "fen", "round": 1, "turn": text, "ended": date}
    encounter |= {
        "fighters": {text: {"name": text, "foe": text}, "other": {"name": text, "character": text}},
        "marks": {f"{text}/{key}": value for key, value in marks.items()} | {"other/seen": text, "other/place": 1},
        "tracked": {f"{text}/{name}": text for name in ("puff", "temper", "_counter", text)},
        "limits": {f"{text}/{text}": 1},
        "conditions": {f"{text}/{text}": {"ends": text}},
        "foes": {text: {"lines": [{"label": text, "shown": prose}], "text": prose, "values": {text: text}}},
    }
    journal = head | {"game": text, "clocks": {text: {"name": text, "size": 4}}, "ticks": {text: 1}}
    journal |= {"kept": {text: {"name": text, "kind": text, "text": prose}}}
    journal["kept"]["slash"] = {"name": "A/B", "kind": "place", "text": ""}
    line = {"id": text, "at": date, "kind": text, "text": prose}
    return {
        "rulebinder": "characters",
        "backup": {"pins": [{"entry": f"tools/{tool}", "name": text} for tool in ("encounter", "journal")]},
        "encounters": [encounter],
        "journals": [journal],
        "journal-pages": [head | {"journal": "brought", "lines": [line]}],
        "decks": [head | {"deck": text, "pile": {"rows": text, "drawn": [0], "hands": {text: [1]}}}],
    }


def test_a_backup_from_a_stranger(page, go):
    go("tools/characters/#/")
    page.get_by_role("button", name="Import").click()
    dialog = page.get_by_role("dialog")
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": json.dumps(hostile_backup()).encode()}
    dialog.locator("input[type=file]").set_input_files(file)
    expect(dialog).to_contain_text(AS_TEXT)
    dialog.get_by_role("button", name="Import", exact=True).click()
    go("tools/screen/")
    for saved in ("Encounters", "Journals"):
        page.get_by_role("button", name=saved, exact=True).click()
        dialog.locator(".rb-char-choices button").first.click()
    for drawn in (".rb-fighter-score", ".rb-condition small", ".rb-fighter .rb-traits", ".rb-lines .rb-dice"):
        expect(page.locator(drawn)).to_contain_text(AS_TEXT)
    expect(page.locator(".rb-lines .rb-kept-link")).to_have_text([AS_TEXT, "A/B"])
    page.locator(".rb-lines .rb-kept-link").first.click()
    expect(dialog.locator(".rb-prose")).to_contain_text(AS_TEXT)


def test_the_game_as_a_single_file(page, hostile_site, run_cli, tmp_path):
    file = tmp_path / "fen.html"
    done = run_cli("build", "--single-file", "fen", "--site", hostile_site.parent, "--out", file)
    assert done.code == 0, done.err
    assert b"KEPT-PRIVATE" not in file.read_bytes()
    with page.context.new_page() as alone:
        alone.goto(file.as_uri())
        alone.wait_for_selector("html[data-engine=ready]", state="attached")
        expect(alone.locator("[data-rb-page]")).to_contain_text(AS_TEXT)
        alone.get_by_role("link", name="Journal").last.click()
        alone.get_by_role("button", name="Begin a journal").click()
        expect(alone.get_by_label("New note")).to_be_visible()
