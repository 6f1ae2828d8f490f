"""Checks against the glossary."""

from collections.abc import Iterator

from catdesk.checks.findings import CheckedSegment, Fault
from catdesk.memory.glossary.terms import TermKind


def missing_terms(checked: CheckedSegment) -> Iterator[Fault]:
    glossary, target = checked.settings.glossary, checked.target.plain
    for terms in dict.fromkeys(match.terms for match in checked.terms):
        right = [term for term in terms if term.kind is not TermKind.FORBIDDEN]
        if glossary and right and not any(glossary.has_translation(target, t) for t in right):
            source = right[0].source
            if right[0].kind is TermKind.DO_NOT_TRANSLATE:
                yield Fault(f"“{source}” should be left untranslated.", source)
            else:
                wanted = " or ".join(f"“{term.target}”" for term in right)
                yield Fault(f"The glossary translates “{source}” as {wanted}.", source)


def forbidden_terms(checked: CheckedSegment) -> Iterator[Fault]:
    if glossary := checked.settings.glossary:
        for start, end, term in glossary.forbidden_in(checked.target.plain, checked.terms):
            better = [m.approved[0] for m in checked.terms if m.approved and term in m.forbidden]
            advice = f" Use “{better[0]}”." if better else ""
            yield Fault(f"“{term}” is a forbidden term.{advice}", term, (start, end))
