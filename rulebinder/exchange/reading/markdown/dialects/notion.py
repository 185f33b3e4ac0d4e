"""A page that Notion exported: a file name that ends in an id, asides, toggles, and links by id."""

import re
from functools import lru_cache
from pathlib import Path
from textwrap import dedent
from urllib.parse import quote

from rulebinder.exchange.reading.markdown.dialects.lines import (
    Dropped,
    Layout,
    outside_code,
    prose_lines,
    refuse_depth,
    starts_secret,
)
from rulebinder.exchange.reading.markdown.front_matter import hides
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.reading.shared.company import Company, text_at

_ID = re.compile(r" ([0-9a-f]{32})(?:_all)?$")
_ADDRESS = r"https://(?:www\.|app\.)?notion\.(?:so|com)/[^()\s]{0,500}?(?P<id>[0-9a-f]{32})[^()\s]{0,500}+(?=\))"
_HEAD = re.compile(r"\A\s*# (?P<title>.*)\n*(?P<properties>(?:[^\n:#>|*!\[-][^\n:]{0,60}: .*(?:\n.+)*)?)")
_ICON = re.compile(
    r"""<img src="[^"]*?(?:icons/([a-z]+)[^"]*)?"[^<>]*width="40px" */> *|([^\w\s\x00-\x7f“‘«„¿¡]{1,8})(?: +|$)""",
    re.MULTILINE,
)
_KINDS = {
    "secret": ("🔒", "🔐", "🤫", "lock"),
    "tip": ("💡", "light"),
    "warning": ("⚠", "❗", "🚨", "warning"),
    "read aloud": ("🗣", "📢", "💬"),
}


def title_of(name: str) -> str:
    return _ID.sub("", name)


def is_exported(path: Path) -> bool:
    return bool(_ID.search(path.stem))


def split_page(text: str, breaks: int = 0) -> tuple[str, dict[str, str], str]:
    """A page's title, the properties below it, and the rest. Its values hold `breaks` empty lines between them."""
    head = _HEAD.match(text)
    if head is None:
        return "", {}, text
    properties = dict(re.findall(r"(?m)^([^\n:]{1,60}): (.*)", head["properties"]))
    rest = text[head.end() :].split("\n\n", breaks + 1)[breaks + 1 :] if breaks else [text[head.end() :]]
    return head["title"].strip(), properties, "".join(rest)


def hidden_by(path: Path, company: Company) -> str:
    """Why a page is secret: what it says, or what any page above it does."""
    pages = _pages(company)
    folders = [path.with_suffix(""), *(folder for folder in path.parents if folder.is_relative_to(company.top(path)))]
    for page in filter(None, map(pages.get, folders)):
        title, properties, _ = split_page(text_at(page)) if page.suffix == ".md" else (title_of(page.stem), {}, "")
        if secrets.is_secret_title(title):
            return f"of the page `{title}`"
        for key, value in properties.items():
            is_flag = secrets.yes_or_no(value.casefold()) is not None or secrets.is_for_gm(value.casefold())
            if is_flag and hides(key.casefold().replace(" ", "-"), value.casefold()):
                return f"the page `{title}` says `{key}: {value}`"
    return ""


def folders_of(path: Path) -> list[Path]:
    """Where what is inside a page or a database may be. Newer exports leave the id off the folder."""
    return [path.with_name(name) for name in (path.stem.removesuffix("_all"), title_of(path.stem)) if name.strip(". ")]


def database_of(page: Path, company: Company) -> Path | None:
    owner = _pages(company).get(page.parent)
    return owner if owner and owner.suffix == ".csv" else None


@lru_cache(maxsize=1)
def _pages(company: Company) -> dict[Path, Path]:
    """By folder. A database wins it from the page that only links to it."""
    owners = sorted((path for path in company.files if is_exported(path)), key=lambda path: path.suffix == ".csv")
    return {folder: path for path in owners if path.suffix in (".md", ".csv") for folder in folders_of(path)}


@lru_cache(maxsize=1)
def _by_id(company: Company) -> dict[str, Path]:
    return {found[1]: path for path in company.files if (found := _ID.search(path.stem))}


def with_links(text: str, company: Company) -> str:
    """A link to Notion's site leads here instead, if that page was exported too."""
    if "notion." not in text:
        return text
    pages = _by_id(company)
    return outside_code(_ADDRESS, lambda link: quote(pages[link["id"]].name) if link["id"] in pages else link[0], text)


def with_asides(lines: list[str], dropped: Dropped) -> None:
    """The innermost closes first, so that the one around it quotes it in turn."""
    starts = []
    for index in prose_lines(lines):
        if lines[index].strip() == "<aside>":
            starts.append(index)
            refuse_depth(dropped.document, len(starts), index + 1)
        elif lines[index].strip() == "</aside>" and starts:
            _box(lines, starts.pop(), index, dropped)
    for start in reversed(starts):
        lines.append("")
        _box(lines, start, len(lines) - 1, dropped)


def _box(lines: list[str], start: int, end: int, dropped: Dropped) -> None:
    indent = lines[start].partition("<")[0]
    text = dedent("\n".join(lines[start + 1 : end]))
    kind = "note"
    if icon := _ICON.match(text):
        kind = next((kind for kind, signs in _KINDS.items() if (icon[1] or icon[2] or "").startswith(signs)), kind)
        text = text[icon.end() :]
        dropped.add(Layout("the icons of callouts", "a box is marked by its kind"), start + 2)
    quoted = [f"[!{'secret' if starts_secret(text) else kind}]", *text.split("\n")][: end - start]
    lines[start : end + 1] = [*(f"{indent}> {line}" for line in quoted), ""]


def with_secret_toggles(lines: list[str]) -> None:
    """A toggle is exported as a list item, with what it folds away indented below."""
    for index in prose_lines(lines):
        toggle = re.fullmatch(r"( *)- (.{1,60})", lines[index])
        if not toggle or not secrets.is_secret_label(toggle[2].strip("*")):
            continue
        indent, end = toggle[1], index + 1
        while end < len(lines) and (lines[end].startswith(f"{indent}  ") or not lines[end].strip()):
            end += 1
        inside = dedent("\n".join(lines[index + 1 : end])).rstrip().split("\n")
        if any(inside):
            quoted = [f"[!secret] {toggle[2]}", *inside]
            lines[index : index + len(quoted)] = [f"{indent}> {line}" for line in quoted]
