"""Times that cannot be right: a clock left running, or a column in the wrong unit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from statistics import median, median_low

from catdesk.study.data import StudyKind, grouped
from catdesk.study.measures.results import Results, SegmentResult, TaskResult

FASTEST, SLOWEST = 0.2, 60.0
"""Seconds a word that people can keep up: 18,000 and 60 words an hour."""
_GLANCE = 0.3
"""Seconds a word in which a segment can be read, and no more."""
_OFF_BY = 20
"""How many times the study's usual pace is no longer a slow or a fast translator's."""
_LONG_SECONDS = 20 * 60
"""A short segment can hold a hard term, so one that took less than this is never doubted."""
_REASON = "implausible time"


@dataclass(frozen=True, slots=True)
class ImplausibleTime:
    """Some tasks, or one segment of a task, whose pace is nobody's."""

    tasks: tuple[TaskResult, ...]
    pace: float
    """Seconds a word."""
    whose: str = ""
    """The translator or condition, if these are all its tasks."""
    segment: SegmentResult | None = None


@dataclass(frozen=True, slots=True)
class Plausibility:
    """A study's usual pace, and the times that are far from it."""

    usual: float = 0
    """Seconds a word."""
    doubts: tuple[ImplausibleTime, ...] = ()
    wrong_unit: bool = False
    """Whether the usual pace itself is nobody's."""

    def without_doubts(self, results: Results) -> Results:
        tasks = {id(task) for each in self.doubts if not each.segment for task in each.tasks}
        segments = {id(each.segment) for each in self.doubts}

        def cleaned(task: TaskResult) -> TaskResult:
            gone = [each for each in task.segments if id(each) in segments]
            return replace(
                task,
                segments=tuple(each for each in task.segments if id(each) not in segments),
                seconds=task.seconds - sum(each.seconds for each in gone),
                words=task.words - sum(each.segment.words for each in gone),
                left_out=_REASON if id(task) in tasks else task.left_out,
            )

        return replace(results, tasks=tuple(map(cleaned, results.tasks)))


def check_times(results: Results) -> Plausibility:
    """In a project a long gap is a break, so no clock is ever left running."""
    tasks = [task for task in results.counted if task.words]
    origin = results.study.origin
    if not tasks or origin is StudyKind.PROJECT:
        return Plausibility()
    paces = {id(task): _pace(task) for task in tasks}
    human = [pace for pace in paces.values() if FASTEST <= pace <= SLOWEST]
    usual = median(human or paces.values())
    # A wrong unit moves every task, but may leave a few of them within the bounds.
    overall = median(paces.values())
    alike = all(overall / _OFF_BY < pace < overall * _OFF_BY for pace in human)
    if origin is StudyKind.TABLE and alike and not FASTEST <= overall <= SLOWEST:
        return Plausibility(overall, wrong_unit=True)
    # Good machine translation can be that much faster than typing, so both must be extreme too.
    slowest = max(usual * _OFF_BY, SLOWEST / 2)
    fastest = min(usual / _OFF_BY, _GLANCE) if human else 0
    odd = {key for key, pace in paces.items() if not fastest < pace < slowest}
    doubts = []
    for key in map(attrgetter, ("task.translator", "task.condition")):
        for name, own in grouped(tasks, key).items():
            if own[1:] and all(id(task) in odd for task in own):
                doubts.append(ImplausibleTime(tuple(own), median(map(_pace, own)), name))
    named = {id(task) for each in doubts for task in each.tasks}
    for task in tasks:
        if id(task) not in odd:
            doubts += _within(task, slowest)
        elif id(task) not in named:
            only = task.counted[0] if len(task.counted) == 1 else None
            doubts.append(ImplausibleTime((task,), paces[id(task)], segment=only))
    return Plausibility(usual, tuple(doubts))


def _pace(task: TaskResult) -> float:
    """That of the middle segment, which one long stop does not move. A post-editor may confirm
    most segments at a glance, and then it is the whole task's."""
    whole = task.seconds / task.words
    paces = [each.seconds / each.segment.words for each in task.counted if each.segment.words]
    middle = median_low(paces) if paces else whole
    return middle if middle >= _GLANCE else min(whole, SLOWEST / _OFF_BY)


def _within(task: TaskResult, slowest: float) -> Iterator[ImplausibleTime]:
    def too_long(seconds: float, words: float) -> bool:
        return seconds > max(_LONG_SECONDS, slowest * words)

    slow = [each for each in task.counted if too_long(each.seconds, each.segment.words)]
    for each in slow:
        yield ImplausibleTime((task,), each.seconds / max(each.segment.words, 1), segment=each)
    # In a trial the clock also runs outside the segments.
    if not slow and too_long(task.seconds, task.words):
        yield ImplausibleTime((task,), task.seconds / task.words)
