"""What the browser's benchmarks share: their options, a static host, a tablet, and the way that a ratio is printed."""

import argparse
import gzip
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import BrowserType, Page, sync_playwright

from rulebinder.assets.tools import PROJECT

TABLET = {"width": 820, "height": 1180}
SLOW_TABLET = 4
READY = "html[data-engine=ready][data-offline=ready]"


@cache
def gzipped(file: Path) -> bytes:
    return gzip.compress(file.read_bytes(), 6)


class Host(SimpleHTTPRequestHandler):
    """Like a static host: compresses text, and lets browsers cache for ten minutes."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        file = Path(self.translate_path(self.path))
        file = file / "index.html" if file.is_dir() else file
        if not file.is_file():
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(gzipped(file))))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(gzipped(file))
        return None

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Rig:
    """Serves the sites that are built in `folder`, each under its name."""

    def __init__(self, folder: Path, chromium: BrowserType, options: argparse.Namespace) -> None:
        self.folder, self.chromium, self.options = folder, chromium, options
        self.runs: int = options.runs
        server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=str(folder)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{server.server_port}"

    def built(self, name: str = "ours", source: Path = PROJECT, builder: str = "rulebinder") -> Path:
        out = self.folder / name
        if not out.exists():
            option = "--out" if builder == "rulebinder" else "--site-dir"
            command = [sys.executable, "-m", builder, "build", option, str(out)]
            subprocess.run(command, cwd=source, check=True, capture_output=True)
        return out

    def url(self, site: Path) -> str:
        """The host has every file compressed before any clock starts."""
        for file in site.rglob("*.*"):
            if file.is_file() and not {"go", "studio"} & {*file.relative_to(site).parts}:
                gzipped(file)
        return f"{self.origin}/{site.name}/"

    @contextmanager
    def device(self, *probes: str, profile: str | None = None) -> Iterator[Page]:
        """A freshly started browser, with an empty profile unless one is given.

        The profile is on disk, since a private window keeps its storage in memory.
        """
        with (
            TemporaryDirectory() as empty,
            self.chromium.launch_persistent_context(
                profile or empty, executable_path=shutil.which("chromium"), viewport=TABLET
            ) as browser,
        ):
            browser.set_default_timeout(180_000)
            browser.add_init_script("".join(Path(__file__).with_name(name).read_text("utf-8") for name in probes))
            page = browser.pages[0]
            # Let the browser finish its own start-up.
            page.wait_for_timeout(1500)
            slow_down(page, self.options.slow)
            yield page


def slow_down(page: Page, times: float) -> None:
    """Chromium slows the page, but not its workers."""
    if times > 1:
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": times})


def parser_of(description: str | None, measures: list[str], runs: int = 5) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=runs)
    parser.add_argument("--only", nargs="+", choices=measures, default=measures)
    parser.add_argument(
        "--slow", type=float, nargs="?", const=SLOW_TABLET, default=1, help="slow the page this many times, or by four"
    )
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build sites here, or use those that are here")
    return parser


@contextmanager
def rig_for(options: argparse.Namespace) -> Iterator[Rig]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        yield Rig(folder, playwright.chromium, options)


def report(name: str, ours: list[float], peer: list[float], unit: str, target: str, faster: bool = False) -> None:
    ratio = median(peer) / median(ours) if faster else median(ours) / median(peer)
    figures = f"{median(ours):8.1f} against {median(peer):8.1f} {unit}"
    verdict = f"{ratio:5.2f} times {'faster' if faster else 'as much'}   (target: {target})"
    print(f"{name:46}{figures}   {verdict}", flush=True)


def report_trips(name: str, times: dict[str, list[float]], target: str) -> None:
    """Against a JavaScript worker that only echoes, and a repaint."""
    report(f"{name}, against a bare worker", times["taps"], times["bare"], "ms", target)
