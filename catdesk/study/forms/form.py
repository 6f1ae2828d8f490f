"""Filling in one log form for each text that a translator worked on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from catdesk.errors import CatdeskError
from catdesk.progress import Progress, unwatched
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.study.data import Study, StudyKind, TaskStatus, grouped
from catdesk.study.measures.results import Results, TaskResult, measure

PHASE_NAMES = {
    Phase.TEXT_ENTRY: "Text entry",
    Phase.PRE_EDITING: "Pre-editing",
    Phase.VOCABULARY_SEARCH: "Vocabulary search",
    Phase.FIRST_DICTIONARY_UPDATE: "Dictionary update 1",
    Phase.MACHINE_TRANSLATION: "Machine translation",
    Phase.POST_EDITING: "Post-editing or translating",
    Phase.SECOND_DICTIONARY_UPDATE: "Dictionary update 2",
}
TIMING_NAMES = {
    Timing.MEASURED: "timed by catdesk",
    Timing.STOPWATCH: "stopwatch",
    Timing.TYPED_IN: "typed in",
}
DICTIONARY_UPDATES = (Phase.FIRST_DICTIONARY_UPDATE, Phase.SECOND_DICTIONARY_UPDATE)
DEFERRABLE = (Phase.VOCABULARY_SEARCH, Phase.MACHINE_TRANSLATION)


class Total(StrEnum):
    """The paper's three ways of adding up a chain (section 1.2)."""

    ALL = "All measured phases"
    ATTENDED = "Without machine translation and dictionary update 2"
    READABLE = "Also without text entry"

    @property
    def key(self) -> str:
        """In JSON and in the names of columns."""
        return {Total.ALL: "all", Total.ATTENDED: "attended", Total.READABLE: "without_entry"}[self]

    @property
    def phases(self) -> list[Phase]:
        skipped = (Phase.MACHINE_TRANSLATION, Phase.SECOND_DICTIONARY_UPDATE, Phase.TEXT_ENTRY)
        count = {Total.ALL: 0, Total.ATTENDED: 2, Total.READABLE: 3}[self]
        return [phase for phase in Phase if phase not in skipped[:count]]


@dataclass(frozen=True, slots=True)
class PhaseEntry:
    """One phase's part of a form."""

    phase: Phase
    seconds: float | None = None
    """None if the phase was not measured."""
    begun_ms: int | None = None
    finished_ms: int | None = None
    timings: tuple[Timing, ...] = ()
    done_by: tuple[str, ...] = ()
    entries: int | None = None
    deferred: bool | None = None
    """None for a phase that cannot be deferred, or was not measured."""

    @property
    def mode(self) -> str | None:
        """Of text entry. Where the paper's texts came on a diskette, ours are imported."""
        if self.phase is not Phase.TEXT_ENTRY or not self.timings:
            return None
        modes = ("file" if timing is Timing.MEASURED else "manual" for timing in self.timings)
        return " and ".join(dict.fromkeys(modes))


@dataclass(frozen=True, slots=True)
class LogForm:
    """The time in each phase of one translator's production of one text."""

    number: int
    translator: str
    text: str
    condition: str
    """In an ordinary project, the one under which most of the words were done."""
    words: float
    task: int
    phases: dict[Phase, PhaseEntry]
    """All seven, in order."""
    left_out: str

    @property
    def date_ms(self) -> int | None:
        """When translating began or, failing that, any work."""
        begun = [entry.begun_ms for entry in self.phases.values() if entry.begun_ms is not None]
        return self.phases[Phase.POST_EDITING].begun_ms or min(begun, default=None)

    def total(self, way: Total) -> float | None:
        """Seconds in those of the way's phases that were measured; None if none was."""
        times = [self.phases[phase].seconds for phase in way.phases]
        measured = [seconds for seconds in times if seconds is not None]
        return round(sum(measured), 3) if measured else None


