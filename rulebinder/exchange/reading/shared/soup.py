"""Changes to a tree of HTML. Beautiful Soup's own search a tag's siblings each time, which is slow for thousands."""

from collections.abc import Iterable

from bs4 import Tag
from bs4.element import PageElement


def take_out(elements: Iterable[PageElement]) -> None:
    unwanted = {id(each): each.parent for each in elements}
    for parent in {id(parent): parent for parent in unwanted.values() if parent}.values():
        kept = [each for each in parent.contents if id(each) not in unwanted]
        parent.clear()
        parent.extend(kept)


def wrap(tag: Tag, name: str, attributes: dict[str, str]) -> None:
    """`tag` keeps its place and becomes the wrapper, around a new tag that is what it was."""
    inner = Tag(name=tag.name, can_be_empty_element=tag.can_be_empty_element)
    inner.attrs.update(tag.attrs)
    inner.extend(list(tag.contents))
    tag.name = name
    tag.attrs.clear()
    tag.attrs.update(attributes)
    tag.append(inner)
