"""Doing a task: starting and stopping its clock, and going through its steps."""

import os
import platform
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from importlib.metadata import version

from catdesk.editing import bulk
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term
from catdesk.project.events import Cause, Kind
from catdesk.project.glossary import glossary_of
from catdesk.project.history import RawTranslation, keep_raw_translation, raw_translations
from catdesk.project.phases import Phase, record_phase
from catdesk.project.segments import Segment
from catdesk.study.presentation.wording import counted
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.run import TrialRun

_MODEL_FAILED = "The model failed during the task, which was paused until it worked again."


class TaskRunner:
    """Runs the current task's clock and steps. After a crash it is found paused."""

    def __init__(self, run: TrialRun) -> None:
        self.running = False
        """Whether the clock is."""
        self._run = run
        self._project = run.project
        self._editor = run.session.editor
        self._in_editor = False
        run.session.model_changed.connect(self._follow_model)

    @property
    def step(self) -> Phase:
        return self._run.record.step

    @property
    def awaits_translation(self) -> bool:
        """Whether the model is to be run now. The clock stands still meanwhile."""
        ready = self._run.resources.is_ready(self._run.task.condition)
        return ready and self.step is Phase.MACHINE_TRANSLATION

    @property
    def segments(self) -> list[Segment]:
        return [each for each in self._project.segments if each.document == self._run.task.number]

    @property
    def unconfirmed(self) -> list[Segment]:
        """Only pre-editing in a chain can excuse a segment."""
        excused = Phase.PRE_EDITING in self._run.task.condition.steps
        return [s for s in self.segments if not (s.confirmed or (excused and not s.translatable))]

    def start(self) -> None:
        """Start the task, or go on with it."""
        run, task = self._run, self._run.task
        if not run.resources.is_ready(task.condition):
            raise CatdeskError("The model for this task is not ready yet.")
        self._project.log.task = task.number
        with self._project.writer.together():
            starting = run.record.stage is RunStage.BRIEF
            if starting:
                run.resources.reset_glossary(task.condition, run.record.own_terms)
                run.note(stage=RunStage.TASK, step=task.condition.steps[0])
            run.note(facts=tuple(dict.fromkeys((*run.record.facts, *self._facts()))))
            self._take_up_step(Kind.TASK_START if starting else Kind.RESUME, afresh=starting)
        run.changed.emit()

    def pause(self) -> None:
        if self.running:
            self.stop_clock()
            self._run.changed.emit()

    def stop_clock(self) -> None:
        if self.running:
            self._project.log.record(Kind.PAUSE)
            self._project.writer.hurry()
        self.running = False

    def finish_step(self) -> None:
        """Go on to the next step, or after the last finish the task."""
        run, steps = self._run, self._run.task.condition.steps
        if self.step is Phase.POST_EDITING and (left := self.unconfirmed):
            self._editor.enter(left[0].id)
            raise CatdeskError(f"{counted(len(left), 'segment')} still to be confirmed.")
        with self._project.writer.together():
            self._editor.enter(None)
            self._in_editor = False
            if self.step is steps[-1]:
                self._finish()
            else:
                run.note(step=steps[steps.index(self.step) + 1])
                self._take_up_step(Kind.RESUME, afresh=True)
        if run.record.stage is RunStage.TASK:
            run.changed.emit()

    def leave_untranslated(self, number: int, left: bool) -> None:
        """Pre-editing: mark a segment as one that stays as it is."""
        bulk.leave_untranslated(self._project, [self._project.segment(number)], left)

    def want_terms(self, phrases: Collection[tuple[str, str]]) -> None:
        """Keep the terms chosen or typed so far, each with any translation."""
        self._run.note(wanted=tuple(phrases))
        if self.running:  # After a crash, the time up to the last event counts.
            self._project.log.record(Kind.RESUME, step=self.step)

    def update_dictionary(self, terms: Iterable[Term]) -> None:
        with self._project.writer.together():
            count = glossary_of(self._project).add(terms)
            entries = (*self._run.record.entries, (self._run.task.number, self.step, count))
            self._run.note(entries=entries, wanted=())
            self.finish_step()

    def take_translation(self, raws: Sequence[RawTranslation], started_ms: int) -> None:
        """The model's translations of the segments that are to be translated."""
        with self._project.writer.together():
            record_phase(self._project, Phase.MACHINE_TRANSLATION, None, started_ms)
            segments = [segment for segment in self.segments if segment.translatable]
            for segment, raw in zip(segments, raws, strict=True):
                keep_raw_translation(self._project, segment.id, raw)
                self._project.set_target(segment.id, raw.target, Cause.MACHINE)
            self.finish_step()

    def _take_up_step(self, kind: Kind, *, afresh: bool) -> None:
        if self.step is Phase.MACHINE_TRANSLATION:
            # The wait is a phase of its own, and no part of the translator's working time.
            self.stop_clock()
            return
        if afresh and self.step is Phase.POST_EDITING:
            self._fill_targets()
        self._project.log.record(kind, step=self.step)
        self.running = True
        if self.step is Phase.POST_EDITING and not self._in_editor:
            self._in_editor = True
            session, text = self._run.session, frozenset([self._run.task.number])
            session.set_policy(replace(session.policy, documents=text))
            self._editor.enter((self.unconfirmed or self.segments)[0].id)

    def _fill_targets(self) -> None:
        if self._run.task.condition.frozen_system:
            with self._project.reading() as db:
                raws = raw_translations(db)
            with self._project.together():
                for segment in filter(lambda each: each.translatable, self.segments):
                    self._project.set_target(segment.id, raws[segment.id].target, Cause.MACHINE)

    def _finish(self) -> None:
        run = self._run
        self._project.log.record(Kind.TASK_FINISH)
        self._project.log.task, self.running = None, False
        terms = run.resources.own_terms(run.task.condition, run.record.own_terms)
        run.resources.put_away()
        run.go_to(RunStage.AFTER_TASK, finished=run.record.finished + 1, own_terms=terms)

    def _follow_model(self) -> None:
        run = self._run
        if self.running and not run.resources.is_ready(run.task.condition):
            run.note(faults=(*run.record.faults, (run.task.number, _MODEL_FAILED)))
            self.pause()

    def _facts(self) -> Iterable[tuple[str, str]]:
        yield "catdesk", version("catdesk")
        yield "Computer", f"{platform.system()}, {platform.machine()}, {os.cpu_count()} threads"
        # Naming the CPU loads torch, which takes seconds, so wait for a task that loads it anyway.
        run = self._run
        never = not any(task.condition.runs_model for task in run.assignment.tasks)
        if run.task.condition.runs_model or (never and "CPU" not in dict(run.record.facts)):
            from catdesk.predict.networks.kernels import processor_name

            yield "CPU", processor_name()
