"""A site as a zip that the plainest host can serve: it needs no folder addresses, and has few files."""

import shutil
from collections import defaultdict
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from rulebinder.loading import Library
from rulebinder.problems import Problems, refusal
from rulebinder.rendering.assets import PUBLISHED_AT, THEME, Assets, inline, theme_styles
from rulebinder.rendering.files.bundles import write_bundles
from rulebinder.rendering.files.game_files import PAGES_IN_A_ZIP
from rulebinder.rendering.files.offline import make_offline
from rulebinder.rendering.json_text import write_json
from rulebinder.rendering.paged.pages import PackedPages, PagedSite
from rulebinder.rendering.progress import Progress
from rulebinder.rendering.search import write_search_index
from rulebinder.rendering.settings import Settings

MOST_FILES = 1_000
MARK = b"Rulebinder made this zip, and replaces it at each build."
_PAGE_FILES = 128


def zipped_site(library: Library, settings: Settings, edition: str, assets: Assets, theme: Path) -> bytes:
    """`theme` is Material's style sheet."""
    with TemporaryDirectory() as scratch:
        _write_site(PagedSite(library, settings, edition), edition, Path(scratch), assets, theme)
        files = sorted(file for file in Path(scratch).rglob("*") if file.is_file())
        if len(files) > MOST_FILES:
            message = f"this site would have {len(files):,} files, and hosts such as itch.io take {MOST_FILES:,}"
            raise refusal(message, "use fewer pictures, or publish it in another way")
        with ZipFile(made := BytesIO(), "w") as archive:
            archive.comment = MARK
            for file in files:
                # A bare ZipInfo has a fixed date, so the same games give the same bytes.
                member = ZipInfo(file.relative_to(scratch).as_posix())
                member.create_system, member.external_attr = 3, 0o100644 << 16
                archive.writestr(member, file.read_bytes(), ZIP_DEFLATED)
    return made.getvalue()


def _write_site(paged: PagedSite, edition: str, built: Path, assets: Assets, theme: Path) -> None:
    site, settings = paged.site, paged.site.settings
    # Which file a page is in depends on its address alone, so that an update fetches only the pages that changed.
    # Each game has its own, so that a device can keep one game and not another.
    each = max(1, _PAGE_FILES // max(1, len(site.library.games)))
    files = {
        url: f"{PAGES_IN_A_ZIP}/{page.game['id'] if page.game else 'tools'}/{crc32(url.encode()) % each}.json"
        for url, page in paged.pages.items()
    }
    held: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for url, file in files.items():
        held[file][url] = paged.html(url)
    for file, pages in held.items():
        write_json(built / file, pages)
    write_json(built / "assets" / "pages.json", PackedPages(pages=files, forwards=paged.forwards()))
    write_bundles(site.library.games, site.entries.prose, built, Progress())
    if site.entries.figures.problems:
        raise Problems(site.entries.figures.problems)
    write_search_index(site.library.games, site.entries.addresses, built)
    site.entries.pictures.copy_to(built)
    shutil.copytree(assets.browser, built / PUBLISHED_AT, ignore=shutil.ignore_patterns("single-file.js", "early.js"))
    (built / PUBLISHED_AT / "licences.txt").write_text(assets.licences, encoding="utf-8", newline="")
    (built / THEME).write_text(theme_styles(theme), encoding="utf-8", newline="")
    frame = site.templates.render(
        "paged/zip.html",
        name=paged.name,
        home=paged.home,
        game=paged.only,
        logo=settings.logo and inline(settings.docs / settings.logo),
        scope=f"zip:{settings.id or settings.name}:{edition}",
    )
    (built / "index.html").write_text(frame, encoding="utf-8", newline="")
    make_offline(built, name=paged.name, is_paged=True)
