"""Opens a Word file within the limits. Nothing is unpacked to disk, and nothing that it points to is fetched."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO, Protocol
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

import mammoth

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.word.as_markdown import as_markdown
from rulebinder.exchange.reading.word.marking import STYLE_MAP, Marker
from rulebinder.loading.checking.pictures import SUFFIXES

# mammoth has no error of its own for a damaged file: whatever its parsers raise comes through.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, ExpatError, SyntaxError),
    *(LookupError, ValueError, OverflowError, TypeError, AttributeError, NotImplementedError),
)
_ATTACHED = re.compile(r"(?:^|/)(?:media|embeddings|fonts)/")


class _Image(Protocol):
    content_type: str | None

    def open(self) -> IO[bytes]: ...


def word_as_markdown(document: Document) -> str:
    """Its pictures go into the document's."""

    def keep(image: _Image) -> dict[str, str]:
        suffix = f".{(image.content_type or '').rpartition('/')[2].partition('+')[0]}"
        with image.open() as file:
            content = file.read(limits.FILE_SIZE + 1)
        if suffix not in SUFFIXES or len(content) > limits.FILE_SIZE:
            why = "it is too large" if suffix in SUFFIXES else "browsers cannot show its kind; insert it as PNG or JPEG"
            document.leave_out(0, f"a picture of the type `{image.content_type}`", why)
            return {}
        name = addresses.setdefault(content, f"picture-{len(addresses) + 1}{suffix}")
        document.pictures[name] = content
        return {"src": name}

    addresses: dict[bytes, str] = {}
    try:
        converted = mammoth.convert_to_html(
            _marked(document),
            style_map=STYLE_MAP,
            convert_image=mammoth.images.img_element(keep),
            include_embedded_style_map=False,
            external_file_access=False,
        )
    except _DAMAGE:
        fix = "open it in your word processor and save it as .docx, with no password"
        raise document.refusal(1, "this is not a Word file that can be read", fix) from None
    if any("external" in message.message for message in converted.messages):
        document.leave_out(0, "pictures that are linked from other files", "insert them into the document instead")
    return as_markdown(document, converted.value)


def _marked(document: Document) -> IO[bytes]:
    """A copy in which all that mammoth would overlook is marked in ways that it keeps."""
    copy = io.BytesIO()
    with zipfile.ZipFile(document.path) as archive, zipfile.ZipFile(copy, "w") as marked:
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
        _look_inside(document, list(members.values()))
        trees = {name: _parsed(archive.read(name)) for name in members if _is_xml(name)}
        Marker(document, list(trees.values())).mark()
        for name in members:
            if name in trees or _ATTACHED.search(name):
                marked.writestr(name, ElementTree.tostring(trees[name]) if name in trees else archive.read(name))
    return copy


def _is_xml(name: str) -> bool:
    return name.lower().endswith((".xml", ".rels")) and PurePosixPath(name).parts[0] not in ("customXml", "docProps")


def _look_inside(document: Document, members: list[zipfile.ZipInfo]) -> None:
    """`zipfile` never inflates more than a member declares, so the declared sizes can be trusted."""
    if any(
        each.flag_bits & 1 or each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise zipfile.BadZipFile
    if sum(each.file_size for each in members) > limits.WORD_SIZE or len(members) > limits.FILES:
        message = (
            f"this Word file unpacks to more than {limits.WORD_SIZE // limits.MEGABYTE} MB or {limits.FILES:,} files"
        )
        raise document.refusal(1, message, "split it, or compress its pictures")
    if sum(each.file_size for each in members if _is_xml(each.filename)) > limits.WORD_TEXT:
        message = f"this Word file's text and formatting unpack to more than {limits.WORD_TEXT // limits.MEGABYTE} MB"
        raise document.refusal(1, message, "split it into a file for each part")


class _WithoutDoctype(ElementTree.TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        """Word writes none, and one could declare entities that swell or name other files."""
        raise ValueError(name)


def _parsed(content: bytes) -> ElementTree.Element:
    return ElementTree.fromstring(content, ElementTree.XMLParser(target=_WithoutDoctype()))
