"""The section on classified errors, and on the analysts' agreement."""

from collections.abc import Iterator

from catdesk.study.judging.errors.agreement import AnalystAgreement, measure_agreement
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact
from catdesk.study.judging.errors.tabulation import NOT_CLASSIFIED, ErrorCounts, tabulate
from catdesk.study.presentation.blocks import (
    Block,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.wording import DASH, counted, number, share

_CONFUSIONS = 5


def errors_section(classifier: Classifier) -> Section | None:
    """None until something has been classified in the classifier's taxonomy."""
    taxonomy = classifier.taxonomy
    labels = [each.label for each in classifier.corrections if taxonomy.get(each.label.category)]
    if not labels:
        return None
    whole = ErrorCounts.of(labels)
    tallies = tabulate(labels, taxonomy)
    del tallies[NOT_CLASSIFIED]
    commonest = max(tallies, key=lambda title: tallies[title].errors)
    accepted = sum(label.proposed == label.category for label in labels)
    summary = (
        f"{whole.errors:,} of {counted(len(classifier.corrections), 'correction')} have been "
        f"classified, {accepted:,} of them by accepting a proposal. The commonest category is "
        f"{commonest} ({share(tallies[commonest].errors, whole.errors)})."
    )
    if whole.dictionary_judged:
        summary += (
            f" A dictionary entry could have fixed {whole.dictionary_fixes:,} of the "
            f"{counted(whole.dictionary_judged, 'error')} for which that was noted "
            f"({share(whole.dictionary_fixes, whole.dictionary_judged)})."
        )
    rows = [
        [title, f"{tally.errors:,}", share(tally.errors, whole.errors)]
        + [f"{tally.impacts[impact]:,}" for impact in Impact]
        + [f"{tally.dictionary_fixes:,}" if tally.dictionary_judged else DASH]
        for title, tally in (*tallies.items(), ("All classified", whole))
        if tally.errors
    ]
    header = ("Category", "Errors", "Share", *map(str.capitalize, Impact), "Dictionary could fix")
    blocks: list[Block] = [TextBlock(summary), TableBlock(header, rows)]
    blocks.append(footnote("Operations that the analyst joined count as one error."))
    if unrated := whole.errors - whole.impacts.total():
        blocks.append(footnote(f"No impact was given for {counted(unrated, 'error')}."))
    if agreement := measure_agreement(classifier.eval_set, taxonomy.name):
        blocks += _agreement(agreement)
    return Section(f"Errors by category ({taxonomy.name})", tuple(blocks))


def _agreement(agreement: AnalystAgreement) -> Iterator[Block]:
    yield Heading("Agreement between the two analysts")
    if agreement.same_category is not None:
        yield TextBlock(
            f"Both classified {counted(agreement.operations, 'operation')} without proposals, and "
            f"chose the same category for {agreement.same_category:.0%}. The other tables use the "
            "first analyst's labels."
        )
        measures = {
            "Category, Cohen's kappa": agreement.category_kappa,
            "Group of categories, Cohen's kappa": agreement.group_kappa,
            "Impact, Krippendorff's alpha (ordinal)": agreement.impact_alpha,
        }
        yield TableBlock(
            ("Measure", "Value"),
            tuple((name, number(value, 2)) for name, value in measures.items()),
        )
        yield footnote("1 is full agreement and 0 is chance.")
    if agreement.prompted:
        yield caution(
            f"Left out: {counted(agreement.prompted, 'operation')} that the first analyst "
            "classified with a proposal in view. Those tend to be the easy ones."
        )
    if agreement.confusions:
        yield TableBlock(
            ("First analyst", "Second analyst", "Operations"),
            tuple((a, b, f"{times:,}") for a, b, times in agreement.confusions[:_CONFUSIONS]),
            "The commonest disagreements",
            text_columns=2,
        )
