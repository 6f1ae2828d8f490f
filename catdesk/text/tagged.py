"""The one text type: characters with inline tags among them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import IntEnum

from catdesk.errors import CatdeskError

# A tag is one code point of plane 13, which Unicode leaves unassigned. Positions, slices and
# logged edits thus count it as one character. Private-use planes would not do: icon fonts use them.
_FIRST = 0xD0000
MAX_TAGS = 20_000
TAG_CODES = "[\U000d0000-\U000dffff]"
_CODE = re.compile(f"({TAG_CODES})")
_NOT_TEXT = re.compile("[\U000d0000-\U000dffff\ud800-\udfff]")
_MARKUP = re.compile(r"<(/?)([1-9][0-9]{0,3})>|<([1-9][0-9]{0,3})/>")


class TagKind(IntEnum):
    """Whether a tag opens a pair, closes one or stands alone."""

    OPEN = 0
    CLOSE = 1
    SINGLE = 2


@dataclass(frozen=True, slots=True, order=True)
class Tag:
    """An inline tag. The two halves of a pair share a number, which starts at 1."""

    number: int
    kind: TagKind

    def __post_init__(self) -> None:
        if self.number > MAX_TAGS:
            raise CatdeskError(
                f"A paragraph has more than {MAX_TAGS:,} formatting tags. Split it in the original."
            )

    @staticmethod
    def from_code(code: str) -> Tag:
        number, kind = divmod(ord(code) - _FIRST, len(TagKind))
        return Tag(number, TagKind(kind))

    @property
    def code(self) -> str:
        return chr(_FIRST + self.number * len(TagKind) + self.kind)

    @property
    def partner(self) -> Tag:
        """The other half of a pair; a single tag is its own partner."""
        other = (TagKind.CLOSE, TagKind.OPEN, TagKind.SINGLE)[self.kind]
        return Tag(self.number, other)

    def __str__(self) -> str:
        return ("<{}>", "</{}>", "<{}/>")[self.kind].format(self.number)


@dataclass(frozen=True, slots=True)
class Text:
    """Text with tags. `coded` is the stored form; build from outside text with `Text.of`."""

    coded: str = ""

    @staticmethod
    def of(*parts: str | Tag | Text) -> Text:
        """Join plain strings, tags and texts. A string never turns into a tag."""
        return Text.join(parts)

    @staticmethod
    def join(parts: Iterable[str | Tag | Text]) -> Text:
        return Text("".join(map(_coded, parts)))

    @staticmethod
    def from_markup(markup: str) -> Text:
        """Read what `str()` writes, taking every <1>, </1> and <1/> for a tag."""

        def code(found: re.Match[str]) -> str:
            if found[3]:
                return Tag(int(found[3]), TagKind.SINGLE).code
            return Tag(int(found[2]), TagKind.CLOSE if found[1] else TagKind.OPEN).code

        return Text(_MARKUP.sub(code, _coded(markup)))

    @property
    def plain(self) -> str:
        return _CODE.sub("", self.coded)

    @property
    def spaced(self) -> str:
        """What a model reads: `plain`, with a space where only a single tag, such as a line
        break, parts two words."""
        if not self.has_tags:
            return self.coded
        runs, parted = [""], False
        for part in self.parts():
            if isinstance(part, Tag):
                parted |= part.kind is TagKind.SINGLE
            else:
                gap = parted and runs[-1][-1:].strip() and part[0].isalnum()
                runs.append(f" {part}" if gap else part)
                parted = False
        return "".join(runs)

    @property
    def tags(self) -> list[Tag]:
        return [Tag.from_code(code) for code in _CODE.findall(self.coded)]

    @property
    def has_tags(self) -> bool:
        return _CODE.search(self.coded) is not None

    def parts(self) -> Iterator[str | Tag]:
        """Runs of characters, never empty, and the tags between them."""
        for index, part in enumerate(_CODE.split(self.coded)):
            if index % 2:
                yield Tag.from_code(part)
            elif part:
                yield part

    def placed_tags(self) -> list[tuple[int, Tag]]:
        """Each tag with its position in this text."""
        return [(found.start(), Tag.from_code(found[0])) for found in _CODE.finditer(self.coded)]

    def span_of_plain(self, start: int, end: int) -> tuple[int, int]:
        """The positions of `plain[start:end]`, without the tags at its edges."""
        first, last = start, end
        for found in _CODE.finditer(self.coded):
            if found.start() >= last and found.start() > first:
                break
            first += found.start() <= first
            last += found.start() < last
        return first, max(first, last)

    def renumbered(self, numbers: Mapping[int, int]) -> Text:
        """With each tag's number looked up in `numbers`; tags that are not in it go."""

        def code(found: re.Match[str]) -> str:
            tag = Tag.from_code(found[0])
            return Tag(numbers[tag.number], tag.kind).code if tag.number in numbers else ""

        return Text(_CODE.sub(code, self.coded))

    def spliced(self, start: int, end: int, inserted: Text) -> Text:
        return Text(self.coded[:start] + inserted.coded + self.coded[end:])

    def __len__(self) -> int:
        return len(self.coded)

    def __getitem__(self, span: slice) -> Text:
        return Text(self.coded[span])

    def __add__(self, other: Text) -> Text:
        return Text(self.coded + other.coded)

    def __str__(self) -> str:
        """For people to read: tags appear as <1>, </1> and <2/>."""
        return _CODE.sub(lambda found: str(Tag.from_code(found[0])), self.coded)

    def __repr__(self) -> str:
        return f"Text({str(self)!r})"


def _coded(part: str | Tag | Text) -> str:
    if isinstance(part, str):
        return _NOT_TEXT.sub("\ufffd", part)
    return part.code if isinstance(part, Tag) else part.coded
