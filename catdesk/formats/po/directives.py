"""Whether a program can fill in a target's placeholders, as msgfmt --check-format judges it."""

import re
from collections.abc import Callable

from catdesk.formats.po.catalogue import PoEntry

_Arguments = set[tuple[str | int, str]]
"""Each argument that a string uses, by name or position, with its type."""

_PRINTF = re.compile(
    r"%%|%(?:(?P<position>\d{1,4})\$|\((?P<name>[^()]{1,100})\))?[-+ #0'\d.*]{0,12}"
    r"(?P<size>hh?|ll?|[Lzjt])?(?P<type><\w+>|.?)"
)
_BRACES = re.compile(r"\{\{|\}\}|\{([\w.]*)[^{}]{0,40}\}|([{}])")
_QT = re.compile(r"%L?(\d{1,2})")
_SAME_TYPES = str.maketrans("ioxXeEFgG", "duuufffff")


def _printf(text: str) -> _Arguments:
    found = [each for each in _PRINTF.finditer(text) if each[0] != "%%"]
    # Numbered and unnumbered directives cannot be mixed.
    mixed = len({each["position"] is None for each in found}) > 1
    return {
        (
            each[0] if mixed else each["name"] or int(each["position"] or number),
            (each["size"] or "") + each["type"].translate(_SAME_TYPES),
        )
        for number, each in enumerate(found, 1)
    }


def _braces(text: str) -> _Arguments:
    found = (each for each in _BRACES.finditer(text) if each.lastindex)
    return {(each[1] or "", each[2] or "") for each in found}


def _qt(text: str) -> _Arguments:
    return {(int(number), "") for number in _QT.findall(text)}


_SYNTAXES: dict[str, Callable[[str], _Arguments]] = {
    **{f"{name}-format": _printf for name in ("c", "objc", "python", "php", "javascript", "perl")},
    "python-brace-format": _braces,
    "qt-format": _qt,
    "kde-format": _qt,
}


def can_be_filled(entry: PoEntry, target: str, needs_all: bool) -> bool:
    """Without `needs_all` it may leave some out, as "one file" does for "%d files"."""
    source = entry.value("msgid_plural") or entry.value("msgid")
    for arguments in filter(None, map(_SYNTAXES.get, entry.flags)):
        wanted, given = arguments(source), arguments(target)
        if given - wanted or (needs_all and wanted - given):
            return False
    return True
