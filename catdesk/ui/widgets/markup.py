"""Segment text as Qt's rich text, for panels and dialogs."""

from collections.abc import Sequence
from html import escape

from catdesk.text.tagged import Tag, Text
from catdesk.ui.theme import Ink, ink


def as_html(text: Text, background: Ink | None = None, *, struck: bool = False) -> str:
    style = "white-space: pre-wrap;"
    if background:
        style += f"background: {ink(background).name()};"
    if struck:
        style += "text-decoration: line-through;"
    inner = "".join(_tag(part) if isinstance(part, Tag) else escape(part) for part in text.parts())
    return f'<span style="{style}">{inner}</span>'


def difference_html(old: Text, new: Text) -> str:
    """One text, with what went struck out and what came highlighted."""
    from catdesk.memory.differences import Difference, differences

    inks = {Difference.REMOVED: Ink.REMOVED, Difference.ADDED: Ink.ADDED}
    return "".join(
        as_html(piece.text, inks.get(piece.kind), struck=piece.kind is Difference.REMOVED)
        for piece in differences(old, new)
    )


def marked_html(text: Text, spans: Sequence[tuple[int, int]]) -> str:
    parts, position = [], 0
    for start, end in spans:
        parts += [as_html(text[position:start]), as_html(text[start:end], Ink.MARKED)]
        position = end
    return "".join(parts) + as_html(text[position:])


def inked_html(text: str, colour: Ink = Ink.QUIET) -> str:
    return f'<span style="color: {ink(colour).name()}">{escape(text)}</span>'


def columns_html(*cells: tuple[str, str]) -> str:
    """Each cell is its width, in pixels or percent, and its HTML."""
    row = "".join(
        f'<td width="{width}" style="padding-right: 12px">{html}</td>' for width, html in cells
    )
    return f'<table width="100%" cellspacing="0"><tr>{row}</tr></table>'


def _tag(tag: Tag) -> str:
    style = f"background: {ink(Ink.TAG).name()}; color: {ink(Ink.TAG_TEXT).name()}"
    return f'<small style="{style}">{escape(str(tag))}</small>'
