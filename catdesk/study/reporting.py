"""From a study to its report."""

from dataclasses import dataclass

from catdesk.progress import Progress, unwatched
from catdesk.study.analysis import Analysis, analyse
from catdesk.study.data import Costs, Study
from catdesk.study.judging.report.contribution import contribute
from catdesk.study.presentation.blocks import Printout
from catdesk.study.report.building import build_report


@dataclass(frozen=True, slots=True)
class Report:
    analysis: Analysis
    document: Printout


def make_report(
    study: Study,
    baseline: str | None = None,
    costs: Costs | None = None,
    progress: Progress = unwatched,
) -> Report:
    """`costs` takes the place of any that the study has."""
    analysis = analyse(study, baseline, costs, progress)
    return Report(analysis, build_report(analysis, contribute(analysis.results)))
