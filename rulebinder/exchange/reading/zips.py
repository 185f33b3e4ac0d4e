"""Opens zips within the limits, and unpacks them into a folder that nothing in them can lead out of."""

import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rulebinder.exchange import limits
from rulebinder.problems import Problems, refusal

_LITTER = ("__macosx", "thumbs.db", "desktop.ini", "icon\r", "node_modules")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError)


def is_visible(name: str) -> bool:
    """Word and Excel keep a file named `~$...` beside one that is open."""
    return not name.startswith((".", "~$")) and name.casefold() not in _LITTER


@dataclass
class Unpacker:
    """The limits are shared by all the zips of an import."""

    size: int = 0
    files: int = 0
    keeps: Callable[[str], bool] = is_visible

    def unpack(self, path: Path, folder: Path) -> None:
        try:
            self._unpack(path, folder, path, 1)
        except _DAMAGE:
            raise _refusal(path, "this is not a zip that can be read", "download it again, or unpack it") from None
        except OSError as error:
            raise _refusal(
                path, f"this cannot be unpacked ({error.strerror})", "check its name, or unpack it"
            ) from None

    def _unpack(self, path: Path, folder: Path, outermost: Path, depth: int) -> None:
        if depth > limits.ZIP_DEPTH:
            raise _refusal(outermost, f"this has zips within zips, more than {limits.ZIP_DEPTH} deep", "unpack it")
        self._allow(outermost, path.stat().st_size, 0)
        with _opened(path) as archive:
            members = [(parts, each) for each in archive.infolist() if (parts := _parts(each, outermost, self.keeps))]
            self.size += sum(member.file_size for _, member in members)
            self.files += len(members)
            self._allow(outermost, self.size, self.files)
            # Notion sends one zip that holds the parts of the export, whose pages link to each other.
            is_wrapper = all(parts[-1].lower().endswith(".zip") for parts, _ in members)
            for number, (parts, member) in enumerate(members):
                target = folder.with_name(f".{depth}-{number}") if is_wrapper else folder.joinpath(*parts)
                if target.exists():
                    raise _refusal(outermost, f"this holds `{'/'.join(parts)}` twice", "unpack it, and keep one")
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(member) as packed, target.open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
                if is_wrapper:
                    self._unpack(target, folder, outermost, depth + 1)
                    target.unlink()

    def _allow(self, path: Path, size: int, files: int) -> None:
        """`zipfile` never inflates more than a member declares, so the declared sizes can be trusted."""
        if size > limits.UNPACKED_ZIPS:
            message = f"an import's zips may unpack to at most {limits.UNPACKED_ZIPS // limits.MEGABYTE} MB"
            raise _refusal(path, message, "unpack it, and import the folder")
        if files > limits.FILES:
            raise _refusal(path, f"an import may have at most {limits.FILES:,} files", "unpack it, and import a part")


def _opened(path: Path) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so."""
    try:
        return zipfile.ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(path)


def _parts(member: zipfile.ZipInfo, path: Path, keeps: Callable[[str], bool]) -> list[str]:
    """Where a member goes. Nowhere, if it is a folder, a link or litter."""
    name = unicodedata.normalize("NFC", member.filename).replace("\\", "/")
    parts = [part for part in name.split("/") if part not in ("", ".")]
    if name.startswith("/") or any(part == ".." or Path(part).drive for part in parts):
        raise _refusal(path, f"`{name[:100]}` would be unpacked outside this zip's folder", "zip the folder again")
    if name.endswith("/") or stat.S_ISLNK(member.external_attr >> 16) or not all(map(keeps, parts)):
        return []
    if member.flag_bits & 1:
        raise _refusal(path, "this zip has a password", "unpack it, and import the folder")
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _refusal(path, "this zip is packed in an unusual way", "unpack it, and import the folder")
    return parts


def _refusal(path: Path, message: str, fix: str) -> Problems:
    return refusal(message, fix, file=path.as_posix())
