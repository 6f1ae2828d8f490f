"""What a paragraph holds, in terms that all four formats share."""

from collections.abc import Callable, Hashable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import groupby

from catdesk.formats.office.elements import Property, remove_children
from catdesk.formats.xml import Element, local

FORMAT_NAMES = {
    "b": "bold",
    "i": "italic",
    "u": "underline",
    "strike": "strikethrough",
    "sz": "size",
    "color": "colour",
    "highlight": "highlight",
    "vertAlign": "superscript or subscript",
}
"""What the translator is told of the run properties that Word, PowerPoint and Excel share."""

Build = Callable[[], list[Element]]
"""Takes elements out of the old paragraph for the new one. Reading never calls it."""
Wrap = Callable[[list[Element]], list[Element]]


@dataclass(frozen=True, slots=True)
class RunFormat:
    """A run's formatting. Two looks are equal if nobody could tell them apart on the page."""

    visible: frozenset[tuple[str, Hashable]] = frozenset()
    """How it differs from the paragraph's style: a name for the translator, and a value."""
    properties: tuple[tuple[str, Property], ...] = field(default=(), compare=False)
    """All that the file says, visible or not, by keys that may each occur once in a run."""
    symbolic: bool = field(default=False, compare=False)
    """Its font has pictures or signs in the places of letters."""

    def moved(self, old: "RunFormat", new: "RunFormat") -> "RunFormat":
        """This look, which stood within `old`, put within `new`: italic in bold gives both."""
        if old is new:
            return self
        own, before = dict(self.properties), dict(old.properties)
        merged = {key: value for key, value in new.properties if key in own or key not in before}
        merged.update((key, value) for key, value in own.items() if before.get(key) != value)
        return RunFormat(self.visible | new.visible, tuple(merged.items()))


@dataclass(frozen=True, slots=True)
class TextRun:
    """Text in one format."""

    text: str
    look: RunFormat


@dataclass(frozen=True, slots=True)
class Placeable:
    """Something in the line that is not text, such as a footnote's number: a single tag."""

    name: str
    build: Build
    in_sentence: bool = True
    """If not, it needs no tag at the start or end of a paragraph."""


@dataclass(frozen=True, slots=True)
class Marker:
    """Something that takes no room in the line, such as a bookmark. It is kept without a tag."""

    build: Build
    opens: tuple[str, str] | None = None
    """The name and id of a range that readers see, such as a comment's."""
    closes: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Wrapper:
    """A container that readers do not see. The same object stands at its start and its end."""

    wrap: Wrap


@dataclass(frozen=True, slots=True)
class TagPair:
    """Text within a link, field or the like: a pair of tags."""

    name: str
    wrap: Wrap
    children: list["Node"]


Node = TextRun | Placeable | Marker | Wrapper | TagPair


def grouped(name: str, wrap: Wrap, children: list[Node], whole: Build) -> Node:
    """A group, or the container left whole if it holds no text."""
    if any(isinstance(child, TextRun | TagPair) for child in children):
        return TagPair(name, wrap, children)
    return (
        Placeable(name, whole)
        if any(isinstance(child, Placeable) for child in children)
        else Marker(whole)
    )


def with_ranges(nodes: list[Node]) -> list[Node]:
    """With a group for each range that starts and ends here. Those that cross stay marks."""
    result: list[Node] = []
    starts: dict[tuple[str, str], tuple[int, Marker]] = {}
    for node in nodes:
        if isinstance(node, Marker) and node.closes and node.closes in starts:
            index, start = starts[node.closes]
            while starts.popitem()[0] != node.closes:
                pass
            children = result[index + 1 :]
            # Ranges within ranges stay marks too, which bounds the depth.
            if not any(
                isinstance(child, TagPair) and child.name == node.closes[0] for child in children
            ) and any(isinstance(child, TextRun | TagPair) for child in children):
                result[index:] = [
                    TagPair(node.closes[0], between(start.build, node.build), children)
                ]
                continue
            starts.clear()
        elif isinstance(node, Marker) and node.opens:
            starts[node.opens] = (len(result), node)
        result.append(node)
    return result


def between(opening: Build, closing: Build) -> Wrap:
    """For a range whose ends are elements of their own. It can be written only once."""
    ends = [(opening, closing)]

    def wrap(children: list[Element]) -> list[Element]:
        if not ends:
            return children
        first, last = ends.pop()
        return [*first(), *children, *last()]

    return wrap


class Container:
    """Puts new content into copies of an element, such as a link."""

    def __init__(
        self,
        outer: Element,
        holder: Element,
        *,
        keep: Iterable[str] = (),
        barred: Iterable[str] = (),
        repeatable: bool = True,
    ) -> None:
        """`holder` is `outer` or within it. Children named in `barred` go beside it instead."""
        self._outer, self._holder, self._keep = outer, holder, keep
        self._barred = set(barred) - {local(child.tag) for child in holder.iterchildren("*")}
        self._repeatable = repeatable
        self._used = False

    def __call__(self, children: list[Element]) -> list[Element]:
        if not self._used:
            remove_children(self._holder, self._keep)
        result: list[Element] = []
        for barred, stretch in groupby(children, lambda child: local(child.tag) in self._barred):
            if barred or (self._used and not self._repeatable):
                result += stretch
            else:
                result.append(self._around(stretch))
        return result if self._used else [*result, self._around([])]

    def _around(self, children: Iterable[Element]) -> Element:
        self._used = True
        outer = deepcopy(self._outer)
        outer.tail = None
        *_, holder = outer.iter(self._holder.tag)
        holder.extend(children)
        return outer
