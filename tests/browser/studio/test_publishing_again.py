"""A zip that is uploaded again keeps its players' characters, at the same address or at a new one."""

import shutil

import pytest
from playwright.sync_api import expect

GAME = "name: {0}\ntext: {0} rules.\nbuilders:\n  scout: {{steps: {{Basics: {{fields: {{grit: 1}}}}}}}}\n"


@pytest.mark.thorough
def test_characters_stay_and_the_update_is_offered(write_site, run_build, serve, open_page, tmp_path):
    for name in ("Old", "New"):
        settings = f"site_name: {name}\nplugins: [{{rulebinder: {{id: marsh}}}}]"
        run_build(
            write_site({"marsh/game.yaml": GAME.format(name), "../mkdocs.yml": settings}),
            "--zip",
            "--out",
            tmp_path / f"{name}.zip",
        )
        shutil.unpack_archive(tmp_path / f"{name}.zip", tmp_path / name)
    server = serve(tmp_path / "Old", "/1/")
    server.broken.add("/")
    page = open_page(f"{server.url}index.html?_page=tools/characters/#/new/marsh", service_workers="allow")
    page.get_by_role("button", name="Build a character").click()
    page.get_by_label("Raise Grit").click()
    page.wait_for_selector("html[data-offline=ready]", state="attached")
    character = page.url

    server.folders |= {"/1/": tmp_path / "New", "/2/": tmp_path / "New"}
    page.goto(f"{server.url}index.html")
    expect(page.get_by_text("Old rules.")).to_be_visible()
    page.get_by_label("Offline status: Update ready").click()
    page.get_by_role("button", name="Update now").click()
    expect(page.get_by_text("New rules.")).to_be_visible()
    page.goto(character.replace("/1/", "/2/"))
    expect(page.locator("rb-characters .rb-stepper input").first).to_have_value("2")
