"""The bug list for a vendor: errors that a version still makes, with examples."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, Value, write_table
from catdesk.study.judging.errors.labels import Impact
from catdesk.study.judging.errors.tabulation import NOT_CLASSIFIED
from catdesk.study.judging.operations.marks import inked
from catdesk.study.judging.versions.comparison import Comparison, Retest
from catdesk.study.presentation.blocks import (
    Block,
    Heading,
    Printout,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.html import write_html
from catdesk.study.presentation.wording import counted

EXAMPLES = 3
_HEADER = (
    *("bug", "category", "correction", "status", "occurrences", "impact", "dictionary could fix"),
    *("notes", "source", "system output", "post-edit", "basis"),
)
_BASES = {"judged": "confirmed by an analyst", "proposed": "proposed by catdesk, and not checked"}


class Bug:
    """The same correction in the same category, wherever it occurs."""

    def __init__(self, category: str, findings: Sequence[Retest]) -> None:
        self.category = category
        self.correction = str(findings[0])
        self.status = str(findings[0].outcome)
        self.basis = findings[0].basis
        # Several translators may have made the same correction to one output.
        places = {(f.pair.translation.segment, f.operations[0].gap): f for f in findings}
        self.occurrences = len(places)
        self.examples = list({f.pair.translation.segment: f for f in findings}.values())[:EXAMPLES]
        labels = [each.label for each in findings]
        self.impact = next(
            (i for i in reversed(Impact) if any(e.impact is i for e in labels)), None
        )
        self.dictionary_fix = any(label.dictionary_fix for label in labels)
        self.notes = "; ".join(dict.fromkeys(label.note for label in labels if label.note))


def list_bugs(comparison: Comparison) -> list[Bug]:
    """Persisting errors and confirmed new ones, the gravest and then the commonest first."""
    groups = defaultdict(list)
    for each in comparison.findings:
        if each.is_error:
            category = comparison.taxonomy.title(each.label.category) or NOT_CLASSIFIED
            groups[category, str(each), each.earlier, each.basis].append(each)
    gravity = [None, *Impact]
    bugs = [Bug(category, findings) for (category, *_), findings in groups.items()]
    return sorted(bugs, key=lambda bug: (-gravity.index(bug.impact), -bug.occurrences))


def write_bug_list(comparison: Comparison, path: Path) -> int:
    """As a spreadsheet or a web page, without translators or times. Returns how many bugs."""
    if path.suffix.lower() not in (".xlsx", ".csv", ".html"):
        raise CatdeskError(f"{path.name}: end the name with .xlsx, .csv or .html.")
    bugs = list_bugs(comparison)
    if path.suffix.lower() == ".html":
        write_html(_document(comparison, bugs), path)
    else:
        write_table(path, Table("Bugs", _HEADER, _rows(bugs)))
    return len(bugs)


def _rows(bugs: Sequence[Bug]) -> Iterator[Sequence[Value]]:
    for number, bug in enumerate(bugs, 1):
        for each in bug.examples:
            yield (
                *(number, bug.category, bug.correction, bug.status, bug.occurrences),
                *(str(bug.impact or ""), "yes" if bug.dictionary_fix else "", bug.notes),
                *(each.pair.translation.source, each.output, each.pair.translation.text),
                bug.basis,
            )


def _document(comparison: Comparison, bugs: Sequence[Bug]) -> Printout:
    by_category: dict[str, list[Block]] = defaultdict(list)
    for number, bug in enumerate(bugs, 1):
        facts = (
            f"{bug.status.capitalize()}; {counted(bug.occurrences, 'occurrence')}",
            _BASES[bug.basis],
            f"{bug.impact} impact" if bug.impact else "",
            "a dictionary entry could fix it" if bug.dictionary_fix else "",
            bug.notes,
        )
        rows = tuple(
            (each.pair.translation.source, *map(inked, each.marked())) for each in bug.examples
        )
        by_category[bug.category] += [
            Heading(f"{number}. {bug.correction}"),
            footnote("; ".join(filter(None, facts))),
            TableBlock(("Source", "System output", "Post-edit"), rows, text_columns=3),
        ]
    judged = sum(bug.basis == "judged" for bug in bugs)
    summary = TextBlock(
        f"{counted(len(bugs), 'error')} in this version, the gravest first, each with up to "
        f"{EXAMPLES} examples. An analyst confirmed {judged:,}; the "
        "others are words that a post-editor corrected and that it still has."
    )
    return Printout(
        f"Bug list: {comparison.version.name}",
        comparison.version.origin,
        (
            Section("Summary", (summary,)),
            *(Section(category, tuple(blocks)) for category, blocks in by_category.items()),
        ),
    )
