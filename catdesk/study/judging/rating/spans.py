"""Error spans, as ESA and MQM mark them.

ESA is Kocmi et al. (2024), arXiv:2406.11580. MQM's categories, limit and weights are those of
Freitag et al. (2021), arXiv:2104.14478, spelt as in the public WMT files.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from catdesk.errors import CatdeskError
from catdesk.stored import stored
from catdesk.study.judging.operations.tokens import split
from catdesk.study.judging.rating.scales import Method

OMISSION = "Accuracy/Omission"
PUNCTUATION = "Fluency/Punctuation"
NON_TRANSLATION = "Non-translation!"
OTHER = "Other"
MQM_CATEGORIES = (
    *("Accuracy/Mistranslation", "Accuracy/Addition", OMISSION, "Accuracy/Untranslated text"),
    *("Fluency/Grammar", "Fluency/Spelling", PUNCTUATION, "Fluency/Register"),
    *("Fluency/Inconsistency", "Fluency/Character encoding"),
    *("Terminology/Inappropriate for context", "Terminology/Inconsistent use of terminology"),
    "Style/Awkward",
    *(
        f"Locale convention/{kind} format"
        for kind in ("Address", "Currency", "Date", "Name", "Telephone", "Time")
    ),
    *(OTHER, NON_TRANSLATION),
)
MQM_MOST_ERRORS = 5
MISSING = "[MISSING]"
"""What an ESA rater marks, after the translation, for something that it leaves out."""


class SpanSeverity(StrEnum):
    """How grave a marked error is."""

    MINOR = "minor"
    MAJOR = "major"


@stored("start stop severity category in_source")
@dataclass(frozen=True, slots=True)
class ErrorSpan:
    """The characters from `start` up to `stop` that a rater marked as wrong.

    An omission is an empty span at the translation's end in ESA, and in the source in MQM.
    """

    start: int
    stop: int
    severity: SpanSeverity
    category: str = ""
    in_source: bool = False

    @property
    def weight(self) -> float:
        if self.category == NON_TRANSLATION:
            return 25
        if self.severity is SpanSeverity.MAJOR:
            return 5
        return 0.1 if self.category == PUNCTUATION else 1

    def words(self, source: str, text: str) -> str:
        return (source if self.in_source else text)[self.start : self.stop] or MISSING


def markable(text: str) -> list[tuple[int, int]]:
    """Where the words and marks are that a span is made of."""
    tokens = split(text, "")
    return [tokens.span(index) for index in range(len(tokens.words))]


def mqm_score(spans: Sequence[ErrorSpan]) -> float:
    """Negative, as in the public files, so that higher is better on every scale."""
    return 0 - round(sum(span.weight for span in spans), 1)


def with_span(spans: Sequence[ErrorSpan], new: ErrorSpan, text: str) -> list[ErrorSpan]:
    """Marking the same words again changes their mark. A non-translation is the only error."""
    if new.category == NON_TRANSLATION:
        return [ErrorSpan(0, len(text), SpanSeverity.MAJOR, NON_TRANSLATION)]
    place = (new.start, new.stop, new.in_source)
    others = (s for s in spans if (s.start, s.stop, s.in_source) != place)
    return [*(span for span in others if span.category != NON_TRANSLATION), new]


def check_spans(spans: Sequence[ErrorSpan], method: Method, source: str, text: str) -> None:
    mqm = method is Method.MQM
    if mqm and len(spans) > MQM_MOST_ERRORS:
        raise CatdeskError(
            f"Mark at most {MQM_MOST_ERRORS} errors, the gravest. Remove a mark to make room."
        )
    for span in spans:
        if span.category not in (MQM_CATEGORIES if mqm else ("",)):
            raise CatdeskError(f"“{span.category}” is not a category here.")
        if span.in_source != (span.category == OMISSION):
            raise CatdeskError("An omission is marked in the source, and nothing else is.")
        if not 0 <= span.start <= span.stop <= len(source if span.in_source else text):
            raise CatdeskError("A mark lies outside its sentence.")
