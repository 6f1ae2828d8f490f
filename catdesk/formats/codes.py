"""A file's inline markup as numbered tags, and back."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from catdesk.text.tagged import Tag, TagKind, Text

_NAME_LENGTH = 120
_RUBY = re.compile(r"</?(?:ruby|rb|(?P<reading>rtc?|rp))[\s/>.]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Code:
    """A piece of inline markup."""

    raw: str
    """As it is written in the file."""
    name: str
    """What the translator is told about it."""
    kind: TagKind = TagKind.SINGLE
    key: str = ""
    """Halves with the same key make a pair. Single tags with the same key keep their order."""
    start: int = -1
    """Its place in the file, where a format needs that."""
    identity: str = ""
    """In a bilingual file, what a target's code shares with the source's."""

    @property
    def end(self) -> int:
        return self.start + len(self.raw)

    def __str__(self) -> str:
        return self.raw


Piece = str | Code


@dataclass(frozen=True, slots=True)
class Inline:
    """Text with tags, and the code that each tag stands for."""

    text: Text
    codes: Mapping[Tag, Code]

    @staticmethod
    def of(pieces: Sequence[Piece]) -> "Inline":
        """Halves that have no partner, or that cross another pair, become single tags."""
        partners = partners_of(pieces)
        tags: dict[int, Tag] = {}
        codes: dict[Tag, Code] = {}
        number = 0
        for index, piece in enumerate(pieces):
            if isinstance(piece, str):
                continue
            if partners.get(index, index) < index:
                tags[index] = tags[partners[index]].partner
            else:
                number += 1
                tags[index] = Tag(number, TagKind.OPEN if index in partners else TagKind.SINGLE)
            codes[tags[index]] = piece
        parts = (piece if isinstance(piece, str) else tags[at] for at, piece in enumerate(pieces))
        return Inline(Text.join(parts), codes)

    @property
    def tag_names(self) -> dict[int, str]:
        return {
            tag.number: " ".join(code.name[:_NAME_LENGTH].split())
            for tag, code in self.codes.items()
            if tag.kind is not TagKind.CLOSE
        }

    def pieces_for(self, target: Text) -> list[Piece]:
        """The target with a code in the place of each tag."""
        ordered: defaultdict[str, deque[Code]] = defaultdict(deque)
        for tag, code in self.codes.items():
            if tag.kind is TagKind.SINGLE and code.key:
                ordered[code.key].append(code)
        pieces: list[Piece] = []
        for part in target.parts():
            if isinstance(part, str):
                pieces.append(part)
            elif (code := self.codes[part]).key in ordered and part.kind is TagKind.SINGLE:
                pieces.append(ordered[code.key].popleft())
            else:
                pieces.append(code)
        return pieces


def partners_of(pieces: Sequence[Piece]) -> dict[int, int]:
    """For each half of a well-nested pair, the index of the other half."""
    partners: dict[int, int] = {}
    unclosed: list[tuple[int, str]] = []
    waiting: defaultdict[str, int] = defaultdict(int)
    for index, piece in enumerate(pieces):
        if isinstance(piece, str):
            continue
        if piece.kind is TagKind.OPEN:
            unclosed.append((index, piece.key))
            waiting[piece.key] += 1
        while piece.kind is TagKind.CLOSE and waiting[piece.key]:
            opener, key = unclosed.pop()
            waiting[key] -= 1
            if key == piece.key:
                partners[opener], partners[index] = index, opener
                break
    return partners


def with_text(pieces: Iterable[Piece], change: Callable[[str], str]) -> list[Piece]:
    """With each string changed, and the codes as they are."""
    return [change(piece) if isinstance(piece, str) else piece for piece in pieces]


def without_ruby(pieces: Iterable[Piece]) -> list[Piece]:
    """With only the base text of HTML's ruby. A reading is no help beside a translation."""
    kept: list[Piece] = []
    in_reading = False
    for piece in pieces:
        found = _RUBY.match(piece.raw) if isinstance(piece, Code) else None
        if found and isinstance(piece, Code) and piece.kind is not TagKind.SINGLE:
            # The end tag of a reading may be left out.
            in_reading = piece.kind is TagKind.OPEN and found["reading"] is not None
        elif not in_reading and not (found and found["reading"]):
            kept.append(piece)
    return kept


def joined(pieces: Iterable[Piece]) -> list[Piece]:
    """With neighbouring strings made one, and empty ones gone."""
    result: list[Piece] = []
    for is_text, run in groupby(filter(None, pieces), lambda piece: isinstance(piece, str)):
        held = list(run)
        result += ["".join(map(str, held))] if is_text else held
    return result


def without_nested(pieces: Sequence[Piece], key: str) -> list[Piece]:
    """For links, which cannot hold links: an outer pair stops where an inner one starts."""
    partners = partners_of(pieces)
    result: list[Piece] = []
    outer: list[int] = []
    for index, piece in enumerate(pieces):
        if isinstance(piece, str) or index not in partners:
            result.append(piece)
            continue
        opening = piece.kind is TagKind.OPEN
        if not opening:
            outer.pop()
        paused: list[int] = []
        if piece.key == key:
            links = [at for at, held in enumerate(outer) if _has_key(pieces[held], key)]
            paused = outer[links[-1] :] if links else []
        between = [at for at in paused if not _has_key(pieces[at], key)]
        if opening:
            result += [pieces[partners[at]] for at in reversed(paused)]
            result += [*(pieces[at] for at in between), piece]
            outer.append(index)
        else:
            result += [piece, *(pieces[partners[at]] for at in reversed(between))]
            result += [pieces[at] for at in paused]
    return result


def _has_key(piece: Piece, key: str) -> bool:
    return isinstance(piece, Code) and piece.key == key
