"""Cuts YAML into tokens for PyYAML's parser, where its C extension is missing.

PyYAML's own Python scanner will not do: it refuses `{label: Why?}` and tabs, which libyaml reads, and is several times
slower than this. Tests hold this one equal to libyaml, faults included.
"""

from dataclasses import dataclass

import yaml
from yaml import tokens
from yaml.parser import Parser

from rulebinder.loading.yaml_files.lexemes import BLANK, BREAKS, Lexemes

_LONGEST_KEY = 1024
_DEEPEST = 1000
_BRACKETS = {
    "[": tokens.FlowSequenceStartToken,
    "{": tokens.FlowMappingStartToken,
    "]": tokens.FlowSequenceEndToken,
    "}": tokens.FlowMappingEndToken,
}


@dataclass(slots=True)
class _Key:
    """A token that turns out to be a key if a colon follows it on its line."""

    number: int
    mark: yaml.Mark
    is_required: bool


class Reader(Lexemes, Parser):
    def __init__(self, text: str) -> None:
        Lexemes.__init__(self, text)
        Parser.__init__(self)
        self._waiting: list[tokens.Token] = [tokens.StreamStartToken(self.mark(), self.mark())]
        self._taken = 0
        self._is_ready = True
        self._indents: list[int] = []
        self._keys: list[_Key | None] = [None]
        """One for the text outside brackets, and one for each bracket that is open."""

    def check_token(self, *kinds: type) -> bool:
        if not self._is_ready:
            self._look_ahead()
        return isinstance(self._waiting[0], kinds)

    def peek_token(self) -> tokens.Token:
        if not self._is_ready:
            self._look_ahead()
        return self._waiting[0]

    def get_token(self) -> tokens.Token:
        if not self._is_ready:
            self._look_ahead()
        self._taken += 1
        self._is_ready = False
        return self._waiting.pop(0)

    def parse_flow_mapping_key(self, first: bool = False) -> yaml.Event:
        return self._at_next_token(super().parse_flow_mapping_key(first))

    def parse_flow_sequence_entry_mapping_key(self) -> yaml.Event:
        return self._at_next_token(super().parse_flow_sequence_entry_mapping_key())  # type: ignore[no-untyped-call]

    def parse_flow_mapping_value(self) -> yaml.Event:
        return self._at_next_token(super().parse_flow_mapping_value())  # type: ignore[no-untyped-call]

    def parse_flow_sequence_entry_mapping_value(self) -> yaml.Event:
        return self._at_next_token(super().parse_flow_sequence_entry_mapping_value())  # type: ignore[no-untyped-call]

    def _at_next_token(self, event: yaml.Event) -> yaml.Event:
        """That is where libyaml puts a value that is left out."""
        if event.start_mark is event.end_mark:
            event.start_mark = event.end_mark = self.peek_token().start_mark
        return event

    def _look_ahead(self) -> None:
        """The next token is held back for as long as a colon might yet make it a key."""
        while True:
            if self._waiting:
                self._drop_stale_keys()
                for key in self._keys:
                    if key and key.number == self._taken:
                        break
                else:
                    self._is_ready = True
                    return
            self._read_token()

    def _drop_stale_keys(self) -> None:
        for level, key in enumerate(self._keys):
            if key and (key.mark.line < self.line or key.mark.index + _LONGEST_KEY < self.at):
                self._drop_key(level)

    def _drop_key(self, level: int = -1) -> None:
        if (key := self._keys[level]) and key.is_required:
            raise self.fault("could not find expected ':'", key.mark)
        self._keys[level] = None

    def _may_be_a_key(self) -> None:
        if self.allows_key:
            self._drop_key()
            mark = self.mark()
            self._keys[-1] = _Key(self._taken + len(self._waiting), mark, not self.depth and self.indent == mark.column)
        self.allows_key = False

    def _close_blocks(self, column: int) -> None:
        while not self.depth and self.indent > column:
            self._waiting.append(tokens.BlockEndToken(self.mark(), self.mark()))
            self.indent = self._indents.pop()

    def _open_block(self, kind: type[tokens.Token], mark: yaml.Mark, position: int) -> None:
        if not self.depth and self.indent < mark.column:
            self._limit_depth()
            self._indents.append(self.indent)
            self.indent = mark.column
            self._waiting.insert(position, kind(mark, mark))

    def _limit_depth(self) -> None:
        if self.depth + len(self._indents) >= _DEEPEST:
            raise self.fault("exceeded maximum nesting depth", self.mark())

    def _add(self, kind: type[tokens.Token], length: int, allows_key: bool) -> None:
        self._drop_key()
        start = self.mark()
        self.at += length
        self.allows_key = allows_key
        self._waiting.append(kind(start, self.mark()))

    def _read_token(self) -> None:
        self.skip_gap()
        self._drop_stale_keys()
        column = self.at - self.line_start
        self._close_blocks(column)
        first, second = self.text[self.at : self.at + 1], self.text[self.at + 1 : self.at + 2]
        stands_alone = second in BLANK or second in BREAKS
        if not first:
            self.line, self.line_start = self.line + bool(column), self.at
            self._close_blocks(-1)
            self._add(tokens.StreamEndToken, 0, False)
        elif not column and (first == "%" or self.is_at_a_document_mark()):
            self._read_heading(first)
        elif first in _BRACKETS:
            self._read_bracket(first)
        elif first == ",":
            self._add(tokens.FlowEntryToken, 1, True)
        elif first == "-" and stands_alone:
            self._begin(tokens.BlockSequenceStartToken, "block sequence entries")
            self._add(tokens.BlockEntryToken, 1, True)
        elif first == "?" and (self.depth or stands_alone):
            self._begin(tokens.BlockMappingStartToken, "mapping keys")
            self._add(tokens.KeyToken, 1, not self.depth)
        elif first == ":" and (self.depth or stands_alone):
            self._read_colon()
        elif first in "|>" and not self.depth:
            self._drop_key()
            self.allows_key = True
            self._waiting.append(self.block_text())
        elif first in "|>%@`\t":
            raise self.fault("found character that cannot start any token", self.mark())
        else:
            self._may_be_a_key()
            read = self.name if first in "*&" else self.tag if first == "!" else None
            self._waiting.append(read() if read else self.quoted_text() if first in "'\"" else self.plain_text())

    def _read_heading(self, first: str) -> None:
        self._close_blocks(-1)
        if first == "%":
            self._drop_key()
            self.allows_key = False
            self._waiting.append(self.directive())
        else:
            self._add(tokens.DocumentStartToken if first == "-" else tokens.DocumentEndToken, 3, False)

    def _read_bracket(self, bracket: str) -> None:
        opens = bracket in "[{"
        if opens:
            self._may_be_a_key()
            self._limit_depth()
            self._keys.append(None)
        self._add(_BRACKETS[bracket], 1, opens)
        if not opens and self.depth:
            self._keys.pop()
        self.depth = len(self._keys) - 1

    def _begin(self, kind: type[tokens.Token], members: str) -> None:
        if not self.depth and not self.allows_key:
            raise self.fault(f"{members} are not allowed in this context")
        self._open_block(kind, self.mark(), len(self._waiting))

    def _read_colon(self) -> None:
        if key := self._keys[-1]:
            self._keys[-1] = None
            self._waiting.insert(key.number - self._taken, tokens.KeyToken(key.mark, key.mark))
            self._open_block(tokens.BlockMappingStartToken, key.mark, key.number - self._taken)
        else:
            self._begin(tokens.BlockMappingStartToken, "mapping values")
        self._add(tokens.ValueToken, 1, not key and not self.depth)
