"""Offline play in WebKit, the engine of every browser on an iPad."""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

# Selenium warns about its own use of one of its own options.
pytestmark = [pytest.mark.webkit, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

# The page itself fetches the interpreter only if the worker could not start from the snapshot.
FELL_BACK = "return performance.getEntriesByType('resource').some(({ name }) => name.includes('python.wasm'))"


def test_rolling_search_and_building_work_with_the_server_stopped(whole_game, serve, webkit):
    def until(condition):
        return WebDriverWait(webkit, 90, poll_frequency=0.1).until(lambda _: condition())

    def find(selector, text=""):
        script = "return [...document.querySelectorAll(arguments[0])].find((e) => e.textContent.includes(arguments[1]))"
        return until(lambda: webkit.execute_script(script, selector, text))

    def roll(formula):
        find("[aria-label='Dice tray']").click()
        find("input[aria-label=Dice]").send_keys(formula, Keys.ENTER)
        return find(f"[role=log] article[aria-label='{formula}'] .rb-rolled-result").text

    server = serve(whole_game, "/rules/")
    webkit.get(server.url)
    find("html[data-engine=ready][data-offline=ready]")
    server.stop()

    rolls = []
    for spelling in ("d1000000 * d1000000", "1d1000000 * 1d1000000"):
        webkit.get(server.url + "marsh/travel")
        rolls.append(roll(spelling))
    assert rolls[0] != rolls[1]
    assert not webkit.execute_script(FELL_BACK)

    find("button[aria-label=Search]").click()
    find("input[aria-label=Search]").send_keys("eel")
    find("[aria-label=Results] a", "Grappling").click()
    find("#grappling", "Hold on")

    webkit.get(server.url + "tools/odds/?of=3d6")
    find("[aria-label='Average and spread']", "10.5")

    webkit.get(server.url + "tools/characters/#/new/marsh")
    find("rb-characters button", "Build a character").click()
    find("[aria-label='Raise Grit']").click()
    find("[data-budget=points]", "1 left")
