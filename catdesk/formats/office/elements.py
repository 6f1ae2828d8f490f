"""Small operations on the XML of office documents."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lxml import etree

from catdesk.formats.xml import Element, attributes_of, local, namespace


class Property(NamedTuple):
    """An element without text, as a value that can be compared and hashed."""

    tag: str
    attributes: tuple[tuple[str, str], ...] = ()
    children: tuple["Property", ...] = ()

    @staticmethod
    def of(element: Element) -> "Property":
        children = tuple(map(Property.of, element.iterchildren("*"))) if len(element) else ()
        return Property(element.tag, tuple(sorted(attributes_of(element).items())), children)

    def add_to(self, parent: Element) -> Element:
        element = etree.SubElement(parent, self.tag, dict(self.attributes))
        for child in self.children:
            child.add_to(element)
        return element


def relationship_id(element: Element) -> str | None:
    ids = (value for name, value in attributes_of(element).items() if name.endswith("ships}id"))
    return next(ids, None)


def ensured(parent: Element, name: str, after: Iterable[str] = ()) -> Element:
    """The child of that name. A new one follows the children that the schema puts before it."""
    child = parent.find(namespace(parent) + name)
    if child is None:
        earlier = list(parent.iterchildren(*(f"{{*}}{other}" for other in after))) if after else []
        child = etree.SubElement(parent, namespace(parent) + name)
        parent.insert(parent.index(earlier[-1]) + 1 if earlier else 0, child)
    return child


def in_order(properties: Iterable[Property], order: Sequence[str]) -> list[Property]:
    """Sorted as a schema's sequence demands. Office refuses a file with another order."""
    ranks = {name: rank for rank, name in enumerate(order)}
    return sorted(properties, key=lambda each: ranks.get(local(each.tag), ranks.get("*", 0)))


def remove_children(parent: Element, keep: Iterable[str] = ()) -> None:
    kept = frozenset(keep)
    for child in list(parent):
        if local(child.tag) not in kept:
            parent.remove(child)
    parent.text = None
