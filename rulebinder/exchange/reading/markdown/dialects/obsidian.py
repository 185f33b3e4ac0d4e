"""An Obsidian note: its plugins' blocks, its highlights and inline fields, and pictures kept elsewhere in the vault."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.markdown.dialects import statblocks
from rulebinder.exchange.reading.markdown.dialects.dice_roller import rolled_blocks
from rulebinder.exchange.reading.markdown.dialects.lines import (
    HEADING,
    Dropped,
    Layout,
    outside_code,
    prose_lines,
    quote_of,
)
from rulebinder.exchange.reading.markdown.dialects.properties import in_words, is_for_gm
from rulebinder.exchange.reading.markdown.front_matter import read_properties
from rulebinder.exchange.reading.markdown.hidden import with_secrets_boxed, without_comments
from rulebinder.exchange.reading.shared.company import Company, text_at
from rulebinder.exchange.text import clean, plain
from rulebinder.loading.checking.pictures import SUFFIXES
from rulebinder.loading.shapes import ids
from rulebinder.loading.yaml_files.tree import Node

_PLUGIN = re.compile(
    r"(?P<quote>(?:[ \t]*>)*) {0,3}(?P<fence>`{3,}+|~{3,}+) *+(?P<word>[\w-]*+)[^`]*",
)
_QUERIES = ("dataview", "dataviewjs", "query", "base", "tasks", "leaflet", "button", "meta-bind", "meta-bind-button")
_QUERY = Layout("plugins' queries, maps and buttons", "only Obsidian can run them", has_words=True)
_TITLE = Layout("a second title", "the stat block has that name")
_MARKS = "|".join(
    [
        r"(?<![=\w])==(?P<marked>[^\s=](?:[^=\n]{0,500}[^\s=])?)==(?![=\w])",
        r"^(?P<start>[ >]*(?:[-*] )?)\**(?P<key>[^\W\d][\w ]{0,40})\**::\** +(?=\S)",
        r"\[(?P<inner_key>[^\W\d][\w ]{0,40}):: *(?P<value>(?:[^][\n]|\[\[[^][\n]*\]\]){1,500})\]",
    ]
)
_PICTURE = re.compile(r"!\[\[([^][|#\\\n]+)|!\[[^][\n]*\]\(<?([^()<>\n]+?)>?(?: \"[^\"\n]*\")?\)")
_RUNS_ON = re.compile(r"[ >]*(?![-*+] |[0-9]+[.)] |\[!|\[[^][]*\]:|[-=_*]{3})[^\s#|>^`~<]")


def is_creature(matter: Mapping[str, Node]) -> bool:
    return "statblock" in matter and in_words(matter["statblock"]) == "yes"


def with_plugins(lines: list[str], dropped: Dropped, matter: Mapping[str, Node]) -> tuple[list[str], list[range]]:
    """Gives the lines, and those among them that are stat blocks."""
    document = dropped.document
    creatures: list[tuple[str, range]] = []
    result: list[str] = []
    own = _name(matter, document) if is_creature(matter) else ""
    index = 0
    while index < len(lines):
        opening = _PLUGIN.fullmatch(lines[index])
        if opening is None:
            result.append(lines[index])
            index += 1
            continue
        quote, word, closing = (
            opening["quote"],
            opening["word"].casefold(),
            re.compile(rf"[ \t>]*{opening['fence']}+ *"),
        )
        end = next((at for at in range(index + 1, len(lines)) if closing.fullmatch(lines[at])), len(lines))
        inside = [line.removeprefix(quote).removeprefix(" " * bool(quote)) for line in lines[index + 1 : end]]
        written: list[str] | None = None
        if word in _QUERIES:
            dropped.add(_QUERY, index + 1, "\n".join([word, *inside]))
            written = []
        elif word.startswith("ad-") and not is_for_gm(word[3:]):
            written = _admonition(word[3:], _unfenced(document, inside, index + 1))
        elif word == "statblock":
            creature = read_properties("\n".join(inside))
            written = _creature(creature, own, document, index + 1)
            written = written and _unfenced(document, written, index)
            if written and written[0].startswith("#") and not quote:
                creatures.append((_name(creature, document), range(len(result), len(result) + len(written) + 1)))
        if written is None:
            result += lines[index : end + 1]
        else:
            written += [""] * max(end + 1 - index - len(written), 1)
            result += [f"{quote} {line}" if quote else line for line in written]
        index = end + 1
    if own:
        return _as_one_creature(statblocks.written_out(matter, own), result, own, dropped)
    if len(creatures) == 1 and _is_about(creatures[0][0], document, result[: creatures[0][1].start]):
        name, span = creatures[0]
        return _as_one_creature(
            result[span.start : span.stop], result[: span.start] + result[span.stop :], name, dropped
        )
    return result, [span for _, span in creatures]


def _unfenced(document: Document, lines: list[str], above: int) -> list[str]:
    """Inside a fence, comments and secrets were taken for code. `above` lines of the file come before these."""
    text = "\n".join(lines)
    if not any(mark in text for mark in ("%%", "<", "```", "~~~")):
        return lines
    return with_secrets_boxed(document, without_comments(document, "\n" * above + text)).split("\n")[above:]


def _name(creature: Mapping[str, Node], document: Document) -> str:
    return (in_words(creature["name"]) if "name" in creature else "") or statblocks.base_of(creature) or document.title


def _creature(creature: Mapping[str, Node], own: str, document: Document, line: int) -> list[str] | None:
    if not creature:
        document.warn(line, "this stat block is not sound YAML, so it stays as typed", "mend it in Obsidian")
        return None
    if statblocks.only_recalls(creature):
        return [] if (base := statblocks.base_of(creature)) == own else [f"![[{base}]]"]
    written = statblocks.written_out(creature, _name(creature, document))
    if statblocks.is_hidden(creature):
        written[0] += " (secret)"
    return written


def _is_about(name: str, document: Document, above: list[str]) -> bool:
    """Whether the note has this creature's name. Below a heading that may be secret, it must stay where it is."""
    headings = [plain(found[2]) for line in above if (found := HEADING.fullmatch(line))]
    titles = {ids.slug(title) or title for title in (name, *(headings or [document.title]))}
    return len(titles) == 1


