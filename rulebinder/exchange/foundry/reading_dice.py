"""Parses a formula of Foundry's, and writes it in our notation."""

import re
from dataclasses import dataclass

from rulebinder.exchange import limits
from rulebinder.exchange.foundry import Untranslatable
from rulebinder.exchange.foundry.modifiers import FoundryModifier, require_same_meaning
from rulebinder_core import language
from rulebinder_core.errors import RuleError
from rulebinder_core.language.dice import SPECIAL, Faces, ordinary
from rulebinder_core.language.modifiers import Condition

_FLAVOUR = re.compile(r"\[[^]]*\]|#.*")
_DIGIT_DICE = {
    "d66": re.compile(r"(?:1?d6\*10|10\*1?d6|\(1?d6\*10\))\+1?d6"),
    "d666": re.compile(r"(?:1?d6\*100|\(1?d6\*100\))\+(?:1?d6\*10|\(1?d6\*10\))\+1?d6"),
}
_MODIFIER = re.compile(r"([a-z]+)([0-9]{0,9})(?:([<>]=?|=)([0-9]{1,9}))?")
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh"}
_AGAIN = {"r": "ro", "rr": "rr", "x": "!", "xo": "xo"}


@dataclass(frozen=True)
class _Part:
    text: str
    is_whole: bool = True
    is_several: bool = False
    """Plain dice, which our pools would count one by one."""

    @property
    def total(self) -> str:
        return f"sum({self.text})" if self.is_several else self.text


def without_flavour(formula: str) -> str:
    return _FLAVOUR.sub("", formula).strip()


def from_foundry(formula: str, *, in_prose: bool = False) -> str:
    """Raises `Untranslatable`. Dice `in_prose` stay as near as they can to what was typed, and never end in `!`."""
    if len(formula) > limits.FOUNDRY_FORMULA:
        raise Untranslatable("it is too long")
    source = " ".join(without_flavour(formula).lower().split())
    if "@" in source:
        raise Untranslatable("it reads a character's sheet")
    for ours, theirs in _DIGIT_DICE.items():
        bare = source.replace(" ", "")
        if theirs.fullmatch(bare) or (bare[:1] + bare[-1:] == "()" and theirs.fullmatch(bare[1:-1])):
            return ours
    try:
        roll = _Parser(source, in_prose).whole()
        language.parse(roll)
    except RuleError as error:
        raise Untranslatable(error.message) from None
    except RecursionError:
        raise Untranslatable("it nests too deeply") from None
    return roll


