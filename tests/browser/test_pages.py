"""The static pages in a browser: without scripts, on a phone, in the dark, on paper, and under either site engine."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
PAGES = ["", "kaserne/", "vietnam/the-check/", "vietnam/combat/", "vietnam/a-z/", "manual/publishing/"]
ROOM_ABOVE_THE_TRAY = """() => {
  scrollTo(0, document.documentElement.scrollHeight);
  const last = document.querySelector(".rb-main > :last-child").getBoundingClientRect();
  return document.querySelector("rb-tray").getBoundingClientRect().top - last.bottom;
}"""


@pytest.fixture(scope="module")
def url(serve, bundled_site):
    return serve(bundled_site, at="/rules/").url


@pytest.mark.parametrize(
    ("scheme", "paths"), [("light", PAGES), pytest.param("dark", PAGES[:3] + PAGES[-1:], marks=pytest.mark.thorough)]
)
def test_each_kind_of_page_fits_a_phone_and_is_accessible(url, open_page, axe, scheme, paths):
    page = open_page(url, python=False, viewport=PHONE, color_scheme=scheme)
    for path in paths:
        page.goto(url + path)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path
        assert axe(page) == [], path
        assert page.evaluate(ROOM_ABOVE_THE_TRAY) >= 0, path


def test_the_choice_of_light_or_dark_follows_the_device_until_made_and_is_kept(url, open_page):
    page = open_page(url + "vietnam/", python=False, color_scheme="dark")
    body = page.locator("body")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.get_by_role("button", name="Switch to light").click()
    page.get_by_role("link", name="Start reading").click()
    page.reload()
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    page.get_by_role("button", name="Switch to dark").click()
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.emulate_media(color_scheme="light")
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    page.get_by_role("button", name="Switch to dark").click()
    expect(body).to_have_attribute("data-md-color-scheme", "slate")


def test_rules_odds_and_contents_need_no_script(url, open_page):
    page = open_page(url + "go/vietnam/check/", python=False, java_script_enabled=False, viewport=PHONE)
    expect(page).to_have_url(url + "vietnam/the-check/#check")
    expect(page.locator("#check rb-roller").get_by_role("row", name="Good success")).to_contain_text("14%")
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("navigation", name="Contents").get_by_role("link", name="Stress").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Stress")


def test_a_permanent_address_keeps_its_item_and_the_drawer_closes_on_a_choice(url, open_page):
    page = open_page(url + "go/vietnam/gear/?from=chat#gear.knife", python=False, viewport=PHONE)
    expect(page).to_have_url(url + "vietnam/combat/?from=chat#gear.knife")
    page.get_by_role("button", name="Contents").click()
    drawer = page.get_by_role("navigation", name="Contents")
    expect(drawer.get_by_role("link", name="Help for players")).to_have_js_property("href", url + "manual/playing/")
    drawer.get_by_role("link", name="Initiative").click()
    expect(drawer).to_be_hidden()
    expect(page.locator("#initiative")).to_be_in_viewport()


def test_the_book_draws_its_tools_as_they_near_and_prints_none(url, open_page):
    page = open_page(url + "vietnam/book/", python=False)
    last = page.locator(".rb-book__chapter", has=page.locator("rb-table")).last
    expect(last.locator(".rb-go, .rb-pin")).to_have_count(0)
    last.scroll_into_view_if_needed()
    expect(last.locator(".rb-go").first).to_be_visible()
    expect(last.locator(".rb-pin").first).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator(":is(button:not(.rb-dice, th *), input, select, .rb-sidebar):visible")).to_have_count(0)
    expect(page.locator("#gear thead")).to_have_css("display", "table-header-group")


@pytest.mark.parametrize("engine", ["mkdocs", pytest.param("zensical", marks=pytest.mark.thorough)])
def test_either_engine_gives_a_site_that_rolls_and_searches_offline(write_site, run_build, serve, open_page, engine):
    site = write_site({"marsh/sky.yaml": "tables:\n  weather:\n    rows: [Thick fog, Thin fog]"})
    run_build(site, "--engine", engine)
    server = serve(site / "site", at="/sub/")
    page = open_page(server.url, python="pyodide", service_workers="allow")
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    page.evaluate("window.sameDocument = true")
    page.locator(".rb-cover").click()
    expect(page.get_by_role("link", name="Start reading")).to_be_visible()
    assert page.evaluate("window.sameDocument")

    server.stop()
    page.goto(server.url + "marsh/sky/")
    page.get_by_role("button", name="Dice tray").click()
    page.get_by_role("textbox", name="Dice").fill("1d1+41")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("42")
    page.goto(server.url)
    page.locator(".rb-shelf__search").click()
    page.keyboard.type("weathr")
    expect(page.get_by_role("dialog").get_by_text("Weather").first).to_be_visible()
