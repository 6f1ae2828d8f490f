"""Everything that is worked out for a report, before any of it is put into words."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from catdesk.errors import CatdeskError
from catdesk.progress import Progress, unwatched
from catdesk.project.phases import Phase
from catdesk.study.data import Costs, Study, StudySegment
from catdesk.study.forms.chain import chain_work
from catdesk.study.forms.form import LogForm, Total, log_forms
from catdesk.study.measures.plausibility import Plausibility, check_times
from catdesk.study.measures.results import Results, SegmentResult, TaskResult, measure
from catdesk.study.statistics.effects import (
    ConditionContrast,
    Effects,
    Observation,
    estimate_effects,
)
from catdesk.study.statistics.totals import Ratio, TotalTimes, Work, words_per_hour

LEAST_TRANSLATORS = 3
_LEAST_SEGMENT_TIMES, _LEAST_SEGMENTS, _WORDS_A_SEGMENT = 20, 10, 50


@dataclass
class Analysis:
    """A study's measures set against one baseline, with the effects of its conditions."""

    results: Results
    conditions: tuple[str, ...]
    """Those with work that counts, the baseline first."""
    costs: Costs | None

    @cached_property
    def times(self) -> TotalTimes:
        return TotalTimes(task for name in self.conditions for task in work_in(self.tasks(name)))

    @cached_property
    def _chain_times(self) -> dict[Total, TotalTimes]:
        return {way: TotalTimes(chain_work(self.counted_forms, way)) for way in Total}

    @cached_property
    def effects(self) -> Effects:
        tasks = [each for each in self.results.counted if each.task.condition in self.conditions]
        return estimate_effects(self.conditions, self.times, _observations(tasks))

    @cached_property
    def plausibility(self) -> Plausibility:
        return check_times(self.results)

    @cached_property
    def _plausible(self) -> "Analysis":
        results = self.plausibility.without_doubts(self.results)
        worked = {each.task.condition for each in results.counted if each.words}
        left = [name for name in self.conditions if name in worked and self.baseline in worked]
        return Analysis(results, tuple(left), None)

    def without_implausible(self) -> "Analysis | None":
        """None if every time is plausible."""
        if not self.plausibility.doubts:
            return None
        analysis = copy(self._plausible)
        analysis.costs = self.costs
        return analysis

    def too_small(self, condition: str) -> bool:
        """Whether there is too little work under it or the baseline for any verdict. A row of a
        table may be a whole document, so many words make up for few segments."""

        def size(segments: Iterable[StudySegment]) -> float:
            return sum(max(1, each.words / _WORDS_A_SEGMENT) for each in segments)

        met: dict[str, StudySegment] = {}
        for name in (condition, self.baseline):
            done = [each.segment for each in self.segments(name)]
            people = {each.task.translator for each in self.tasks(name)}
            if len(people) < LEAST_TRANSLATORS or size(done) < _LEAST_SEGMENT_TIMES:
                return True
            met |= {each.key: each for each in done}
        return size(met.values()) < _LEAST_SEGMENTS

    @cached_property
    def forms(self) -> list[LogForm]:
        return log_forms(self.results)

    @property
    def study(self) -> Study:
        return self.results.study

    @property
    def baseline(self) -> str:
        return self.conditions[0] if self.conditions else ""

    @property
    def translators(self) -> list[str]:
        """Those with work that counts."""
        return list(dict.fromkeys(result.task.translator for result in self.results.counted))

    @property
    def against_baseline(self) -> list[ConditionContrast]:
        return [each for each in self.effects.comparisons if each.against == self.baseline]

    @property
    def counted_forms(self) -> list[LogForm]:
        return [
            form
            for form in self.forms
            if not form.left_out and form.words and form.condition in self.conditions
        ]

    @property
    def has_other_phases(self) -> bool:
        """Whether any phase besides translating was measured."""
        return any(
            entry.seconds is not None and entry.phase is not Phase.POST_EDITING
            for form in self.counted_forms
            for entry in form.phases.values()
        )

    def tasks(self, condition: str) -> list[TaskResult]:
        return [result for result in self.results.counted if result.task.condition == condition]

    def segments(self, condition: str) -> list[SegmentResult]:
        return [segment for result in self.tasks(condition) for segment in result.counted]

    def words_per_hour(self, condition: str) -> float | None:
        return words_per_hour(work_in(self.tasks(condition)))

    def chain_ratio(self, condition: str, way: Total) -> Ratio | None:
        return self._chain_times[way].ratio(condition, self.baseline)


def analyse(study: Study, baseline: str | None = None, progress: Progress = unwatched) -> Analysis:
    named = study.condition_named(baseline) if baseline else None
    return compare(measure(study, progress), named)


def compare(results: Results, baseline: str | None = None) -> Analysis:
    """By default with the first unaided condition."""
    study, worked = results.study, {each.task.condition for each in results.counted if each.words}
    present = [condition for condition in study.conditions if condition.name in worked]
    if baseline and baseline not in worked:
        raise CatdeskError(
            f"{study.path.name} has no finished work under “{baseline}”. Choose another baseline."
        )
    first = baseline or next((each.name for each in present if not each.aided), None)
    conditions = tuple(sorted((each.name for each in present), key=lambda name: name != first))
    return Analysis(results, conditions, study.costs)


def work_in(tasks: Sequence[TaskResult], *, long_gaps: bool = True) -> list[Work]:
    return [
        Work(
            result.task.translator,
            result.task.condition,
            result.words,
            result.seconds - (0 if long_gaps else result.long_gap_seconds),
            result.task.text,
        )
        for result in tasks
    ]


def _observations(tasks: Sequence[TaskResult]) -> list[Observation]:
    return [
        Observation(
            result.task.translator,
            result.task.condition,
            each.segment.key,
            result.task.text,
            each.position,
            each.segment.words,
            each.seconds,
        )
        for result in tasks
        for each in result.counted
    ]
