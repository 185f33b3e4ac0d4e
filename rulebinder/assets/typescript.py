"""Writes the TypeScript types of all the JSON that Python hands to the browser. `make types` runs it before `tsc`.

It reads annotations from the source, as mypy does, so it imports nothing and sees under `TYPE_CHECKING` too.
"""

import ast
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[2]
OUTPUT = PROJECT / "overrides" / "scripts" / "core.d.ts"

# Each has a `match request["do"]` whose cases end in `return handler(...)`. The handler's signature gives the types.
DISPATCHERS = {
    "": ["rulebinder_core.api", "rulebinder_core.characters.api", "rulebinder_core.fights.api"],
    "Studio": ["rulebinder.studio.api"],
}
# What pages read besides replies. Whatever these types refer to comes with them.
OTHER_TYPES = {
    "rulebinder_core.rules.error_replies": ["Fault"],
    "rulebinder.rendering.files.bundles": ["GameInfo"],
    "rulebinder.rendering.files.offline": ["Version"],
    "rulebinder.rendering.paged.pages": ["PackedPages"],
    "rulebinder.starters.for_the_studio": ["StudioStarts"],
    "rulebinder.rendering.search.files": ["IndexFile", "RecordText"],
}

_PLAIN = {"str": "string", "int": "number", "float": "number", "bool": "boolean", "object": "unknown"}


@cache
def _parse(module: str) -> ast.Module:
    path = PROJECT.joinpath("pycore" if module.startswith("rulebinder_core") else "", *module.split("."))
    return ast.parse((path / "__init__.py" if path.is_dir() else path.with_suffix(".py")).read_bytes())


def _definition(module: str, name: str) -> tuple[str, ast.AST]:
    """The module that defines a name, and the statement that does."""
    for node in ast.walk(_parse(module)):
        match node:
            case ast.ClassDef(name=defined) | ast.FunctionDef(name=defined) if defined == name:
                return module, node
            case ast.AnnAssign(ast.Name(defined), ast.Name("TypeAlias")) if defined == name:
                return module, node
            case ast.ImportFrom(str(source), aliases) if source.startswith("rulebinder"):
                for alias in aliases:
                    if (alias.asname or alias.name) == name:
                        return _definition(source, alias.name)
    raise SystemExit(f"{module}: `{name}` has no TypeScript form; use a TypedDict or a TypeAlias")


def _handlers(module: str) -> Iterator[tuple[str, str, ast.AST]]:
    """Each `do` that a module answers, with the module and the definition of its handler."""
    for node in ast.walk(_parse(module)):
        if isinstance(node, ast.Match) and ast.unparse(node.subject) == "request['do']":
            for case in node.cases:
                for do in (tag.value for tag in ast.walk(case.pattern) if isinstance(tag, ast.MatchValue)):
                    match case.body[-1]:
                        case ast.Return(ast.Call(ast.Name(handler))):
                            yield ast.literal_eval(do), *_definition(module, handler)
                        case other:
                            raise SystemExit(f"{module}, line {other.lineno}: end this case in `return handler(...)`")


class Declarations:
    def __init__(self) -> None:
        self.texts: dict[str, str] = {}
        self._modules: dict[str, str] = {}

    def declare(self, module: str, name: str) -> str:
        module, node = _definition(module, name)
        name = node.name if isinstance(node, ast.ClassDef) else name
        if name not in self._modules:
            self._modules[name] = module
            self.texts[name] = f"/** From {module}. */\nexport type {name} = {self._body(module, node)};"
        elif self._modules[name] != module:
            raise SystemExit(f"{module} and {self._modules[name]} both give the browser a `{name}`; rename one")
        return name

    def _body(self, module: str, node: ast.AST) -> str:
        if isinstance(node, ast.AnnAssign):
            return self.type_of(module, node.value)
        if not isinstance(node, ast.ClassDef) or not node.bases:
            raise SystemExit(f"{module}: {ast.unparse(node).splitlines()[0]} is not a TypedDict")
        partial = any(ast.unparse(keyword) == "total=False" for keyword in node.keywords)
        keys = "".join(self._key(module, key, partial) for key in node.body if isinstance(key, ast.AnnAssign))
        bases = [self.type_of(module, base) for base in node.bases if ast.unparse(base) != "TypedDict"]
        return " & ".join([*bases, f"{{\n{keys}}}"])

    def _key(self, module: str, key: ast.AnnAssign, optional: bool) -> str:
        annotation = key.annotation
        match annotation:
            case ast.Subscript(ast.Name("Required" | "NotRequired" as marker), inner):
                annotation, optional = inner, marker == "NotRequired"
        return f"  {ast.unparse(key.target)}{'?' if optional else ''}: {self.type_of(module, annotation)};\n"

    def type_of(self, module: str, annotation: ast.expr | None) -> str:
        match annotation:
            case ast.Constant(None):
                return "null"
            case ast.Constant(str(quoted)):
                return self.type_of(module, ast.parse(quoted, mode="eval").body)
            case ast.Name(name):
                return _PLAIN.get(name) or self.declare(module, name)
            case ast.BinOp(left, ast.BitOr(), right):
                return f"{self.type_of(module, left)} | {self.type_of(module, right)}"
            case ast.Subscript(ast.Name("Literal"), values):
                members = values.elts if isinstance(values, ast.Tuple) else [values]
                return " | ".join(json.dumps(ast.literal_eval(member)) for member in members)
            case ast.Subscript(ast.Name("list" | "Sequence"), member):
                return f"Array<{self.type_of(module, member)}>"
            case ast.Subscript(ast.Name("tuple"), ast.Tuple(members)):
                return f"[{', '.join(self.type_of(module, member) for member in members)}]"
            case ast.Subscript(ast.Name("dict" | "Mapping"), ast.Tuple([_, value])):
                return f"{{ [key: string]: {self.type_of(module, value)} }}"
        raise SystemExit(f"{module}: `{annotation and ast.unparse(annotation)}` has no TypeScript form")


def typescript() -> str:
    types, tables = Declarations(), list[str]()
    for prefix, dispatchers in DISPATCHERS.items():
        requests = replies = ""
        for do, module, handler in (found for dispatcher in dispatchers for found in _handlers(dispatcher)):
            assert isinstance(handler, ast.FunctionDef)
            (request,) = (argument.annotation for argument in handler.args.args if argument.arg == "request")
            requests += f'  "{do}": {types.type_of(module, request)};\n'
            replies += f'  "{do}": {types.type_of(module, handler.returns)};\n'
        tables += f"export type {prefix}Requests = {{\n{requests}}};", f"export type {prefix}Replies = {{\n{replies}}};"
    for module, names in OTHER_TYPES.items():
        for name in names:
            types.declare(module, name)
    return "\n\n".join(["// Written from the Python by `make types`.", *tables, *types.texts.values()]) + "\n"


if __name__ == "__main__":
    OUTPUT.write_text(typescript(), encoding="utf-8")
