"""The types of single values. Each reads the text as it was typed, so YAML's own guesses never apply."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypeVar

from pydantic import BeforeValidator, GetPydanticSchema, ValidationInfo, WithJsonSchema
from pydantic_core import core_schema
from pydantic_core.core_schema import PlainValidatorFunctionSchema

from rulebinder.loading.numbers import as_json, read_number
from rulebinder.loading.report import Misread, shortened
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.cases import has_cases, read_cases
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, Plain, is_blank, keyed_like, quoted, under
from rulebinder.problems import Located, Pieced, placed, suggest
from rulebinder_core.bundle import basics

T = TypeVar("T")
_Marks = tuple[GetPydanticSchema, WithJsonSchema]

YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_GIVEN_WORDS = {"yes": True, "true": True, "no": False, "false": False, "none": None, "": None}
SCALAR = ["string", "number", "boolean", "null"]
_THOUSANDS = re.compile(r"(?<![\w.])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])[^,\]]*")
_QUOTES = re.compile(r"""(?<!\w)(?:"[^"]*"|'[^']*')""")


def read_text(node: Node) -> Located:
    """Text. What YAML took for a list or a mapping in brackets, such as `[[link]]`, is the text that was typed."""
    if isinstance(node, Located):
        return node
    if node.source and (isinstance(node, Listed) or node.source.startswith("{")):
        return placed(node.source, node)
    if isinstance(node, Keyed) and len(node) == 1:
        [(key, value)] = node.items()
        if isinstance(value, str):
            line = quoted(f"{key}: {value}".strip())
            raise Misread(key, "YAML reads the colon in this text as the end of a key", f"quote it: {line}")
    found = "a list" if isinstance(node, Listed) else "keys and values"
    raise Misread(node, f"expected text, but found {found}", "for text of several lines, put `|` after the colon")


def read_line(node: Node) -> Located:
    text = read_text(node)
    return placed(" ".join(text.split()), text) if "\n" in text else text


def read_whole(node: Node) -> int:
    text = read_text(node)
    number = read_number(text)
    if number is None or number.denominator != 1:
        raise Misread(text, f"`{shortened(text)}` is not a whole number", "write one such as 3 or -1")
    return number.numerator


def read_exact(node: Node) -> basics.Number:
    text = read_text(node)
    number = read_number(text)
    if number is None:
        raise Misread(text, f"`{shortened(text)}` is not a number", "write one such as 3, -1, 1.5 or 1/2")
    return as_json(number)


def read_yes_no(node: Node) -> bool:
    text = read_text(node)
    if text.lower() not in YES_NO:
        raise Misread(text, f"`{shortened(text)}` is neither yes nor no", "write `yes` or `no`")
    return YES_NO[text.lower()]


def type_shown_by(default: str) -> Literal["number", "yes-no", "text"]:
    if read_number(default) is not None:
        return "number"
    return "yes-no" if default.lower() in YES_NO else "text"


def name_of_none(optional: str | None) -> str | None:
    """What `optional:` has the page call `none`, or None if a value is needed."""
    if optional is None or optional.lower() not in YES_NO:
        return optional
    return "None" if YES_NO[optional.lower()] else None


def says_yes(node: Node | None, key: str) -> bool:
    """Whether a mapping that has not been checked yet says `key: yes`."""
    value = under(node, key)
    return isinstance(value, str) and YES_NO.get(value.lower(), False)


def is_secret(node: object) -> bool:
    """Anything but a clear no counts, so that a slip never publishes a secret."""
    value = node.get("secret") if isinstance(node, dict) else None
    return bool(value) and not (isinstance(value, str) and YES_NO.get(value.lower()) is False)


def name_in(node: object, id: str) -> str:
    """The name of an entry or an item that has not been checked yet."""
    name = node.get("name") if isinstance(node, dict) else None
    return " ".join(name.split()) if isinstance(name, str) and name else ids.prettified(id)


def read_name(node: Node) -> Located:
    text = read_text(node)
    ids.check_name(text)
    return text


def read_list(node: Node) -> list[Node]:
    """A list; one value alone is a list of one."""
    if is_blank(node):
        return []
    return node if isinstance(node, list) else [node]


def read_texts(node: Node) -> list[Located]:
    """A list of short texts, none of which YAML has cut at a comma."""
    refuse_cut_list(node)
    return [read_line(member) for member in read_list(node)]


def read_words(node: Node) -> list[Located]:
    """A list of short texts, where the brackets may be left out."""
    if isinstance(node, Plain):
        return [placed(word.strip(), node) for word in re.split(r",\s", node) if word.strip()]
    return read_texts(node)


def refuse_cut_list(node: Node) -> None:
    """A comma in `1,000` or between round brackets would shift every later member of a list."""
    if not isinstance(node, Listed) or not node.source:
        return
    cut = None
    if "," in node.source and (number := _THOUSANDS.search(_QUOTES.sub("", node.source))):
        cut = number[0].strip()
    elif any(type(member) is Plain and member.count("(") > member.count(")") for member in node[:-1]):
        cut = found[0].strip() if (found := re.search(r"[^][,]*\([^)]*,[^)]*\)+[^],]*", node.source)) else None
    if cut:
        mended = shortened(node.source.replace(cut, quoted(cut), 1), 200)
        raise Misread(node, f"YAML cuts `{shortened(cut)}` in two at its comma", f"quote it: {mended}")


