"""Packs the pages, the data, the styles and the browser code into one HTML file."""

import gzip
import json
import re
from base64 import b64encode
from pathlib import Path

from markupsafe import Markup

from rulebinder.rendering.addresses import ROOT
from rulebinder.rendering.assets import PUBLISHED_AT, Assets, inline, theme_styles
from rulebinder.rendering.single_file.contents import Contents

MARK = "<!doctype html><!-- Rulebinder made this file, and replaces it at each build. -->\n"

_PICTURE = re.compile(f'src="{ROOT}([^"]+)"')


def pack(contents: Contents, assets: Assets, theme: Path) -> str:
    """`theme` is Material's style sheet."""
    browser, settings = assets.browser, contents.site.settings
    texts = {"pages.json": json.dumps(contents.pages(), ensure_ascii=False).encode(), **contents.data()}
    parts = {path: _compressed(text) for path, text in texts.items()}
    parts[f"{PUBLISHED_AT}/python.wasm"] = _compressed((browser / "python.wasm").read_bytes())
    for name in ("worker.js", "memory.bin", "library.zip", "core.zip"):
        parts[f"{PUBLISHED_AT}/{name}"] = inline(browser / name)

    # Each picture is held once: where the book shows it or, failing that, among the other parts.
    pictures = contents.site.entries.pictures.files()
    book = str(contents.book())
    in_book = set(_PICTURE.findall(book))
    book = _PICTURE.sub(lambda found: f'data-file="{found[1]}" src="{inline(pictures[found[1]])}"', book)
    in_texts = {path for path in pictures if any(path.encode() in text for text in texts.values())}
    parts |= {path: inline(pictures[path]) for path in sorted(in_texts - in_book)}

    return MARK + str(
        contents.site.templates.render(
            "single-file/frame.html",
            game=contents.game,
            name=contents.game["name"],
            home=f"{contents.game['id']}/",
            book=Markup(book),
            parts=parts,
            logo=settings.logo and inline(settings.docs / settings.logo),
            icon=inline(browser / "icons" / "icon.svg"),
            styles=Markup(_styles(browser, theme)),
            pager=Markup((browser / "single-file.js").read_text(encoding="utf-8")),
            tools=Markup((browser / "rulebinder.js").read_text(encoding="utf-8")),
            licences=assets.licences,
        )
    )


def _styles(browser: Path, theme: Path) -> str:
    ours = (browser / "rulebinder.css").read_text(encoding="utf-8")
    ours = re.sub(r'url\("?\./(fonts/[^")]+)"?\)', lambda font: f"url({inline(browser / font[1])})", ours)
    return theme_styles(theme) + ours


def _compressed(content: bytes) -> str:
    return f"data:application/gzip;base64,{b64encode(gzip.compress(content, 6, mtime=0)).decode()}"
