"""Reads Foundry's HTML as our Markdown, with its inline rolls, its links to documents and its secrets."""

import html
import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulebinder.boxes import as_secret
from rulebinder.exchange import dice
from rulebinder.exchange.foundry import Untranslatable, handle_of
from rulebinder.exchange.foundry.reading_dice import from_foundry, without_flavour
from rulebinder.exchange.text import clean, escaped, mark, one_line, safe_to_parse
from rulebinder_core import language

if TYPE_CHECKING:
    from bs4 import Tag

TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_INSIDE = r"(?:[^][]|\[[^][]{0,100}\]){1,300}"
_ENRICHER = re.compile(
    rf"(?:\[\[(?P<roll>{_INSIDE})\]\]|(?:@|&amp;|&)(?P<kind>[A-Za-z]{{2,20}})\[(?P<target>{_INSIDE})\])"
    r"(?:\{(?P<label>[^{}<>]{0,300})\})?"
)
_DOCUMENTS = ("UUID", "Compendium", "RollTable", "Item", "Actor", "JournalEntry", "Macro", "Scene", "Embed")
_ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "pr", "publicroll", "sr", "selfroll")
_TESTS = ("save", "check", "skill", "tool", "concentration")
_DIFFICULTY = re.compile(r"(?:^|(?<=[ |]))(?:dc[=:]([^ |]+)|([0-9]+)(?![^ |]))")
_OPTION = re.compile(r"\b(?:format|activity|rules)=\w+|\w+[=:](?:true|false)|\w+[=:]|\|")
_DICE_WORD = r"[0-9]*d[0-9]+[a-z0-9<>=]*"
_OPERAND = rf"(?:{_DICE_WORD}|[0-9]+\b|@[\w.]+)"
_FORMULA = re.compile(rf"((?<!\w)(?:{_OPERAND} ?[-+*/] ?){{0,9}}{_DICE_WORD}(?: ?[-+*/] ?{_OPERAND}){{0,9}})")
_HIDING_CLASSES = {"secret", "gm-only", "gmonly", "gm-secret", "hidden"}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_HELD = re.compile("\x01([0-9]+)\x02")


