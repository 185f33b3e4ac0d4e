"""The second step of a build: complete the folder that the site engine wrote."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import quote, urlsplit

from markupsafe import escape

from rulebinder.problems import Problem, Problems
from rulebinder.rendering.addresses import ROOT, root_from
from rulebinder.rendering.assets import PUBLISHED_AT, Assets, body_tags, head_tags
from rulebinder.rendering.files.bundles import write_bundles
from rulebinder.rendering.files.forwards import write_forwards
from rulebinder.rendering.files.offline import make_offline
from rulebinder.rendering.languages import language_attributes
from rulebinder.rendering.pages.marks import fill_marks
from rulebinder.rendering.pages.site import SLOT, Page, Site
from rulebinder.rendering.progress import Progress
from rulebinder.rendering.search import write_search_index

_SLOTS = re.compile(rf"<h1[^>]*>\s*{SLOT}(content)\s*</h1>|{SLOT}(root|sidebar|game|covers|title-\d+)")
_HOST_TOOLS = '<div class="rb-host-tools"><rb-search></rb-search><rb-status></rb-status></div>'
_THEMES_OWN_SEARCH = ("assets/javascripts/lunr", "assets/javascripts/workers")
NOT_FOUND = "404.html"
"""A host answers with this page, at any depth, for an address that is not there."""
# In that page's links, and in the settings that the theme gives its own script.
_FROM_THE_TOP = re.compile(r'(\b(?:href|src|data-index)="?|"(?:base|search)":\s*"|new URL\(")/(?!/)')
# Instant navigation needs a sitemap even where the owner has given no address. The browser puts in the real one.
NO_ADDRESS = "https://rulebinder.invalid/"


class Frame(NamedTuple):
    """A page as the site engine wrote it."""

    file: str
    html: str


Frames: TypeAlias = dict[str, Frame]
"""By address."""


def finish(site: Site, built: Path, progress: Progress, assets: Assets, preview: bool = False) -> None:
    """Fill in the pages, then add the games' data, the browser code, the search index and the offline files."""
    problems: list[Problem] = []
    generated = {page.url: page for page in site.pages}
    frames = read_frames(built)
    for url, (file, html) in progress.each("Writing pages", frames.items()):
        whole = completed(html, url, generated.pop(url, None), site, problems)
        (built / file).write_text(whole, encoding="utf-8", errors="surrogateescape", newline="")
    problems += [
        Problem("mkdocs.yml", 0, f"the page `{url}` was not built", "see that `exclude_docs` does not cover it")
        for url in generated
    ]
    write_bundles(site.library.games, site.entries.prose, built, progress)
    if problems := problems + site.entries.figures.problems:
        raise Problems(problems)
    write_forwards(site, built, progress)
    site.entries.pictures.copy_to(built)
    add_fixed_files(site, built, assets, [*frames])
    progress.say("Indexing for search")
    write_search_index(site.library.games, site.entries.addresses, built)
    progress.say("Listing the files for offline use")
    make_offline(built, name=site.settings.name, preview=preview)


def read_frames(built: Path) -> Frames:
    files = {file.relative_to(built).as_posix(): file for file in sorted(built.rglob("*.html"))}
    frames = (Frame(path, file.read_text(encoding="utf-8", errors="surrogateescape")) for path, file in files.items())
    return {re.sub(r"(^|/)index\.html$", r"\1", each.file): each for each in frames if "data-md-component" in each.html}


def add_fixed_files(site: Site, built: Path, assets: Assets, urls: list[str]) -> None:
    """Those that stay the same for as long as the pages have the same addresses."""
    _write_sitemap(site, built, urls)
    _copy_assets(site, built, assets)


def completed(html: str, url: str, page: Page | None, site: Site, problems: list[Problem]) -> str:
    root = (urlsplit(site.settings.url).path or "/") if url == NOT_FOUND else root_from(url)

    def fill(slot: re.Match[str]) -> str:
        name = slot[1] or slot[2]
        if name == "root":
            return root
        if name == "sidebar":
            return site.sidebar(page, site.settings.help)
        if name == "content":
            return page.render() if page else ""
        if name == "covers":
            return site.templates.render("shelf.html")
        if name == "game":
            return site.templates.render("crumb.html", game=page and page.game)
        return escape(site.pages[int(name.removeprefix("title-"))].title)

    html = _add_tools(html, site, root, page)
    if page is None:
        source = _source_of(url, site.settings.docs)
        file = f"{site.settings.docs.name}/{source.relative_to(site.settings.docs).as_posix()}" if source else url
        if url == "" and not site.settings.guest:
            html = _add_covers(html)
        html = fill_marks(_SLOTS.sub(fill, html), site.entries, source, file, problems)
    else:
        html = _SLOTS.sub(fill, html)
    html = html.replace(ROOT, root)
    return _at_any_root(html, site) if url == NOT_FOUND and not site.settings.url else html


