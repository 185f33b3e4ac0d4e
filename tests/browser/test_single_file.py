"""A game as one file, opened from disk."""

from pathlib import Path
from textwrap import dedent

import pytest
from playwright.sync_api import expect

PICTURE = Path(__file__).parents[2] / "overrides" / "icons" / "192.png"
SCOUTS = """
    rules:
      grappling:
        text: Hold on until the eel gives up, as after [[falling]]. ![An eel](eel.png)
    tables:
      finds:
        rows: ["A [[roll:hills/beasts]] ![A hoof](eel.png)"]
    builders:
      scout:
        steps:
          Basics:
            fields:
              grit: {default: 1, min: 0}
            budgets:
              points: {limit: 3, spent: grit}
        sheet:
          Body:
            show: [grit]
"""


@pytest.fixture(scope="module")
def build(tmp_path_factory, run_build):
    site = tmp_path_factory.mktemp("single")
    files = {
        "mkdocs.yml": b"site_name: Test",
        "rules_data/marsh/game.yaml": (Path(__file__).parent / "play" / "marsh.yaml").read_bytes(),
        "rules_data/marsh/scouts.yaml": dedent(SCOUTS).encode(),
        "rules_data/marsh/eel.png": PICTURE.read_bytes(),
        "rules_data/hills/game.yaml": b"name: Hills\ntables: {beasts: {rows: [goat]}}",
    }
    for name, content in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)

    def run(game, name):
        run_build(site, "--single-file", game, "--out", site / name)
        return (site / name).as_uri()

    return run


@pytest.fixture(scope="module")
def file(build):
    return build("marsh", "Marsh & fen.html")


@pytest.fixture(scope="module")
def page(file, open_shared_page):
    page = open_shared_page(file, python="pyodide")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: message.type == "error" and asked.append(message.text))
    page.reload()
    yield page
    assert [url for url in asked if not url.startswith(("data:", "blob:", file.split("%")[0]))] == []


def go(page, name):
    page.get_by_role("navigation", name="Contents").get_by_role("link", name=name).first.click()


def is_drawn(picture):
    picture.scroll_into_view_if_needed()
    return picture.evaluate("picture => picture.decode().then(() => picture.naturalWidth)") == 192


def test_reading_search_previews_and_the_way_back(page, axe):
    expect(page.get_by_role("heading", level=1)).to_have_text("Marsh")
    assert page.evaluate("document.fonts.load('1em Literata').then((fonts) => fonts.length)") == 1
    assert not axe(page)
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("searchbox", name="Search").fill("gives up")
    page.get_by_role("list", name="Results").get_by_role("link", name="Grappling").click()
    expect(page.locator("#grappling:target")).to_be_visible()
    assert is_drawn(page.get_by_alt_text("An eel"))

    page.locator("#grappling").get_by_role("link", name="Falling").click()
    preview = page.get_by_role("dialog", name="Preview of Falling")
    preview.get_by_role("button", name="Pin Falling").click()
    preview.get_by_role("link", name="Open the full page").click()
    expect(page.locator("#falling:target")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#grappling")).to_be_visible()

    go(page, "GM screen")
    page.reload()
    expect(page.locator("rb-screen")).to_contain_text("Take 3d6 for a fall")


def test_tables_rollers_procedures_and_catalogues(page, file):
    page.goto(f"{file}?_page=go/marsh/finds/")
    page.get_by_role("button", name="Roll Finds").click()
    result = page.locator("#finds rb-roll")
    expect(result).to_contain_text("A goat")
    assert is_drawn(result.get_by_alt_text("A hoof"))

    (worker,) = page.workers
    go(page, "Rules")
    check = page.locator("#check")
    check.get_by_role("button", name="Raise Modifier").click()
    expect(check.get_by_role("row", name="success")).to_contain_text("58.3%")
    page.locator("#crossing").get_by_role("button", name="Start").click()
    page.get_by_role("button", name="Wade").click()
    expect(page.locator("#crossing .rb-run-turn").last).to_contain_text("The water is cold.")
    assert page.workers == [worker]

    page.locator("#gear").get_by_role("button", name="Damage").click()
    page.wait_for_url("**gear.sort=damage*")
    page.reload()
    expect(page.locator("#gear th[aria-sort=ascending]")).to_contain_text("Damage")


@pytest.mark.thorough
def test_the_odds_page_keeps_its_study_and_has_a_second_worker(page, file):
    page.goto(f"{file}?_page=tools/odds/&of=3d6")
    averages = page.get_by_role("region", name="Average and spread")
    expect(averages).to_contain_text("10.5")
    with page.expect_worker():
        page.get_by_role("textbox", name="Formula 1").fill("30d20kh20")
    page.get_by_role("textbox", name="Formula 1").fill("5d6")
    expect(averages).to_contain_text("17.5")
    page.reload()
    expect(averages).to_contain_text("17.5")


@pytest.mark.thorough
def test_each_opening_rolls_differently(page, file):
    rolls = set()
    for spelling in ("d1000000 * d1000000", "1d1000000 * 1d1000000"):
        page.goto(file)
        page.get_by_role("button", name="Dice tray").click()
        page.get_by_role("textbox", name="Dice").fill(spelling)
        page.keyboard.press("Enter")
        rolls.add(page.locator(f"[role=log] article[aria-label='{spelling}'] .rb-rolled-result").inner_text())
    assert len(rolls) == 2


@pytest.mark.thorough
def test_characters_outlast_a_rebuild_and_stay_out_of_other_files(page, file, build):
    page.goto(f"{file}?_page=marsh/scouts/")
    page.get_by_role("button", name="Build a character").click()
    page.get_by_role("button", name="Raise Grit").click()
    expect(page.locator("[data-budget=points]").first).to_contain_text("1 left")
    page.get_by_role("link", name="All characters").click()
    saved = page.locator("rb-characters a.rb-card")
    expect(saved).to_have_count(1)

    page.goto(build("marsh", "Marsh again.html") + "?_page=tools/characters/")
    expect(saved).to_have_count(1)
    page.goto(build("hills", "Marsh again.html") + "?_page=tools/characters/")
    expect(page.locator("rb-characters .rb-char-empty")).to_be_visible()
    expect(saved).to_have_count(0)


def test_without_javascript_it_is_the_book(file, open_page):
    page = open_page(file, ready=False, java_script_enabled=False)
    expect(page.get_by_alt_text("An eel")).to_be_visible()
    page.locator("#grappling").get_by_role("link", name="Falling").click()
    expect(page.locator("#falling")).to_be_in_viewport()
