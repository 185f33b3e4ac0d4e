"""Keeps only the tags that a text may have. It stands behind the Markdown parser, which already shows HTML as text."""

import re
from html import escape, unescape

from rulebinder import boxes

_ALIGNED = {"style": re.compile("text-align:(?:left|center|right)")}
# A browser passes over control characters in an address, so any before the first slash could hide a scheme.
_SAFE_ADDRESS = re.compile(r"(?:https?:|mailto:|[^:/?#]*(?:[/?#]|\Z)).*", re.IGNORECASE | re.DOTALL)
_BARE = ("blockquote", "br", "code", "em", "hr", "li", "pre", "s", "strong", "ul", "h3", "h4", "h5", "h6")
_ALLOWED: dict[str, dict[str, re.Pattern[str]]] = {
    **{tag: {} for tag in (*_BARE, "table", "tbody", "thead", "tr")},
    "a": {"href": _SAFE_ADDRESS},
    "ol": {"start": re.compile("[0-9]+")},
    "td": _ALIGNED,
    "th": _ALIGNED,
    "div": {"class": re.compile(f"rb-box(?: rb-box--(?:{'|'.join(boxes.KINDS)}))?")},
    "p": {"class": re.compile("rb-box__title")},
    "span": {"class": re.compile("rb-box__kind|rb-secret")},
}
_TAG = re.compile(r'<(?:(/?)([a-z][a-z0-9]*+)((?: [a-z-]++="[^"<>]*+")*+)(?: /)?>)?')
_ATTRIBUTE = re.compile(r' ([a-z-]+)="([^"]*)"')


def sanitised(html: str) -> str:
    """Every tag is written afresh from what is allowed, and any other `<` becomes text."""
    return _TAG.sub(_allowed, html).replace("&quot;", '"')


def _allowed(found: re.Match[str]) -> str:
    closes, tag, written = found.groups()
    if tag not in _ALLOWED:
        return "" if tag else "&lt;"
    if closes or not (written or tag == "a"):
        return f"<{closes}{tag}>"
    given = {name: unescape(value) for name, value in _ATTRIBUTE.findall(written)}
    kept = {name: given[name] for name, form in _ALLOWED[tag].items() if name in given and form.fullmatch(given[name])}
    if tag == "a":
        kept["rel"] = "noopener noreferrer"
    quoted = (f' {name}="{escape(value, quote=False).replace(chr(34), "&#34;")}"' for name, value in kept.items())
    return f"<{tag}{''.join(quoted)}>"
