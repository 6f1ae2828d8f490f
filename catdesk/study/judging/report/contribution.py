"""All judging results, for a study's report or as a report of their own."""

from dataclasses import dataclass, replace

from catdesk.progress import Progress, unwatched
from catdesk.study.data import StudyKind
from catdesk.study.judging.chrf import chrf_of
from catdesk.study.judging.corpus import count_pairs
from catdesk.study.judging.errors.classifier import FIRST_ANALYST, SECOND_ANALYST, Classifier
from catdesk.study.judging.errors.taxonomies import category_uses, taxonomy_names
from catdesk.study.judging.eval_set import EvalSet, study_eval_set
from catdesk.study.judging.rating.panel import BlindRating, load_panel
from catdesk.study.judging.rating.statistics import analyse_panel, judges_quality
from catdesk.study.judging.report import tables
from catdesk.study.judging.report.errors import errors_section
from catdesk.study.judging.report.operations import operations_section
from catdesk.study.judging.report.rating import quality_sentences, rating_section
from catdesk.study.judging.report.systems import systems_section, systems_sentences
from catdesk.study.judging.report.versions import versions_section
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.outputs import versions
from catdesk.study.measures.results import Results
from catdesk.study.presentation.blocks import Printout, Section, TextBlock
from catdesk.study.presentation.charts import Palette
from catdesk.study.presentation.tidy import TidyTable


@dataclass(frozen=True, slots=True)
class Contribution:
    """The sections, tables and verdict that judging adds to a study's report and export."""

    sections: tuple[Section, ...] = ()
    tables: tuple[TidyTable, ...] = ()
    quality: tuple[str, ...] = ()
    """The verdict on quality in plain sentences, which the opening answer gives after speed.
    When nobody has any, the answer says that quality was not measured."""
    systems: tuple[str, ...] = ()
    """Which system's own output is better, which says nothing of the finished translations."""


def contribute(results: Results) -> Contribution:
    """Quality is set against the baseline frozen with the rating, whatever the report's."""
    if results.study.origin is StudyKind.TABLE:
        return Contribution()
    return results_of(study_eval_set(results))


def results_of(eval_set: EvalSet, progress: Progress = unwatched) -> Contribution:
    panel = load_panel(eval_set)
    rated = rating_results(eval_set, panel)
    sections, tidy = list(rated.sections), list(rated.tables)
    if pairs := eval_set.corpus.pairs:
        counts = count_pairs(pairs, progress)
        sections.append(operations_section(eval_set.corpus, counts, palette_of(eval_set, panel)))
        tidy += tables.post_edit_tables(pairs, counts)
        if used := [n for n in taxonomy_names(eval_set.store) if category_uses(eval_set.store, n)]:
            sections += filter(None, (errors_section(Classifier(eval_set, None, n)) for n in used))
            analysts = (FIRST_ANALYST, SECOND_ANALYST)
            tidy.append(
                tables.errors_table([Classifier(eval_set, a, n) for n in used for a in analysts])
            )
        if others := versions(eval_set.store):
            classifier = Classifier(eval_set)
            comparisons = [Comparison(classifier, version, progress) for version in others]
            sections.append(versions_section(classifier, comparisons))
            tidy += tables.version_tables(pairs, comparisons)
    return replace(rated, sections=tuple(sections), tables=tuple(tidy))


def rating_results(eval_set: EvalSet, panel: BlindRating | None) -> Contribution:
    """What blind rating and chrF say."""
    results, chrf = analyse_panel(panel) if panel else None, chrf_of(eval_set)
    ranked = results.systems(panel) if panel and results else {}
    sections = list(filter(None, [systems_section(ranked, chrf)]))
    systems = systems_sentences(ranked, chrf)
    if not (panel and results):
        return Contribution(tuple(sections), systems=tuple(systems))
    sections.append(rating_section(panel, results, palette_of(eval_set, panel)))
    quality = quality_sentences(panel, results.against_baseline)
    if not judges_quality(panel):
        systems, quality = [*systems, *quality], []
    tidy = tuple(tables.rating_tables(panel))
    return Contribution(tuple(sections), tidy, tuple(quality), tuple(systems))


def as_document(eval_set: EvalSet, results: Contribution) -> Printout:
    """A report of the judgements alone."""
    nothing = Section("Nothing to report", (TextBlock("There are no post-edits or ratings yet."),))
    return Printout(eval_set.title, "Machine translation, judged", results.sections or (nothing,))


def palette_of(eval_set: EvalSet, panel: BlindRating | None) -> Palette:
    rated = (item.condition for item in panel.items.values()) if panel else ()
    return Palette(eval_set.study, (*eval_set.conditions, *rated))
