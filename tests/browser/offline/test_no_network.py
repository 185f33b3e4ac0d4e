"""One visit to the home page, and then a restarted browser with the server stopped."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect


@pytest.fixture
def start_browser(chromium, watch, tmp_path):
    launcher, options = chromium

    @contextmanager
    def start():
        with launcher.launch_persistent_context(tmp_path, **options) as context:
            yield watch.follow(context).pages[0]
        # Whatever works after this does not owe it to the browser's ordinary cache.
        shutil.rmtree(tmp_path / "Default" / "Cache")

    return start


@pytest.mark.parametrize("at", [pytest.param("/", marks=pytest.mark.thorough), "/our%20table/rules/"])
def test_everything_works_after_one_visit(whole_game, serve, start_browser, at):
    server = serve(whole_game, at)
    with start_browser() as page:
        page.goto(server.url)
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
        tools = page.context.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert tools.send("Page.getAppManifest")["manifest"]["scope"] == server.url
    assert server.requests.count(f"{at}assets/rulebinder/python.wasm") == 1
    assert not [path for path in server.requests if "/go/" in path]
    server.stop()

    with start_browser() as page:
        page.goto(server.url + "marsh/travel?from=chat#weather")
        expect(page).to_have_url(server.url + "marsh/travel/?from=chat#weather")
        expect(page.locator("html")).to_have_attribute("data-offline", "ready")
        page.get_by_role("button", name="Roll Weather").click()
        expect(page.locator("#weather tr[aria-current]")).to_contain_text("Drizzle")

        (worker,) = page.workers
        page.get_by_role("button", name="Search", exact=True).click()
        page.get_by_role("searchbox", name="Search").fill("eel")
        page.get_by_role("list", name="Results").get_by_role("link", name="Grappling").click()
        expect(page.locator("#grappling")).to_be_visible()
        assert page.workers == [worker]

        page.goto(server.url + "tools/odds/?of=3d6")
        expect(page.get_by_role("region", name="Average and spread")).to_contain_text("10.5")

        page.goto(server.url + "tools/characters/#/new/marsh")
        page.get_by_role("button", name="Build a character").click()
        page.get_by_role("button", name="Raise Grit").click()
        expect(page.locator("[data-budget=points]").first).to_contain_text("1 left")

        page.goto(server.url + "go/marsh/falling")
        expect(page).to_have_url(re.compile("/marsh/travel/#falling$"))
        assert page.goto(server.url + "go/marsh/flying/").status == 404
        expect(page.get_by_role("heading")).to_have_text("Not on this device")
