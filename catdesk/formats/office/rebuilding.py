"""Building a paragraph's content again around a target, whatever the order of its tags."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from catdesk.formats.office.inline import Marker, RunFormat, Wrap, Wrapper
from catdesk.formats.office.tagging import TaggedParagraph
from catdesk.formats.xml import Element
from catdesk.text.tagged import Tag, TagKind, Text

MakeRuns = Callable[[str, RunFormat], list[Element]]
_WORD_EDGE = re.compile(r"^|(?<=\s)|(?=\s)|\Z")


@dataclass(slots=True)
class _OpenContainer:
    """A container that is being filled."""

    wrap: Wrap
    unseen: Wrapper | None = None
    children: list[Element] = field(default_factory=list)


def rebuilt(paragraph: TaggedParagraph, target: Text, make_runs: MakeRuns) -> list[Element]:
    looks = [paragraph.look]
    levels = [_OpenContainer(list)]
    begun: set[Wrapper] = set()
    ended: set[Wrapper | None] = set()

    def close() -> _OpenContainer:
        level = levels.pop()
        levels[-1].children += level.wrap(level.children)
        return level

    for piece in _pieces(paragraph, _rejoined(target)):
        if isinstance(piece, str):
            levels[-1].children += make_runs(piece, looks[-1])
        elif isinstance(piece, Marker):
            levels[-1].children += piece.build()
        elif isinstance(piece, Wrapper):
            if piece in begun:
                ended.add(piece)
            else:
                begun.add(piece)
                levels.append(_OpenContainer(piece.wrap, piece))
        elif piece.kind is TagKind.SINGLE:
            levels[-1].children += paragraph.items[piece.number].build()
        elif piece.kind is TagKind.OPEN:
            pair = paragraph.pairs[piece.number]
            looks.append(pair.look.moved(pair.within, looks[-1]))
            if pair.wrap:
                levels.append(_OpenContainer(pair.wrap))
        else:
            looks.pop()
            # An unseen container gives way to the translator's pair: it ends early, or late.
            while paragraph.pairs[piece.number].wrap and close().unseen:
                pass
        while levels[-1].unseen in ended:
            close()
    while len(levels) > 1:
        close()
    return levels[0].children


def _rejoined(target: Text) -> Text:
    """A pair that was cut between two sentences becomes one again."""
    parts: list[str | Tag] = []
    for part in target.parts():
        if isinstance(part, Tag) and part.kind is TagKind.OPEN:
            index = len(parts) - 1
            while index >= 0 and isinstance(blank := parts[index], str) and blank.isspace():
                index -= 1
            if index >= 0 and parts[index] == part.partner:
                del parts[index]
                continue
        parts.append(part)
    return Text.join(parts)


def _pieces(paragraph: TaggedParagraph, target: Text) -> Iterator[str | Tag | Marker | Wrapper]:
    """The target's parts, with all that has no tag put back among them in its old order."""
    done = 0
    if paragraph.untagged:
        place = _placing(paragraph.source, target)
        for position, untagged in paragraph.untagged:
            end = max(done, place(position))
            yield from target[done:end].parts()
            yield untagged
            done = end
    yield from target[done:].parts()


def _placing(source: Text, target: Text) -> Callable[[int], int]:
    """Maps a position to the same edge, or the same tag, or else the nearest gap between words."""
    if len(source) == len(target) and source.placed_tags() == target.placed_tags():
        return lambda position: position
    tags = dict(source.placed_tags())
    places = {tag: position for position, tag in reversed(target.placed_tags())}
    edges = [found.start() for found in _WORD_EDGE.finditer(target.coded)]

    def place(position: int) -> int:
        if position in (0, len(source)):
            return position and len(target)
        for neighbour, offset in ((position - 1, 1), (position, 0)):
            if neighbour in tags and tags[neighbour] in places:
                return places[tags[neighbour]] + offset
        share = position * len(target) / len(source)
        index = bisect_left(edges, share)
        return min(edges[max(0, index - 1) : index + 1], key=lambda edge: abs(edge - share))

    return place