@dataclass
class TextReader:
    secrets: int = 0
    untranslated: dict[str, str] = field(default_factory=dict)
    """Each formula that is kept as text, and why."""

    def markdown(self, text: str) -> str:
        held: list[str] = []

        def hold(found: re.Match[str]) -> str:
            held.append(self._enricher(found))
            return f"\x01{len(held) - 1}\x02"

        text = _ENRICHER.sub(hold, safe_to_parse(clean(text)))
        text = self._from_html(text) if TAG.search(text) else escaped(html.unescape(text))
        text = _HELD.sub(lambda found: "".join(held[int(found[1]) :][:1]), text)
        return "\n".join(line.rstrip() for line in clean(text).strip().removesuffix("\\").split("\n"))

    def _from_html(self, text: str) -> str:
        """A secret comes after the whole block that held it, since a box cannot stand in a cell or in bold."""
        from bs4 import BeautifulSoup  # Slow to import, and many tables have no HTML.

        soup = BeautifulSoup(text, "html.parser")
        if not soup.find(_is_hidden):
            return _converted(text)
        blocks, public = [], ""
        for node in list(soup.children):
            holder = BeautifulSoup("", "html.parser")
            holder.append(node)
            secrets = []
            for hidden in holder.find_all(_is_hidden):
                if any(parent is holder for parent in hidden.parents):
                    for label in hidden.select(".rb-box__kind"):
                        label.extract()
                    secrets.append(_converted(hidden.decode_contents()))
                    hidden.clear()
            public += holder.decode()
            if boxes := [as_secret(secret) for secret in secrets if secret]:
                blocks += [_converted(public), *boxes]
                public, self.secrets = "", self.secrets + len(boxes)
        return "\n\n".join(filter(None, [*blocks, _converted(public)]))

    def _enricher(self, found: re.Match[str]) -> str:
        label = html.unescape(found["label"] or "")
        inner = one_line(html.unescape(found["roll"] or found["target"]))
        if found["kind"] in _DOCUMENTS:
            address = inner.partition(" ")[0] if found["kind"] == "Embed" else inner
            return mark(handle_of(address), label or address.rpartition(".")[2])
        if found["kind"]:
            return self._command(found["kind"].lower(), inner, label)
        if not inner.startswith("/"):
            return self._roll(inner, label, is_button=False)
        command, _, rest = inner[1:].partition(" ")
        if command.lower() in _ROLL_COMMANDS:
            return self._roll(rest, label, is_button=True)
        return self._command(command.lower(), rest or command, label)

    def _command(self, name: str, arguments: str, label: str) -> str:
        """A game system's own, such as `/damage 1d6 fire`. The sentence around it usually says what it is for."""
        if name in _TESTS and (found := _DIFFICULTY.search(arguments)):
            difficulty = found[1] or found[2]
            if label:
                return escaped(label if difficulty in label else f"{label} (DC {difficulty})")
            what = one_line(_OPTION.sub(" ", arguments[: found.start()] + arguments[found.end() :]))
            return escaped(one_line(f"DC {difficulty} {what.title()} {name if 'format=long' in arguments else ''}"))
        if label:
            return escaped(label)
        words = one_line(re.sub(r"[][]", " ", _OPTION.sub(" ", arguments)))
        return "".join(
            self._roll(piece, "", is_button=True) if index % 2 else escaped(piece)
            for index, piece in enumerate(_FORMULA.split(words))
        )

    def _roll(self, formula: str, label: str, *, is_button: bool) -> str:
        """`[[1d4]]` is rolled with the result. `[[/r 1d4]]` is a button, as any dice in our prose are."""
        typed = without_flavour(formula)
        try:
            roll = from_foundry(formula, in_prose=is_button)
        except Untranslatable as why:
            self.untranslated[typed] = str(why)
            roll = ""
        if not roll:
            shown = _as_code(typed)
        elif roll.isdigit():
            shown = roll
        elif " for " in roll:
            shown = mark(roll, typed, rolled=True)
        elif not is_button:
            return f"[[roll:{roll}]]"
        elif language.find_dice(prose := re.sub(r" ?\* ?", " × ", roll)) == [(0, len(prose))]:
            if list(map(_gist, dice.dice_in(label))) == [_gist(prose)]:
                return escaped(label)
            shown = prose
        else:
            shown = f"[[roll:{roll}]]"
        if not label or _gist(label) == _gist(typed):
            return shown
        # Dice in a label would be read in our notation, which is not what its button rolled.
        return f"{_as_code(label) if language.find_dice(label) else escaped(label)} ({shown})"


def _gist(roll: str) -> str:
    return dice.tidy(roll).replace(" ", "").replace("×", "*")


def _as_code(text: str) -> str:
    """Dice in it are not made into buttons."""
    return f"`{one_line(text.replace('`', ' '))}`" if text.strip("` ") else ""


def _is_hidden(tag: "Tag") -> bool:
    """Foundry's own secrets unless the GM has revealed them, and what game systems and browsers hide."""
    classes = {name.lower() for name in tag.get_attribute_list("class") if name}
    return (
        bool(classes & _HIDING_CLASSES and "revealed" not in classes)
        or tag.get("data-visibility", "all") != "all"
        or tag.has_attr("hidden")
        or bool(_HIDING_STYLE.search(str(tag.get("style", ""))))
    )


def _converted(text: str) -> str:
    from markdownify import MarkdownConverter

    class Converter(MarkdownConverter):
        def escape(self, text: str, parent_tags: object = None) -> str:
            return escaped(text)

    markdown = Converter(heading_style="atx", bullets="-", newline_style="backslash").convert(text)
    return markdown.strip().removesuffix("\\")
