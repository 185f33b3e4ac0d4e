"""Reads one text, name or tag of YAML as libyaml does. `scanning.py` decides which comes next."""

import re
from urllib.parse import unquote

import yaml
from yaml import tokens
from yaml.scanner import Scanner, ScannerError

BLANK = " \t"
BREAKS = "\n\r\x85\u2028\u2029"

_BREAK = re.compile(f"\r\n|[{BREAKS}]")
_REST = f"[^{BREAKS}]*"
_SPACES, _BLANKS, _LINE = re.compile(" *"), re.compile(f"[{BLANK}]*"), re.compile(_REST)
_TO_LINE_END = re.compile(f"[{BLANK}]*(?:#{_REST})?")
_SPACES_TO_LINE_END = re.compile(f" *(?:#{_REST})?")
_DOCUMENT_MARK = re.compile(rf"(?:---|\.\.\.)(?![^{BLANK}{BREAKS}])")
_WORD = f"(?:[^:{BLANK}{BREAKS}]++|:(?=[^{BLANK}{BREAKS}]))++"
_WORD_IN_BRACKETS = f"(?:[^][{{}},:{BLANK}{BREAKS}]++|:(?=[^][{{}},?{BLANK}{BREAKS}]))++"
_PLAIN = [re.compile(f"{word}(?:[{BLANK}]++(?!#){word})*+") for word in (_WORD, _WORD_IN_BRACKETS)]
_TIGHT_COLON = re.compile(f"[{BLANK}]*(?=:[][{{}},?])")
_QUOTED = {"'": re.compile(f"(?:[^'{BLANK}{BREAKS}]|[{BLANK}]++(?=[^{BREAKS}]))*+")}
_QUOTED['"'] = re.compile(f'(?:[^"\\\\{BLANK}{BREAKS}]|[{BLANK}]++(?=[^{BREAKS}]))*+')
_BLOCK_HEAD = re.compile(r".(?:(?P<chomp>[-+])(?P<indent>[0-9])?|(?P<first>[0-9])(?P<last>[-+])?)?")
_NAME = re.compile("[0-9A-Za-z_-]*")
_HANDLE = re.compile("![0-9A-Za-z_-]*!")
_IN_ADDRESS = "0-9A-Za-z_;/?:@&=+$.%!~*'()-"
_ADDRESS, _WIDER_ADDRESS = re.compile(f"[{_IN_ADDRESS}]*"), re.compile(f"[][,{_IN_ADDRESS}]*")
_BAD_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_VERSION = re.compile(f"%YAML[{BLANK}]+([0-9]{{1,9}})\\.([0-9]{{1,9}})")
_TAG_DIRECTIVE = re.compile(f"%TAG[{BLANK}]+(!(?:[0-9A-Za-z_-]*!)?)[{BLANK}]+([][,{_IN_ADDRESS}]+)")
_ESCAPES = Scanner.ESCAPE_REPLACEMENTS | {"/": "/"}


