"""The wheel makes a working site on a machine with no Node and no checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.wheel
PROJECT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs the Python that has the wheel, with an empty PATH. INSTALLED_PYTHON names one that has it already."""
    folder = tmp_path_factory.mktemp("wheel")
    environment = {**os.environ, "PATH": ""}
    if "INSTALLED_PYTHON" not in os.environ:
        subprocess.run(
            [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=PROJECT, check=True
        )
        (wheel,) = folder.glob("*.whl")
        with ZipFile(wheel) as archive:
            archive.extractall(folder / "installed")
        environment["PYTHONPATH"] = str(folder / "installed")

    def run(*arguments):
        command = [os.environ.get("INSTALLED_PYTHON", sys.executable), *arguments]
        return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()

    for package in ("rulebinder", "rulebinder_core"):
        assert not Path(run("-c", f"import {package}; print({package}.__file__)")).is_relative_to(PROJECT)
    return run


@pytest.fixture(scope="module")
def site(python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("author") / "x"
    python("-m", "rulebinder", "new", folder)
    python("-m", "rulebinder", "build", "--site", folder)
    return folder / "site"


def test_a_new_site_rolls_and_gives_odds(site, serve, open_page):
    page = open_page(serve(site).url, python="pyodide")
    page.get_by_role("button", name="Dice tray").click()
    page.get_by_role("textbox", name="Dice").fill("1d6 + 10")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log").locator(".rb-rolled-result")).to_have_text(re.compile("^1[1-6]$"))

    odds = "import('/assets/rulebinder/rulebinder.js').then(({ ask }) => ask({do: 'odds', what: '2d20kh1'}))"
    assert page.evaluate(odds)["mean"] == "553/40"


def test_the_licences_travel_with_the_code(site):
    licences = (site / "assets/rulebinder/licences.txt").read_text(encoding="utf-8")
    names = re.findall(r"^=+\n(.+)\n=+$", licences, re.MULTILINE)
    assert {"Pyodide", "CPython", "icepool", "lit-html", "@fontsource-variable/literata"} <= set(names)
    assert "Mozilla Public License Version 2.0" in licences
    assert "SIL OPEN FONT LICENSE" in licences.upper()
