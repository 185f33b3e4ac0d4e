"""The studio with its real Python: from nothing to a published site, and the same results as the command line."""

import io
import json
import shutil
import zipfile
from contextlib import chdir
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from rulebinder.loading import check_site, load_site
from rulebinder.problems import Problems
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.studio.preview import Preview

ROOT = Path(__file__).parents[3]
GEAR = b"Name,Price,Damage\nRope,5,\nEel spear,3,d6\n"
WORD = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:body><w:p><w:r><w:t>Make camp before dark.</w:t></w:r></w:p></w:body></w:document>"""
SLIPS = [
    ("[[", "[[x"),
    (": ", ":"),
    ("  text:", "  txet:"),
    ("rows:", "rows: {a: b?:}\n    x:"),
    ("  name: ", "\tname: "),
]


def upload(archive, folder):
    """As itch.io does: it adds a script to index.html."""
    with zipfile.ZipFile(archive) as files:
        assert len(files.namelist()) <= 1000
        files.extractall(folder)
    (folder / "index.html").write_text((folder / "index.html").read_text("utf-8") + "<script>0</script>", "utf-8")
    return folder


@pytest.mark.thorough
def test_the_importers_that_need_a_library_of_their_own(open_studio, tmp_path):
    author = open_studio(python="pyodide")
    author.tap("Blank game")
    workbook = openpyxl.Workbook()
    for row in (["Name", "Price"], ["Rope", 5], ["Oar", 2]):
        workbook.active.append(row)
    workbook.save(tmp_path / "gear.xlsx")
    with zipfile.ZipFile(tmp_path / "camp.docx", "w") as word:
        word.writestr("word/document.xml", WORD)
    (tmp_path / "бой.html").write_text("<h1>Бой</h1><p>Бросьте <b>2d6</b>.</p>", "utf-8")
    author.page.get_by_label("Import files").set_input_files(
        [tmp_path / name for name in ("gear.xlsx", "camp.docx", "бой.html")]
    )
    expect(author.page.get_by_role("dialog").get_by_role("status")).to_contain_text("2 new rules, 1 new catalogue")


def test_a_blank_game_is_written_published_and_played_offline(open_studio, open_page, serve, run_build, tmp_path):
    author = open_studio(python="pyodide")
    page = author.page
    author.tap("Blank game")
    author.new("Table", "Weather")
    author.paste(page.get_by_label("Result, row 1"), "d6\tSky\n1-6\tDrizzle\n")
    expect(page.get_by_label("Sky, row 1")).to_have_value("Drizzle")
    author.new("Rule", "Getting lost")
    page.keyboard.type("Lose 1d4 hours in bad [[wea")
    page.get_by_role("option", name="Weather").click()
    expect(author.preview.locator("#getting-lost .rb-link")).to_have_text("Weather")
    author.new("Mechanic", "Wade")
    page.get_by_role("textbox", name="total", exact=True).fill("3d6 + bonus")
    expect(page.get_by_label("Odds")).to_contain_text("62.5%")
    author.give("Import files", "gear.csv", GEAR)
    author.tap("Add to game")
    expect(author.preview.get_by_text("Eel spear")).to_be_visible()
    author.tap("Publish")
    site, one_file, project = map(author.download, ["Website", "One file", "Project folder"])
    page.close()

    shutil.unpack_archive(project, tmp_path, "zip")
    folder = tmp_path / "my-game"
    assert "pip install vendor/rulebinder-*.whl" in (folder / ".github/workflows/pages.yml").read_text("utf-8")
    with zipfile.ZipFile(next(folder.glob("vendor/rulebinder-*.whl"))) as wheel:
        assert {"rulebinder/cli/build.py", "rulebinder/_assets/browser/python.wasm"} <= {*wheel.namelist()}
    run_build(folder, "--zip")
    with zipfile.ZipFile(site) as ours, zipfile.ZipFile(folder / "site.zip") as built:
        assert [(each.filename, each.CRC) for each in ours.infolist()] == [
            (each.filename, each.CRC) for each in built.infolist()
        ]
    assert "Eel spear" in one_file.read_text("utf-8")

    server = serve(upload(site, tmp_path / "host"), "/html/1/")
    server.broken.add("/")
    player = open_page(f"{server.url}index.html", python="pyodide", service_workers="allow")
    player.wait_for_selector("html[data-offline=ready]", state="attached")
    server.stop()
    player.goto(f"{server.url}index.html?_page=go/my-game/weather/")
    player.locator("#weather").get_by_role("button", name="Roll Weather").click()
    expect(player.locator("#weather tr[aria-current]")).to_contain_text("Drizzle")


def zipped(site):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for file in (site / "rules_data").rglob("*.*"):
            archive.write(file, file.relative_to(site))
    return packed.getvalue()


@pytest.mark.thorough
def test_the_bundled_games_give_the_same_bundles_and_faults_with_the_server_stopped(
    open_studio, bundled_site, serve, tmp_path
):
    server = serve(bundled_site / "tools/studio", "/studio/")
    author = open_studio(server.url, python="pyodide", service_workers="allow")
    author.page.wait_for_selector("html[data-offline=ready]", state="attached")
    server.stop()
    author.page.reload()

    shutil.copytree(ROOT / "rules_data", tmp_path / "rules_data")
    for number, game in enumerate(sorted((tmp_path / "rules_data").iterdir())):
        file, (old, new) = max(game.glob("*.yaml")), SLIPS[number % len(SLIPS)]
        file.write_text(new.join(file.read_text("utf-8").rsplit(old, 1)), "utf-8")
    with chdir(tmp_path), pytest.raises(Problems) as expected:
        check_site(Path())
    author.give("Open a zip", "faulty.zip", zipped(tmp_path))
    expect(author.page.locator(".rb-st-faults")).to_be_visible()
    faults = author.ask(do="check", edition="player", thorough=True)[0]["faults"]
    assert len(faults) >= len(SLIPS)
    assert sorted((each["file"], each["message"], each["fix"]) for each in faults) == sorted(
        (each.file, each.message, each.fix) for each in expected.value.problems
    )

    author.page.get_by_label("All your games").click()
    author.give("Open a zip", "bundled.zip", zipped(ROOT))
    expect(author.preview.get_by_role("heading", level=1)).to_be_visible()
    bundles = sorted((bundled_site / "assets/games").glob("*.json"))
    assert len(bundles) >= 8
    for bundle in bundles:
        _, text = author.ask(do="preview", path=f"assets/games/{bundle.name}", of_import=False)
        assert json.loads(text) == json.loads(bundle.read_bytes()), bundle.name
    native = Preview(load_site(ROOT), "player", Renderings())
    page = "kaserne/book/"
    assert author.ask(do="preview", path=page, of_import=False)[1] == native.file(page).decode()