def read_keyed(node: Node) -> Keyed:
    """A mapping; nothing at all is an empty one."""
    if isinstance(node, Keyed):
        return node
    if is_blank(node):
        return keyed_like(node)
    if isinstance(node, Listed):
        raise Misread(node, "expected keys and values, but found a list", "write each as `key: value`, with no dash")
    fix = "write each as `key: value` on an indented line, with a space after the colon"
    raise Misread(node, f"expected keys and values, but found `{shortened(node)}`", fix)


def read_given(node: Node, *, nested_lists: bool = False) -> basics.Json:
    """A value as a player would give it: a whole number, yes or no, none, text, or a list or a record of these."""
    if isinstance(node, dict):
        return {key: read_given(value, nested_lists=nested_lists) for key, value in node.items()}
    if isinstance(node, list):
        members = (read_text(each) if isinstance(each, list) and not nested_lists else each for each in node)
        return [read_given(member, nested_lists=nested_lists) for member in members]
    if isinstance(node, Plain):
        if re.fullmatch(r"[-+]?[0-9]{1,15}", node):
            return int(node)
        return _GIVEN_WORDS.get(node.lower(), node)
    return node


def read_options(node: Node) -> list[basics.Option]:
    if isinstance(node, dict):
        return [{"name": name, "value": read_exact(value)} for name, value in node.items()]
    names = read_words(node)
    if len(set(names)) < len(names):
        firsts: dict[str, int] = {}
        twice = next(name for index, name in enumerate(names) if firsts.setdefault(name, index) != index)
        raise Misread(twice, f"`{twice}` is listed twice", "remove one")
    if all(read_number(name) is not None for name in names):
        return [{"name": name, "value": read_exact(name)} for name in names]
    return [{"name": name} for name in names]


def choose(text: Located, names: Sequence[str]) -> str:
    """The option that is meant, in whatever case it was typed."""
    found = text if text in names else next((name for name in names if name.casefold() == text.casefold()), None)
    if found is None:
        raise Misread(text, f"`{shortened(text)}` is not one of the options", suggest(text, names))
    return found


def _read_markdown(node: Node, info: ValidationInfo) -> Located:
    text = read_text(node)
    if info.context is not None:
        info.context.texts.append(text)
    return text


def read_formula(node: Node) -> Located:
    if isinstance(node, Keyed) and has_cases(node):
        return read_cases(node)
    text = read_text(node)
    if not text.strip():
        raise Misread(text, "a formula is missing here", "write one after the colon, or remove the line")
    if not text[-1].isspace():
        return text
    trimmed = type(text)(text.rstrip(), text.file, text.line)
    if isinstance(text, Pieced) and isinstance(trimmed, Pieced):
        trimmed.offsets = text.offsets
    return trimmed


def typed(read: Callable[[Node], object], called: str, **schema: basics.Json) -> _Marks:
    """What annotates a type of our own: how it is read, what the manual calls it, and what an editor lets pass."""
    return _marks(core_schema.no_info_plain_validator_function(read), called, schema)


def _marks(reader: PlainValidatorFunctionSchema, called: str, schema: Mapping[str, basics.Json]) -> _Marks:
    return GetPydanticSchema(lambda source, handler: reader.copy()), WithJsonSchema({"called": called, **schema})


def one_of(*words: str) -> _Marks:
    """Annotates one of a few words, in any case: `Annotated[Literal["a", "b"], *one_of("a", "b")]`."""

    def read(node: Node) -> str:
        text = read_text(node)
        if text.lower() not in words:
            raise Misread(text, f"`{shortened(text)}` is not allowed here", suggest(text, words))
        return text.lower()

    return typed(read, " or ".join(f"`{word}`" for word in words), enum=list(words))


_YES_NO_WORDS = [True, False, *(spelt for word in YES_NO for spelt in (word, word.title(), word.upper()))]

Text = Annotated[Located, *typed(read_line, "text", type=[*SCALAR, "array"])]
_MARKDOWN_READER = core_schema.with_info_plain_validator_function(_read_markdown)
Markdown = Annotated[Located, *_marks(_MARKDOWN_READER, "Markdown", {"type": [*SCALAR, "array"]})]
"""Its links, embeds, pictures and directives are checked without more ado."""
PassageText = Annotated[Located, *typed(read_text, "Markdown", type=[*SCALAR, "array"])]
"""Markdown that becomes part of a result, by way of `passages.passage`."""
Formula = Annotated[Located, *typed(read_formula, "formula", type=[*SCALAR, "array", "object"])]
Name = Annotated[Located, *typed(read_name, "name", type="string")]
Id = Annotated[Located, *typed(read_line, "id", type=["string", "number"])]
Whole = Annotated[int, *typed(read_whole, "whole number", type=["integer", "string"], pattern="^[-+−]?[0-9,]+$")]
Number = Annotated[basics.Number, *typed(read_exact, "number", type=["number", "string"])]
YesNo = Annotated[bool, *typed(read_yes_no, "yes or no", enum=_YES_NO_WORDS)]
Words = Annotated[list[Located], *typed(read_words, "list", type=[*SCALAR, "array"])]
Options = Annotated[
    list[basics.Option], *typed(read_options, "list, or name: number", type=["array", "object", "string"])
]
if TYPE_CHECKING:
    Given = basics.Json
else:  # Pydantic cannot follow an alias that names itself.
    Given = Annotated[object, *typed(read_given, "value")]
Raw = Annotated[Node | None, *typed(lambda node: node, "value")]
"""Left as it is in the tree, for a bundler that knows more."""

ListOf = Annotated[list[T], BeforeValidator(read_list)]
ByName = Annotated[dict[Name, T], BeforeValidator(read_keyed)]
"""Keyed by names that formulas use."""
ByText = Annotated[dict[Text, T], BeforeValidator(read_keyed)]
