"""The section that compares versions, with the table of the paper's Appendix B."""

from collections.abc import Iterator, Sequence

from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact
from catdesk.study.judging.errors.tabulation import NOT_CLASSIFIED, ErrorCounts
from catdesk.study.judging.errors.taxonomy import Taxonomy
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.figures import (
    BIAS,
    MIN_SEGMENTS,
    RESAMPLES,
    SideBySide,
    VersionFigures,
    side_by_side,
)
from catdesk.study.judging.versions.outcomes import Outcome
from catdesk.study.presentation.blocks import (
    Block,
    Bullets,
    Heading,
    Markup,
    Prose,
    Section,
    Span,
    TableBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.wording import DASH, counted, share


def versions_section(classifier: Classifier, comparisons: Sequence[Comparison]) -> Section:
    figures = side_by_side(classifier, comparisons)
    later = figures.versions[1:]
    origins = "; ".join(f"{c.version.name}: {c.version.origin}" for c in comparisons)
    blocks: list[Block] = [
        Bullets(tuple(map(_summary, later))),
        caution(BIAS),
        *_rates(figures),
        Heading("Errors by category and version"),
        _appendix_b(classifier.taxonomy, figures.versions),
        footnote(
            "Impact: minor / major / critical. A later version has the errors that persist, and "
            "the new ones that the analyst confirmed."
        ),
        footnote(
            f"Compared on the {counted(figures.segments, 'post-edited segment')} that every "
            f"version translated. Made by: {origins}. The analyst overruled "
            f"{counted(sum(each.overruled for each in later), 'automatic finding')}."
        ),
    ]
    return Section("Versions compared", tuple(blocks))


def _summary(version: VersionFigures) -> Prose:
    earlier, new = version.earlier, version.new
    fixed, persisting = earlier[Outcome.FIXED], earlier[Outcome.PERSISTS]
    return (
        Span(version.name, Markup.STRONG),
        f": of {counted(earlier.total(), 'earlier correction')}, {fixed:,} fixed "
        f"({share(fixed, earlier.total())}), {persisting:,} persisting "
        f"({share(persisting, earlier.total())}) and {earlier[Outcome.REWORDED]:,} worded another "
        f"way. Of {counted(new.total(), 'new difference')} from the post-edit, the analyst counts "
        f"{new[Outcome.NEW_ERROR]:,} as errors.",
    )


def _rates(figures: SideBySide) -> Iterator[Block]:
    words = "source words" if figures.words_of_source else "post-edited words"
    yield Heading(f"Operations per 100 {words}")
    rows = [
        (each.name, f"{each.operations:,}", str(each.rate), str(each.difference) if n else DASH)
        for n, each in enumerate(figures.versions)
    ]
    yield TableBlock(
        ("Version", "Operations", "Per 100 words (biased)", "Difference (biased)"), rows
    )
    yield footnote(
        f"Intervals need at least {MIN_SEGMENTS} segments."
        if figures.versions[0].rate.low is None
        else f"With 95% intervals from a paired bootstrap: {RESAMPLES:,} resamples of source "
        "segments, the same for every version."
    )


def _appendix_b(taxonomy: Taxonomy, versions: Sequence[VersionFigures]) -> TableBlock:
    rows: list[tuple[Prose, ...]] = []
    group = ""
    for category in taxonomy.categories:
        if category.group and category.group != group:
            rows.append(((Span(category.group, Markup.STRONG),), *[""] * (2 * len(versions))))
        group = category.group
        rows.append((str(category), *_cells([v.tallies[str(category)] for v in versions])))
    rows.append((NOT_CLASSIFIED, *_cells([each.tallies[NOT_CLASSIFIED] for each in versions])))
    totals = [sum(each.tallies.values(), ErrorCounts.of(())) for each in versions]
    rows.append(((Span("All", Markup.STRONG),), *_cells(totals)))
    return TableBlock(
        ("Category", *(name for each in versions for name in (each.name, "Impact"))), tuple(rows)
    )


def _cells(tallies: Sequence[ErrorCounts]) -> Iterator[str]:
    for tally in tallies:
        yield f"{tally.errors:,}"
        yield " / ".join(f"{tally.impacts[i]:,}" for i in Impact) if tally.impacts else DASH
