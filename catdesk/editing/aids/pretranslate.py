"""Filling targets before the translator starts.

Working the targets out changes nothing and may run on any thread; `fill` then puts them in.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from catdesk.editing.aids.entries import query_for
from catdesk.editing.model.cues import as_cues, as_sentence, sentences_of
from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.model.predictor import Predictor
from catdesk.editing.policy import Aids
from catdesk.editing.typing.typography import is_prose
from catdesk.memory.memories import Memories
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.events import Cause
from catdesk.project.history import RawTranslation, keep_raw_translation
from catdesk.project.phases import Phase, PhaseTime, add_phase_time
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text

DEFAULT_THRESHOLD = 75
_AT_A_TIME = 128
"""Cancelling machine translation keeps the finished batches of this many segments."""


@dataclass(frozen=True, slots=True)
class Batch:
    """Targets from one origin, ready to be filled in."""

    cause: Cause
    targets: dict[int, Text]
    raw: dict[int, RawTranslation] | None = None
    spent: PhaseTime | None = None
    percents: dict[int, int] | None = None


def fillable(segments: Iterable[Segment], *, overwrite: bool = False) -> list[Segment]:
    return [s for s in segments if s.editable and (overwrite or not s.target)]


def from_source(segments: Iterable[Segment], change: Callable[[Text], Text] | None = None) -> Batch:
    return Batch(Cause.SOURCE, {s.id: change(s.source) if change else s.source for s in segments})


def from_memory(
    project: Project,
    memories: Memories,
    segments: Sequence[Segment],
    threshold: int,
    progress: Progress = unwatched,
) -> Batch:
    """The best match of at least `threshold` percent for each, fitted to the segment.

    No segments may be split or merged meanwhile.
    """
    targets, percents = {}, {}
    for segment in reported(segments, progress):
        matches = memories.matches(query_for(project, segment), limit=1, minimum=threshold)
        memories.require_no_faults()
        if matches:
            targets[segment.id], percents[segment.id] = matches[0].target, matches[0].percent
    return Batch(Cause.MEMORY, targets, percents=percents)


def from_machine(
    project: Project,
    predictor: Predictor,
    segments: Sequence[Segment],
    progress: Progress = unwatched,
    aids: Aids | None = None,
) -> Iterator[Batch]:
    """Without `aids`, by the bare model."""
    done = 0

    def report(reached: int, total: int) -> None:
        progress(done + (reached * len(batch) // total if total else 0), len(segments))

    for document, group in groupby(segments, lambda segment: segment.document):
        own = list(group)
        for first in range(0, len(own), _AT_A_TIME):
            batch = own[first : first + _AT_A_TIME]
            started = project.clock.now_ms()
            sentences = sentences_of(project, batch)
            prose = [is_prose(cues[0]) for cues in sentences]
            made = machine_translate(
                predictor, list(map(as_sentence, sentences)), report, aids, prose
            )
            took = project.clock.now_ms() - started
            wanted = {segment.id for segment in batch}
            raw = {
                cue.id: replace(whole, target=target)
                for cues, whole in zip(sentences, made, strict=True)
                for cue, target in zip(cues, as_cues(whole.target, cues), strict=True)
                if target and cue.id in wanted
            }
            spent = PhaseTime(Phase.MACHINE_TRANSLATION, document, project.log.task, started, took)
            yield Batch(Cause.MACHINE, {number: raw[number].target for number in raw}, raw, spent)
            done += len(batch)


def fill(project: Project, batches: Iterable[Batch]) -> None:
    """As one step. A target that is replaced stays among its segment's versions."""
    with project.together():
        for batch in batches:
            for number, target in batch.targets.items():
                match = {"percent": batch.percents[number]} if batch.percents else {}
                project.set_target(number, target, batch.cause, **match)
            for number, raw in (batch.raw or {}).items():
                keep_raw_translation(project, number, raw)
            if batch.spent:
                add_phase_time(project, batch.spent)
