"""Where the templates and the built browser code are, and how a page loads that code."""

import re
from base64 import b64encode
from html import escape
from mimetypes import types_map
from pathlib import Path
from typing import NamedTuple

PUBLISHED_AT = "assets/rulebinder"
THEME = "assets/theme.css"
"""Material's style sheet, in a site that Material has not built."""
STUDIO = "tools/studio"
"""The studio is a little site of its own, with its own copy of all that it needs."""
STUDIO_AT = "assets/studio"

_PACKAGE = Path(__file__).parents[1]
_IN_A_WHEEL = _PACKAGE / "_assets" / "templates"
TEMPLATES = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _PACKAGE.parent / "overrides" / "templates"

_TYPES = types_map | {".webp": "image/webp", ".avif": "image/avif", ".woff2": "font/woff2", ".js": "text/javascript"}
_READ_INDEX = (
    'window.rulebinderIndex??=fetch(document.currentScript.dataset.index,{priority:"low"})'
    ".then(file=>file.ok?file.json():null).catch(()=>null)"
)


class Assets(NamedTuple):
    """The caller supplies these, because in a checkout it takes Node to build them."""

    browser: Path
    """The files to publish under `PUBLISHED_AT`."""
    licences: str


def theme_styles(theme: Path) -> str:
    return re.sub(r"/\*# sourceMappingURL.*", "", theme.read_text(encoding="utf-8"))


def inline(file: Path) -> str:
    kind = _TYPES.get(file.suffix.lower(), "application/octet-stream")
    return f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"


def head_tags(root: str) -> str:
    """What every page needs in its head. `root` leads from the page to the site's root, as "../../" does."""
    assets = escape(root) + PUBLISHED_AT
    return (
        f'<link rel="stylesheet" href="{assets}/rulebinder.css">'
        # A font that comes after the text has been laid out has it all laid out again.
        f'<link rel="preload" as="font" crossorigin href="{assets}/fonts/literata-latin-wght-normal.woff2">'
        f'<link rel="manifest" href="{escape(root)}manifest.webmanifest">'
        f'<link rel="apple-touch-icon" href="{assets}/icons/full.png">'
        f'<script type="module" fetchpriority="low" src="{assets}/rulebinder.js"></script>'
        # Asked for any later, the search index would be read only after all of Python's download.
        f'<script data-index="{escape(root)}assets/search/index.json">{_READ_INDEX}</script>'
    )


def body_tags(root: str) -> str:
    """What every page needs just before the theme's own script. In the head, it would hold up the text."""
    return f'<script src="{escape(root)}{PUBLISHED_AT}/early.js"></script>'