def _as_one_creature(block: list[str], rest: list[str], name: str, dropped: Dropped) -> tuple[list[str], list[range]]:
    """The rest of the note is the creature's text. Its opening goes before any subheading, such as Actions."""
    first = next((at for at, line in enumerate(rest) if line.strip()), len(rest))
    title = HEADING.fullmatch("".join(rest[first : first + 1]))
    if title and plain(title[2]).casefold() == name.casefold():
        dropped.add(_TITLE, first + 1, title[0])
        first += 1
    opening = next((at for at in prose_lines(rest) if at >= first and HEADING.fullmatch(rest[at])), len(rest))
    cut = next((at for at, line in enumerate(block) if at and HEADING.fullmatch(line)), len(block))
    lines = [*block[:cut], "", *rest[first:opening], "", *block[cut:]]
    lines += [*[""] * max(opening - len(lines), 1), *rest[opening:]]
    return lines, [range(len(lines))]


def _admonition(word: str, inside: list[str]) -> list[str]:
    count = next((at for at, line in enumerate(inside) if not re.match(r"(?:title|collapse|icon|color):", line)), 0)
    title = next((line[6:].strip() for line in inside[:count] if line.startswith("title:")), "")
    is_folded = any(re.match(r"collapse: *(?:close|true)", line) for line in inside[:count])
    return [f"> [!{word}]{'-' * is_folded} {title}", *[">"] * count, *(f"> {line}" for line in inside[count:])]


def with_marks(text: str) -> str:
    def replace(found: re.Match[str]) -> str:
        if found["marked"]:
            return found["marked"] if "**" in found["marked"] else f"**{found['marked']}**"
        key = found["key"] or found["inner_key"]
        return f"{found['start'] or ''}{'[!secret] ' * is_for_gm(key)}**{key}:** {found['value'] or ''}"

    return outside_code(_MARKS, replace, text) if "::" in text or re.search(r"==[^=\n]", text) else text


def with_line_breaks(lines: list[str], vault: Path) -> None:
    """Obsidian shows each new line as one, unless the vault is set otherwise."""
    if not _breaks_lines(vault):
        return
    for index in prose_lines(lines[:-1]):
        line, following = lines[index : index + 2]
        is_open = _RUNS_ON.match(line) and not line.endswith("\\") and "|" not in re.sub(r"\[\[.*?\]\]", "", line)
        if is_open and _RUNS_ON.match(following) and quote_of(line) == quote_of(following):
            lines[index] = f"{line.rstrip()}  "


def _breaks_lines(vault: Path) -> bool:
    settings = vault / ".obsidian"
    return settings.is_dir() and not re.search(r'"strictLineBreaks": *true', text_at(settings / "app.json"))


def rolled_in(path: Path, text: str, company: Company) -> set[str]:
    """The anchors of the note's tables and lists that it, or any other note, rolls on."""
    if "^" not in text:
        return set()
    name = clean(path.stem).casefold()
    own = {block for note, block in rolled_blocks(text) if note in ("", name)}
    return set(map(ids.slug, own | _rolled(company).get(name, set())))


@lru_cache(maxsize=1)
def _rolled(company: Company) -> dict[str, set[str]]:
    blocks = defaultdict(set)
    for path in company.files:
        for note, block in rolled_blocks(text_at(path)) if path.suffix.lower() == ".md" else ():
            blocks[note].add(block)
    return blocks


def find_pictures(document: Document, text: str, company: Company) -> None:
    """A note names a picture by as little of its path as tells it apart, wherever in the vault it is."""
    top = company.top(document.path).resolve()
    for found in _PICTURE.finditer(text):
        address = (found[1] or found[2]).strip()
        parts = [part for part in unquote(address).casefold().split("/") if part not in ("", ".", "..")]
        if not parts or not parts[-1].endswith(SUFFIXES) or address in document.pictures or "://" in address:
            continue
        matches = [
            path
            for path in company.by_name.get(parts[-1], ())
            if [clean(part).casefold() for part in path.parts[-len(parts) :]] == parts
        ]
        near = [path for path in matches if path.is_relative_to(document.path.parent)]
        for path in sorted(near or matches, key=lambda each: len(each.parts))[:1]:
            if path.resolve().is_relative_to(top) and path.stat().st_size <= limits.FILE_SIZE:
                document.pictures[address] = path.read_bytes()
