"""Turns a file's references into links and nested rolls. One that leads nowhere is kept as its words."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from urllib.parse import unquote

from rulebinder.boxes import as_secret
from rulebinder.exchange import dice, limits
from rulebinder.exchange.drafts import Body, Data, Document, Draft
from rulebinder.exchange.text import CODE, escaped, mark, plain
from rulebinder.loading.checking.pictures import SUFFIXES
from rulebinder.loading.games.abridging import public_text
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.scalars import is_secret
from rulebinder.loading.yaml_files.tree import texts_in

_REFERENCE = re.compile(
    rf"""{CODE} | \\.
    | (?P<embeds>!)?\[\[(?P<inner>(?:[^][\n]|\[[^][\n]{{0,200}}\]){{1,1000}}+)\]\](?!\()
    | (?P<picture>!)?\[(?P<words>(?:\\.|[^][\\]|\[[^][]{{0,200}}\](?:\([^()]{{0,500}}\))?){{0,500}}+)\]
      \([ ]*+(?:<(?P<braced>[^<>\n]{{0,1000}})>|(?P<address>(?:[^()\s]|\([^()\s]{{0,200}}\)){{0,2000}}+))
      (?:[ ]+"[^"\n]{{0,300}}")?[ ]*\)""",
    re.VERBOSE | re.MULTILINE,
)
_DIRECTIVE = re.compile(r"(roll|value|chance|odds)\s*:\s*(.*)", re.IGNORECASE)
_OUTSIDE = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)
_WEB_PICTURE = re.compile(r"!\[([^][]*)\]\(<?https?://[^()]*\)")
_NOT_MARKDOWN = ("name", "roll", "columns", "heading", "fields", "inputs", "origin", "aliases", "tags")


class Caution(IntEnum):
    """How much of an entry must be made inert before it passes `check`."""

    NONE = 0
    NO_FORMULAS = 1
    NO_LINKS = 2


@dataclass
class Targets:
    """What a reference may lead to."""

    names: dict[str, str] = field(default_factory=dict)
    """By each id that can be written here: `id`, `catalogue.item` and `game/id`."""
    rollable: set[str] = field(default_factory=set)
    secret: set[str] = field(default_factory=set)
    by_handle: dict[str, str] = field(default_factory=dict)
    by_name: dict[str, str] = field(default_factory=dict)
    by_anchor: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    """For each file of this import, by its path and by its name. The empty anchor is the file itself."""
    by_alias: dict[str, str] = field(default_factory=dict)
    """By the other names of entries and items, and by the names of items."""

    def add(self, key: str, name: str, is_rollable: bool, keys: object) -> None:
        self.names[key] = name
        if is_secret(keys) or key.partition(".")[0] in self.secret:
            self.secret.add(key)
        if is_rollable:
            self.rollable.add(key)
        if "/" not in key and "." not in key:
            self.by_name.setdefault(name.casefold(), key)
        if "/" not in key:
            aliases = texts_in(keys.get("aliases")) if isinstance(keys, dict) else ()
            for alias in (name, *aliases):
                self.by_alias.setdefault(alias.casefold(), key)


