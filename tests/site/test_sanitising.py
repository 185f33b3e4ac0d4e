"""Our sanitiser lets nothing through that nh3, which a browser's Python cannot run, would take out."""

import random

import nh3
import pytest
from bs4 import BeautifulSoup

from rulebinder import markup
from rulebinder.rendering.pages.sanitising import sanitised

PEER = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul", "h3", "h4", "h5"}
    | {"h6", "table", "tbody", "td", "th", "thead", "tr", "div", "span"},
    attributes={"a": {"href"}, "ol": {"start"}, "td": {"style"}, "th": {"style"}}
    | {tag: {"class"} for tag in ("div", "p", "span")},
    filter_style_properties={"text-align"},
    url_schemes={"http", "https", "mailto"},
)
ADDRESSES = [
    "javascript:a()",
    "JaVa&#9;script:a()",
    " javascript:a",
    "data:text/html,a",
    "ftp://a",
    "https://a/?b=1&c",
    "#a",
]
PIECES = [
    "<script>",
    "</script>",
    '<img src="a" onerror="a()">',
    '<p onclick="a()">',
    "<svg/onload=a()>",
    "<!--",
    "-->",
]
PIECES += ['<td style="color:red">', '<div class="rb-tray">', "<a", ">", '"', "<", "<em>", "</em>", "<A HREF='a'>", "a"]
PIECES += [f'<a href="{address}">' for address in ADDRESSES]
MARKDOWN = [f"[a](<{address}>)" for address in ADDRESSES if "&#" not in address] + [
    "*a*",
    "\n\n3. a",
    "\n\n|a|\n|-:|\n|b|\n\n",
    "\n\n```js\na\n```\n\n",
]


def tags(html):
    return {(tag.name, str(tag.attrs)) for tag in BeautifulSoup(html, "html.parser").find_all()}


def test_any_html_keeps_no_more_than_the_peer_keeps():
    chance = random.Random(1)
    for _ in range(500):
        ours = sanitised("".join(chance.choices(PIECES, k=5)))
        # A browser drops a cell that stands in no table, and so does the peer.
        assert {tag for tag in tags(ours) if tag != ("td", "{}")} <= tags(PEER.clean(ours)), ours


@pytest.mark.parametrize("text", [*MARKDOWN, *PIECES])
def test_markdown_comes_out_as_the_peer_has_it(text):
    html = markup.shared_parser().render(text)
    assert BeautifulSoup(sanitised(html), "html.parser") == BeautifulSoup(PEER.clean(html), "html.parser")
