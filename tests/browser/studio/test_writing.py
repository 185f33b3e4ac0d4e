"""Forms, the text, house rules and strangers' projects."""

import io
import zipfile
from base64 import b64decode

import pytest
from playwright.sync_api import expect

DOT = b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")
TRAP = "<img src=x onerror=top.caught=1><script>top.caught=1</script>"
HOSTILE = {
    "mkdocs.yml": f"site_name: '{TRAP}'\nplugins: [{{rulebinder: {{templates: own}}}}]\nextra_javascript: [a.js]",
    "own/entry.html": TRAP,
    "docs/index.md": TRAP,
    "rules_data/trap/a.svg": "<svg xmlns='http://www.w3.org/2000/svg' onload='top.caught=1' width='9' height='9'/>",
    "rules_data/trap/game.yaml": f"""
name: '{TRAP}'
contents: {{'{TRAP}': [constructor]}}
rules:
  constructor: {{name: '{TRAP}', text: '{TRAP} ![a](a.svg) [b](javascript:top.caught=1) [c](../../../characters/)'}}
tables:
  cells: {{name: Cells, columns: ['{TRAP}', __proto__], rows: [['{TRAP}', b]]}}
""",
}


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


@pytest.mark.parametrize(
    "size", [pytest.param((1366, 800), marks=pytest.mark.thorough), (820, 1180)], ids=["laptop", "tablet"]
)
def test_each_screen_passes_axe_and_fits(open_studio, axe, size):
    author = open_studio(viewport={"width": size[0], "height": size[1]})
    page, found = author.page, axe(author.page)
    author.tap("The Night Post")
    for entry in ("meetings", "risk"):
        page.evaluate(
            "(entry) => { location.hash = location.hash.split('/', 2).join('/') + '/night-post/entry/' + entry; }",
            entry,
        )
        expect(page.locator("rb-studio-grid" if entry == "meetings" else ".rb-st-odds table")).to_be_visible()
        found += axe(page)
    page.get_by_role("radio", name="Text").click()
    for opener in ("New", "Publish")[: 2 if size[0] > 1000 else 0]:
        author.tap(opener)
        found += axe(page)
        page.keyboard.press("Escape")
    assert found + axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_a_fault_is_underlined_and_mended_and_the_text_completes(open_studio):
    author = open_studio()
    page = author.page
    author.tap("The Night Post")
    author.show("Lanterns")
    page.get_by_label("Picture").set_input_files({"name": "A map.gif", "mimeType": "image/gif", "buffer": DOT})
    expect(author.preview.get_by_alt_text("A map")).to_have_js_property("naturalWidth", 1)
    page.get_by_role("radio", name="Text").click()
    page.locator("rb-studio-text .cm-line", has_text="lanterns:").click()
    page.keyboard.press("End")
    page.keyboard.type("\nnot")
    page.get_by_role("option", name="note").click()
    page.evaluate("window.isCheckEndless = true")
    page.keyboard.type("See ")
    page.wait_for_function("() => !window.isCheckEndless")
    page.keyboard.type("[[wether")
    page.keyboard.insert_text("]].")
    expect(page.locator(".cm-lintRange-error")).to_have_text("wether")
    expect(page.get_by_text("As it was before the fault")).to_be_visible()
    author.tap("Change to weather")
    expect(author.preview.locator("#lanterns .rb-note")).to_contain_text("See Weather.")


def test_a_catalogue_is_typed_like_a_spreadsheet_and_each_paste_is_imported_anew(open_studio):
    author = open_studio()
    author.tap("Blank game")
    author.new("Catalogue", "Gear")
    author.page.get_by_label("Name, row 1").press("Enter")
    expect(author.page.get_by_label("Name, row 2")).to_be_focused()
    author.page.keyboard.type("Oil lamp")
    author.page.keyboard.press("Tab")
    author.page.keyboard.type("12")
    expect(author.preview.locator("[id='gear.oil-lamp']")).to_contain_text("12")
    assert "      oil-lamp: {price: 12}\n" in author.files()["rules_data/my-game/rules.yaml"]
    for sky in ("Rain", "Snow"):
        author.paste(author.page.locator("body"), f"d2\tSky\n1\t{sky}\n2\tSun\n")
        expect(author.page.get_by_role("dialog").get_by_role("status")).to_contain_text("1 new table")
        author.tap("Add to game")
        expect(author.page.get_by_label("Sky, row 1")).to_have_value(sky)


def test_house_rules_start_from_a_game_and_their_characters_stay_in_the_preview(open_studio, studio_url):
    author = open_studio()
    page, site = author.page, studio_url.removesuffix("tools/studio/")
    page.goto(f"{site}van-gogh/")
    page.get_by_role("link", name="Make house rules").click()
    expect(author.preview.get_by_role("heading", name="House rules")).to_be_visible()
    author.preview.get_by_label("Contents").first.click()
    author.preview.get_by_role("link", name="Characters", exact=True).click()
    author.preview.get_by_role("link", name="New character").or_(
        author.preview.get_by_role("button", name="New character")
    ).first.click()
    author.preview.get_by_text("House rules").last.click()
    author.preview.get_by_role("button", name="Build a character").click()
    expect(author.preview.locator("[data-budget]").first).to_be_visible()
    stores = page.evaluate("indexedDB.databases().then((all) => all.map(({name}) => name))")
    assert [name for name in stores if name.endswith(":characters") and "/tools/studio/" in name]
    page.goto(f"{site}tools/characters/")
    expect(page.locator("rb-characters")).to_contain_text("No characters")


def test_a_strangers_project_runs_no_script_and_a_bad_file_changes_nothing(open_studio):
    author = open_studio()
    page = author.page
    author.give("Open a zip", "notes.zip", zipped({"notes.md": "# Notes"}))
    expect(page.get_by_role("status")).to_contain_text("not a Rulebinder project")
    expect(page.get_by_text("Your games")).to_have_count(0)
    author.give("Open a zip", "trap.zip", zipped(HOSTILE))
    author.show("Cells")
    expect(page.get_by_label("__proto__, row 1")).to_have_value("b")
    page.get_by_role("navigation", name="Outline").get_by_role("link", name=TRAP).last.click()
    expect(author.preview.locator("#constructor")).to_contain_text(TRAP)
    before = author.files()
    author.give("Import files", "gear.xlsx", b"not a workbook")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing has changed")
    expect(page.get_by_role("button", name="Add to game")).to_be_disabled()
    assert author.files() == before
    assert page.evaluate("window.caught") is None


def test_players_never_fetch_the_studio(bundled_site):
    assert "tools/studio" not in (bundled_site / "offline.json").read_text("utf-8")
    assert "tools/studio" not in (bundled_site / "sitemap.xml").read_text("utf-8")
