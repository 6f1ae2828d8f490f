"""The key that changes the case of the selection, or of the word at the cursor."""

from collections.abc import Callable

import regex

from catdesk.editing.typing.editor import Editor
from catdesk.project.events import Cause
from catdesk.text.edits import Edit
from catdesk.text.languages import base_language
from catdesk.text.placeholders import masked
from catdesk.text.tagged import Text

_WORD = regex.compile(r"\w+(?:['’]\w+)*")
_DOTTED_I = ("tr", "az")
# Python would make SS of ß, and the way back would then misspell the word.
_UPPER, _DOTTED_UPPER = str.maketrans("ß", "ẞ"), str.maketrans("i", "İ")
_DOTTED_LOWER = str.maketrans("Iİ", "ıi")


def change_case(editor: Editor) -> bool:
    """From lower case to Capitalised to UPPER CASE, and round. False if nothing changed."""
    if (segment := editor.active) is None:
        return False
    target, cursor, anchor = segment.target, editor.cursor, editor.anchor
    start, end = sorted((cursor, anchor))
    words = [found.span() for found in _WORD.finditer(_unprotected(target))]
    if start == end:
        start, end = next(((a, b) for a, b in reversed(words) if a <= cursor), (start, end))
    words = [(max(a, start), min(b, end)) for a, b in words if a < end and b > start]
    forms = [_recased(target, words, way) for way in _ways(editor.project.languages.target)]
    forms = list(dict.fromkeys(forms))
    after = forms[(forms.index(target) + 1) % len(forms) if target in forms else -1]
    if after == target or not editor.edit(Edit.between(target, after), Cause.REPLACEMENT):
        return False
    grown = len(after) - len(target)
    editor.move_cursor(*(at + grown * (at >= end) for at in (cursor, anchor)))
    return True


def _unprotected(target: Text) -> str:
    """With placeholders and addresses blanked out, in place."""
    return masked("".join(part if isinstance(part, str) else " " for part in target.parts()))


def _ways(language: str) -> list[Callable[[str], str]]:
    dotted = base_language(language) in _DOTTED_I

    def lower(word: str) -> str:
        return (word.translate(_DOTTED_LOWER) if dotted else word).lower()

    def upper(word: str) -> str:
        return word.translate(_DOTTED_UPPER if dotted else _UPPER).upper()

    return [lower, lambda word: upper(word[:1]) + lower(word)[1:], upper]


def _recased(target: Text, words: list[tuple[int, int]], way: Callable[[str], str]) -> Text:
    parts, done = [], 0
    for start, end in words:
        parts += [target.coded[done:start], way(target.coded[start:end])]
        done = end
    return Text("".join(parts) + target.coded[done:])
