"""A tap outside something that lies over the page closes it, and does nothing else. So does Back."""

import pytest
from playwright.sync_api import expect

RULES = {"marsh/rules.yaml": "rules:\n  fog: Beware of [[mud]].\n  mud: It is slow."}
# A control at the edge of the window, which none of the overlays covers.
ADD_CONTROL = """() => {
  window.pressed = [];
  const control = document.querySelector(".rb-main").appendChild(document.createElement("input"));
  control.style = "position: fixed; right: 0; top: 700px; width: 12px; height: 44px";
  for (const name of ["pointerdown", "focus", "click"]) control.addEventListener(name, () => pressed.push(name));
}"""
SPOT = (814, 722)
OVERLAYS = {
    "preview": ("#fog .rb-link[data-entry=marsh\\/mud]", ".rb-preview"),
    "contents": (".rb-header__menu", ".rb-sidebar"),
    "search": ("rb-search > button", "dialog.rb-search"),
    "status": ("rb-status > button", ".rb-status-panel"),
}
TRAY = (".rb-tray-button", ".rb-tray-controls")


@pytest.fixture(scope="module")
def page(build_site, serve, open_shared_page):
    url = serve(build_site(RULES)).url + "marsh/rules/"
    page = open_shared_page(url, viewport={"width": 820, "height": 1180}, has_touch=True)
    page.evaluate(ADD_CONTROL)
    return page


@pytest.mark.parametrize(("opener", "overlay"), OVERLAYS.values(), ids=OVERLAYS)
def test_the_first_tap_closes_and_only_the_second_presses(page, opener, overlay):
    page.evaluate("document.activeElement.blur(); pressed = []")
    page.locator(opener).first.tap()
    expect(page.locator(overlay)).to_be_visible()
    page.touchscreen.tap(*SPOT)
    expect(page.locator(overlay)).to_be_hidden()
    assert page.evaluate("pressed") == []
    page.touchscreen.tap(*SPOT)
    page.wait_for_function("pressed.includes('click')")


def test_the_contents_give_the_keyboard_back(page):
    menu = page.get_by_role("button", name="Contents")
    menu.press("Enter")
    expect(page.get_by_role("dialog", name="Contents")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator(".rb-sidebar")).to_be_hidden()
    expect(menu).to_be_focused()


def press_back(page):
    """Playwright's own `go_back` waits for a navigation, and there may be none."""
    browser = page.context.new_cdp_session(page)
    steps = browser.send("Page.getNavigationHistory")
    browser.send("Page.navigateToHistoryEntry", {"entryId": steps["entries"][steps["currentIndex"] - 1]["id"]})
    browser.detach()


def test_back_closes_the_newest_overlay_and_keeps_the_page(page):
    page.evaluate("history.pushState(null, '', '?later')")
    for opener, overlay in [*OVERLAYS.values(), TRAY]:
        page.locator(opener).first.tap()
        expect(page.locator(overlay)).to_be_visible()
        press_back(page)
        expect(page.locator(overlay)).to_be_hidden()
    for opener, _ in (OVERLAYS["preview"], TRAY):
        page.locator(opener).first.tap()
    press_back(page)
    expect(page.locator(TRAY[1])).to_be_hidden()
    expect(page.locator(".rb-preview")).to_be_visible()
    press_back(page)
    expect(page.locator(".rb-preview")).to_be_hidden()
    assert page.url.endswith("?later")


def test_a_step_that_is_not_cancelled_leaves_nothing_open(page):
    page.evaluate("history.pushState(null, '', '?last')")
    for opener, _ in (TRAY, OVERLAYS["search"]):
        page.locator(opener).tap()
    page.evaluate("history.back()")
    expect(page.locator("dialog[open], rb-tray[open]")).to_have_count(0)
