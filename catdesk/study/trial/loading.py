"""A study from a trial file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from catdesk.database import opened
from catdesk.project.events import Event, read_events
from catdesk.study import data
from catdesk.study.data import grouped
from catdesk.study.presentation.wording import counted
from catdesk.study.trial.advice import advise
from catdesk.study.trial.describing import settings_of
from catdesk.study.trial.file import KIND, Trial
from catdesk.study.trial.machine import read_outputs
from catdesk.study.trial.materials import read_glossary
from catdesk.study.trial.preparation import charged_times, outside_work
from catdesk.study.trial.progress import TranslatorProgress, read_progress
from catdesk.study.trial.returned import ReturnedSegment
from catdesk.study.trial.schedule import ScheduledTask
from catdesk.study.trial.texts import read_texts, sources_of
from catdesk.text.words import count_words


def is_trial(path: Path) -> bool:
    return KIND.describes(path)


def load_trial(path: Path) -> data.Study:
    trial = Trial(path)
    design, schedule, progress = trial.design, trial.schedule, read_progress(trial)
    everyone = [each for each in progress if not each.successor]
    with trial.reading() as db:
        terms = read_glossary(db.connection)
    return data.Study(
        title=design.title,
        origin=data.StudyKind.TRIAL,
        path=path,
        conditions=tuple(
            data.StudyCondition(
                each.name, each.aided, settings_of(each, design), each.brief, each.chain
            )
            for each in design.conditions
        ),
        translators=tuple(_translator(each, schedule[each.code]) for each in everyone),
        tasks=tuple(_tasks(trial, everyone)),
        texts=tuple(data.SourceText(text.name, text.text_type) for text in design.texts),
        languages=design.languages,
        events=partial(_events, path),
        rules=design.rules,
        questions=design.questions,
        answers=tuple(a for each in everyone if each.record for a in each.record.answers),
        costs=trial.costs,
        method=tuple(_method(trial)),
        frozen=trial.frozen,
        terms=terms,
        unread=tuple(_replacement(each) for each in progress if each.successor),
    )


def _replacement(dropout: TranslatorProgress) -> str:
    said = f"{dropout.code} dropped out, and {dropout.successor} took over the same schedule."
    if dropout.finished:
        said += f" {dropout.code}'s {counted(dropout.finished, 'finished task')}: not counted."
    return said


def _translator(progress: TranslatorProgress, tasks: Sequence[ScheduledTask]) -> data.Translator:
    if progress.returned is None:
        due = (task for task in tasks if task.text.role is data.Role.MEASURED)
        missed = tuple((task.text.name, task.condition.name) for task in due)
        return data.Translator(progress.code, absence=progress.state, missed=missed)
    record, delay_ms = progress.returned.record, progress.returned.median_delay_ms
    values = grouped(record.facts, lambda fact: fact[0])
    facts = [(label, "; ".join(value for _, value in own)) for label, own in values.items()]
    if typing := record.typing:
        speed = f"{typing.characters_per_minute:.0f} characters a minute"
        facts.append(("Typing test", f"{speed}, {typing.accuracy:.0%} right"))
    if delay_ms is not None:
        facts.append(("Median delay of suggestions", f"{delay_ms:,.0f} ms"))
    return data.Translator(progress.code, tuple(facts))


def _tasks(trial: Trial, everyone: list[TranslatorProgress]) -> Iterator[data.Task]:
    schedule, outputs, works = trial.schedule, read_outputs(trial), outside_work(trial).values()
    sources = {
        name: [(source, count_words(source.plain)) for source in sources_of(own)]
        for name, own in read_texts(trial).items()
    }
    for progress in everyone:
        if progress.returned is None:
            continue
        code = progress.code
        with trial.reading() as db:
            rows = grouped(db.load("segments", ReturnedSegment, translator=code), lambda s: s.task)
        for task in schedule[code]:
            name, completion = task.text.name, progress.completion(task.number)
            times = charged_times(trial.design, code, task, works)
            times += (spent for spent in progress.returned.times if spent.task == task.number)
            output = outputs.get((task.condition.frozen_system, task.text.id))
            if output and output.spent:
                times.append(replace(output.spent, task=task.number))
            pairs = enumerate(zip(sources[name], rows[task.number], strict=True), 1)
            segments = tuple(
                data.StudySegment(s.id, f"{name}:{n}", words, source, s.machine, s.target, s.done)
                for n, ((source, words), s) in pairs
            )
            yield data.Task(
                id=task.number,
                translator=code,
                text=name,
                condition=task.condition.name,
                position=task.number,
                segments=segments,
                role=task.text.role,
                completion=completion,
                phases=tuple(times),
                deviations=tuple(
                    data.Deviation(data.DeviationKind.OTHER, detail)
                    for number, detail in progress.returned.record.faults
                    if number == task.number
                ),
            )


def _events(path: Path, code: str) -> Iterator[Event]:
    """In pages, since an unfinished query would hold up a merge."""
    with opened(path, KIND) as db:
        yield from read_events(db, "translator = ?", code)


def _method(trial: Trial) -> Iterator[str]:
    yield (
        "Each translator was given every text once. Texts, conditions and their order were "
        f"counterbalanced by a Latin square, drawn with the seed {trial.design.seed}."
    )
    yield (
        "Each task started afresh: no memory entries, repetitions or learning came from another "
        "task, and a translator's own terms stayed within their condition."
    )
    if trial.blind:
        yield "catdesk showed translators neither a condition's name nor a system's."
    if trial.design.pilot_of:
        yield "This is a pilot: it tests the design, and is no part of the trial's results."
    yield "The evaluator's preparation of a text is charged in full to each of its log forms."
    if any(condition.chain for condition in trial.design.conditions):
        yield (
            "Where translators went through the whole chain, a task's time has all of its phases "
            "but the wait for machine translation."
        )
    advice = advise(trial)
    yield f"Before the trial: {advice.power}"
    yield from (f"The designer warned: {warning}" for warning in advice.warnings)
