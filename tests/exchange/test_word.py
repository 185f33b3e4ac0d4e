"""Word files, written here as the XML that Word saves."""

import io
import json
import re
import zipfile
from contextlib import suppress
from random import Random

import pytest

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.readers import read_file
from rulebinder.exchange.reading.word.converting import word_as_markdown
from rulebinder.loading import load_site
from rulebinder.problems import Problems

OFFICE = "http://schemas.openxmlformats.org"
SPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing" xmlns:a="{OFFICE}/drawingml/2006/main" '
    f'xmlns:pic="{OFFICE}/drawingml/2006/picture"'
)
STYLES = """
<w:style w:type="paragraph" w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>
<w:style w:type="paragraph" w:styleId="Mine"><w:name w:val="Mine"/><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
<w:style w:type="paragraph" w:styleId="TOC1"><w:name w:val="toc 1"/></w:style>
<w:style w:type="paragraph" w:styleId="Aside"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Aside2"><w:name w:val="Aside 2"/><w:basedOn w:val="Aside"/></w:style>
"""
NUMBERING = """
<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="2"/><w:numFmt w:val="decimal"/></w:lvl>
<w:lvl w:ilvl="1"><w:numFmt w:val="bullet"/></w:lvl></w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
"""
HIDDEN = "<w:vanish/>"


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*runs, style="", level=None):
    settings = f'<w:pStyle w:val="{style}"/>' if style else ""
    settings += "" if level is None else f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>'
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(each if each[:1] == '<' else run(each) for each in runs)}</w:p>"