class _Parser:
    def __init__(self, source: str, in_prose: bool) -> None:
        self.rest, self.in_prose = source, in_prose

    def take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        self.rest = self.rest[found.end() :] if found else self.rest
        return found[0] if found else ""

    def expect(self, pattern: str) -> str:
        if found := self.take(pattern):
            return found
        raise self.unknown()

    def unknown(self) -> Untranslatable:
        return Untranslatable(f"`{self.rest.strip()[:20]}` is not understood" if self.rest else "it ends too soon")

    def whole(self) -> str:
        part = self.formula()
        if self.rest:
            raise self.unknown()
        if not part.is_whole:
            raise Untranslatable("Foundry keeps a fraction where a roll here is rounded down")
        return part.text

    def formula(self) -> _Part:
        """Both notations give the four signs the same precedence, so they stay as they stand."""
        part = self.signed()
        while sign := self.take(r" ?[-+*/] ?"):
            other = self.signed()
            part = _Part(part.text + sign + other.text, part.is_whole and other.is_whole and "/" not in sign)
        return part

    def signed(self) -> _Part:
        signs = self.take(r"[-+ ]*").replace(" ", "")
        part = self.term()
        return _Part(signs + part.text, part.is_whole) if signs else part

    def term(self) -> _Part:
        if self.take(r"\{"):
            return self.pool(self.members(r"\}"))
        if name := self.take(r"[a-z]{2,}\("):
            return _call(name[:-1], self.members(r"\)"))
        first = self.bracketed() or _number(self.take(r"[0-9]*\.?[0-9]+"))
        if self.take(r"d(?=[0-9fc%(])"):
            return self.dice(first)
        if not first.text:
            raise self.unknown()
        return first

    def bracketed(self) -> _Part | None:
        if not self.take(r"\("):
            return None
        inner = self.formula()
        self.expect(r" ?\)")
        return _Part(f"({inner.text})", inner.is_whole, inner.is_several)

    def members(self, closing: str) -> list[_Part]:
        members = [self.formula()]
        while self.take(r" ?,"):
            members.append(self.formula())
        self.expect(f" ?{closing}")
        return members

    def dice(self, count: _Part) -> _Part:
        sides = self.bracketed() or _Part(self.expect(r"[0-9]{1,9}|[fc%]"))
        if not (count.is_whole and sides.is_whole):
            raise Untranslatable("its number of dice or of sides may be a fraction")
        written = count.text or "1"
        number = int(written) if written.isdigit() else None
        # Foundry's own d66 has sixty-six sides.
        if sides.text in ("66", "666", "c") or sides.text.startswith("("):
            if self.take(r"[a-z]"):
                raise Untranslatable("such a die takes no modifiers here")
            return _Part(f"roll({written}, {'[0, 1]' if sides.text == 'c' else sides.text})")
        faces = SPECIAL.get(sides.text) or ordinary(int(sides.text))
        text = f"{count.text if self.in_prose or number != 1 else ''}{faces.label}"
        modifiers = self.modifiers(faces)
        require_same_meaning(modifiers, number, faces)
        for modifier in modifiers:
            text = self.modified(text, modifier, faces, modifier is modifiers[-1])
        return _Part(text, is_several=number != 1 and not modifiers)

    def pool(self, members: list[_Part]) -> _Part:
        """Each member is one total."""
        modifiers = self.modifiers(None)
        require_same_meaning(modifiers, len(members), None)
        is_whole = all(member.is_whole for member in members)
        if not modifiers:
            return _Part(f"sum({', '.join(member.text for member in members)})", is_whole)
        if modifiers in ([FoundryModifier("kh", 1)], [FoundryModifier("kl", 1)]):
            return _call("max" if modifiers[0].kind == "kh" else "min", members)
        text = f"{{{', '.join(member.total for member in members)}}}{''.join(map(_spelt, modifiers))}"
        return _Part(text, is_whole or modifiers[-1].kind == "cs")

    def modifiers(self, faces: Faces | None) -> list[FoundryModifier]:
        modifiers: list[FoundryModifier] = []
        while written := self.take(r"[a-z]+[0-9<>=]*"):
            found = _MODIFIER.fullmatch(written)
            failure = _condition(found) if found and found[1] == "df" else None
            if failure and modifiers and modifiers[-1].kind == "cs" and not modifiers[-1].failure:
                modifiers[-1] = modifiers[-1]._replace(failure=failure)
            else:
                modifiers.append(_modifier(written, faces))
        # Failures alone are counted just as successes are.
        return [each._replace(kind="cs") if each.kind == "cf" else each for each in modifiers]

    def modified(self, dice: str, modifier: FoundryModifier, faces: Faces, is_last: bool) -> str:
        if modifier.kind in ("xo", "even", "odd"):
            if not is_last:
                raise Untranslatable(f"nothing can follow `{modifier.kind}` here")
            if modifier.condition is None:
                return f"count(mod(die, 2) == {int(modifier.kind == 'odd')} for die in {dice})"
            sign, number = modifier.condition
            return (
                f"sum(die + {faces.label} if die {'==' if sign == '=' else sign} {number} else die for die in {dice})"
            )
        is_plain = modifier.kind == "!" and modifier.condition == ("=", faces.top)
        return dice + ("!" if is_plain and is_last and not self.in_prose else _spelt(modifier))


def _number(digits: str) -> _Part:
    return _Part(digits, "." not in digits)


def _call(name: str, arguments: list[_Part]) -> _Part:
    first, listed = arguments[0], ", ".join(argument.text for argument in arguments)
    is_whole = all(argument.is_whole for argument in arguments)
    if name in ("floor", "ceil", "round", "abs") and len(arguments) == 1:
        return _Part(f"{name}({listed})", is_whole or name != "abs")
    if name in ("min", "max") and len(arguments) == 1:
        return _Part(f"({listed})", is_whole, first.is_several)
    if name in ("min", "max") or (name == "clamp" and len(arguments) == 3):
        return _Part(f"{name}({listed})", is_whole)
    raise Untranslatable(f"there is no such function as `{name}` here")


def _condition(found: re.Match[str]) -> Condition | None:
    if found[2] and found[3]:
        raise Untranslatable(f"`{found[0]}` limits how many dice it works on")
    return Condition(found[3] or "=", int(found[4] or found[2])) if found[2] or found[3] else None


def _modifier(written: str, faces: Faces | None) -> FoundryModifier:
    if found := _MODIFIER.fullmatch(written):
        name, number, sign, _ = found.groups()
        if name in _KEEPS and not sign:
            return FoundryModifier(_KEEPS[name], int(number or 1) or 1)
        if name in ("min", "max") and number and not sign:
            return FoundryModifier(name, int(number))
        if name in _AGAIN:
            usual = Condition("=", faces.top if faces and name[0] == "x" else 1)
            return FoundryModifier(_AGAIN[name], condition=_condition(found) or usual)
        if name in ("cs", "cf") and (condition := _condition(found)):
            return FoundryModifier(name, condition=condition)
        if written in ("even", "odd"):
            return FoundryModifier(written)
    raise Untranslatable(f"the modifier `{written}` has no match here")


def _spelt(modifier: FoundryModifier) -> str:
    if modifier.condition is None:
        return f"{modifier.kind}{modifier.number}"
    conditions = filter(None, [modifier.condition, modifier.failure])
    return modifier.kind + "f".join(f"{sign.removeprefix('=')}{number}" for sign, number in conditions)
