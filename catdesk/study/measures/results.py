"""A study's measures by task and segment, with what counts and what is left out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from catdesk.progress import Progress, unwatched
from catdesk.project.events import Event
from catdesk.study.data import (
    Deviation,
    Role,
    Rules,
    Study,
    StudyKind,
    StudySegment,
    Task,
    TaskStatus,
    grouped,
)
from catdesk.study.measures.effort import Effort, Efforts, deviations_in, measure_log
from catdesk.study.measures.timeline import Interruptions, WorkingTime

_EVENTS_A_STEP = 20_000


@dataclass(frozen=True, slots=True)
class SegmentResult:
    """The measures of one translator's work on one segment."""

    segment: StudySegment
    position: float
    """In the translator's sequence."""
    seconds: float
    keystrokes: float | None
    effort: Effort | None
    """None in a table, which has no log."""
    left_out: str
    """Why, if this segment is left out whether or not its task is."""

    @property
    def long_gap_seconds(self) -> float:
        return self.effort.time.long_gap_ms / 1000 if self.effort else 0


@dataclass(frozen=True, slots=True)
class TaskResult:
    """The measures of one task, and whether it counts."""

    task: Task
    segments: tuple[SegmentResult, ...]
    time: WorkingTime
    """All the time in the editor, that of any segments left out included."""
    seconds: float
    """This and the next two are without the segments that are left out."""
    words: float
    long_gap_seconds: float
    deviations: tuple[Deviation, ...]
    left_out: str
    interruptions: Interruptions = field(default_factory=Interruptions)

    @property
    def pasted_share(self) -> float | None:
        """Characters pasted from other programs, over those of the translation; at most 1."""
        pasted = sum(sum(each.effort.outside_pastes) for each in self.segments if each.effort)
        return pasted / max(pasted, _length(self.task)) if pasted or _length(self.task) else None

    @property
    def counted(self) -> list[SegmentResult]:
        return [segment for segment in self.segments if not segment.left_out]


@dataclass(frozen=True, slots=True)
class Results:
    """The measures of all of a study's tasks."""

    study: Study
    tasks: tuple[TaskResult, ...]

    @property
    def counted(self) -> list[TaskResult]:
        return [task for task in self.tasks if not task.left_out and task.seconds > 0]

    @property
    def segment_seconds(self) -> dict[tuple[str, int], float]:
        """By translator's code and segment id, for the timed segments that count."""
        return {
            (task.task.translator, segment.segment.id): segment.seconds
            for task in self.counted
            for segment in task.counted
            if segment.seconds > 0
        }


def measure(study: Study, progress: Progress = unwatched) -> Results:
    """Progress counts translators."""
    in_order = sorted(study.tasks, key=lambda task: task.position)
    by_translator = grouped(in_order, lambda task: task.translator)
    results: list[TaskResult] = []
    for done, translator in enumerate(study.translators):
        if tasks := by_translator.get(translator.code):
            step = (done, len(study.translators))
            events = _watched(study.events(translator.code), progress, step)
            efforts = measure_log(events, trial=study.origin is StudyKind.TRIAL)
            results += _task_results(study, tasks, efforts)
    return Results(study, tuple(results))


def _watched(events: Iterable[Event], progress: Progress, step: tuple[int, int]) -> Iterator[Event]:
    for index, event in enumerate(events):
        if index % _EVENTS_A_STEP == 0:
            progress(*step)
        yield event


def _task_results(study: Study, tasks: Sequence[Task], efforts: Efforts) -> Iterator[TaskResult]:
    if study.origin is StudyKind.TABLE:
        yield from (_from_table(task) for task in tasks)
        return
    own = {segment.id: _effort(segment, efforts) for task in tasks for segment in task.segments}
    positions = _positions(study, own)
    for task in tasks:
        segments = tuple(
            _segment_result(study, segment, own[segment.id], positions[segment.id])
            for segment in task.segments
        )
        time = efforts.tasks.get(task.id, WorkingTime())
        if study.origin is StudyKind.PROJECT:
            time = WorkingTime()
            for segment in task.segments:
                time.absorb(own[segment.id].time)
        dropped = [segment for segment in segments if segment.left_out]
        deviations = task.deviations
        if study.origin is StudyKind.TRIAL:
            deviations += deviations_in(
                [own[s.id] for s in task.segments], _length(task), study.rules
            )
        yield TaskResult(
            task,
            segments,
            time,
            seconds=round(time.ms / 1000 - sum(segment.seconds for segment in dropped), 3),
            words=task.words - sum(segment.segment.words for segment in dropped),
            long_gap_seconds=time.long_gap_ms / 1000 - sum(s.long_gap_seconds for s in dropped),
            deviations=deviations,
            left_out=_why_left_out(task, time, deviations, study.rules)
            if study.origin is StudyKind.TRIAL
            else "",
            interruptions=efforts.interruptions.get(task.id, Interruptions()),
        )


def _length(task: Task) -> int:
    return sum(len(segment.target.plain) for segment in task.segments)


def _from_table(task: Task) -> TaskResult:
    segments = tuple(
        SegmentResult(each, each.position or 0, each.seconds or 0, each.keystrokes, None, "")
        for each in task.segments
    )
    seconds = sum(segment.seconds for segment in segments)
    return TaskResult(task, segments, WorkingTime(), seconds, task.words, 0, (), "")


def _effort(segment: StudySegment, efforts: Efforts) -> Effort:
    if not segment.former_ids:
        return efforts.segments.get(segment.id) or Effort()
    effort = Effort()
    for number in (*segment.former_ids, segment.id):
        effort.absorb(efforts.segments.get(number) or Effort())
    return effort


def _positions(study: Study, efforts: Mapping[int, Effort]) -> dict[int, int]:
    """A trial's order is its design's; in a project, segments count as they were first entered."""
    order = list(efforts)
    if study.origin is StudyKind.PROJECT:
        order.sort(key=lambda number: efforts[number].first_visit_ms or float("inf"))
    return dict(zip(order, count(1), strict=False))


def _segment_result(
    study: Study, segment: StudySegment, effort: Effort, position: int
) -> SegmentResult:
    seconds = effort.time.ms / 1000
    limit = study.rules.max_seconds_per_word
    left_out = ""
    if study.origin is StudyKind.PROJECT and not segment.confirmed:
        left_out = "not confirmed"
    elif study.origin is StudyKind.PROJECT and not seconds:
        left_out = "no working time in the log"
    elif limit is not None and seconds > limit * max(segment.words, 1):
        left_out = f"over {limit:g} seconds a word"
    keystrokes = effort.typing.keystrokes if effort.typing_logged else None
    return SegmentResult(segment, position, seconds, keystrokes, effort, left_out)


def _why_left_out(
    task: Task, time: WorkingTime, deviations: Sequence[Deviation], rules: Rules
) -> str:
    if task.completion is not TaskStatus.FINISHED:
        return str(task.completion)
    if task.role is not Role.MEASURED:
        return str(task.role)
    if not time.ms:
        return "no time in the log"
    return str(rules.broken_by(deviations) or "")