def read_forms(study: Study, progress: Progress = unwatched) -> list[LogForm]:
    """The forms alone, without the statistics of a report. There is at least one."""
    if study.origin is StudyKind.TABLE:
        raise CatdeskError(f"{study.path.name} is a table. Log forms need a project or a trial.")
    if not (forms := log_forms(measure(study, progress))):
        raise CatdeskError(f"{study.path.name} has no log form yet, since no text has been begun.")
    return forms


def log_forms(results: Results) -> list[LogForm]:
    """A table has none, and neither has a trial's task that was never touched."""
    if results.study.origin is StudyKind.TABLE:
        return []
    begun = (each for each in results.tasks if each.task.completion is not TaskStatus.NOT_STARTED)
    texts = grouped(begun, lambda each: (each.task.translator, each.task.text))
    return [_form(number, parts) for number, parts in enumerate(texts.values(), 1)]


def _form(number: int, parts: Sequence[TaskResult]) -> LogForm:
    main = max(parts, key=lambda part: (part.words, part.task.words))
    translator = main.task.translator
    times = [spent for part in parts for spent in part.task.phases]
    spans = sorted(span for part in parts for span in part.time.spans)
    phases = {
        phase: _entry(phase, [spent for spent in times if spent.phase is phase], spans, translator)
        for phase in Phase
    }
    if spans:
        phases[Phase.POST_EDITING] = _with_editor(
            phases[Phase.POST_EDITING], times, spans, translator
        )
    left_out = main.left_out
    if any(part.task.completion is not TaskStatus.FINISHED for part in parts):
        left_out = str(TaskStatus.UNFINISHED)
    elif not spans:
        left_out = "no time in the log"
    words = sum(part.task.words for part in parts)
    task = main.task
    return LogForm(number, translator, task.text, task.condition, words, task.id, phases, left_out)


def _entry(
    phase: Phase, times: Sequence[PhaseTime], editor: Sequence[tuple[int, int]], translator: str
) -> PhaseEntry:
    if not times:
        return PhaseEntry(phase)
    entries = [spent.entries for spent in times if spent.entries is not None]
    duration = sum(spent.duration_ms for spent in times)
    in_background = phase is Phase.MACHINE_TRANSLATION and _overlap(times, editor) > duration / 2
    return PhaseEntry(
        phase,
        seconds=duration / 1000,
        begun_ms=min(spent.started_ms for spent in times),
        finished_ms=max(spent.started_ms + spent.duration_ms for spent in times),
        timings=tuple(dict.fromkeys(spent.timing for spent in times)),
        done_by=tuple(dict.fromkeys(spent.done_by or translator for spent in times)),
        entries=sum(entries) if entries else None,
        deferred=(in_background or any(spent.deferred for spent in times))
        if phase in DEFERRABLE
        else None,
    )


def _with_editor(
    outside: PhaseEntry,
    times: Sequence[PhaseTime],
    editor: Sequence[tuple[int, int]],
    translator: str,
) -> PhaseEntry:
    """Adding a term in the middle of a segment is time in one phase, not in two."""
    attended = [s for s in times if s.phase is not Phase.MACHINE_TRANSLATION and not s.deferred]
    ms = sum(end - start for start, end in editor) - _overlap(attended, editor)
    return PhaseEntry(
        Phase.POST_EDITING,
        seconds=round(max(ms, 0) / 1000 + (outside.seconds or 0), 3),
        begun_ms=min(editor[0][0], outside.begun_ms or editor[0][0]),
        finished_ms=max(editor[-1][1], outside.finished_ms or 0),
        timings=tuple(dict.fromkeys((Timing.MEASURED, *outside.timings))),
        done_by=tuple(dict.fromkeys((translator, *outside.done_by))),
    )


def _overlap(times: Iterable[PhaseTime], spans: Sequence[tuple[int, int]]) -> int:
    """A time that was typed in, or is somebody else's, is not on the editor's clock."""
    return sum(
        max(0, min(end, spent.started_ms + spent.duration_ms) - max(start, spent.started_ms))
        for spent in times
        if spent.timing is not Timing.TYPED_IN and not spent.done_by
        for start, end in spans
    )
