"""A fault as an editor shows it: the words to underline, the place in a form, and its fix if that is one edit."""

import re

from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.reading import parse_yaml
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, texts_in
from rulebinder.problems import Problem
from rulebinder.studio.draft import Draft
from rulebinder.studio.requests import FileFault, KeyPath, Mend

MOST_FAULTS = 200
_QUOTED = re.compile(r"`([^`]+)`")
_FURTHEST = 20
"""A text that runs over several lines is reported at its first."""


def described(problems: list[Problem]) -> list[FileFault]:
    """Errors first."""
    shown = sorted(problems, key=lambda problem: problem.warning)[:MOST_FAULTS]
    texts = {file: Draft().text(file) for file in {problem.file for problem in shown}}
    files = {file: (text.split("\n"), parse_yaml(text, file, Report()).tree) for file, text in texts.items()}
    return [_described(problem, *files[problem.file]) for problem in shown]


def _described(problem: Problem, lines: list[str], tree: Node | None) -> FileFault:
    number, word = _word_at_fault(problem, lines)
    fault: FileFault = {
        "file": problem.file,
        "line": number,
        "message": problem.message,
        "fix": problem.fix,
        "warning": problem.warning,
        "word": word,
        "path": _path_to(tree, problem.line, word),
    }
    line = lines[number - 1] if 0 < number <= len(lines) else ""
    if line and "…" not in problem.fix and (mend := _mend(problem, line, word)) and mend[1] != line:
        fault["mend"] = Mend(label=mend[0], line=number, was=line, now=mend[1])
    return fault


def _whole_word(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")


def _word_at_fault(problem: Problem, lines: list[str]) -> tuple[int, str]:
    words = _QUOTED.findall(problem.message)
    if "did you mean" in problem.fix:
        words = words[-1:]
    for number, line in enumerate(lines[max(0, problem.line - 1) :][:_FURTHEST], problem.line):
        if word := next((word for word in words if _whole_word(word).search(line)), None):
            return number, word
        if "did you mean" not in problem.fix:
            break
    return problem.line, ""


def _mend(problem: Problem, line: str, word: str) -> tuple[str, str] | None:
    """What to call it, and the line as it should be."""
    fix = problem.fix
    if word and (meant := re.match(r"did you mean `([^`]+)`\?|write `([\w-]+)`(?:, and put|$)", fix)):
        new = meant[1] or meant[2]
        # The same word may stand in the prose around a link.
        in_a_mark = re.compile(rf"(\[\[[^][|]*?){_whole_word(word).pattern}")
        if in_a_mark.search(line):
            return f"Change to {new}", in_a_mark.sub(lambda found: found[1] + new, line)
        return f"Change to {new}", _whole_word(word).sub(lambda _: new, line, count=1)
    if fix.startswith("write: "):
        return "Mend this line", line[: len(line) - len(line.lstrip())] + fix.removeprefix("write: ")
    if indent := re.match(r"indent (?:it by|with) ([0-9]+) spaces", fix):
        return "Line it up", " " * int(indent[1]) + line.lstrip()
    if (text := re.match(r"to keep it, write (\"[^\"]*\"|'.*')", fix)) and text[1][1:-1] in line:
        return "Put it in quotes", line.replace(text[1][1:-1], text[1], 1)
    if fix.startswith("quote it: ") and word:
        return "Put it in quotes", line.replace(word, f'"{word}"', 1) if '"' not in word else line
    return None


def _path_to(node: Node | None, line: int, word: str) -> KeyPath:
    if not isinstance(node, Keyed | Listed):
        return []
    members: list[tuple[str | int, int, Node]]
    if isinstance(node, Keyed):
        members = [(str(key), key.line, value) for key, value in node.items()]
    else:
        members = [(at, value.line, value) for at, value in enumerate(node)]
    reached = [member for member in members if member[1] <= line]
    if len(sharing := [member for member in reached if member[1] == reached[-1][1]]) > 1:
        reached = [
            each for each in sharing if word and any(word in text for text in (str(each[0]), *texts_in(each[2])))
        ]
    return [reached[-1][0], *_path_to(reached[-1][2], line, word)] if reached else []
