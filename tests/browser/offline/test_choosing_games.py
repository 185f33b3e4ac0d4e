"""Keeping some of a site's games on the device, and not others."""

import json
import shutil

import pytest
from playwright.sync_api import expect

GAMES = {
    "marsh/travel.yaml": "tables: {weather: {rows: ['Rain, and [[roll:hills/wind]]']}}",
    "hills/peaks.yaml": "tables: {wind: {rows: [a gale]}}",
    "coast/shore.yaml": "rules: {tides: Twice a day.}",
}


@pytest.fixture
def site_with(build_site, tmp_path):
    """A copy of the site, whose list of files `change` has altered."""

    def make(name, change):
        site = shutil.copytree(build_site(GAMES), tmp_path / name)
        listing = json.loads((site / "offline.json").read_bytes())
        change(listing)
        (site / "offline.json").write_text(json.dumps(listing))
        return site

    return make


def make_large(listing):
    listing["files"]["coast/shore/index.html"][1] = 20_000_000


def open_panel(page):
    page.get_by_role("button", name="Offline status").click()
    return page.get_by_role("dialog", name="Offline status")


@pytest.mark.thorough
def test_a_large_library_keeps_the_games_that_are_opened_or_ticked(site_with, serve, open_page, axe):
    server = serve(site_with("large", make_large))
    page = open_page(server.url + "marsh/travel/", service_workers="allow")
    panel = open_panel(page)
    # The game that this one rolls on was used too.
    expect(panel.get_by_role("heading")).to_have_text("Ready offline: 2 of 3 games")
    assert not [path for path in server.requests if "coast" in path]
    assert axe(page) == []

    panel.get_by_role("checkbox", name="Hills").uncheck()
    expect(panel.get_by_role("heading")).to_have_text("Ready offline: 1 of 3 games")
    server.down = True
    panel.get_by_role("checkbox", name="Coast").check()
    expect(panel).to_contain_text("Not fully saved")
    expect(panel.locator("label", has_text="Coast")).to_contain_text("Not saved yet 20.0 MB")
    server.down = False
    panel.get_by_role("button", name="Try again").click()
    expect(panel.get_by_role("heading")).to_have_text("Ready offline: 2 of 3 games")

    server.down = True
    page.goto(server.url + "go/coast/tides/")
    expect(page.locator("#tides")).to_contain_text("Twice a day")
    page.goto(server.url + "go/marsh/weather/")
    page.get_by_role("button", name="Roll Weather").click()
    expect(page.locator("#weather rb-roll")).to_contain_text("Rain, and a gale")
    assert page.goto(server.url + "hills/peaks/").status == 404
    expect(page.get_by_role("heading")).to_have_text("Not on this device")


def test_a_copy_from_before_there_was_a_choice_keeps_every_game(site_with, serve, open_page):
    def as_before(listing):
        del listing["games"]
        listing["version"] = "before"

    server = serve(site_with("before", as_before))
    page = open_page(server.url, service_workers="allow")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    server.folders["/"] = site_with("large", make_large)
    panel = open_panel(page)
    panel.get_by_role("button", name="Check for an update").click()
    with page.expect_navigation():
        panel.get_by_role("button", name="Update now").click()
    expect(open_panel(page).get_by_role("checkbox", checked=True)).to_have_count(3)
    expect(panel.get_by_role("heading")).to_have_text("Ready offline")
