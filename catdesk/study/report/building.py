"""From a study to its report, and the order of the sections."""

from copy import copy
from dataclasses import dataclass

from catdesk.progress import Progress, unwatched
from catdesk.study.analysis import Analysis, analyse, compare
from catdesk.study.data import Costs, Study, StudyKind
from catdesk.study.judging.report.contribution import Contribution, contribute
from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.wording import counted
from catdesk.study.report.answer import answer_section
from catdesk.study.report.chain import chain_section
from catdesk.study.report.cost import cost_section
from catdesk.study.report.effort import effort_section
from catdesk.study.report.integrity import integrity_section
from catdesk.study.report.method import method_section
from catdesk.study.report.omissions import omissions_section
from catdesk.study.report.questionnaire import questionnaire_section
from catdesk.study.report.rates import rates_section
from catdesk.study.report.ratios import ratios_section
from catdesk.study.report.speed import speed_section


@dataclass(frozen=True, slots=True)
class Report:
    """A study's report, with the figures behind it."""

    analysis: Analysis
    judged: Contribution
    document: Printout

    def revised(self, baseline: str, costs: Costs | None) -> "Report":
        """Without reading the log again or, for the same baseline, fitting any model."""
        same = baseline == self.analysis.baseline
        analysis = copy(self.analysis) if same else compare(self.analysis.results, baseline)
        analysis.costs = costs
        return Report(analysis, self.judged, build_report(analysis, self.judged))


def make_report(
    study: Study, baseline: str | None = None, progress: Progress = unwatched
) -> Report:
    analysis = analyse(study, baseline, progress)
    judged = contribute(analysis.results)
    return Report(analysis, judged, build_report(analysis, judged))


def build_report(analysis: Analysis, contribution: Contribution) -> Printout:
    study = analysis.study
    own = study.origin is StudyKind.PROJECT
    sections = [answer_section(analysis, contribution.quality, contribution.systems)]
    if analysis.conditions:
        sections.append(speed_section(analysis))
        if analysis.conditions[1:] and not own:
            sections.append(ratios_section(analysis))
        if analysis.counted_forms:
            sections.append(chain_section(analysis))
        sections.append(effort_section(analysis))
        if analysis.costs or not own:
            sections.append(cost_section(analysis))
        if analysis.conditions[1:] and not own:
            sections.append(rates_section(analysis))
    sections += contribution.sections
    if study.origin is StudyKind.TRIAL:
        sections.append(questionnaire_section(study))
    if (integrity := integrity_section(analysis)).blocks:
        sections.append(integrity)
    sections += (method_section(analysis), omissions_section(analysis))
    return Printout(study.title, _subtitle(analysis), tuple(sections))


def _subtitle(analysis: Analysis) -> str:
    study = analysis.study
    kinds = {
        StudyKind.TRIAL: "Report of a timed trial",
        StudyKind.PROJECT: "Your statistics",
        StudyKind.TABLE: "Report on a table of times",
    }
    parts = [kinds[study.origin]]
    if study.languages:
        parts.append(str(study.languages))
    if study.origin is not StudyKind.PROJECT:
        parts.append(counted(len(analysis.translators), "translator"))
        parts.append(counted(sum(r.words for r in analysis.results.counted), "source word"))
    return " · ".join(parts)
