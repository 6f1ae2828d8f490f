"""Translating a marked-up text file by replacing stretches of it, and nothing else."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from catdesk.formats.codes import Code, Inline, Piece, partners_of
from catdesk.formats.textfile import Splice, edited, printable
from catdesk.formats.units import Contents, Translations, Unit, UnitKind
from catdesk.text.tagged import TagKind
from catdesk.text.words import has_words

Render = Callable[[list[Piece]], str]


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch to translate. It may lie within a code of another, as an image's text does."""

    start: int
    end: int
    inline: Inline
    render: Render
    """Writes a target in the file's own syntax."""
    context: str = ""
    duration_ms: int | None = None
    kind: UnitKind = UnitKind.TEXT


def contents(passages: Iterable[Passage], whole: bool = False) -> Contents:
    return Contents(
        [
            Unit(
                str(passage.start),
                passage.inline.text,
                passage.inline.tag_names,
                whole=whole,
                context=passage.context,
                kind=passage.kind,
                duration_ms=passage.duration_ms,
            )
            for passage in _in_order(passages)
        ]
    )


def translated(
    text: str,
    passages: Iterable[Passage],
    translations: Translations,
    others: Iterable[Splice] = (),
) -> str:
    """The text with its translations, and with `others`, which are edits of its markup."""
    # Going backwards, whatever lies within a passage is done before the passage itself.
    edits: list[Splice] = []
    items: list[Passage | Splice] = [*_in_order(passages), *others]
    for item in sorted(items, key=lambda item: -item.start):
        if isinstance(item, Splice):
            edits.append(item)
            continue
        translation = translations.of(str(item.start), item.inline.text)
        if translation is None or not translation.target or translation.target == item.inline.text:
            continue
        within: list[Splice] = []
        while edits and edits[-1].start < item.end:
            within.append(edits.pop())
        pieces = [
            printable(piece) if isinstance(piece, str) else _with_edits(piece, within)
            for piece in item.inline.pieces_for(translation.target)
        ]
        edits.append(Splice(item.start, item.end, item.render(pieces)))
    return edited(text, edits)


def trimmed(
    pieces: Sequence[Piece], start: int, end: int, is_word: Callable[[Code], bool] | None = None
) -> tuple[list[Piece], int, int]:
    """Without the white space and codes at the edges, which the translator need not see.

    The strings must still be as the file spells them. Codes that are `is_word` stay.
    """
    partners = partners_of(pieces)

    def is_spare(index: int) -> bool:
        piece = pieces[index]
        if isinstance(piece, str):
            return not piece.strip(" \t\r\n\f")
        is_single = piece.kind is TagKind.SINGLE
        return index not in partners and not (is_single and is_word and is_word(piece))

    first, last = 0, len(pieces) - 1
    while first <= last:
        covers = partners.get(first) == last
        at_start, at_end = covers or is_spare(first), covers or (first < last and is_spare(last))
        if not (at_start or at_end):
            break
        start, first = start + at_start * len(str(pieces[first])), first + at_start
        end, last = end - at_end * len(str(pieces[last])), last - at_end
    kept = list(pieces[first : last + 1])
    if kept and isinstance(head := kept[0], str):
        kept[0] = head.lstrip(" \t\r\n\f")
        start += len(head) - len(str(kept[0]))
    if kept and isinstance(tail := kept[-1], str):
        kept[-1] = tail.rstrip(" \t\r\n\f")
        end -= len(tail) - len(str(kept[-1]))
    return kept, start, end


def _in_order(passages: Iterable[Passage]) -> list[Passage]:
    worded = (each for each in passages if has_words(each.inline.text.coded))
    return sorted(worded, key=lambda each: each.start)


def _with_edits(code: Code, edits: list[Splice]) -> Code:
    if code.start < 0:
        return code
    first, last = (
        bisect_left(edits, edge, key=lambda edit: edit.start) for edge in (code.start, code.end)
    )
    shifted = (
        Splice(edit.start - code.start, edit.end - code.start, edit.text)
        for edit in edits[first:last]
    )
    return replace(code, raw=edited(code.raw, shifted)) if first < last else code
