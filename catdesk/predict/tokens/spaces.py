"""No-break spaces and hyphens, which a tokeniser reads as ordinary ones."""

import regex

from catdesk.memory.numbers import NUMBER

_SIDE = rf"{NUMBER.pattern}|\w+\.?|[\p{{S}}%§‰]"
_JOINT = regex.compile(rf"(?<=({_SIDE}))([\u00a0\u202f\u2009])(?=({_SIDE}))")
_LAST = regex.compile(rf"(?r)(?:{_SIDE})\Z")
_FIRST = regex.compile(_SIDE)


class NoBreakSpaces:
    """A source's no-break spaces, to put back beside the same number or between the same words."""

    def __init__(self, source: str) -> None:
        self._hyphenated = set(regex.findall(r"(\w+)\u2011", source.lower()))
        self._spaces: dict[tuple[str, str], str] = {}
        for found in _JOINT.finditer(source):
            left, right = _key(found[1]), _key(found[3])
            key = (left, "") if left.isdecimal() else ("", right) if right.isdecimal() else None
            self._spaces[key or (left, right)] = found[2]

    def restored(self, before: str, text: str) -> str:
        """`text` continues `before`."""
        if not (self._spaces or self._hyphenated):
            return text

        def hyphen(found: regex.Match[str]) -> str:
            return "\u2011" if found[1].lower() in self._hyphenated else "-"

        whole = regex.sub(r"(?<=(\w+))-", hyphen, before + text)

        def space(found: regex.Match[str]) -> str:
            sides = _LAST.search(whole, 0, found.start()), _FIRST.match(whole, found.end())
            left, right = (_key(side[0]) if side else "" for side in sides)
            keys = ((left, right), (left, ""), ("", right)) if left and right else ()
            return next(filter(None, map(self._spaces.get, keys)), " ")

        return regex.sub(" ", space, whole, pos=len(before))[len(before) :]


def _key(side: str) -> str:
    """A number is the same whatever its separators."""
    return regex.sub(r"\D", "", side) if NUMBER.fullmatch(side) else side
