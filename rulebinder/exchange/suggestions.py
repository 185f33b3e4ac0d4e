"""Says how a new book's text could link and roll, where its shape suggests it and only the author can be sure."""

import re
from collections import Counter
from collections.abc import Iterator

from rulebinder.exchange.corrections import to_correct
from rulebinder.exchange.drafts import Document, Draft
from rulebinder.loading.yaml_files.tree import texts_in
from rulebinder.problems import Problem

_BONUS = re.compile(r"\+(?<!\w\+)([0-9]{1,2}) ([^\W\d]+ [^\W\d]+)[,.;:)]")
_FEWEST_BONUSES = 8
_FEWEST_TERMS = 8


def suggestions(documents: list[Document]) -> Iterator[Problem]:
    texts = ["\n".join(text for draft in each.drafts for text in texts_in(draft.body)) for each in documents]
    whole = "\n".join(texts)
    for words, count in Counter(words for _, words in set(_BONUS.findall(whole))).most_common(1):
        if count >= _FEWEST_BONUSES:
            fix = f'to make it roll, add `phrases: {{"+{{n}} {words}": d20 + n}}` to game.yaml, with your game\'s dice'
            yield Problem("", 0, f"the book often says `+N {words}`, which is only text", fix, warning=True)
    for document, own in zip(documents, texts, strict=True):
        for heading, terms in _glossaries(document):
            used = sum(whole.count(f" {term.name.lower()}") > own.count(f" {term.name.lower()}") for term in terms)
            if used * 10 >= len(terms) * 9:
                message = f"the {len(terms)} terms under `{heading}` are used all through the book"
                fix = f"to link them wherever they are mentioned, {to_correct('catalogue', heading)}"
                yield Problem(document.file, terms[0].line, message, fix, warning=True)


def _glossaries(document: Document) -> Iterator[tuple[str, list[Draft]]]:
    """Many entries side by side, in alphabetical order, that are each named by one word."""
    siblings: dict[tuple[str, ...], list[Draft]] = {}
    for draft in document.drafts:
        siblings.setdefault(tuple(draft.within), []).append(draft)
    for within, drafts in siblings.items():
        names = [draft.name.casefold() for draft in drafts]
        if within and len(names) >= _FEWEST_TERMS and names == sorted(names) and all(map(str.isalpha, names)):
            yield within[-1], drafts
