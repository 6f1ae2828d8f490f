"""The check for mixed styles of quotation marks, apostrophes and French spaces."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from heapq import nsmallest

from catdesk.checks.findings import CheckedSegment, Departure, Fault, MarkStyle
from catdesk.text.placeholders import masked
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Text
from catdesk.text.typography import APOSTROPHE, NO_BREAK_SPACE, conventions_of

_TELLTALE = re.compile(r"""['’"„“”«»]|[ \u00a0\u202f][:;?!]""")
_APOSTROPHE = re.compile(r"['’](?<=[^\W\d].)(?=[^\W\d])")
# Typographic quotations go by their opening mark. After a digit, a straight one means inches.
_QUOTE = re.compile(r'["„“”«»](?:(?<=")(?<![\d=].)|(?<![^\s(\[].)(?=[\w¿¡]|(?<=«)\s[\w¿¡]))')
_SPACE = re.compile(r"[ \u00a0\u202f](?:(?<=\S.)(?=[:;?!»])|(?<=«.))")
_NAMES = {
    "'": "straight apostrophes",
    APOSTROPHE: "curly apostrophes",
    '"': "straight quotation marks",
    " ": "ordinary spaces at punctuation",
    NO_BREAK_SPACE: "no-break spaces at punctuation",
}
_REPORTED = 5
_PLAIN = ("'", '"', " ")


class HouseStyle:
    """The style that most of a project's targets have, and the first that depart from it.

    A style that runs through hundreds of targets is one decision to make, not hundreds of slips.
    So only its first few are reported, with its count, and the next as those are mended.
    """

    def __init__(self, language: str) -> None:
        self.departures: dict[int, dict[MarkStyle, Departure]] = {}
        """By segment."""
        self._language = language
        self._users: defaultdict[MarkStyle, set[int]] = defaultdict(set)

    def note(self, targets: Mapping[int, str]) -> set[int]:
        """Take in coded targets by segment. Returns the segments whose departures have changed."""
        for users in self._users.values():
            users.difference_update(targets)
        for number, coded in targets.items():
            if has_marks(coded):
                for style, _ in _styles(masked(Text(coded).plain), self._language):
                    self._users[style].add(number)
        usual = _prevailing({style: len(users) for style, users in self._users.items()})
        before, self.departures = self.departures, {}
        for style, users in self._users.items():
            for number in nsmallest(_REPORTED, users) if style.mark != usual[style.aspect] else ():
                found = Departure(usual[style.aspect], len(users))
                self.departures.setdefault(number, {})[style] = found
        touched = before.keys() | self.departures.keys()
        return {each for each in touched if before.get(each) != self.departures.get(each)}


def has_marks(text: str) -> bool:
    return _TELLTALE.search(text) is not None


def mixed_styles(checked: CheckedSegment) -> Iterator[Fault]:
    untold = dict(checked.departures)
    found = _styles(checked.target_prose, checked.settings.languages.target) if untold else ()
    for style, span in found:
        if departure := untold.pop(style, None):
            where = f"in {departure.segments:,} segments" if departure.segments > 1 else "here"
            own, usual = _name(style.mark), _name(departure.usual)
            yield Fault(f"There are {own} {where}, but mostly {usual}.", style.mark, span)


def _styles(prose: str, language: str) -> Iterator[tuple[MarkStyle, Span]]:
    conventions = conventions_of(language)
    for found in _APOSTROPHE.finditer(prose):
        yield MarkStyle("apostrophe", found[0]), found.span()
    for found in _QUOTE.finditer(prose):
        if found[0] != conventions.inner[0]:
            yield MarkStyle("quotes", found[0]), found.span()
    for found in _SPACE.finditer(prose) if conventions.spaced else ():
        yield MarkStyle("space", " " if found[0] == " " else NO_BREAK_SPACE), found.span()


def _prevailing(counts: Mapping[MarkStyle, int]) -> dict[str, str]:
    """In a tie, the typographic style prevails."""
    ranked = sorted(counts, key=lambda style: (counts[style], style.mark not in _PLAIN, style.mark))
    return {style.aspect: style.mark for style in ranked}


def _name(mark: str) -> str:
    return _NAMES.get(mark, f"quotations that open with {mark}")
