"""Offline play in WebKit, the engine of every browser on an iPad."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium.webdriver import Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.support.wait import WebDriverWait

# Selenium warns about its own use of one of its own options.
pytestmark = [pytest.mark.webkit, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

# The page itself fetches the interpreter only if the worker could not start from the snapshot.
FELL_BACK = "return performance.getEntriesByType('resource').some(({ name }) => name.includes('python.wasm'))"


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1200x24"], stdout=subprocess.PIPE
    ) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture
def webkit(display, monkeypatch):
    driver, browser = shutil.which("WebKitWebDriver"), next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    assert driver and browser, "WebKitGTK was not found; `make test-webkit` installs it"
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with WebKitGTK(options, WebKitGTKService(driver, env={**os.environ, "DISPLAY": display})) as session:
        session.set_window_size(820, 1100)
        yield session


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
