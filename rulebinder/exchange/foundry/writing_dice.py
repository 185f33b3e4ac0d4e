"""Writes a formula of ours in Foundry's notation, from its tree."""

from collections.abc import Sequence
from fractions import Fraction

from rulebinder.exchange.foundry import Untranslatable
from rulebinder.exchange.foundry.modifiers import FoundryModifier, require_same_meaning
from rulebinder_core import language
from rulebinder_core.errors import RuleError
from rulebinder_core.language import tree
from rulebinder_core.language.dice import Faces, ordinary
from rulebinder_core.language.modifiers import Bound, Condition, Keep, Modifier, RollAgain, Successes

LARGEST_POOL = 50
_ROUNDING = ("floor", "ceil", "round")
_SPELLINGS = {"!": "x", "ro": "r"}
_NEEDS_RULES = "it needs the game's rules"


def to_foundry(roll: str) -> str:
    """Raises `Untranslatable`."""
    try:
        node = language.parse(roll)
        formula = _written(node)
    except RuleError as error:
        raise Untranslatable(error.message) from None
    return formula if _is_whole(node) else f"floor({formula})"


def _is_whole(node: tree.Node) -> bool:
    match node:
        case tree.Constant(value=Fraction()):
            return False
        case tree.Chain(operators=signs) if "/" in signs:
            return False
        case tree.Call(name=name) if name in _ROUNDING:
            return True
    return all(map(_is_whole, node.children()))


def _constant(node: tree.Node) -> int | None:
    return node.value if isinstance(node, tree.Constant) and type(node.value) is int else None


def _written(node: tree.Node) -> str:
    match node:
        case tree.Constant(value=Fraction() as value):
            return f"({value.numerator} / {value.denominator})"
        case tree.Constant() if _constant(node) is not None:
            return str(node.value)
        case tree.DiceTerm():
            return _dice(node.groups, node.modifiers)
        case tree.Prefix(operator="-" | "+"):
            return f"(0 {node.operator} {_operand(node.parts[0])})"
        case tree.Chain(operators=signs) if set(signs) <= set("+-*/"):
            is_sum = signs[0] in "+-"
            first, *rest = (_written(part) if is_sum and _is_product(part) else _operand(part) for part in node.parts)
            return first + "".join(f" {sign} {part}" for sign, part in zip(signs, rest, strict=True))
        case tree.Comparison(operators=[sign], parts=[total, target]) if "in" not in sign:
            return _compared(total, sign, _constant(target))
        case tree.Call(keywords=()):
            return _call(node.name, node.parts)
    raise Untranslatable(_NEEDS_RULES if node.names else "Foundry has no such formula")


def _is_product(node: tree.Node) -> bool:
    return isinstance(node, tree.Chain) and node.operators[0] in "*/"


def _operand(node: tree.Node) -> str:
    text = _written(node)
    is_term = isinstance(node, tree.DiceTerm | tree.Call) and not any(map(_is_digit_die, node.walk()))
    return text if is_term or isinstance(node, tree.Constant | tree.Prefix) else f"({text})"


def _is_digit_die(node: tree.Node) -> bool:
    return isinstance(node, tree.DiceTerm) and any(faces and faces.digits for _, faces in node.groups)


def _compared(total: tree.Node, sign: str, target: int | None) -> str:
    """Foundry has no bare comparison, but a pool of one total counts 1 or 0."""
    if target is None:
        raise Untranslatable("Foundry compares a total only with a plain number")
    counted = f"{{{_written(total)}}}cs{'=' if sign in ('==', '!=') else sign}{target}"
    return f"1 - {counted}" if sign == "!=" else counted


def _call(name: str, parts: Sequence[tree.Node]) -> str:
    match name, parts:
        case "roll", [count, sides] if (size := _constant(sides)) is not None:
            return _dice([(count, ordinary(size))], ())
        case "roll", [count, sides] if _is_whole(sides):
            return f"{_count(count)}d({_written(sides)})"
        case "sum", [only]:
            return _operand(only)
        case "min" | "max", [tree.DiceTerm(groups=groups, modifiers=modifiers)]:
            return _dice(groups, (*modifiers, Keep("kh" if name == "max" else "kl", 1)))
        case ("min" | "max", [_, _, *_]) | ("floor" | "ceil" | "round" | "abs", [_]):
            return f"{name}({', '.join(map(_written, parts))})"
        case "clamp", [value, low, high]:
            return f"min(max({_written(value)}, {_written(low)}), {_written(high)})"
    raise Untranslatable(f"Foundry has no such function as `{name}`")


def _count(count: tree.Node) -> str:
    return _written(count) if _constant(count) is not None else f"({_written(count)})"


def _as_foundry(modifier: Modifier) -> FoundryModifier:
    match modifier:
        case Keep() | Bound():
            return FoundryModifier(modifier.kind, modifier.number)
        case RollAgain():
            return FoundryModifier(modifier.kind, 0, modifier.condition)
        case Successes():
            return FoundryModifier(modifier.kind, 0, modifier.condition, modifier.failure)


def _dice(groups: Sequence[tuple[tree.Node, Faces | None]], ours: Sequence[Modifier]) -> str:
    modifiers = list(map(_as_foundry, ours))
    if modifiers and modifiers[-1].kind == "!!":
        # With nothing after it, it makes no difference to the total which die an explosion is added to.
        modifiers = [*modifiers[:-1], modifiers[-1]._replace(kind="!")]
    count, faces = groups[0]
    if len(groups) == 1 and faces and not faces.digits:
        require_same_meaning(modifiers, _constant(count), faces)
        return _count(count) + _die(faces) + "".join(_modifier(each, faces) for each in modifiers)
    members = [member for count, faces in groups for member in _members(count, faces)]
    require_same_meaning(modifiers, len(members), None)
    if len(members) == 1 and faces and not modifiers:
        return members[0]
    return f"{{{', '.join(members)}}}{''.join(_modifier(each, None) for each in modifiers)}"


def _members(count: tree.Node, faces: Faces | None) -> list[str]:
    """Each member of Foundry's pools is one total, so dice are listed one by one."""
    if faces is None:
        return [_written(count)]
    number = _constant(count)
    if not number or number > LARGEST_POOL:
        raise Untranslatable(f"Foundry needs these dice listed, so there must be 1 to {LARGEST_POOL} of them")
    digits = [f"1d6 * {10**place}" if place else "1d6" for place in reversed(range(faces.digits))]
    return [" + ".join(digits) or f"1{_die(faces)}"] * number


def _die(faces: Faces) -> str:
    if faces.sides == "custom":
        raise Untranslatable("Foundry has no dice with faces of your own")
    return faces.label


def _modifier(modifier: FoundryModifier, faces: Faces | None) -> str:
    """Always with its number, since Foundry runs two words together and then loses the second's."""
    if modifier.kind == "!!":
        raise Untranslatable("Foundry's dice do not add an explosion to the die that exploded")
    condition = modifier.condition or (Condition("=", faces.top) if faces and modifier.kind == "!" else None)
    text = _SPELLINGS.get(modifier.kind, modifier.kind) + (_condition(condition) if condition else str(modifier.number))
    text += f"df{_condition(modifier.failure)}" if modifier.failure else ""
    if "-" in text:
        raise Untranslatable("Foundry's modifiers take no number below 0")
    return text


def _condition(condition: Condition) -> str:
    return f"{condition.operator}{condition.number}"
