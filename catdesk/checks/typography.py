"""The check for mixed styles of quotation marks, apostrophes and French spaces."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from catdesk.checks.findings import CheckedSegment, Fault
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
_PLAIN = ("'", '"', " ")


@dataclass(frozen=True, slots=True)
class MarkStyle:
    """One way to write apostrophes, quotes or spaces."""

    aspect: str
    mark: str


class HouseStyle:
    """The style that most of a project's targets have, in each aspect."""

    def __init__(self, language: str) -> None:
        self.marks: dict[str, str] = {}
        self.users: dict[int, frozenset[MarkStyle]] = {}
        """The styles in each target that has any."""
        self._language = language
        self._counts: Counter[MarkStyle] = Counter()

    def note(self, targets: Mapping[int, str]) -> bool:
        """Take in coded targets by segment. True if the prevailing style is now another."""
        for number, coded in targets.items():
            if number in self.users:
                self._counts.subtract(self.users.pop(number))
            prose = masked(Text(coded).plain) if has_marks(coded) else ""
            if prose and (styles := frozenset(each for each, _ in _styles(prose, self._language))):
                self.users[number] = styles
                self._counts.update(styles)
        before, self.marks = self.marks, _prevailing(+self._counts)
        return self.marks != before


def has_marks(text: str) -> bool:
    return _TELLTALE.search(text) is not None


def mixed_styles(checked: CheckedSegment) -> Iterator[Fault]:
    if checked.verbatim:
        return
    found = list(_styles(checked.target_prose, checked.settings.languages.target))
    usual = _prevailing(Counter({style for style, _ in found})) | dict(checked.house_style)
    told = set()
    for style, span in found:
        if style.mark != usual[style.aspect] and style not in told:
            told.add(style)
            here, elsewhere = _name(style.mark), _name(usual[style.aspect])
            yield Fault(f"There are {here} here, but {elsewhere} elsewhere.", style.mark, span)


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