@dataclass
class Linker:
    """For one file."""

    document: Document
    targets: Targets
    missing: dict[str, int] = field(default_factory=dict)
    """The words of each reference that leads nowhere, and the line of its entry."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """By their path in the game's folder."""
    withheld: dict[str, int] = field(default_factory=dict)
    """Like `missing`, for each reference from public text to a secret."""
    _public: str = ""
    """What players will see of the text in hand."""
    _secret_embeds: list[str] = field(default_factory=list)
    _line: int = 0
    _caution: Caution = Caution.NONE

    def linked(self, draft: Draft, caution: Caution) -> Body:
        self._line, self._caution = draft.line, caution
        hidden = is_secret(draft.body)
        return {key: each if key in _NOT_MARKDOWN else self._through(each, hidden) for key, each in draft.body.items()}

    def _through(self, value: Data, hidden: bool) -> Data:
        if isinstance(value, Mapping):
            hidden = hidden or is_secret(value)
            return {
                key: each if key in ("name", "tags") else self._through(each, hidden) for key, each in value.items()
            }
        if not isinstance(value, str):
            return [self._through(each, hidden) for each in value]
        if "[" not in value:
            return value
        self._public, self._secret_embeds = "" if hidden else public_text(value), []
        text = _REFERENCE.sub(self._replace, value).strip("\n")
        if self._secret_embeds:
            text = "\n\n".join([text, as_secret("\n".join(["", *self._secret_embeds]))]).strip("\n")
        return re.sub(r"(?<=[!\[])\[", r"\\[", text) if self._caution is Caution.NO_LINKS else text

    def _replace(self, found: re.Match[str]) -> str:
        if found["inner"]:
            return self._mark(found)
        if found["words"] is None:
            return found[0]
        # A picture on the web becomes a link, which cannot stand inside another.
        inner = _WEB_PICTURE.sub(lambda picture: picture[1] or "picture", found["words"])
        words, address = _REFERENCE.sub(self._replace, inner), found["braced"] or found["address"] or ""
        if found["picture"]:
            return self._picture(words, address)
        if _OUTSIDE.match(address):
            return f"[{words}{found[0][found.end('words') - found.start() :]}"
        target = self._follow(unquote(address), False) if not re.match(r"\w+:", address) else None
        if target and self._tells(target, found):
            return self._withhold(words)
        return self._link(target, plain(words)) if target else self._lost(words)

    def _mark(self, found: re.Match[str]) -> str:
        what, _, label = (part.strip() for part in found["inner"].replace("\\|", "|").partition("|"))
        if found["embeds"] and Path(what).suffix.lower() in SUFFIXES:
            return self._picture("", what)
        kind, what = (told[1].lower(), told[2]) if (told := _DIRECTIVE.fullmatch(what)) else ("", what)
        target = self._find(what, label, kind == "roll") if kind in ("", "roll") else None
        if target and self._tells(target, found):
            if found["embeds"]:
                self._secret_embeds.append(f"!{mark(target, '')}")
            return "" if found["embeds"] else self._withhold(escaped(label or what))
        is_live = self._caution is Caution.NONE
        if target and kind and is_live and target in self.targets.rollable:
            return mark(target, self._label(target, label), rolled=True)
        if target and self.targets.by_alias.get(what.casefold()) == target != what:
            is_name = what.casefold() == self.targets.names[target].casefold()
            label = label or ("" if is_name or found["embeds"] else what)
        if target:
            return "!" * (bool(found["embeds"]) and is_live) + self._link(target, label)
        is_formula = kind and (kind != "roll" or (":" not in what and (dice.dice_in(what) or "(" in what)))
        if is_formula and (is_live or (self._caution < Caution.NO_LINKS and dice.totals_of(what))):
            return found[0]
        return escaped(label or what) if is_formula else self._lost(escaped(label or what))

    def _find(self, what: str, label: str, is_rolled: bool) -> str | None:
        targets = self.targets
        if what in targets.by_handle:
            return targets.by_handle[what]
        if what.startswith(("foundry:", "datasworn")):
            # Foundry's own export leaves out a table's id, so only its name can say which is meant.
            named = targets.by_name.get(label.casefold())
            return named if is_rolled and what.startswith("foundry:") and named in targets.rollable else None
        own = targets.by_anchor[_own_key(self.document)]
        if found := own.get(f"id:{what}") or (what in targets.names and what):
            return found
        if is_rolled and "^" not in what and dice.dice_in(what):
            return None
        return self._follow(what, True) or own.get(f"id:{what.rpartition('/')[2]}")

    def _follow(self, address: str, is_by_name: bool) -> str | None:
        # `Note#Heading#Subheading`, `Note#^block` and `Note^block` all end in the anchor.
        page, *inside = re.split(r"[#^]+", address)
        anchor = "".join(inside[-1:])
        own = self.targets.by_anchor[_own_key(self.document)]
        anchors = self._anchors_of(page) if page else own
        if anchor:
            # A site's own address for this very file is not known, so its headings are tried for any page.
            found = (anchors or own).get(ids.slug(anchor) or anchor)
            return found or (whole if "." in (whole := anchors.get("", "")) and page else None)
        if not page or "" in anchors or not is_by_name:
            return anchors.get("") if page else None
        name = page.casefold()
        return own.get(ids.slug(page) or page) or self.targets.by_name.get(name) or self.targets.by_alias.get(name)

    def _anchors_of(self, page: str) -> dict[str, str]:
        """Notes in different folders may share a name. The one that is meant is in the folder named, or in this one."""
        folder = page.rstrip("/").rpartition("/")[0].rpartition("/")[2].strip(".") or self.document.path.parent.name
        known = self.targets.by_anchor
        return known.get(_file_key(page, folder)) or known.get(_file_key(page), {})

    def _label(self, target: str, label: str) -> str:
        return "" if label == self.targets.names[target] else label

    def _link(self, target: str, label: str) -> str:
        if self._caution is Caution.NO_LINKS:
            return escaped(label or self.targets.names[target])
        return mark(target, self._label(target, label))

    def _tells(self, target: str, found: re.Match[str]) -> bool:
        return target in self.targets.secret and found[0] in self._public

    def _withhold(self, words: str) -> str:
        self.withheld.setdefault(plain(words), self._line)
        return words

    def _lost(self, words: str) -> str:
        self.missing.setdefault(plain(words), self._line)
        return words

    def _picture(self, words: str, address: str) -> str:
        if _OUTSIDE.match(address):
            self.missing.setdefault(address, self._line)
            return f"[{words or 'picture'}](<{address}>)"
        file = Path(unquote(address))
        folders = dict.fromkeys(each.path.parent for each in (self.document, *self.document.gathered))
        content = self.document.pictures.get(address) or next(
            filter(None, (_inside(each, file) for each in folders)), None
        )
        if content is None or self._caution is Caution.NO_LINKS:
            self.missing.setdefault(address, self._line)
            return words or escaped(address[:100])
        # With its digest in its name, it never replaces a picture that is there.
        name = f"pictures/{ids.slug(file.stem)[:40]}-{hashlib.sha256(content).hexdigest()[:6]}{file.suffix.lower()}"
        self.pictures[name] = content
        return f"![{words}]({name})"


