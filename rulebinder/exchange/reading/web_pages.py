"""Makes Markdown of a saved web page: its own text, without the menus around it. Nothing is fetched or run."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString

from rulebinder.exchange.reading.markdown.hidden import is_hidden
from rulebinder.exchange.reading.shared.opening import WEB_PAGES, NothingToImport, Opened
from rulebinder.exchange.reading.shared.secrets import is_secret_label
from rulebinder.exchange.reading.shared.soup import take_out, wrap
from rulebinder.exchange.reading.word.as_markdown import as_markdown, only_cell
from rulebinder.exchange.text import safe_to_parse

_FURNITURE = ["head", "title", "script", "style", "template", "noscript", "svg", "iframe", "nav", "button", "select"]
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BLOCKS = ["p", "ul", "ol", "table", "blockquote", "pre", "hr", *_HEADINGS]
_FRAMES = ["html", "body", "main", "article", "section", "div", "aside", "header", "footer", "figure", "figcaption"]
_FRAMES += ["details", "summary", "form", "center", "dl", "dt", "dd"]
_KEPT = ("href", "src", "alt", "start", "colspan", "rowspan")
_WRITTEN = (".md", ".markdown", ".docx")


def page_as_markdown(file: Opened) -> str:
    document = file.document
    _pass_over_copies(file)
    page = content_of(file.text)
    document.leave_out(0, "the page's menus, forms, scripts and styles", "the site has its own")
    _collapse_spaces(page)
    hidden = [tag for tag in page.find_all(True) if _is_secret(tag)]
    for tag in page.find_all(True):
        if tag.name in _HEADINGS and re.fullmatch(r"[A-Za-z0-9-]+", name := str(tag.get("id", ""))):
            tag.append(f" {{#{name}}}")
        tag.attrs = {key: value for key, value in tag.attrs.items() if key in _KEPT}
        for key in _KEPT[3:]:
            if not re.fullmatch(r"[0-9]{1,4}", str(tag.get(key, "1"))):
                del tag[key]
        if tag.name == "span":
            tag.name = "font"  # A span is the mark of hidden text from here on.
    for tag in hidden:
        _hide(tag)
    for caption in page.find_all("caption"):
        if table := caption.find_parent("table"):
            caption.name = "b"
            table.insert_before(_holding("p", caption))
    for term in page.find_all("dt"):
        if term.get_text().strip() and (meaning := term.find_next_sibling()) and meaning.name == "dd":
            term.name = "b"
            term.append("" if term.get_text().rstrip().endswith((":", ".")) else ":")
            meaning.insert(0, " ")
            meaning.insert(0, term.extract())
    return as_markdown(document, "".join(map(str, _blocks_in(page))))


def content_of(html: str) -> Tag:
    page = BeautifulSoup(safe_to_parse(html), "html.parser")
    comments = [each for each in page.descendants if isinstance(each, PreformattedString)]
    take_out([*comments, *page.find_all(_FURNITURE)])
    main = page.select_one("main, [role=main]")
    if main and not any(map(_is_secret, (main, *main.parents))):
        return main
    for tag in page.select("body > header, body > footer"):
        if not tag.find(_HEADINGS):
            tag.extract()
    return page


def _collapse_spaces(page: Tag) -> None:
    """A tag's contents are replaced all at once, since `replace_with` searches them for each text."""
    pending = [] if page.find_parent("pre") else [page]
    for tag in pending:
        if tag.name == "pre":
            continue
        pending += [each for each in tag.contents if isinstance(each, Tag)]
        contents = [re.sub(r"\s+", " ", each) if isinstance(each, str) else each for each in tag.contents]
        if contents != tag.contents:
            tag.clear()
            tag.extend(contents)


def _pass_over_copies(file: Opened) -> None:
    """Beside a book that is written in Markdown or Word, web pages are its templates or were made from it."""
    path, files = file.document.path, file.company.files
    written = [each for each in files if each.suffix.lower() in _WRITTEN]
    is_twin = any(each.with_suffix("") == path.with_suffix("") for each in written)
    if files.get(path) and (is_twin or len(written) > sum(each.suffix.lower() in WEB_PAGES for each in files)):
        message = "this web page stands beside a book in Markdown or Word"
        raise NothingToImport(file.document, message, "import it by its own name")


def _is_secret(tag: Tag) -> bool:
    summary = tag.find("summary") if tag.name == "details" else None
    attributes = "".join(f' {key}="{" ".join(tag.get_attribute_list(key))}"' for key in tag.attrs)
    return is_hidden(tag.name, attributes) or bool(summary and is_secret_label(summary.get_text().strip()))


def _hide(tag: Tag) -> None:
    is_block = tag.name in (*_BLOCKS, *_FRAMES) or (tag.find(_BLOCKS) and tag.name not in ("li", "td", "th", "tr"))
    if is_block and not tag.find_parent(["table", "li", "p", "pre"]) and tag.name not in ("dt", "dd"):
        wrap(tag, "blockquote", {})
        tag.insert(0, _holding("p", NavigableString("[!secret]")))
        return
    for each in tag.find_all(["td", "th"]) if tag.name in ("tr", "thead", "tbody", "tfoot") else [tag]:
        if each.name in ("td", "th", "li", "dt", "dd", "caption"):
            span = Tag(name="span", attrs={"class": "hidden"})
            span.extend(list(each.contents))
            each.append(span)
        else:
            wrap(each, "span", {"class": "hidden"})


def _holding(name: str, inner: Tag | NavigableString) -> Tag:
    tag = Tag(name=name)
    tag.append(inner)
    return tag


def _blocks_in(parent: Tag) -> list[Tag]:
    """Frames are opened, and loose words become paragraphs."""
    blocks: list[Tag] = []
    loose = None
    children = list(parent.children)
    parent.clear()  # Taken out later, each would be searched for among the frames before it.
    for child in children:
        if isinstance(child, Tag) and child.name in _BLOCKS:
            if box := child if child.name == "blockquote" else only_cell(child):
                box.extend(_blocks_in(box))
            blocks.append(child)
            loose = None
        elif isinstance(child, Tag) and child.name != "span" and (child.name in _FRAMES or child.find(_BLOCKS)):
            blocks += _blocks_in(child)
            loose = None
        else:
            if loose is None:
                blocks.append(loose := Tag(name="p"))
            loose.append(child)
    return blocks
