"""Packs the Python that the browser imports as bytecode: library.zip (icepool and the standard library), core.zip."""

import ast
import json
import marshal
import shutil
import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .in_pyodide import MARSHAL_FORMAT, imports_in
from .tools import NODE_MODULES, PROJECT, run

CORE = PROJECT / "pycore" / "rulebinder_core"
PYODIDE = NODE_MODULES / "pyodide"
STOCK_LIBRARY = PYODIDE / "python_stdlib.zip"

# Pyodide starts an event loop, a package installer and colours for tracebacks. The core uses none, yet with all that
# they import they are a large part of the download and of a first start. These keep the names that the pinned version
# looks for in them, and the two imports from JavaScript that it expects to find in a memory snapshot.
STAND_INS = {
    "_colorize.py": b"""
class Plain(str):
    def __getattr__(self, name): return self
def get_theme(**options): return Plain()
def can_colorize(**options): return False
""",
    "asyncio/__init__.py": b"",
    "pyodide/webloop.py": b"""
from pyodide_js._api import scheduleCallback
def _initialize_event_loop(): pass
""",
    "pyodide/_package_loader.py": b"""
from pyodide_js import loadedPackages
class Folder:
    def __str__(self): return "/lib"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
}


def core_imports() -> list[str]:
    """The modules outside itself that the core imports anywhere, inside functions too."""
    names = {
        module
        for name, source in sources_of(CORE).items()
        for module, _ in imports_in(ast.parse(source), name.rpartition("/")[0].replace("/", "."))
    }
    return sorted(name for name in names if name.partition(".")[0] != CORE.name)


def write_library(out: Path) -> None:
    sources = {name: data for name, data in read_zip(STOCK_LIBRARY).items() if name.endswith(".py")} | STAND_INS
    sources |= sources_of(Path(str(distribution("icepool").locate_file("icepool"))))
    with TemporaryDirectory() as folder:
        whole = Path(folder) / "whole.zip"
        write_zip(whole, sources)
        needed = in_pyodide("prune", sources, whole, *core_imports())
        write_zip(out / "library.zip", _compile(needed, whole))
    shutil.copyfile(PYODIDE / "pyodide.asm.wasm", out / "python.wasm")


def write_core(out: Path, library: Path) -> None:
    """Also memory.bin, a snapshot of Python with the core imported."""
    # Only a build checks a game.
    sources = {name: data for name, data in sources_of(CORE).items() if not name.startswith(f"{CORE.name}/checking/")}
    write_zip(out / "core.zip", _compile(sources, library))
    run("node", Path(__file__).with_name("take_snapshot.mjs"), library, out)


def imported_with(files: dict[str, bytes], modules: list[str], library: Path) -> set[str]:
    """The files that importing these modules reads."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    return set(in_pyodide("follow", sources, library, *modules))


def compiler() -> str:
    """Bytecode suits one version of Python only, and pyodide-build compiles with the Python that runs it."""
    version = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["python"]
    same = version.split(".")[:2] == [str(part) for part in sys.version_info[:2]]
    return "pyodide-build" if same and find_spec("pyodide_build") else "Pyodide under Node"


def _compile(sources: dict[str, bytes], library: Path) -> dict[str, bytes]:
    if compiler() != "pyodide-build":
        return in_pyodide("compile", sources, library)
    with TemporaryDirectory() as folder:
        archive = Path(folder) / "modules.zip"
        write_zip(archive, sources)
        run(sys.executable, "-OO", "-Xno_debug_ranges", "-m", "pyodide_cli", "py-compile", "--silent", archive)
        return read_zip(archive)


def in_pyodide(task: str, files: dict[str, bytes], library: Path, *arguments: str) -> dict[str, bytes]:
    with TemporaryDirectory() as folder:
        (Path(folder) / "in").write_bytes(marshal.dumps(files, MARSHAL_FORMAT))
        shutil.copyfile(Path(__file__).with_name("in_pyodide.py"), Path(folder) / "main.py")
        run("node", Path(__file__).with_name("run_python.mjs"), library, folder, task, *arguments)
        return dict(marshal.loads((Path(folder) / "out").read_bytes()))


def sources_of(package: Path) -> dict[str, bytes]:
    return {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in package.rglob("*.py")}


def read_zip(path: Path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name in sorted(files):
            # A bare ZipInfo has a fixed date, so the same sources give the same bytes.
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)
