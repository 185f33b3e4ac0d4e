"""Makes a new site: `shared/` with one folder of `templates/` laid over it. A new template is just a new folder.

A name that starts with `dot-` is written with a dot, so that no tool takes the file here for one of its own.
"""

import json
from pathlib import Path

from rulebinder.loading.shapes.ids import prettified
from rulebinder.problems import refusal, suggest
from rulebinder.starters import editor, publishing

_HERE = Path(__file__).parent
_FROM_A_NEW_REPOSITORY = ("readme", "license", "licence")


def template_names() -> list[str]:
    return sorted(folder.name for folder in (_HERE / "templates").iterdir() if folder.is_dir())


def template_files(template: str) -> dict[Path, Path]:
    """By their paths in a new site."""
    return _files(_HERE / "shared") | _files(_HERE / "templates" / template)


def create_site(folder: Path, template: str) -> str:
    """Gives anything that is left for the author to do. No file is ever overwritten."""
    if template not in template_names():
        raise refusal(f"there is no template `{template}`", suggest(template, template_names()))
    files = template_files(template)
    title = prettified(folder.resolve().name)
    origin = publishing.find_origin()
    blanks = {
        "__TITLE__": title,
        "__QUOTED_TITLE__": json.dumps(title, ensure_ascii=False),
        "__INSTALL__": origin.install,
    }
    try:
        _refuse_used_folder(folder, files)
        for name, source in files.items():
            content = source.read_bytes()
            for blank, text in blanks.items():
                content = content.replace(blank.encode(), text.encode(errors="replace"))
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        editor.set_up(folder)
        return origin.settle(folder)
    except OSError as error:
        raise refusal(f"cannot write here ({error.strerror})", "choose another folder", file=str(folder)) from None


def _files(root: Path) -> dict[Path, Path]:
    found = (file for file in sorted(root.rglob("*")) if file.is_file())
    return {Path(*(_dotted(part) for part in file.relative_to(root).parts)): file for file in found}


def _dotted(name: str) -> str:
    return f".{name.removeprefix('dot-')}" if name.startswith("dot-") else name


def _refuse_used_folder(folder: Path, files: dict[Path, Path]) -> None:
    if not folder.exists():
        return
    visible = [path for path in folder.iterdir() if not path.name.lower().startswith((".", *_FROM_A_NEW_REPOSITORY))]
    if taken := [*visible, *(folder / name for name in files if (folder / name).exists())]:
        message = f"this folder already has files, such as {min(taken).relative_to(folder)}"
        raise refusal(message, "name a new folder or an empty one", file=str(folder))
