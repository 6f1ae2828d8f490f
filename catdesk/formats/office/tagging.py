"""Turning a paragraph's runs into text with as few tags as show what can be seen."""

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from catdesk.formats.office.inline import (
    Marker,
    Node,
    Placeable,
    RunFormat,
    TagPair,
    TextRun,
    Wrap,
    Wrapper,
)
from catdesk.text.tagged import Tag, TagKind, Text

_RAISED = "superscript or subscript"
_LOWERED = re.compile(r"'(?:sub|-\d)")
_SWITCHES = ("bold", "italic", "underline", _RAISED)
_OFF = (None, "0", "none", "normal", "0% 100%")
_NOT_EMPHASIS = {"font", "size", "colour", "spacing", "formatting"}
_UNSEEN_ON_BLANKS = {"bold", "italic", "colour", "capitals", "font", _RAISED}
_UNSEEN_ON_ONE_SPACE = _UNSEEN_ON_BLANKS | {"size", "spacing"}


@dataclass(frozen=True, slots=True)
class FormattingPair:
    """What a pair of tags stands for: a format, and perhaps a container."""

    look: RunFormat
    within: RunFormat
    """The look of the text around it in the source."""
    wrap: Wrap | None = None


class TaggedParagraph:
    """A paragraph's source text, and what is needed to build it again around a target."""

    def __init__(self, nodes: list[Node]) -> None:
        self.names: dict[int, str] = {}
        self.items: dict[int, Placeable] = {}
        self.pairs: dict[int, FormattingPair] = {}
        self.untagged: list[tuple[int, Marker | Wrapper]] = []
        """With their positions in the source."""
        self.look = _main_look(nodes, RunFormat())
        self._parts: list[str | Tag] = []
        self._length = 0
        self._add_all(_without_edge_tags(nodes), self.look)
        self.source = Text.join(self._parts)

    def _add_all(self, nodes: list[Node], main: RunFormat) -> None:
        nodes = _with_blanks_merged(nodes, main)
        index = 0
        while index < len(nodes):
            node = nodes[index]
            if not isinstance(node, TextRun) or node.look == main:
                self._add(node, main)
                index += 1
                continue
            end = _end_of_stretch(nodes, index, node.look)
            look = _main_look(nodes[index:end], node.look)
            opening = self._open(_difference(look, main), FormattingPair(look, main))
            for inner in nodes[index:end]:
                self._add(inner, look)
            self._append(opening.partner)
            index = end

    def _add(self, node: Node, look: RunFormat) -> None:
        if isinstance(node, TextRun):
            self._append(node.text)
        elif isinstance(node, Placeable):
            tag = self._new_tag(node.name, TagKind.SINGLE)
            self.items[tag.number] = node
        elif isinstance(node, TagPair):
            inner = _main_look(node.children, look)
            opening = self._open(node.name, FormattingPair(inner, look, node.wrap))
            self._add_all(node.children, inner)
            self._append(opening.partner)
        else:
            self.untagged.append((self._length, node))

    def _open(self, name: str, pair: FormattingPair) -> Tag:
        tag = self._new_tag(name, TagKind.OPEN)
        self.pairs[tag.number] = pair
        return tag

    def _new_tag(self, name: str, kind: TagKind) -> Tag:
        tag = Tag(len(self.names) + 1, kind)
        self.names[tag.number] = name
        self._append(tag)
        return tag

    def _append(self, part: str | Tag) -> None:
        self._parts.append(part)
        self._length += len(part) if isinstance(part, str) else 1


def _main_look(nodes: list[Node], otherwise: RunFormat) -> RunFormat:
    """The look that needs no tags: the least emphatic, and of those the most used."""
    runs = [node for node in nodes if isinstance(node, TextRun)]
    runs = [run for run in runs if not run.text.isspace()] or runs
    if len(runs) < 2:
        return runs[0].look if runs else otherwise
    lengths: Counter[RunFormat] = Counter()
    for run in runs:
        lengths[run.look] += len(run.text)
    main = min(lengths, key=lambda look: (len(_names(look) - _NOT_EMPHASIS), -lengths[look]))
    # Equal looks differ in what is not seen. The longest run speaks for the others.
    return max((run for run in runs if run.look == main), key=lambda run: len(run.text)).look


def _end_of_stretch(nodes: list[Node], start: int, look: RunFormat) -> int:
    end = start
    for index in range(start, len(nodes)):
        node = nodes[index]
        if isinstance(node, TextRun):
            if node.look != look:
                break
            end = index + 1
    return end


def _with_blanks_merged(nodes: list[Node], main: RunFormat) -> list[Node]:
    """A bold space looks like any other, so it takes the look of a neighbour."""
    runs = [(index, node) for index, node in enumerate(nodes) if isinstance(node, TextRun)]
    following = [main] * (len(runs) + 1)
    for number in reversed(range(len(runs))):
        run = runs[number][1]
        following[number] = following[number + 1] if run.text.isspace() else run.look
    merged, before = list(nodes), main
    for (index, run), after in zip(runs, following, strict=False):
        if not run.text.isspace():
            before = run.look
        elif before == after or run.look not in (before, after, main):
            unseen = _UNSEEN_ON_ONE_SPACE if run.text == " " else _UNSEEN_ON_BLANKS
            for look in (before, main) if before == after else (main, before, after):
                if all(name in unseen for name, _ in look.visible ^ run.look.visible):
                    merged[index] = TextRun(run.text, look)
                    break
    return merged


def _without_edge_tags(nodes: list[Node]) -> list[Node]:
    nodes = list(nodes)
    for indexes in (range(len(nodes)), reversed(range(len(nodes)))):
        for index in indexes:
            node = nodes[index]
            if isinstance(node, Placeable) and not node.in_sentence:
                nodes[index] = Marker(node.build)
            elif not isinstance(node, Marker | Wrapper):
                break
    return nodes


def _names(look: RunFormat) -> set[str]:
    return {name for name, _ in look.visible}


def _difference(look: RunFormat, main: RunFormat) -> str:
    names = {_specific(name, value) for name, value in look.visible - main.visible}
    lost = {name for name, _ in main.visible} - _names(look)
    return ", ".join(
        sorted(names | {f"not {name}" if name in _SWITCHES else name for name in lost})
    )


def _specific(name: str, value: Hashable) -> str:
    """The formats spell their values differently, but agree on these words and on the minus."""
    if name in _SWITCHES and isinstance(value, tuple) and value[-1] in _OFF:
        return f"not {name}"
    if name == _RAISED:
        return "subscript" if _LOWERED.search(repr(value)) else "superscript"
    return name
