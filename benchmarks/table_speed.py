"""How soon the next turn and a new line show, in a large encounter and journal against small ones.

python benchmarks/table_speed.py [--taps 60] [--slow 4]
"""

import argparse
import json
import shutil
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright
from rig import TABLET, Host

# From the click until the frame that shows it has been drawn. A click at a frame's start leaves no idle wait in that.
TIME_A_TAP = """async ([button, shown, typed]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const task = () => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  await new Promise((resolve) => setTimeout(resolve, 200));
  const box = document.querySelector(".rb-composer textarea");
  if (box) Object.assign(box, { value: typed }).dispatchEvent(new Event("input"));
  const before = document.querySelector(shown);
  await frame();
  const start = performance.now();
  document.querySelector(button).click();
  await task();
  while (document.querySelector(shown) === before) await frame().then(task);
  document.body.getBoundingClientRect();
  return performance.now() - start;
}"""
TURN = (".rb-fight-bar .rb-button--primary", ".rb-fighters > [aria-current]")
LINE = (".rb-composer .rb-button--primary", ".rb-lines article")
DELETE_IT = ".rb-line-time;dialog button:text('Delete')"


def encounter_of(count: int) -> dict[str, Any]:
    ids = [f"f{at:03}" for at in range(count)]
    fighters = {id: {"name": f"Mouse knight {at + 1}", "foe": "monsters.mouse-knight"} for at, id in enumerate(ids)}
    marks = {f"{id}/{key}": it for at, id in enumerate(ids) for key, it in (("place", at), ("seen", "name"))}
    head = {"format": 1, "id": "e", "name": "Stairs", "game": "thimble", "round": 1, "turn": ids[0], "ordered": True}
    numbers = {"tracked": {f"{id}/hp": 5 for id in ids}, "limits": {f"{id}/hp": 9 for id in ids}}
    return {"encounters": [head | {"fighters": fighters, "marks": marks} | numbers]}


def journal_of(count: int) -> dict[str, Any]:
    start = datetime.now(UTC) - timedelta(days=30)
    text = "We crossed the **landing**, and [[noise]] brought 2d6 more."
    lines = [
        {"id": f"l{at}", "at": f"{start + timedelta(minutes=at):%Y-%m-%dT%H:%M:%S}.000Z", "kind": "note", "text": text}
        for at in range(count)
    ]
    # The newest page has room for just one more, which is the dearest case.
    parts = [lines[max(0, end - 50) : end] for end in range(count - 49, 0, -50)] + [lines[-49:]]
    pages = [{"format": 1, "id": f"p{at}", "journal": "j", "lines": part} for at, part in enumerate(parts)]
    return {"journals": [{"format": 1, "id": "j", "name": "The house", "game": "thimble"}], "journal-pages": pages}


def open_with(page: Page, address: str, records: dict[str, Any]) -> None:
    file = json.dumps({"rulebinder": "characters", "characters": [], **records}).encode()
    page.goto(f"{address}/../characters/")
    page.get_by_role("button", name="Import").click()
    page.set_input_files("input[type=file]", {"name": "all.json", "mimeType": "application/json", "buffer": file})
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.includes(':changes:'))")
    page.wait_for_timeout(1000)
    page.goto(f"{address}/")
    page.wait_for_selector("html[data-engine=ready] .rb-tool-head h2")
    page.wait_for_timeout(2000)


def compare(name: str, pages: list[Page], probe: tuple[str, str], taps: int, reset: str = "") -> None:
    """The two take turns, so that whatever else the machine is doing slows both."""
    times: list[list[float]] = [[], []]
    for number in range(taps):
        for page, own in zip(pages, times, strict=True):
            own.append(page.evaluate(TIME_A_TAP, [*probe, f"Line {number} has 2d6 in it."]))
            # The small journal must stay small.
            for button in reset.split(";") if reset else ():
                page.locator(button).first.click()
    small, large = map(median, times)
    print(f"{name}: {small:.1f} ms, then {large:.1f} ms: {large / small:.2f} times (2 at most)")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--taps", type=int, default=60)
    parser.add_argument("--slow", type=int, default=1, help="how many times slower to make the processor")
    arguments = parser.parse_args()
    with TemporaryDirectory() as work, sync_playwright() as playwright:
        folder = Path(work) / "game"
        for words in (["new", folder, "--template", "fantasy"], ["build", "--site", folder]):
            subprocess.run([sys.executable, "-m", "rulebinder", *map(str, words)], check=True, capture_output=True)
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(folder / "site")))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        tools = f"http://127.0.0.1:{server.server_port}/tools"
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        for name, tool, sizes, probe, reset in (
            ("Next turn, with 4 and 40 fighters", "encounter", map(encounter_of, (4, 40)), TURN, ""),
            ("New line, after 10 and 10,000", "journal", map(journal_of, (10, 10_000)), LINE, DELETE_IT),
        ):
            pages = []
            for number, records in enumerate(sizes):
                # A profile on disk, since a private window keeps IndexedDB in memory.
                profile = Path(work) / f"{tool}-{number}"
                tab = playwright.chromium.launch_persistent_context(profile, executable_path=chromium, viewport=TABLET)
                tab.set_default_timeout(120_000)
                pages.append(page := tab.pages[0])
                open_with(page, f"{tools}/{tool}", records)
                tab.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": arguments.slow})
            compare(name, pages, probe, arguments.taps, reset)
            for page in pages:
                page.context.close()
