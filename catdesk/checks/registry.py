"""Every check, with its severity."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

from catdesk.checks import (
    completeness,
    markup,
    measures,
    numerals,
    part_codes,
    strings,
    subtitles,
    terminology,
    typography,
    typos,
)
from catdesk.checks.findings import CheckedSegment, Fault, Finding, Severity

MAX_FINDINGS = 50
"""Of one check in one segment."""


class Needs(Enum):
    """How much must have been written before a check's finding means something."""

    LETTER = auto()
    WORD = auto()
    SENTENCE = auto()


@dataclass(frozen=True, slots=True)
class Check:
    """A quality check: a named function that finds faults in a segment."""

    name: str
    severity: Severity
    faults: Callable[[CheckedSegment], Iterable[Fault]]
    needs: Needs = Needs.SENTENCE


EMPTY = Check("empty", Severity.ERROR, completeness.empty)
SPELLING = Check("spelling", Severity.WARNING, typos.spelling, Needs.WORD)
CHECKS = (
    EMPTY,
    Check("tags", Severity.ERROR, markup.tags),
    Check("placeholders", Severity.ERROR, markup.placeholders),
    Check("numbers", Severity.ERROR, numerals.numbers),
    Check("units", Severity.ERROR, measures.changed_units),
    Check("signs", Severity.ERROR, measures.changed_signs),
    Check("codes", Severity.ERROR, part_codes.changed_codes),
    Check("markup", Severity.ERROR, strings.literal_markup),
    Check("icu", Severity.ERROR, strings.icu_syntax),
    Check("length", Severity.ERROR, strings.length, Needs.LETTER),
    Check("forbidden-term", Severity.ERROR, terminology.forbidden_terms, Needs.WORD),
    Check("access-key", Severity.WARNING, strings.access_keys),
    Check("term", Severity.WARNING, terminology.missing_terms),
    Check("untranslated", Severity.WARNING, completeness.untranslated),
    Check("inconsistent", Severity.WARNING, completeness.inconsistent),
    Check("doubled-word", Severity.WARNING, typos.doubled_words, Needs.WORD),
    Check("doubled-space", Severity.WARNING, typos.doubled_spaces, Needs.LETTER),
    Check("end-punctuation", Severity.WARNING, typos.end_punctuation),
    Check("typography", Severity.WARNING, typography.mixed_styles, Needs.WORD),
    Check("line-length", Severity.WARNING, subtitles.line_length, Needs.LETTER),
    Check("reading-speed", Severity.WARNING, subtitles.reading_speed, Needs.LETTER),
    SPELLING,
)


def run_checks(checked: CheckedSegment, checks: Iterable[Check] = CHECKS) -> list[Finding]:
    """Errors come first. An empty target has no other finding."""
    blank = not checked.target.plain.strip()
    findings = []
    for check in (each for each in checks if blank == (each is EMPTY)):
        for fault in islice(check.faults(checked), MAX_FINDINGS):
            span = fault.span and checked.target.span_of_plain(*fault.span)
            findings.append(Finding(check.name, check.severity, fault.message, fault.subject, span))
    return findings
