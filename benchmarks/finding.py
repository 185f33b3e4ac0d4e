"""How soon and how well search answers, and how fast a catalogue filters, each against a peer in the same run.

python benchmarks/finding.py [--entries 5000] [--runs 5] [--slow] [--only search typing filter slips]
"""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import cast

from large_site import write_catalogue_site, write_site
from playwright.sync_api import Browser, Page
from rig import READY, TABLET, Rig, parser_of, report, rig_for, slow_down

from rulebinder.loading import load_site
from rulebinder_core.bundle.entries import Catalogue, Table
from rulebinder_core.bundle.game import Bundle, Entry

PROBES = Path(__file__).with_name("finding_probes.js")
PROJECT = Path(__file__).parents[1]
PAGE = "game-1/part-01/"
ITEMS = 2000


class Bench:
    """Builds each site when it is first needed, and serves them all from one host."""

    def __init__(self, rig: Rig, browser: Browser) -> None:
        self.rig, self.browser, self.entries, self.runs = rig, browser, rig.options.entries, rig.runs
        self.folder = rig.folder / f"sources-{self.entries}"

    @cached_property
    def games(self) -> dict[str, Bundle]:
        if not (self.folder / "ours").exists():
            write_site(self.folder / "ours", self.entries)
        return load_site(self.folder / "ours").games

    @cached_property
    def names(self) -> list[str]:
        """What to search for: entries spread through the whole library."""
        entries = [entry for game in self.games.values() for entry in game["entries"]]
        return [entries[(2 * run + 1) * len(entries) // (2 * self.runs)]["name"] for run in range(self.runs)]

    @cached_property
    def ours(self) -> str:
        assert self.games
        return self._build("ours", "rulebinder") + PAGE

    @cached_property
    def material(self) -> str:
        """The same text as plain Markdown, in Material with its own search."""
        for game in self.games.values():
            entries = {entry["id"]: entry for entry in game["entries"]}
            for chapter in game["chapters"]:
                file = self.folder / "material/docs" / game["id"] / f"{chapter['id']}.md"
                file.parent.mkdir(parents=True, exist_ok=True)
                parts = [f"# {chapter['name']}", *(as_markdown(entries[member]) for member in chapter["entries"])]
                file.write_text("\n\n".join(parts), encoding="utf-8")
        settings = "site_name: Library\ntheme: {name: material, font: false, features: [navigation.prune]}"
        (self.folder / "material/mkdocs.yml").write_text(settings, encoding="utf-8")
        return self._build("material", "mkdocs") + PAGE

    @cached_property
    def shop(self) -> str:
        if not (self.folder / "shop").exists():
            write_catalogue_site(self.folder / "shop", ITEMS)
        return self._build("shop", "rulebinder") + "shop/stock/"

    def _build(self, site: str, builder: str) -> str:
        return self.rig.url(self.rig.built(f"{site}-{self.entries}", self.folder / site, builder))

    @contextmanager
    def first_visit(self, url: str) -> Iterator[Page]:
        with self.browser.new_context(viewport=TABLET) as device:
            device.set_default_timeout(300_000)
            device.add_init_script(path=PROBES)
            page = device.new_page()
            # Let the browser finish drawing its own new window.
            page.wait_for_timeout(1500)
            slow_down(page, self.rig.options.slow)
            page.goto(url, wait_until="commit")
            yield page


def as_markdown(entry: Entry) -> str:
    rows = [[row["key"], row["cells"][0]["markdown"]] for row in cast(Table, entry).get("rows", [])]
    for item in cast(Catalogue, entry).get("items", []):
        rows.append([item["name"], " ".join([*(value["shown"] for value in item["values"].values()), item["text"]])])
    table = "".join(f"\n| {key} | {text} |" for key, text in rows)
    return f"## {entry['name']}\n\n{entry['text']}" + (f"\n\n| | |\n|-|-|{table}" if rows else "")


def search(bench: Bench) -> None:
    """From opening a page with an empty cache, and searching at once, to the painted result that was wanted."""
    times: dict[str, list[float]] = {"ours": [], "material": []}
    urls = {"ours": bench.ours, "material": bench.material}
    for name in bench.names:
        for site, url in urls.items():
            with bench.first_visit(url) as page:
                times[site].append(page.evaluate("([site, name]) => firstResult(site, name)", [site, name]))
    title = f"first result, {bench.entries:,} entries"
    report(title, times["ours"], times["material"], "ms", "4 times faster than Material", faster=True)


def typing(bench: Bench) -> None:
    """From each key to its painted results, full text and excerpts included, with nothing fetched beforehand."""
    with bench.first_visit(bench.ours) as page:
        page.wait_for_selector(READY, state="attached")
        page.evaluate("name => firstResult('ours', name)", bench.names[0])
        queries = [*bench.names, "the attack", "amubsh damage", "how does poison work"]
        times = [time for query in queries for time in page.evaluate("query => typeInSearch(query)", query)]
    print(f"{f'a key in search, {bench.entries:,} entries':42}{median(times):8.1f} ms; the slowest {max(times):.1f} ms")


def filtering(bench: Bench) -> None:
    """From each key to the painted list. The peer is the usual script, which hides the rows that lack the text."""
    times: dict[str, list[float]] = {"ours": [], "plain": []}
    with bench.first_visit(bench.shop) as page:
        page.wait_for_selector(READY, state="attached")
        sorts = page.evaluate("sortCatalogue()")
        for way in times:
            for _ in range(bench.runs):
                times[way] += page.evaluate("way => typeInFilter(way, 'storm')", way)
    report(f"a key in a filter, {ITEMS:,} items", times["ours"], times["plain"], "ms", "no lag", faster=True)
    print(f"{'the slowest key':42}{max(times['ours']):8.1f} against {max(times['plain']):8.1f} ms")
    print(f"{'sorting by a column':42}{median(sorts):8.1f} ms")


def slips(bench: Bench) -> None:
    """How many misspelt names of the bundled games are found, by the site's own ranking code under Node."""
    script, site = bench.rig.folder / "slips.mjs", bench.rig.built()
    bundle = ["npx", "esbuild", "benchmarks/finding_slips.ts", "--bundle", "--format=esm", "--platform=node"]
    subprocess.run([*bundle, f"--outfile={script}"], cwd=PROJECT, check=True, capture_output=True)
    subprocess.run(["node", script, site / "assets/search"], check=True)


def main() -> None:
    measures = {"search": search, "typing": typing, "filter": filtering, "slips": slips}
    parser = parser_of(__doc__, list(measures))
    parser.add_argument("--entries", type=int, default=5000)
    with rig_for(parser.parse_args()) as rig:
        bench = Bench(rig, rig.chromium.launch(executable_path=shutil.which("chromium")))
        for name in rig.options.only:
            measures[name](bench)


if __name__ == "__main__":
    main()