def table(*rows):
    def cell(text, settings=""):
        return f"<w:tc><w:tcPr>{settings}</w:tcPr>{p(text)}</w:tc>"

    cells = ("".join(cell(*each) if isinstance(each, tuple) else cell(each) for each in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def picture(how):
    return (
        '<w:r><w:drawing><wp:inline><wp:docPr descr="The weir"/><a:graphic><a:graphicData><pic:pic><pic:blipFill>'
        f"<a:blip {how}/></pic:blipFill></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def docx(*blocks, links=(), start="", **parts):
    parts = {"document": f"<w:body>{''.join(blocks)}</w:body>", "styles": STYLES, "numbering": NUMBERING, **parts}
    related = "".join(f'<Relationship Id="{key}" Type="t" Target="{target}"/>' for key, target in dict(links).items())
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, inside in parts.items():
            archive.writestr(f"word/{name}.xml", f"{start}<w:{name} {SPACES}>{inside}</w:{name}>")
        relationships = f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{related}</Relationships>'
        archive.writestr("word/_rels/document.xml.rels", relationships)
        archive.writestr("word/media/weir.png", b"\x89PNG weir")
    return file.getvalue()


@pytest.fixture
def markdown(tmp_path):
    def convert(*blocks, **parts):
        (tmp_path / "a.docx").write_bytes(docx(*blocks, **parts))
        return word_as_markdown(Document(tmp_path / "a.docx")).strip()

    return convert


def test_headings_lists_notes_and_links(markdown):
    text = markdown(
        p("Eels 3", style="TOC1"),
        p('<w:bookmarkStart w:name="_Ref1"/>', "Eels", style="berschrift1"),
        p(run("Bite. ", "<w:b/>"), "It stings", '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        p("Steps", style="Mine"),
        *(p("Wade", level=0), p("slowly", level=1), p("Then:"), p("Cast", level=0)),
        p(
            f'<w:hyperlink w:anchor="_Ref1">{run("Back")}</w:hyperlink>',
            f'<w:fldSimple w:instr="REF x">{run(" or ")}</w:fldSimple>',
            f'<w:hyperlink r:id="web">{run("away")}</w:hyperlink>',
        ),
        footnotes=f'<w:footnote w:id="2">{p("In spring.")}</w:footnote>',
        links={"web": "https://example.com/a"},
    )
    assert text.split("\n\n") == [
        *("# Eels", "**Bite.** It stings¹", "¹ In spring.", "## Steps", "2. Wade\n   - slowly", "Then:", "3. Cast"),
        "[Back](#eels) or [away](https://example.com/a)",
    ]


def test_large_lines_are_headings_where_no_style_says_so(markdown):
    large, larger = (f'<w:sz w:val="{size}"/>' for size in (28, 40))
    text = markdown(p(run("Fen", larger)), p(run("Eels", large)), p("They live under the weir, and bite."))
    assert text.startswith("# Fen\n\n## Eels\n\nThey")


def test_merged_cells(markdown):
    first, rest, wide = '<w:vMerge w:val="restart"/>', "<w:vMerge/>", '<w:gridSpan w:val="{}"/>'.format
    text = markdown(
        table(
            [("Spears", wide(3))],
            [("Name", first), ("Range", wide(2))],
            [("", rest), "Short", "Long"],
            ["Eel | pike", ("10", first), "30"],
            ["Reed", ("", rest), "20"],
        )
    )
    assert text.split("\n") == [
        *("**Spears**", "", "| Name | Range Short | Range Long |", "| --- | --- | --- |"),
        *("| Eel \\| pike | 10 | 30 |", "| Reed | 10 | 20 |"),
    ]


def test_typed_text_stays_text(shop):
    lines = ["# 1 bait", "1. of May", "- 2 cold", "a &lt;b&gt;c&lt;/b&gt; *d* [e](f) &lt;!-- g --&gt; %%h%% {{i}}"]
    [entry] = shop.take("a.docx", docx(*map(p, lines))).values()
    assert entry["text"].replace("\\", "").replace("&lt;", "<").strip().split("\n\n") == [
        *lines[:3],
        "a <b>c</b> *d* [e](f) <!-- g --> %%h%% {{i}}",
    ]
    assert "no place" not in shop.said


def test_nothing_unseen_is_published_without_a_word(shop):
    content = docx(
        p("Weir", run(" LEAK1", HIDDEN), style="berschrift1"),
        p("It is old", run(" and LEAK2", HIDDEN), run(" and wet.", '<w:vanish w:val="0"/>')),
        p("LEAK3", '<w:r><w:footnoteReference w:id="2"/></w:r>', picture('r:embed="weir"'), style="Aside2"),
        p("<w:del><w:r><w:delText>GONE1</w:delText></w:r></w:del>", f"<w:ins>{run('Fresh')}</w:ins>"),
        p('<w:r><w:commentReference w:id="0"/></w:r>', run("Pale", '<w:color w:val="FFFFFF"/>')),
        table(["d2", "Catch"], ["1", "Eel"], ["2", run("Pike") + run(" LEAK4", HIDDEN)]),
        footnotes=f'<w:footnote w:id="2">{p("LEAK5")}</w:footnote>',
        comments=f'<w:comment w:id="0">{p("GONE2")}</w:comment>',
        links={"weir": "media/weir.png"},
    )
    everything = json.dumps(shop.take("a.docx", content))
    public = json.dumps(load_site(shop.site, "player").games["game"])
    assert all(f"LEAK{n}" in everything for n in range(1, 6)) and "GONE" not in everything
    assert "LEAK" not in public and "picture-1" not in public and "It is old and wet." in public and "Pike" in public
    for said in ("hidden text", "the comments", "tracked deletions", "`Fresh`", "`Pale` is white"):
        assert said in shop.said
    assert "no place" not in shop.said and "(line" not in shop.said


def test_pictures_come_only_from_inside_the_file(shop):
    outside = shop.save("private.png", b"\x89PNG private")
    links = {"weir": "media/weir.png", "far": outside.as_posix()}
    shop.take("a.docx", docx(p("Map", picture('r:embed="weir"'), picture('r:link="far"')), links=links))
    assert [path.read_bytes() for path in shop.folder.glob("pictures/*")] == [b"\x89PNG weir"]
    assert "linked from other files" in shop.said


def test_words_that_the_converter_drops_are_reported(shop):
    shop.take("a.docx", docx(p("Eels bite."), p(f"<w:unheardOf>{run('Pike never do.')}</w:unheardOf>")))
    assert "left out 3 words from `Pike never do.`" in shop.said


@pytest.mark.parametrize(
    "content",
    [
        docx(p(run("Eel", '<w:sz w:val="inf"/>'))),
        b"\xd0\xcf\x11\xe0",
        docx(p("Eel"))[:-30],
        docx("<w:p>"),
        docx(p("&e;"), start='<!DOCTYPE d [<!ENTITY e "a">]>'),
    ],
    ids=["endless size", "password", "cut", "unclosed", "entity"],
)
def test_a_file_that_is_not_sound(shop, content):
    assert "a.docx: this is not a Word file" in shop.refuse("a.docx", content)


def test_limits(shop, monkeypatch):
    assert "more than 15 MB" in shop.refuse("a.docx", docx(" " * limits.WORD_TEXT))
    assert "100 columns" in shop.refuse("a.docx", docx(table(["a", ("b", '<w:gridSpan w:val="999999999"/>')])))
    monkeypatch.setattr(limits, "WORD_SIZE", limits.MEGABYTE)
    assert "more than 1 MB" in shop.refuse("a.docx", docx(" " * limits.MEGABYTE))


def test_a_damaged_file_is_read_or_refused(tmp_path):
    listed = p("Eel", '<w:r><w:footnoteReference w:id="2"/></w:r>', level=0)
    merged = table([("d2", '<w:gridSpan w:val="2"/>')], [("1", '<w:vMerge w:val="restart"/>'), "Pike"])
    sound = p("Weir", style="Mine") + p(run("Big", '<w:sz w:val="40"/>'), run("x", HIDDEN)) + listed + merged
    chance, read = Random(1), 0
    for _ in range(20):
        pieces = re.split(r"(<[^<>]*/>|<w:t .*?</w:t>)", sound)
        for at in chance.choices(range(1, len(pieces), 2), k=3):
            odd = f'val="{chance.choice(["", "-1", "0", "1.5", "inf", "x", "99999"])}"'
            pieces[at] = chance.choice(["", chance.choice(pieces[1::2]), *[re.sub('val=".*?"', odd, pieces[at])] * 3])
        (tmp_path / "a.docx").write_bytes(docx(*pieces, footnotes=f'<w:footnote w:id="2">{p("Wet")}</w:footnote>'))
        with suppress(Problems):
            read += bool(read_file(tmp_path / "a.docx").drafts)
    assert read > 10