def _inside(folder: Path, picture: Path) -> bytes | None:
    """Only a file beside the source, or in a folder below it, is ever read here."""
    folder = folder.resolve()
    try:
        file = (folder / picture).resolve()
        suffixes = {picture.suffix.lower(), file.suffix.lower()}
        is_usable = file.is_relative_to(folder) and suffixes.issubset(SUFFIXES) and file.is_file()
        return file.read_bytes() if is_usable and file.stat().st_size <= limits.FILE_SIZE else None
    except (OSError, ValueError):
        return None


def _file_key(name: str, folder: str = "") -> str:
    stem = re.sub(r"\.(?:md|markdown|html)$", "", name.rstrip("/").rpartition("/")[2], flags=re.IGNORECASE)
    key = (
        found[0]
        if (found := re.search(r"(?<= )[0-9a-f]{32}(?=(?:_all)?(?:\.csv)?$)", stem))
        else ids.slug(stem) or stem
    )
    return f"{folder.casefold()}/{key}" if folder else key


def _own_key(document: Document) -> str:
    return f"/{document.file}"


def note_anchors(targets: Targets, document: Document, draft: Draft, key: str) -> None:
    name = document.path.name
    items = {anchor: f"{key}.{item}" for anchor, item in draft.item_anchors.items()}
    for file in (_own_key(document), _file_key(name), _file_key(name, document.path.parent.name)):
        for anchor, target in (items | dict.fromkeys(("", f"id:{draft.id}", *draft.anchors), key)).items():
            targets.by_anchor[file].setdefault(anchor, target)
    for source in document.gathered if draft.under else ():
        if any((table.name, table.line) == (draft.name, draft.line) for table in source.record_tables):
            for anchor in draft.anchors:
                targets.by_anchor[_file_key(source.path.name)].setdefault(anchor, key)
    for note, item in draft.item_notes.items():
        targets.by_anchor[_file_key(note)].setdefault("", f"{key}.{item}")
