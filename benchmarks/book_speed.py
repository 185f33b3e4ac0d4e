"""What a real-sized book costs, as ratios to a small game measured in the same run.

python benchmarks/book_speed.py [--site FOLDER] [--runs 5] [--only bytes command pages table]

The books are those of real_books.py. With --site, the games of that site folder stand in for both.
"""

import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

from large_site import write_frame, write_site
from real_books import write_book_site
from rig import READY, SLOW_TABLET, Rig, parser_of, report, rig_for, slow_down

from rulebinder.loading.games.sources import is_yaml

PROBES = ("browser_probes.js", "book_probes.js")
SMALL_LIST, SMALL_TABLE = "kaserne/gear/", "kaserne/living-off-the-land/"
LARGEST_PAGES = 3


def source(rig: Rig, book: str) -> Path:
    return rig.options.site.resolve() if rig.options.site else write_book_site(rig.folder / f"{book}-source", book)


def built(rig: Rig, book: str) -> Path:
    return rig.built(f"site-{source(rig, book).name}" if rig.options.site else book, source(rig, book))


def size_of(files: Iterable[Path]) -> float:
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e3


def game_pages(site: Path) -> dict[str, str]:
    games = [file.stem for file in site.glob("assets/games/*.json")]
    files = (file for game in games for file in (site / game).rglob("index.html"))
    return {f"{file.parent.relative_to(site).as_posix()}/": file.read_text(encoding="utf-8") for file in files}


def added_bytes(rig: Rig) -> None:
    """The built site, less the same site with no game."""
    book, empty = source(rig, "tome"), rig.folder / f"empty-source-{source(rig, 'tome').name}"
    if not empty.exists():
        write_frame(empty)
        (empty / "rules_data").mkdir()
    added = size_of(built(rig, "tome").rglob("*")) - size_of(rig.built("empty", empty).rglob("*"))
    yaml = size_of(filter(is_yaml, (book / "rules_data").rglob("*")))
    report("Bytes that a game adds, against its YAML", [added], [yaml], "kB", "8 at most")


def command(rig: Rig) -> None:
    """Processor time of `rulebinder roll`, on a table of one game of 500 entries."""
    ten, one = rig.folder / "ten-games", rig.folder / "one-game"
    if not ten.exists():
        write_site(ten, 5000)
        shutil.copytree(ten, one, ignore=lambda _, names: [name for name in names if re.match(r"game-(?!1$)", name)])
    table = re.findall(r"^tables:\n  ([\w-]+):", (one / "rules_data/game-1/part-01.yaml").read_text("utf-8"), re.M)[0]

    def seconds(site: Path, what: str) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-m", "rulebinder", "roll", what], cwd=site, check=True, capture_output=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    for name, what in (("game/id", f"game-1/{table}"), ("id", table)):
        among, alone = zip(*[[1e3 * seconds(site, what) for site in (ten, one)] for _ in range(rig.runs)], strict=True)
        report(f"`roll {name}` in one game of ten", list(among), list(alone), "ms", "1.3 at most")


def pages(rig: Rig) -> None:
    """On a slow tablet that has both sites saved, from asking for a page until it is painted with its tools."""
    site, small = built(rig, "tome"), rig.url(rig.built()) + SMALL_LIST
    root, texts = rig.url(site), game_pages(site)
    books = [url for url in texts if url.endswith("/book/")]
    longest = max(texts.keys() - books, key=lambda url: texts[url].count("data-item=") * ("data-quick" in texts[url]))
    by_size = sorted(texts.keys() - books, key=lambda url: -len(texts[url]))
    by_tags = sorted(
        texts.keys() - books, key=lambda url: -re.sub(r"(?s)<noscript>.*?</noscript>", "", texts[url]).count("<")
    )
    chosen = [*dict.fromkeys([*by_size[:LARGEST_PAGES], *by_tags[:LARGEST_PAGES], books[0]])]
    filtering = [f"{small}?then=filtered", f"{root}{longest}?then=filtered"]
    times: dict[str, list[float]] = {url: [] for url in [*filtering, small, *(root + url for url in chosen)]}
    with rig.device(*PROBES) as page:
        for url in (small, root):
            page.goto(url)
            page.wait_for_selector(READY, state="attached")
        if rig.options.slow == 1:
            slow_down(page, SLOW_TABLET)
        for _ in range(rig.runs):
            for url, seen in times.items():
                page.goto("about:blank")
                page.goto(url)
                seen.append(page.evaluate("finished"))
    report(f"Opening and filtering {longest}", times[filtering[1]], times[filtering[0]], "ms", "1.5 at most")
    for url in sorted(chosen, key=lambda url: median(times[root + url])):
        report(f"Opening {url}", times[root + url], times[small], "ms", "1.5 at most")


def table(rig: Rig) -> None:
    """From opening a chapter on a first visit, and tapping its first table at once, to the painted row."""
    site = built(rig, "oracles")
    texts = {url: text for url, text in game_pages(site).items() if "<rb-table" in text}
    typical = sorted(texts, key=lambda url: len(texts[url]))[len(texts) // 2]
    times: dict[str, list[float]] = {rig.url(site) + typical: [], rig.url(rig.built()) + SMALL_TABLE: []}
    for _ in range(rig.runs):
        for url, seen in times.items():
            with rig.device(*PROBES) as page:
                page.goto(f"{url}?then=rolled")
                seen.append(page.evaluate("finished"))
    large, small = times.values()
    report(f"First roll of a table in {typical}", large, small, "ms", "1.2 at most")


MEASURES: dict[str, Callable[[Rig], None]] = {"bytes": added_bytes, "command": command, "pages": pages, "table": table}

if __name__ == "__main__":
    parser = parser_of(__doc__, list(MEASURES))
    parser.add_argument("--site", type=Path, metavar="FOLDER", help="a folder with mkdocs.yml and rules_data")
    with rig_for(parser.parse_args()) as made:
        for chosen in made.options.only:
            MEASURES[chosen](made)
