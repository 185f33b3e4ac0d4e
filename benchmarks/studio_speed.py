"""How fast the studio is in Chromium, as ratios to peers measured in the same run.

    python benchmarks/studio_speed.py [--runs 5] [--only start typing preview serve] [--book SITE]

SITE is a site folder with one large game, such as an imported book. Without it, one is made up.
"""

import argparse
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.request import urlopen

from browser_speed import STOCK_FILES
from playwright.sync_api import BrowserType, Page, sync_playwright
from real_books import write_book_site
from rig import Host, report

from rulebinder.assets.bytecode import PYODIDE
from rulebinder.assets.tools import PROJECT, run
from rulebinder.loading import load_site
from rulebinder.rendering.addresses import Addresses

PROBES = Path(__file__).with_name("studio_probes.js")
WORDS = 6
COMMAND = [sys.executable, "-m", "rulebinder"]
BARE_EDITOR = """
import { EditorView } from "@codemirror/view";
import { yaml } from "@codemirror/lang-yaml";
import { defaultHighlightStyle, syntaxHighlighting } from "@codemirror/language";
const extensions = [yaml(), syntaxHighlighting(defaultHighlightStyle), EditorView.lineWrapping];
window.edit = (doc) => new EditorView({ doc, extensions, parent: document.body });
"""
BUNDLE = """const [, contents, outfile] = process.argv;
require("esbuild").buildSync({ stdin: { contents, resolveDir: "." }, bundle: true, minify: true, outfile });"""
STOCK_START = 'import { loadPyodide } from "./pyodide.mjs"; (await loadPyodide()).runPython("1"); postMessage("");'


class Edit(NamedTuple):
    """A word that is added to one rule or item of a site."""

    name: str
    site: Path
    game: str
    target: str
    file: str
    line: int
    address: str


def edit_in(name: str, site: Path, game: str | None = None) -> Edit:
    """The last text that is written as a block in the game's largest file."""
    games = load_site(site).games
    game, addresses = game or max(games, key=lambda key: len(games[key]["entries"])), Addresses(games)
    texts = [(each, (each.item or each.entry)["text"]) for each in addresses.targets[game].values()]
    texts = [
        (each, text) for each, text in texts if "\n" in text and "inherited" not in each.entry and text[0].isalpha()
    ]
    target, text = max(reversed(texts), key=lambda pair: Path(pair[1].file).stat().st_size)
    file = Path(text.file).resolve().relative_to(site.resolve()).as_posix()
    return Edit(name, site, game, target.id, file, text.line, addresses.of(target))


class Bench:
    def __init__(self, folder: Path, chromium: BrowserType, runs: int, book: Path | None) -> None:
        self.folder, self.chromium, self.runs = folder, chromium, runs
        (folder / "frame" / "rules_data").mkdir(parents=True)
        (folder / "frame" / "mkdocs.yml").write_text("site_name: S\nplugins: [{rulebinder: {studio: true}}]", "utf-8")
        subprocess.run([*COMMAND, "build", "--site", folder / "frame", "--out", folder / "www"], check=True)
        self._make_peers(folder / "www" / "peers")
        book = book or write_book_site(folder / "made-up", "tome")
        self.edits = [
            edit_in("Kaserne", self._copy(PROJECT, "small"), "kaserne"),
            edit_in("The book", self._copy(book, "book")),
        ]
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(folder / "www")))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def _copy(self, site: Path, name: str) -> Path:
        """Of the bundled games, Kaserne with those that it needs."""
        for game in ["kaserne", "step-dice", "twilight-v2"] if site == PROJECT else [""]:
            shutil.copytree(site / "rules_data" / game, self.folder / name / "rules_data" / game)
        (self.folder / name / "mkdocs.yml").write_text("site_name: S\nplugins: [rulebinder]", "utf-8")
        return self.folder / name

    def _make_peers(self, folder: Path) -> None:
        folder.mkdir()
        for name in STOCK_FILES:
            shutil.copy(PYODIDE / name, folder)
        (folder / "stock.js").write_text(STOCK_START, "utf-8")
        (folder / "index.html").write_text(
            "<!doctype html><style>.cm-editor{height:640px;width:620px}</style>", "utf-8"
        )
        run("node", "--input-type=commonjs", "-e", BUNDLE, BARE_EDITOR, folder / "editor.js")

    @contextmanager
    def device(self, profile: str | None = None) -> Iterator[Page]:
        with TemporaryDirectory() as empty:
            options = {"executable_path": shutil.which("chromium"), "viewport": {"width": 1366, "height": 800}}
            with self.chromium.launch_persistent_context(profile or empty, **options) as context:
                context.set_default_timeout(60_000)
                context.add_init_script(path=PROBES)
                context.pages[0].wait_for_timeout(1500)
                yield context.pages[0]

    def open(self, page: Page, edit: Edit, view: str) -> None:
        """With the caret in the text that is to be edited."""
        page.goto(f"{self.origin}/tools/studio/")
        page.get_by_label("Open a zip").set_input_files(shutil.make_archive(str(edit.site), "zip", edit.site))
        page.wait_for_selector("html[data-offline=ready] .rb-st-preview iframe")
        page.evaluate(
            "(to) => { location.hash = location.hash.split('/', 2).join('/') + to; }",
            f"/{edit.game}/entry/{edit.target}",
        )
        page.get_by_role("radio", name=view).click()
        page.frame_locator("iframe").locator(f"[id='{edit.target}']").wait_for(state="attached")
        page.wait_for_timeout(1000)
        page.evaluate("(line) => studioProbes.putCaret(line)", edit.line if view == "Text" else 1)
        page.wait_for_timeout(6000)


