"""The solo template in the journal, and a backup that holds everything."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

FROZEN = Path(__file__).parents[2] / "frozen/table-1/backup.json"
# Each draw waits for the one before, so they can all be asked for at once.
DRAW_TO_THE_LAST_CARD = """() => {
  for (let left = 53; left > 0; left--) document.querySelector("rb-sheet-at-hand rb-deck .rb-go").click();
}"""


@pytest.mark.thorough
def test_the_solo_template_from_first_draw_to_last(table_site, serve, gm_at, axe):
    gm = gm_at(serve(table_site), "go/low-water/maren-oake/")
    page, lines = gm.page, gm.page.locator(".rb-lines article")
    gm.tap("Play a copy of Maren Oake")
    expect(page.locator(".rb-char-sheet")).to_be_visible()
    gm.follow("tools/journal/")
    page.get_by_label("Game").select_option("low-water")
    gm.tap("Begin a journal", "Choose what is at hand", "Maren Oake character")
    gm.write("New note", "[[Maren Oake]] fears [[the tide]], and rolls 2d6.")
    gm.tap("Write", "2d6", "Write in the journal")
    expect(lines).to_contain_text(["2d6: ", "Maren Oake fears the tide"])
    expect(lines.locator("a")).to_have_count(2)
    page.get_by_text("Recording").tap()
    gm.tap("Walk on")
    gm.write("What happens?", "A gull follows me.")
    gm.tap("Continue", "Back to the sheet", "New clock")
    gm.write("Name", "The storm")
    gm.tap("Save", "Fill a segment of The storm")
    expect(lines).to_contain_text(["The storm: 1 of 6", "A gull follows me.", "The seabed: "])
    assert axe(page) == []
    page.evaluate(DRAW_TO_THE_LAST_CARD)
    expect(page.locator(".rb-cards-left")).to_contain_text("0 of 54")
    expect(page.locator(".rb-tool-head")).to_contain_text("58 lines")
    gm.write("Search the journal", "gull FOLLOWS")
    expect(lines).to_have_count(1)
    gm.tap("More about this journal")
    with page.expect_download() as saved:
        gm.tap("Export as Markdown…")
    text = Path(saved.value.path()).read_text(encoding="utf-8")
    assert f"[[Maren Oake]] fears [The tide]({gm.root}low-water/how-to-play/#the-tide), and rolls 2d6." in text
    assert [text.count(f" of {suit} ·") for suit in ("Clubs", "Diamonds", "Hearts", "Spades")] == [13] * 4
    gm.write("Search the journal", "")
    gm.write("New note", "Met [[Madame Roux]].")
    gm.tap("Write", "Madame Roux")
    page.get_by_role("dialog").get_by_role("button", name="person").tap()
    expect(lines.first.locator(".rb-kept-link:not([data-new])")).to_have_text("Madame Roux")


def test_a_backup_brings_back_everything(table_site, serve, gm_at):
    gm = gm_at(serve(table_site), "tools/characters/")
    page = gm.page
    gm.tap("Import")
    page.set_input_files("input[type=file]", FROZEN)
    gm.tap("Import")
    with page.expect_download() as saved:
        gm.tap("Back up everything")
    assert json.loads(Path(saved.value.path()).read_bytes()) == json.loads(FROZEN.read_bytes())
    gm.follow("tools/screen/")
    expect(gm.number("Wolf 2")).to_have_text("4/11")
    expect(gm.row("Wolf 2")).to_contain_text("Dazed · “Limps”")
    expect(page.locator("rb-journal")).to_contain_text("We took the high road.")
    expect(page.locator("rb-journal")).to_contain_text("2 of 6")
    expect(page.locator(".rb-cards-left")).to_contain_text("2 of 3 cards left")
    assert page.evaluate("localStorage['rulebinder:/:options/wilds']") == '{"hard":true}'
