"""The section that compares versions, with the table of the paper's Appendix B."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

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
from catdesk.study.presentation.wording import DASH, counted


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
            "Impact: minor / major / critical. Judged: the errors, old or new, that an analyst "
            "confirmed in a later version. Proposed: those whose words catdesk still finds there, "
            "and which nobody has judged."
        ),
        footnote(
            f"Compared on the {counted(figures.segments, 'post-edited segment')} that every "
            f"version translated. Made by: {origins}. The analyst overruled "
            f"{counted(sum(each.overruled for each in later), 'automatic finding')}."
        ),
    ]
    return Section("Versions compared", tuple(blocks))


def _summary(version: VersionFigures) -> Prose:
    return Span(version.name, Markup.STRONG), f": {summary_of(version)}"


def summary_of(version: VersionFigures) -> str:
    """What an analyst judged, and apart from it what catdesk only proposes."""

    def outcomes(counts: Counter[Outcome]) -> str:
        return (
            f"{counts[Outcome.FIXED]:,} fixed, {counts[Outcome.PERSISTS]:,} persisting and "
            f"{counts[Outcome.REWORDED]:,} worded another way"
        )

    judged, new = version.judged_earlier, version.judged_new
    proposed = version.earlier - judged
    said = f"of {counted(version.earlier.total(), 'earlier correction')}, an analyst judged "
    said += f"{judged.total():,}: {outcomes(judged)}." if judged else "none."
    if proposed:
        said += f" For {'the rest' if judged else 'these'}, catdesk proposes {outcomes(proposed)},"
        said += " by comparing words only."
    said += f" Of {counted(version.new.total(), 'new difference')} from the post-edit, "
    if not new:
        return f"{said}none has been judged, so the number of new errors is not known."
    return (
        f"{said}an analyst judged {new.total():,}, and counts {new[Outcome.NEW_ERROR]:,} as errors."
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
    first, *later = versions
    header = ["Category", first.name, "Impact"]
    for each in later:
        header += (f"{each.name}: judged", "Proposed", "Impact")

    def cells(titles: Iterable[str]) -> Iterator[str]:
        wanted, nothing = list(titles), ErrorCounts.of(())
        for each in versions:
            tally = sum((each.tallies[title] for title in wanted), nothing)
            judged = 0 if each is first else sum(each.judged_tallies[t].errors for t in wanted)
            yield from () if each is first else (f"{judged:,}",)
            yield f"{tally.errors - judged:,}"
            yield " / ".join(f"{tally.impacts[i]:,}" for i in Impact) if tally.impacts else DASH

    rows: list[tuple[Prose, ...]] = []
    group = ""
    for category in taxonomy.categories:
        if category.group and category.group != group:
            rows.append(((Span(category.group, Markup.STRONG),), *[""] * (len(header) - 1)))
        group = category.group
        rows.append((str(category), *cells([str(category)])))
    rows.append((NOT_CLASSIFIED, *cells([NOT_CLASSIFIED])))
    rows.append(((Span("All", Markup.STRONG),), *cells(first.tallies)))
    return TableBlock(header, tuple(rows))
