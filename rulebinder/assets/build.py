"""Builds the browser assets part by part, and only the parts whose sources have changed."""

import hashlib
from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from . import bytecode, studio
from .licences import write_licences, write_studio_licences
from .tools import PROJECT, fetch_packages, pinned_packages, run

HERE = Path(__file__).parent
IN_THE_WORKER = ("worker", "starting", "snapshot", "outline", "same-dice", "addresses")


def build_assets(out: Path) -> None:
    """Bring `out/browser` up to date."""
    fetch_packages()
    overrides, library = PROJECT / "overrides", out / "browser" / "library.zip"

    packers = _hash_files([HERE / "bytecode.py", HERE / "in_pyodide.py"])
    python = _hash(pinned_packages()["pyodide"], version("icepool"), packers)
    core = _hash(
        python, _hash_files([*bytecode.CORE.rglob("*.py"), HERE / "take_snapshot.mjs", HERE / "lean_pyodide.mjs"])
    )

    def write_core(folder: Path) -> None:
        # Finding the core's imports means parsing all of it, so that waits until the core has changed.
        _refresh(out, "library", _hash(python, *bytecode.core_imports()), bytecode.write_library)
        bytecode.write_core(folder, library)

    _refresh(out, "core", core, write_core)

    packages = _hash_files([*PROJECT.glob("package*.json"), HERE / "licences.py", HERE / "bundle.mjs"])
    _refresh(out, "licences", packages, write_licences)
    in_worker = [overrides / "scripts" / "engine" / f"{name}.ts" for name in IN_THE_WORKER]
    engine = _hash(core, _hash_files([library, library.with_name("memory.bin"), *in_worker]))
    sources = _hash_files(path for path in _script_sources() if "studio" not in path.relative_to(overrides).parts)
    _refresh(out, "scripts", _hash(packages, engine, sources), lambda to: run("node", HERE / "bundle.mjs", to, engine))


def build_studio(out: Path) -> None:
    """Bring `out/studio` up to date, after `out/browser`."""
    library = out / "browser" / "library.zip"

    def refresh(part: str, sources: Iterable[Path], write: Callable[[Path], object]) -> None:
        _refresh(out, f"studio-{part}", _hash_files(sources), write, "studio")

    packers = [library, HERE / "studio.py", HERE / "bytecode.py", HERE / "in_pyodide.py"]
    refresh("libraries", [*packers, studio.PACKAGES], lambda to: studio.write_libraries(to, library))
    refresh("code", [*packers, *studio.own_sources().values()], lambda to: studio.write_code(to, library))
    refresh("recipes", [*packers, studio.COOKBOOK], studio.write_recipes)
    packages = [*PROJECT.glob("package*.json"), HERE / "licences.py", HERE / "bundle.mjs"]
    refresh("licences", packages, write_studio_licences)
    version = _hash_files([*(out / "studio").glob("*.zip"), *packages, *_script_sources()])
    _refresh(
        out, "studio-scripts", version, lambda to: run("node", HERE / "bundle.mjs", to, version, "studio"), "studio"
    )


def _script_sources() -> list[Path]:
    found = (path for part in ("scripts", "styles", "icons") for path in (PROJECT / "overrides" / part).rglob("*.*"))
    return [path for path in found if path.name != "core.d.ts"]


def _refresh(out: Path, part: str, fingerprint: str, write: Callable[[Path], object], into: str = "browser") -> None:
    stamp = out / f"{part}.stamp"
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == fingerprint:
        return
    out.mkdir(parents=True, exist_ok=True)
    # Files are moved into place whole, because another build may be reading them.
    with TemporaryDirectory(dir=out) as folder:
        write(Path(folder))
        for made in [path for path in Path(folder).rglob("*") if path.is_file()]:
            target = out / into / made.relative_to(folder)
            target.parent.mkdir(parents=True, exist_ok=True)
            made.replace(target)
    stamp.write_text(fingerprint, encoding="utf-8")


def _hash(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]


def _hash_files(paths: Iterable[Path]) -> str:
    return _hash(*sorted(f"{path.parts[-2:]} {hashlib.sha256(path.read_bytes()).hexdigest()}" for path in paths))
