"""Text that another dice roller reads differently. Our meaning holds, and theirs is offered in our notation."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypedDict

from rulebinder_core import limits
from rulebinder_core.errors import RuleError
from rulebinder_core.language.modifiers import CONDITION
from rulebinder_core.language.notation import DROP, MODIFIER
from rulebinder_core.language.parser import parse
from rulebinder_core.language.typed import Line, unwrapped


class Reading(TypedDict):
    note: str  # how the text was read here, and what the other tool does
    tool: str
    what: str  # the whole line, written to mean here what it means there


class _Other(NamedTuple):
    """`here` and `there` finish a sentence about the text that was found. `here` is empty if it is an error."""

    here: str
    there: str
    written: str


_Match = re.Match[str]
_MODIFIERS = rf"(?:{MODIFIER}|{DROP})"
_PLAIN = r"(?<![\w.])(?P<count>[0-9]{0,5})d(?P<sides>[0-9]{1,7}+)"
_TERM = rf"(?P<term>{_PLAIN}(?P<modifiers>{_MODIFIERS}{{0,20}}+))"
_TERM_SO_FAR = rf"(?P<term>{_PLAIN}(?P<modifiers>{_MODIFIERS}{{0,20}}?))"
_NUMBER = r"(?P<number>[0-9]{1,7}+)"
_ON = rf"(?P<sign>[<>]=?|=)?{_NUMBER}"
_GROUP = r"\s*[0-9]*d[0-9]+\s*"
_KEEP = r"(?P<keep>(?:k[hl]?|d[hl]?)[0-9]*)(?![\w!])"
_SPANS = {">": "more than {}", ">=": "{} or more", "<": "less than {}", "<=": "{} or less", "=": "{}", "": "{}"}
_INCLUSIVE = {">": ">=", "<": "<="}


def _span(found: _Match, inclusive: bool = False) -> tuple[str, str]:
    """A condition in words and in our notation."""
    sign = found["sign"] or ""
    sign = _INCLUSIVE.get(sign, sign) if inclusive else sign
    return _SPANS[sign].format(found["number"]), sign.removeprefix("=") + found["number"]


def _is_one_die(found: _Match) -> bool:
    return found["count"] in ("", "1") or bool(re.search(r"k[hl]?1?(?![0-9hl])", found["modifiers"].lower()))


def _is_a_face(found: _Match) -> bool:
    return 1 <= int(found["number"]) <= int(found["sides"])


def _target_number(found: _Match) -> _Other | None:
    if not _is_a_face(found) or "cs" in found["modifiers"].lower():
        return None
    words, condition = _span(found, inclusive=True)
    here = f"asks whether the total is {_span(found)[0]}"
    if not _is_one_die(found) or found["failures"]:
        failures = re.sub("([<>])(?!=)", r"\1=", found["failures"] or "")
        return _Other(here, f"counts the dice that show {words}", f"{found['term']}cs{condition}{failures}")
    if found["sign"] in _INCLUSIVE and not found["gap"]:
        return _Other(here, f"asks for {words}", found["term"] + condition)
    return None


def _inclusive(found: _Match) -> _Other:
    does = "rerolls" if found["kind"].lower() == "ro" else "explodes on"
    words, condition = _span(found, inclusive=True)
    return _Other(f"{does} {_span(found)[0]}", f"{does} {words}", found["kind"] + condition)


def _critical(found: _Match) -> _Other:
    there = "only marks a critical, and adds up the dice as they fell"
    return _Other("counts successes, 1 for each die that qualifies", there, found["term"])


def _explodes(here: str) -> Callable[[_Match], _Other | None]:
    def read(found: _Match) -> _Other | None:
        if not found["number"]:
            return _Other("", "explodes the dice", found["term"] + "!")
        words, condition = _span(found)
        other = _Other(here.format(found["number"]), f"explodes on {words}", f"{found['term']}!{condition}")
        return other if _is_a_face(found) else None

    return read


def _rerolls(kind: str, how: str, inclusive: bool) -> Callable[[_Match], _Other]:
    def read(found: _Match) -> _Other:
        words, condition = _span(found, inclusive)
        return _Other("", f"rerolls {words} {how}", found["term"] + kind + condition)

    return read


def _pool_of_dice(found: _Match) -> _Other:
    pool = "{" + found["groups"].replace("+", ",") + "}" + found["keep"]
    return _Other("treats the sum as one die", "picks among all the dice", pool)


def _pool_of_totals(found: _Match) -> _Other | None:
    groups = [group.strip() for group in found["groups"].split(",")]
    if all(re.match("1?d", group, re.IGNORECASE) for group in groups):
        return None
    best = {"k": "max", "kh": "max", "kl": "min"}.get(found["keep"].lower().removesuffix("1"))
    pool = "{" + ",".join(f"{group}+0" for group in groups) + "}" + found["keep"]
    return _Other("picks among single dice", "picks among the totals", f"{best}({', '.join(groups)})" if best else pool)


def _bound(found: _Match) -> _Other:
    kind, word = ("min", "least") if found["kind"].lower() == "mi" else ("max", "most")
    return _Other("", f"counts each die as at {word} {found['number']}", found["term"] + kind + found["number"])


def _advantage(found: _Match) -> _Other:
    keep, word = ("kh1", "higher") if found["word"].lower().startswith("adv") else ("kl1", "lower")
    here = f"rolls one d20, with “{found['word']}” as a label"
    return _Other(here, f"rolls two and keeps the {word}", f"2d20{keep}{found['between'].rstrip()}")


_AS_A_LABEL = "adds up all the dice, with the words as a label"


def _keeps_in_words(found: _Match) -> _Other | None:
    verb, end = (found["verb"] or "").lower(), (found["end"] or "").lower()
    number = (found["before"] or found["after"] or "").lower()
    if not (end or (verb and number)):
        return None
    count = _COUNTS.index(number) + 1 if number in _COUNTS else int(number or 1)
    drops = verb.startswith("d")
    is_low = end in ("lowest", "worst") if end else drops
    there = f"{'drops' if drops else 'keeps'} the {'lowest' if is_low else 'highest'} {count if count != 1 else 'die'}"
    return _Other(_AS_A_LABEL, there, f"{found['term']}{'d' if drops else 'k'}{'l' if is_low else 'h'}{count}")


def _explodes_in_words(found: _Match) -> _Other:
    return _Other(_AS_A_LABEL, "rolls again on the top face, and adds", found["term"] + "!")


def _together(found: _Match) -> _Other:
    return _Other("", "means the dice added up", found["number"] + found["die"])


def _apart(found: _Match) -> _Other:
    return _Other("", f"makes {found['number']} separate rolls", f"{found['number']}#{found['die']}")


_BARE_REROLL = rf"{_TERM}r{_ON}"
_TARGET = rf"{_TERM}(?P<gap>\s*(?:\[[^\]]*\]\s*)?)(?P<sign>[<>]=?|=)\s*{_NUMBER}(?P<failures>f{CONDITION})?(?![\w.])"
_TOTALS = rf"\{{(?P<groups>{_GROUP}(?:,{_GROUP})+)\}}{_KEEP}"
_COUNTS = ("one", "two", "three", "four", "five")
_COUNT = rf"(?:[0-9]{{1,3}}|{'|'.join(_COUNTS)})\b"
_AND_THEN = rf"{_TERM},?(?:\s+and)?"
_KEEPS_IN_WORDS = (
    rf"{_AND_THEN}(?:\s+(?P<verb>keep(?:ing)?|tak(?:e|ing)|drop(?:ping)?|discard(?:ing)?))?(?:\s+the)?"
    rf"(?:\s+(?P<before>{_COUNT}))?(?:\s+(?P<end>highest|lowest|best|worst))?(?:\s+(?P<after>{_COUNT}))?(?:\s+dic?e)?\b"
)
_SPACED = rf"(?<![^\s]){_NUMBER}\s+(?P<die>d[0-9]+)"

# For each tool, in the order in which they are rewritten.
_DIFFERENCES: dict[str, list[tuple[str, Callable[[_Match], _Other | None]]]] = {
    "Roll20": [
        (rf"{_TERM_SO_FAR}(?:c[sf][<>=]?[0-9]+)++(?!\s*f)", _critical),
        (rf"(?<=[0-9])(?P<kind>!!?|ro)(?P<sign>[<>]){_NUMBER}", _inclusive),
        (_BARE_REROLL, _rerolls("rr", "for as long as it comes up", inclusive=True)),
        (rf"{_TERM}!(?P<sign>=){_NUMBER}", _explodes("asks whether the total is not {}")),
        (_TARGET, _target_number),
        (_TOTALS, _pool_of_totals),
        (rf"\{{(?P<groups>{_GROUP}(?:\+{_GROUP})+)\}}{_KEEP}", _pool_of_dice),
    ],
    "Foundry": [
        (_BARE_REROLL, _rerolls("ro", "once", inclusive=False)),
        (rf"{_TERM}x(?:{_ON})?+(?![.,o]|\s*[0-9(]|\s*d[0-9%])", _explodes("multiplies by {}")),
        (_TOTALS, _pool_of_totals),
    ],
    "Avrae": [
        (rf"{_TERM}e{_ON}", _explodes("")),
        (rf"{_TERM}(?P<kind>mi|ma){_NUMBER}", _bound),
        (r"(?<![\w.])1?d20\b(?P<between>[^#]*?\s)(?P<word>adv(?:antage)?|dis(?:adv(?:antage)?)?)\b", _advantage),
    ],
    "a rulebook": [
        (_SPACED, _together),
        (_KEEPS_IN_WORDS, _keeps_in_words),
        (rf"{_AND_THEN}\s+explod(?:es?|ing)\b", _explodes_in_words),
        (rf"{_AND_THEN}\s+reroll(?:ing)?\s+{_ON}s?\b", _rerolls("ro", "once", inclusive=False)),
    ],
    "a chat bot": [(_SPACED, _apart)],
}


def other_readings(line: Line) -> list[Reading]:
    """One for each different roll that another tool would make of this line."""
    if len(line.text) > limits.COMPARED_LENGTH:
        return []
    found: dict[str, Reading] = {}
    understood = _parses(line.bare)
    for tool, differences in _DIFFERENCES.items():
        rewritten, notes = line, list[str]()
        for pattern, read in differences:
            for match, other in _differing(rewritten, pattern, read):
                quoted = f"`{' '.join(match[0].split())}`"
                ours = f"Here {quoted} {other.here}. {tool}" if understood and other.here else f"For {quoted}, {tool}"
                notes.append(f"{ours} {other.there}.")
                rewritten = _with(rewritten, match, other.written)
        if notes and _parses(rewritten.bare):
            what = rewritten.text[line.begins :].strip()
            found.setdefault(what, {"note": " ".join(dict.fromkeys(notes)), "tool": tool, "what": what})
    return list(found.values())


def _differing(line: Line, pattern: str, read: Callable[[_Match], _Other | None]) -> Iterator[tuple[_Match, _Other]]:
    """From the right, so that rewriting one leaves the others in place. Each begins in the formula, not in a label."""
    for match in reversed(list(re.finditer(pattern, line.text, re.IGNORECASE | re.ASCII))):
        if line.bare[match.start()] != " " and (other := read(match)):
            yield match, other


def _with(line: Line, match: _Match, written: str) -> Line:
    start, end = match.span()
    return line._replace(
        text=line.text[:start] + written + line.text[end:], bare=line.bare[:start] + written + line.bare[end:]
    )


def _parses(bare: str) -> bool:
    try:
        parse(unwrapped(bare).formula)
    except RuleError:
        return False
    return True
