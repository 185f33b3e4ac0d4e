"""Chromium, less what the oldest Safari lacks. Unlike tests/compatibility, this also tries the code that we bundle."""

import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rulebinder.rendering.files.offline import make_offline

RULES = {"marsh/rules.yaml": "rules:\n  fog: Beware of [[mud]].\n  mud: Sink 3d1 feet, as in [[fog]]."}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


@pytest.fixture(scope="module")
def take_away():
    script = Path(__file__).parents[1] / "compatibility/take-away.mjs"
    return subprocess.run(["node", script], capture_output=True, encoding="utf-8", check=True).stdout


def without_popovers(file):
    """Markup and styles cannot be taken from the browser, so they are given names that it does not know."""
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace(":popover-open", ":unknown").replace('" popover ', '" unknown '), encoding="utf-8")


def open_older(open_page, url, take_away, **options):
    page = open_page("about:blank", ready=False, python="pyodide", **PHONE, **options)
    page.add_init_script(take_away)
    page.goto(url)
    assert page.evaluate("[URL.canParse, document.body.showPopover, Object.groupBy].filter(Boolean).length") == 0
    return page


def read_and_roll(page):
    contents = page.get_by_role("navigation", name="Contents")
    expect(page.get_by_role("heading", level=1)).to_have_text("Marsh")
    expect(contents).to_be_hidden()
    page.get_by_role("button", name="Contents").tap()
    contents.get_by_role("link", name="Rules").first.tap()
    expect(page.locator("#fog")).to_be_visible()
    expect(contents).to_be_hidden()

    page.locator("#fog").get_by_role("link", name="Mud").first.tap()
    preview = page.get_by_role("dialog", name="Preview of Mud")
    preview.get_by_role("button", name="3d1").tap()
    expect(page.get_by_role("log")).to_contain_text("3d1: 3")
    page.keyboard.press("Escape")

    page.locator("rb-search > button").tap()
    page.keyboard.type("sink")
    expect(page.locator(".rb-hit").first).to_contain_text("Mud")


def test_a_site(build_site, serve, open_page, take_away, tmp_path):
    site = shutil.copytree(build_site(RULES), tmp_path / "site")
    for file in [*site.rglob("*.html"), site / "assets/rulebinder/rulebinder.css"]:
        without_popovers(file)
    for worker in site.glob("assets/rulebinder/*worker.js"):
        worker.write_text(take_away + worker.read_text(encoding="utf-8"), encoding="utf-8")
    make_offline(site, name="Test")
    page = open_older(open_page, serve(site).url + "marsh/", take_away, service_workers="allow")
    read_and_roll(page)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")


@pytest.mark.thorough
def test_a_single_file(write_site, run_build, open_page, take_away):
    site = write_site(RULES)
    run_build(site, "--single-file", "marsh")
    without_popovers(site / "marsh.html")
    read_and_roll(open_older(open_page, (site / "marsh.html").as_uri(), take_away))