class Lexemes:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = self.line = self.line_start = self.depth = 0
        self.indent = -1
        self.allows_key = True

    def mark(self) -> yaml.Mark:
        return yaml.Mark("", self.at, self.line, self.at - self.line_start, None, 0)

    def fault(self, problem: str, start: yaml.Mark | None = None) -> ScannerError:
        return ScannerError(None, start, problem, self.mark())

    def skip_gap(self) -> None:
        while True:
            self._take(_TO_LINE_END if self.depth or not self.allows_key else _SPACES_TO_LINE_END)
            if not self._take_break():
                return
            self.allows_key |= not self.depth

    def plain_text(self) -> tokens.ScalarToken:
        start = end = self.mark()
        pieces, gap, words = list[str](), "", _PLAIN[bool(self.depth)]
        while not self.is_at_a_document_mark() and not self._is_at("#"):
            if piece := self._take(words):
                pieces += gap, piece
                end, self.allows_key = self.mark(), False
            if self.depth and (colon := _TIGHT_COLON.match(self.text, self.at)):
                self.at = colon.end()
                raise self.fault("found unexpected ':'", start)
            self._take(_BLANKS)
            if not (breaks := self._take_breaks(start)):
                break
            gap, self.allows_key = _folded(breaks), True
            if not self.depth and self.at - self.line_start <= self.indent:
                break
        return tokens.ScalarToken("".join(pieces), True, start, end, "")

    def quoted_text(self) -> tokens.ScalarToken:
        start, quote, pieces = self.mark(), self.text[self.at], []
        self.at += 1
        while True:
            if self.is_at_a_document_mark():
                raise self.fault("found unexpected document indicator", start)
            pieces.append(self._take(_QUOTED[quote]))
            self._take(_BLANKS)
            if self.at == len(self.text):
                raise self.fault("found unexpected end of stream", start)
            if quote == "'" and self._is_at("''"):
                pieces.append(quote)
                self.at += 2
            elif self._is_at(quote):
                self.at += 1
                return tokens.ScalarToken("".join(pieces), False, start, self.mark(), quote)
            else:
                pieces.append(self._escape(start) if self._is_at("\\") else _folded(self._take_breaks()))

    def block_text(self) -> tokens.ScalarToken:
        start, head = self.mark(), _BLOCK_HEAD.match(self.text, self.at)
        assert head
        chomp, digit = head["chomp"] or head["last"], head["indent"] or head["first"]
        if digit == "0":
            self.at += head[0].index("0")
            raise self.fault("found an indentation indicator equal to 0", start)
        self.at = head.end()
        self._end_line(start)
        indent, empty, end = self._empty_lines(max(self.indent, 0) + int(digit) if digit else 0, start)
        pieces, ending, was_indented = list[str](), "", False
        while self.at - self.line_start == indent and self.at < len(self.text):
            is_indented = self.text[self.at] in BLANK
            folds = head[0][0] == ">" and ending == "\n" and not was_indented and not is_indented
            pieces += (empty or " ") if folds else ending + empty, self._take(_LINE)
            ending, was_indented = self._take_break(), is_indented
            _, empty, end = self._empty_lines(indent, start)
        pieces += ending * (chomp != "-"), empty * (chomp == "+")
        return tokens.ScalarToken("".join(pieces), False, start, end, head[0][0])

    def name(self) -> tokens.Token:
        """Of an anchor or an alias."""
        start, kind = self.mark(), tokens.AliasToken if self._is_at("*") else tokens.AnchorToken
        self.at += 1
        if not (name := self._take(_NAME)) or self.text[self.at : self.at + 1] not in f"{BLANK}{BREAKS}?:,]}}%@`":
            raise self.fault("did not find expected alphabetic or numeric character", start)
        return kind(name, start, self.mark())

    def tag(self) -> tokens.TagToken:
        start, handle = self.mark(), None
        if self._is_at("!<"):
            self.at += 2
            suffix = self._address(_WIDER_ADDRESS, start)
            if not self._is_at(">"):
                raise self.fault("did not find the expected '>'", start)
            self.at += 1
        elif handle := self._take(_HANDLE):
            suffix = self._address(_ADDRESS, start)
        else:
            handle, suffix = "!", self._address(_ADDRESS, start)[1:]
        if self.text[self.at : self.at + 1] not in BLANK + BREAKS + "," * bool(self.depth):
            raise self.fault("did not find expected whitespace or line break", start)
        return tokens.TagToken((handle, suffix) if suffix else (None, "!"), start, self.mark())

    def directive(self) -> tokens.DirectiveToken:
        start = self.mark()
        value: tuple[int, int] | tuple[str, str]
        if found := _VERSION.match(self.text, self.at):
            # PyYAML's parser looks only at the first number.
            name, value = "YAML", (int(found[1]) if int(found[2]) in (1, 2) else 0, 1)
        elif found := _TAG_DIRECTIVE.match(self.text, self.at):
            name, value = "TAG", (found[1], found[2])
        else:
            raise self.fault("found unknown directive name", start)
        self.at = found.end()
        token = tokens.DirectiveToken(name, value, start, self.mark())
        self._end_line(start)
        return token

    def _is_at(self, text: str) -> bool:
        return self.text.startswith(text, self.at)

    def is_at_a_document_mark(self) -> bool:
        return self.at == self.line_start and _DOCUMENT_MARK.match(self.text, self.at) is not None

    def _take(self, pattern: re.Pattern[str]) -> str:
        if not (found := pattern.match(self.text, self.at)):
            return ""
        self.at = found.end()
        return found[0]

    def _take_break(self) -> str:
        if not (found := self._take(_BREAK)):
            return ""
        self.line, self.line_start = self.line + 1, self.at
        return found if found in "\u2028\u2029" else "\n"

    def _take_breaks(self, plain: yaml.Mark | None = None) -> str:
        """With the blanks between them. In a text that starts `plain`, no tab may stand for indentation."""
        breaks = ""
        while found := self._take_break():
            breaks += found
            if plain and len(self._take(_SPACES)) <= self.indent and self._is_at("\t"):
                raise self.fault("found a tab character that violates indentation", plain)
            self._take(_BLANKS)
        return breaks

    def _end_line(self, start: yaml.Mark) -> None:
        self._take(_TO_LINE_END)
        if not self._take_break() and self.at < len(self.text):
            raise self.fault("did not find expected comment or line break", start)

    def _empty_lines(self, indent: int, start: yaml.Mark) -> tuple[int, str, yaml.Mark]:
        """In a block: its indentation, which is found if it is 0; the line breaks; and where the last one ends."""
        breaks, deepest = "", 0
        while True:
            end = self.mark()
            spaces = len(self._take(_SPACES))
            self.at -= max(0, spaces - indent) if indent else 0
            deepest = max(deepest, self.at - self.line_start)
            if (not indent or self.at - self.line_start < indent) and self._is_at("\t"):
                raise self.fault("found a tab character where an indentation space is expected", start)
            if not (found := self._take_break()):
                return indent or max(deepest, self.indent + 1, 1), breaks, end
            breaks += found

    def _escape(self, start: yaml.Mark) -> str:
        letter = self.text[self.at + 1 : self.at + 2]
        if letter and letter in BREAKS:
            self.at += 1
            return self._take_breaks()[1:]
        if letter not in _ESCAPES and letter not in Scanner.ESCAPE_CODES:
            raise self.fault("found unknown escape character", start)
        self.at += 2
        if letter in _ESCAPES:
            return _ESCAPES[letter]
        if not (digits := re.compile(f"[0-9A-Fa-f]{{{Scanner.ESCAPE_CODES[letter]}}}").match(self.text, self.at)):
            raise self.fault("did not find expected hexdecimal number", start)
        if 0xD800 <= (code := int(digits[0], 16)) <= 0xDFFF or code > 0x10FFFF:
            raise self.fault("found invalid Unicode character escape code", start)
        self.at = digits.end()
        return chr(code)

    def _address(self, pattern: re.Pattern[str], start: yaml.Mark) -> str:
        begin, address = self.at, self._take(pattern)
        if bad := _BAD_PERCENT.search(address):
            self.at = begin + bad.start()
            raise self.fault("did not find URI escaped octet", start)
        if not address:
            raise self.fault("did not find expected tag URI", start)
        return unquote(address)


def _folded(breaks: str) -> str:
    """One line break within a text reads as a space, and of several the first is dropped."""
    return (breaks[1:] or " ") if breaks.startswith("\n") else breaks