def start(bench: Bench) -> None:
    times: dict[str, list[float]] = {"tools/studio/": [], "peers/": []}
    with TemporaryDirectory() as profile:
        for visit in range(bench.runs + 1):
            for path, seen in times.items():
                with bench.device(profile) as page:
                    page.goto(f"{bench.origin}/{path}", wait_until="commit")
                    seen.append(page.evaluate(f"studioProbes.{'stockStart' if path == 'peers/' else 'ready'}()"))
                    if not visit and path != "peers/":
                        page.wait_for_selector("html[data-offline=ready]", state="attached")
    print(f"Ready on a first visit, in {times['tools/studio/'][0]:.0f} ms")
    report("Ready on a later visit", *(seen[1:] for seen in times.values()), "ms", "2 at most")


def typing(bench: Bench) -> None:
    """From a key's going down to the frame after it. The pauses are long enough for Python to be set to work."""
    for edit in bench.edits:
        ours: list[float] = []
        bare: list[float] = []
        # They take turns, since the machine's speed drifts by more than the margin.
        for _ in range(bench.runs):
            with bench.device() as page:
                bench.open(page, edit, "Text")
                ours += _keys(page)
                page.goto(f"{bench.origin}/peers/")
                page.add_script_tag(url="editor.js")
                page.evaluate("(text) => void edit(text)", (edit.site / edit.file).read_text("utf-8"))
                page.evaluate("(line) => studioProbes.putCaret(line)", edit.line)
                page.wait_for_timeout(2000)
                bare += _keys(page)
        report(f"A key, in {edit.name.lower()}", ours, bare, "ms", "1.5 at most")


def _keys(page: Page) -> list[float]:
    page.evaluate("studioProbes.timeKeys()")
    for _ in range(WORDS):
        page.keyboard.type("marshy ", delay=93)
        page.wait_for_timeout(400)
    return page.evaluate("studioProbes.keys")


@contextmanager
def _served(edit: Edit) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([*COMMAND, "serve", "--port", str(port)], cwd=edit.site, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/"):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def _serve_times(bench: Bench, edit: Edit) -> list[float]:
    """From saving the file until the open page has reloaded and holds the new word."""
    file, times = edit.site / edit.file, []
    lines = (original := file.read_text("utf-8")).split("\n")
    with _served(edit) as url, bench.device() as page:
        page.goto(url + edit.address)
        for number in range(bench.runs):
            page.wait_for_timeout(5000 + 37 * number)
            lines[edit.line - 1] += f" new{number}word"
            file.write_text("\n".join(lines), "utf-8")
            saved = time.time() * 1000
            page.wait_for_function(
                "(word) => document.body?.textContent.includes(word)", arg=f"new{number}word", polling=20
            )
            times.append(time.time() * 1000 - saved)
    file.write_text(original, "utf-8")
    return times


def preview(bench: Bench) -> None:
    """From the last key, so the studio's own wait for a pause is counted."""
    for edit in bench.edits:
        served = _serve_times(bench, edit)
        for view in ("Text", "Form"):
            with bench.device() as page:
                bench.open(page, edit, view)
                times = []
                for number in range(bench.runs):
                    page.keyboard.insert_text(f" new{number}word")
                    times.append(page.evaluate("(word) => studioProbes.untilPreviewed(word)", f"new{number}word"))
                    page.wait_for_timeout(5000)
                report(f"{edit.name}: preview from {view}, against serve", times, served, "ms", "1 at most")
                memory = page.evaluate("import('./assets/studio/studio.js').then(({ python }) => python.memory)")
        print(f"{edit.name}: the worker's Python has {memory / 1e6:.0f} MB   (target: under 500)")
    _report_serve(bench, served)


def serve(bench: Bench) -> None:
    _report_serve(bench, _serve_times(bench, bench.edits[1]))


def _report_serve(bench: Bench, served: list[float]) -> None:
    builds = []
    for _ in range(min(3, bench.runs)):
        began = time.perf_counter()
        subprocess.run(
            [*COMMAND, "build", "--out", bench.folder / "built"],
            cwd=bench.edits[1].site,
            check=True,
            capture_output=True,
        )
        builds.append(1000 * (time.perf_counter() - began))
    report("serve shows an edit, against a build", served, [median(builds)], "ms", "0.2 at most")


MEASURES: dict[str, Callable[[Bench], None]] = {each.__name__: each for each in (start, typing, preview, serve)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=["start", "typing", "preview"])
    parser.add_argument("--book", type=Path)
    arguments = parser.parse_args()
    with TemporaryDirectory() as work, sync_playwright() as playwright:
        made = Bench(Path(work), playwright.chromium, arguments.runs, arguments.book)
        print("Editing", " and ".join(edit.file for edit in made.edits))
        for chosen in arguments.only:
            MEASURES[chosen](made)
