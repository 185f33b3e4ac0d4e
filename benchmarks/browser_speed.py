"""How fast the site is in Chromium, as ratios to a peer measured in the same run.

python benchmarks/browser_speed.py [--runs 5] [--slow] [--only start tap readable download]
"""

import re
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from rig import READY, Rig, gzipped, parser_of, report, report_trips, rig_for

from rulebinder.assets.bytecode import CORE, PYODIDE, sources_of, write_zip
from rulebinder.rendering.assets import PUBLISHED_AT
from rulebinder.rendering.files.offline import make_offline

PROBES = "browser_probes.js"
STOCK_FILES = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
EMPTY_WASM = b"\0asm\1\0\0\0"
HOME_WIFI = {"offline": False, "latency": 30, "downloadThroughput": 20e6 / 8, "uploadThroughput": 5e6 / 8}


@cache
def typical_page(site: Path) -> str:
    """Of the chapters that have dice in their text, the one of median size."""
    pages = [page for page in site.glob("*/*/index.html") if page.parent.name != "book"]
    pages = [page for page in pages if page.parts[-3] != "manual" and b'class="rb-dice"' in page.read_bytes()]
    page = sorted(pages, key=lambda page: page.stat().st_size)[len(pages) // 2]
    return f"{page.parent.relative_to(site).as_posix()}/"


def page_in(rig: Rig, site: Path) -> str:
    return rig.url(site) + typical_page(rig.built())


def stock_site(rig: Rig) -> Path:
    """Ours, with stock Pyodide and the core as source in place of our engine."""
    site = rig.folder / "stock"
    if site.exists():
        return site
    assets = Path(shutil.copytree(rig.built(), site)) / PUBLISHED_AT
    for name in STOCK_FILES:
        shutil.copy(PYODIDE / name, assets)
    write_zip(assets / "source.zip", sources_of(CORE))
    shutil.copy(Path(__file__).with_name("stock_worker.js"), assets / "worker.js")
    for name, content in {"python.wasm": EMPTY_WASM, "memory.bin": b"", "library.zip": b"", "core.zip": b""}.items():
        (assets / name).write_bytes(content)
    make_offline(site, name="Stock")
    return site


def bare_site(rig: Rig) -> Path:
    """The same page in bare Material."""
    page, source = typical_page(rig.built()), rig.folder / "bare-source"
    html = (rig.built() / page / "index.html").read_text(encoding="utf-8")
    (article,) = re.findall(r"<article\b[^>]*>(.*)</article>", html, re.DOTALL)
    (source / "docs" / page).mkdir(parents=True, exist_ok=True)
    (source / "docs" / page / "index.md").write_text(f"<div>{article}</div>", encoding="utf-8")
    (source / "mkdocs.yml").write_text("site_name: Bare\ntheme: {name: material, font: false}", encoding="utf-8")
    return rig.built("bare", source, "mkdocs")


def start(rig: Rig) -> None:
    """From opening a page to the painted result of a tap that is made at once."""
    times: dict[tuple[str, str], list[float]] = {}
    urls = {"ours": page_in(rig, rig.built()), "stock": page_in(rig, stock_site(rig))}
    for _ in range(rig.runs):
        for site in urls:
            with TemporaryDirectory() as profile:
                for visit in ("first", "later"):
                    with rig.device(PROBES, profile=profile) as page:
                        page.goto(urls[site])
                        times.setdefault((site, visit), []).append(page.evaluate("probes.tap().then(({ at }) => at)"))
                        page.wait_for_selector(READY, state="attached")
                        page.wait_for_timeout(1000)
    for visit, target in (("first", "3.5"), ("later", "5")):
        report(f"First roll, {visit} visit", times["ours", visit], times["stock", visit], "ms", target, faster=True)


def tap(rig: Rig) -> None:
    with rig.device(PROBES) as page:
        page.goto(page_in(rig, rig.built()))
        page.wait_for_selector(READY, state="attached")
        times = page.evaluate("(count) => probes.tapsAndTrips(count)", 20 * rig.runs)
    report_trips("Tap to result", times, "2 at most")


def readable(rig: Rig) -> None:
    """First contentful paint, on a first visit."""
    urls = {"ours": page_in(rig, rig.built()), "bare": page_in(rig, bare_site(rig))}
    for name, network in (("local", None), ("20 Mbit/s", HOME_WIFI)):
        times: dict[str, list[float]] = {"ours": [], "bare": []}
        for _ in range(2 * rig.runs):
            for site, seen in times.items():
                with rig.device(PROBES) as page:
                    if network:
                        session = page.context.new_cdp_session(page)
                        session.send("Network.enable")
                        session.send("Network.emulateNetworkConditions", network)
                    page.goto(urls[site])
                    seen.append(page.evaluate("probes.firstPaint()"))
        report(f"Page readable, {name}", times["ours"], times["bare"], "ms", "1.2 at most")


def download(rig: Rig) -> None:
    """Everything that a first visit has asked for by its first roll, against the files of stock Pyodide alone."""
    with rig.device(PROBES) as page:
        asked: set[str] = set()
        page.on("request", lambda request: None if "rulebinder-download" in request.headers else asked.add(request.url))
        page.goto(page_in(rig, rig.built()))
        page.evaluate("probes.tap()")
    paths = {re.sub("/$", "/index.html", urlsplit(url).path) for url in asked if url.startswith("http")}
    ours = sum(len(gzipped(rig.folder / path.lstrip("/"))) for path in paths)
    stock = sum(len(gzipped(PYODIDE / name)) for name in STOCK_FILES)
    report("Download to roll, gzipped", [ours / 1e3], [stock / 1e3], "kB", "under 1")


MEASURES: dict[str, Callable[[Rig], None]] = {measure.__name__: measure for measure in (start, tap, readable, download)}

if __name__ == "__main__":
    with rig_for(parser_of(__doc__, list(MEASURES)).parse_args()) as made:
        print(f"Medians for {typical_page(made.built())}")
        for chosen in made.options.only:
            MEASURES[chosen](made)
