"""The two steps of the build that need the browser's own Python. Each turns one set of files into another."""

import sys

# Taken before this script's own imports.
LOADED_AT_START = list(sys.modules)

import ast  # noqa: E402
import marshal  # noqa: E402
from collections.abc import Iterable, Iterator  # noqa: E402
from functools import cache  # noqa: E402
from importlib.util import MAGIC_NUMBER, resolve_name, source_hash  # noqa: E402

# The interpreter imports these from C, where no import statement shows it: for huge numbers, codecs and warnings.
IMPORTED_FROM_C = ["_pylong", "copyreg", "encodings.cp437", "encodings.unicode_escape", "traceback", "warnings"]
# Where a standard module keeps what it does when it is run as a program.
COMMAND_LINES = ("main", "_main", "_parse_args", "_test", "_test_generator")
# The newest that every supported Python reads.
MARSHAL_FORMAT = 4
UNCHECKED_HASH = (1).to_bytes(4, "little")


def imports_in(tree: ast.AST, package: str, lazy: bool = True) -> Iterator[tuple[str, list[str]]]:
    """Each import statement's module, and the names taken from it. With `lazy`, those inside functions too."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, []) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield resolve_name("." * node.level + (node.module or ""), package), [alias.name for alias in node.names]
        elif _may_run(node, lazy):
            yield from imports_in(node, package, lazy)


def _may_run(node: ast.AST, lazy: bool) -> bool:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        return lazy and node.name not in COMMAND_LINES
    if isinstance(node, ast.If):
        return ast.unparse(node.test) != "__name__ == '__main__'"
    return not isinstance(node, ast.expr)


def prune(sources: dict[str, bytes], wanted: Iterable[str], at_once: bool = False) -> dict[str, bytes]:
    """Keep what Pyodide starts with, what is `wanted`, and whatever the functions in the latter may import.

    `at_once` keeps only what importing the `wanted` modules reads.
    """
    files = {name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): name for name in sources}

    @cache
    def parse(module: str) -> ast.AST:
        return ast.parse(sources[files[module]])

    def imported_by(module: str, lazy: bool) -> Iterator[str]:
        yield module.rpartition(".")[0]
        for name, taken in imports_in(parse(module), files[module].rpartition("/")[0].replace("/", "."), lazy):
            yield name
            yield from (f"{name}.{member}" for member in taken)

    def loaded_with(modules: Iterable[str]) -> set[str]:
        found: set[str] = set()
        todo = list(modules)
        while todo:
            if (module := todo.pop()) in files and module not in found:
                found.add(module)
                todo += imported_by(module, lazy=False)
        return found

    if at_once:
        return {files[module]: sources[files[module]] for module in loaded_with(wanted)}
    icepool = [module for module in files if module.partition(".")[0] == "icepool"]
    direct = [*wanted, *icepool, *(name for module in icepool for name in imported_by(module, lazy=True))]
    used = loaded_with([*direct, *IMPORTED_FROM_C])
    kept = loaded_with(name for module in used for name in imported_by(module, lazy=True))
    return {files[module]: sources[files[module]] for module in files.keys() & {*LOADED_AT_START, *used, *kept}}


def compile_all(sources: dict[str, bytes]) -> dict[str, bytes]:
    """Compile as `py_compile` would, but in memory and without docstrings."""
    return {
        f"{name}c": MAGIC_NUMBER
        + UNCHECKED_HASH
        + source_hash(source)
        + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=2))
        for name, source in sources.items()
    }


def main(task: str, *wanted: str) -> None:
    with open("in", "rb") as given, open("out", "wb") as made:  # noqa: PTH123 (the pruned library has no pathlib)
        sources = marshal.load(given)
        result = compile_all(sources) if task == "compile" else prune(sources, wanted, task == "follow")
        marshal.dump(result, made, MARSHAL_FORMAT)


if __name__ == "__main__":
    main(*sys.argv[1:])
