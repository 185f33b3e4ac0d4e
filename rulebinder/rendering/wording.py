"""Formulas, chances and values, written as a book would write them."""

import re
from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from rulebinder.wording import decimal, percent
from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.language.locales import with_plain_dice
from rulebinder_core.language.numbers import read_number
from rulebinder_core.wording import with_unit

_PIECES = re.compile(r'"[^"]*"|[^\W\d]\w*|\d\w*|==|!=|<=|>=|\.\.|\s+|.', re.DOTALL)
_SIGNS = {"==": "=", "!=": "≠", "<=": "≤", ">=": "≥", "*": "×", "/": "÷", "-": "−", "..": " to "}
_WORDS = {"and", "or", "not", "in", "if", "else", "for", "yes", "no", "none", "otherwise"}
_ARGUMENT = re.compile(r"(?:(\w+)\s*=(?!=)\s*)?(.+)", re.DOTALL)
_DICE = re.compile(r"\d|[dD](\d|F$)")


def formula_html(formula: str, link: Callable[[str], Markup | None]) -> Markup:
    """`link` gives the link for a name that is called, looked into or read from, if it is an entry."""
    pieces = _PIECES.findall(formula.strip())
    shown: list[str] = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece[0] == '"':
            shown.append(f"“{escape(piece[1:-1])}”")
        elif piece in _WORDS or not piece.isidentifier() or _DICE.match(with_plain_dice(piece)):
            shown.append(escape(_SIGNS.get(piece, piece)))
        elif before != "." and after in ("(", "[", ".") and (linked := link(piece)):
            shown.append(linked)
        else:
            words = escape(piece.replace("_", " "))
            shown.append(words if after == "(" else f"<var>{words}</var>")
    return Markup(f'<span class="rb-formula">{"".join(shown)}</span>')


def as_call(formula: str) -> tuple[str, list[tuple[str, str]]] | None:
    """If it is one call and no more: what is called, and each argument with its name if it has one."""
    whole = re.fullmatch(r"\s*([^\W\d]\w*)\((.*)\)\s*", formula, re.DOTALL)
    if not whole:
        return None
    arguments, depth = [""], 0
    for piece in _PIECES.findall(whole[2]):
        depth += (piece in "([{") - (piece in ")]}")
        if depth < 0:
            return None
        if piece == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += piece
    found = (_ARGUMENT.fullmatch(argument.strip()) for argument in arguments)
    return whole[1], [(each[1] or "", each[2]) for each in found if each]


def claimed(chance: str) -> str:
    """A chance as its author wrote it, with a percentage beside a fraction."""
    number = read_number(chance)
    if number in (0, 1):
        return "certain" if number else "impossible"
    return f"{chance} ({percent(number)})" if number and "/" in chance else chance


def average(mean: str) -> str:
    number = read_number(mean)
    if number is None or "/" not in mean:
        return mean
    return decimal(number) if (number * 100).denominator == 1 else f"about {decimal(number)}"


def minus(value: object) -> str:
    """A negative number with a printer's minus sign."""
    return re.sub(r"^-(?=\d)", "−", str(value))


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def from_id(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")


def series(words: Iterable[object], last: str = "and") -> Markup:
    """One, two and three."""
    escaped = [escape(word) for word in words]
    return Markup(f" {last} ".join(filter(None, [", ".join(escaped[:-1]), *escaped[-1:]])))


def counted(amount: object, unit: str | None) -> str:
    """An amount with what it counts. A unit is written in the plural, so beside 1 it is made singular."""
    if not unit or read_number(str(amount)) is None:
        return str(amount)
    if str(amount) != "1":
        return with_unit(str(amount), unit)
    noun, *rest = re.split(r"(?= (?:of|per|to|in) )", unit)
    noun = re.sub(r"(?<=[^aeiou]{2}|[aeiou][lrt])ies$", "y", re.sub(r"\bdice$", "die", noun))
    return with_unit("1", "".join([re.sub(r"(?:(?<=ss|sh|ch)|(?<=x))es$|(?<![siu])s$", "", noun), *rest]))


def setting(value: Json, asked: Input | None = None) -> str:
    """A value that a player has given."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value is None:
        return asked.get("optional", "none") if asked else "none"
    if isinstance(value, list):
        return "; ".join(setting(member) for member in value) or "none"
    if isinstance(value, dict):
        return ", ".join(setting(member) for member in value.values())
    return from_id(str(value)) if asked and asked["type"] == "item" else str(value)
