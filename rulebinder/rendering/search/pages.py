"""Search records for the site's ordinary pages, such as a manual: one for each heading, read from the built HTML."""

from collections.abc import Collection, Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote

from rulebinder.rendering.assets import STUDIO
from rulebinder.rendering.search.record import HEADING_WEIGHT, Place, SearchRecord

_HEADINGS = {"h1", "h2", "h3", "h4"}
_BLOCKS = {"p", "li", "tr", "pre", "dt", "dd", "div", "summary", "figcaption", "h5", "h6", "br"}
_NEVER_READ = {"script", "style", "svg", "nav", "footer", "noscript", "template"}
# An embedded entry has a record of its own, and a heading's link is only a pilcrow.
_SKIPPED_CLASSES = {"rb-entry", "headerlink"}


def page_records(built: Path, generated: Collection[str]) -> Iterator[SearchRecord]:
    """The sections of every page that is not in one of the `generated` top-level folders."""
    tops = [top for top in built.iterdir() if top.name not in generated and top.name != "404.html"]
    files = [file for top in tops for file in (top.rglob("*.html") if top.is_dir() else [top])]
    for file in sorted(file for file in files if file.suffix == ".html" and not file.is_relative_to(built / STUDIO)):
        reader = _SectionReader()
        # A host site may carry stray HTML files in any encoding; they should not stop its build.
        reader.feed(file.read_text(encoding="utf-8", errors="replace"))
        sections = [section for section in reader.sections if section.name]
        if sections:
            path = file.relative_to(built).as_posix()
            address = quote(path.removesuffix("index.html") if file.name == "index.html" else path)
            sections[0].anchor = ""
            for section in sections:
                section.places = [Place("", address, sections[0].name if section.anchor else "")]
                yield section


class _SectionReader(HTMLParser):
    """Cuts a page's `<main>` at each heading that can be linked to."""

    def __init__(self) -> None:
        super().__init__()
        self.sections: list[SearchRecord] = []
        self._mains = 0
        self._skipped: list[str] = []
        self._line: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.append(tag)
        elif tag == "main":
            self._mains += 1
        elif not self._mains:
            return
        elif tag in _NEVER_READ or _SKIPPED_CLASSES.intersection((attributes.get("class") or "").split()):
            self._skipped.append(tag)
        elif tag in _HEADINGS:
            self._end_line()
            if attributes.get("id") or not self.sections:
                self.sections.append(SearchRecord("page", "", attributes.get("id") or "", [], [], HEADING_WEIGHT))
        elif tag in _BLOCKS:
            self._end_line()
        elif tag in ("td", "th") and "".join(self._line).strip():
            self._line.append(" · ")

    def handle_endtag(self, tag: str) -> None:
        if self._skipped:
            if tag == self._skipped[0]:
                self._skipped.pop()
        elif tag in _HEADINGS or tag in _BLOCKS or tag == "main":
            self._end_line()
            self._mains -= tag == "main"

    def handle_data(self, data: str) -> None:
        if self._mains and not self._skipped:
            self._line.append(data)

    def _end_line(self) -> None:
        line = " ".join("".join(self._line).split())
        self._line.clear()
        if line and self.sections:
            if self.sections[-1].name:
                self.sections[-1].lines.append(line)
            else:
                self.sections[-1].name = line