def _at_any_root(html: str, site: Site) -> str:
    """Without `site_url`, only the browser can tell which folder of its host the site is in."""
    slot = f"{SLOT}root"
    return site.templates.render("find-root.html", page=_FROM_THE_TOP.sub(rf"\1{slot}", html), slot=slot)


def _add_tools(html: str, site: Site, root: str, page: Page | None) -> str:
    """Added here and not by a template, since a host site's own templates need not extend ours."""
    head = head_tags(root)
    if accents := site.settings.accents():
        head += "<style>:root{{--rb-accent-light:{};--rb-accent-dark:{}}}</style>".format(*accents)
    # Ahead of the owner's `extra_css`, so that theirs has the last word.
    sheets = list(re.finditer(r"<link [^>]*assets/stylesheets/(?:\w+/)?(?:main|palette)\.[^>]*>", html))
    place = sheets[-1].end() if sheets else html.find("</head>")
    html = html[:place] + head + html[place:]
    # These must run before Material's own script.
    html = re.sub(r'(?=<script id="?__config)', lambda _: body_tags(root), html, count=1)
    frame = " data-rb-frame" if re.search(r'<header class="?rb-header\b', html) else ""
    html = html.replace("<html", f'<html data-engine="loading"{frame}', 1)
    if "<rb-search" not in html:
        # In Material's header or, if the host has a header of its own, at the end of the page.
        html = re.sub(r'(?=<div class="?md-header__title|</body>)', _HOST_TOOLS, html, count=1)
    language = language_attributes(page.game) if page and page.game else ""
    game = escape(page.game["id"]) if page and page.game else ""
    html = re.sub(r"<main\b", lambda _: f'<main data-rb-page data-game="{game}"{language}', html, count=1)
    if page and page.game and "language" in page.game:
        # The site's own is kept for the next page, which instant navigation may bring.
        own = rf'\1 lang="{page.game["language"]}" data-site-lang='
        html = re.sub(r"(<html\b[^>]*?) lang=", own, html, count=1)
    return html.replace("</body>", "<rb-tray></rb-tray></body>", 1)


def _add_covers(html: str) -> str:
    """The games' covers go after the home page's opening words: before its first subheading, or at its end."""
    end = re.search(r"<h2\b|</article>", html)
    place = end.start() if end else len(html)
    return f"{html[:place]}{SLOT}covers{html[place:]}"


def _source_of(url: str, docs: Path) -> Path | None:
    stem = url.removesuffix(".html").rstrip("/")
    candidates = (docs / f"{stem}.md", docs / stem / "index.md", docs / stem / "README.md")
    return next((path for path in candidates if path.is_file()), None)


def _write_sitemap(site: Site, built: Path, urls: list[str]) -> None:
    """The engine's own has today's date in it, and is empty without `site_url`."""
    base = site.settings.url.rstrip("/") + "/" if site.settings.url else NO_ADDRESS
    listed = {"", *urls} - {NOT_FOUND}
    if not site.settings.directory_urls:
        listed |= {f"{url}index.html" for url in urls if not url.endswith(".html")}
    xml = site.templates.render("sitemap.xml", urls=[base + quote(url) for url in sorted(listed)])
    (built / "sitemap.xml").write_text(xml, encoding="utf-8", newline="")
    (built / "sitemap.xml.gz").unlink(missing_ok=True)


def _copy_assets(site: Site, built: Path, assets: Assets) -> None:
    unused = shutil.ignore_patterns("single-file.js", "zip.js")
    shutil.copytree(assets.browser, built / PUBLISHED_AT, ignore=unused, dirs_exist_ok=True)
    (built / PUBLISHED_AT / "licences.txt").write_text(assets.licences, encoding="utf-8", newline="")
    if not site.settings.guest:
        for folder in _THEMES_OWN_SEARCH:
            shutil.rmtree(built / folder, ignore_errors=True)
        for source_map in [*built.glob("assets/javascripts/*.map"), *built.glob("assets/stylesheets/*.map")]:
            source_map.unlink()
