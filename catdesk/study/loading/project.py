"""A study from an ordinary project: one translator, and a condition for each way of working."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from catdesk.database import opened
from catdesk.project import provenance
from catdesk.project import segments as stored
from catdesk.project.events import Event, read_circumstances, read_events
from catdesk.project.glossary import glossary_of
from catdesk.project.phases import PhaseTime, read_phase_times
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT
from catdesk.stored import from_plain, to_plain
from catdesk.study.data import (
    Costs,
    SourceText,
    Study,
    StudyCondition,
    StudyKind,
    StudySegment,
    Task,
    TaskStatus,
    Translator,
)

TRANSLATOR = "T1"
_COSTS = "costs"

_UNAIDED = StudyCondition("unaided", aided=False, brief="Typed into an empty target.")
_INTERACTIVE = StudyCondition("interactive", brief="Typed with suggestions.")
_POST_EDITING = StudyCondition("post-editing", brief="Started from machine translation.")
_MATCHES = StudyCondition(
    "memory matches", aided=False, brief="Started from a match or a repetition."
)
_REVISING = StudyCondition("revising", aided=False, brief="Started from an imported translation.")
_BY_ORIGIN = {
    provenance.Origin.SUGGESTIONS: _INTERACTIVE,
    provenance.Origin.MACHINE: _POST_EDITING,
    provenance.Origin.MEMORY: _MATCHES,
    provenance.Origin.REPETITION: _MATCHES,
    provenance.Origin.IMPORTED: _REVISING,
    provenance.Origin.REVIEW: _REVISING,
}


def load_project(path: Path) -> Study:
    """The project may be open in a window meanwhile; what that has saved is what is read."""
    with Project(path, writable=False) as project, project.reading() as db:
        segments = [segment for segment in project.segments if segment.translatable]
        former = _former_ids(db, segments)
        interactive = _visited_with_suggestions(db)
        phases = list(read_phase_times(db).values())
        terms = tuple(glossary_of(project).current.terms)

    grouped: dict[int, dict[StudyCondition, list[StudySegment]]] = {
        key: {} for key in project.documents
    }
    for row, each in enumerate(segments, 1):
        condition = _BY_ORIGIN.get(each.origin or provenance.Origin.TYPED, _UNAIDED)
        if condition is _UNAIDED and not interactive.isdisjoint((each.id, *former[each.id])):
            condition = _INTERACTIVE
        segment = StudySegment(
            id=each.id,
            key=f"{project.documents[each.document].name}:{row}",
            words=each.words,
            source=each.source,
            machine=each.provenance.machine_translation,
            target=each.target,
            confirmed=each.confirmed or each.locked,
            position=row,
            former_ids=former[each.id],
        )
        grouped[each.document].setdefault(condition, []).append(segment)

    all_words = sum(segment.words for segment in segments)
    tasks: list[Task] = []
    for document, by_condition in grouped.items():
        words = sum(segment.words for own in by_condition.values() for segment in own)
        times = _phase_times(phases, document, words / all_words if all_words else 0)
        for condition, own in by_condition.items():
            done = all(segment.confirmed for segment in own)
            tasks.append(
                Task(
                    id=len(tasks) + 1,
                    translator=TRANSLATOR,
                    text=project.documents[document].name,
                    condition=condition.name,
                    position=len(tasks) + 1,
                    segments=tuple(own),
                    completion=TaskStatus.FINISHED if done else TaskStatus.UNFINISHED,
                    phases=times,
                )
            )
            times = ()

    def events(_translator: str) -> Iterator[Event]:
        with opened(path, PROJECT) as db:
            yield from read_events(db)

    used = {task.condition for task in tasks}
    conditions = (_UNAIDED, _POST_EDITING, _INTERACTIVE, _MATCHES, _REVISING)
    return Study(
        title=path.stem,
        origin=StudyKind.PROJECT,
        path=path,
        conditions=tuple(condition for condition in conditions if condition.name in used),
        translators=(Translator(TRANSLATOR),),
        tasks=tuple(tasks),
        texts=tuple(SourceText(document.name) for document in project.documents.values()),
        languages=project.languages,
        events=events,
        terms=terms,
        costs=from_plain(costs, Costs) if (costs := project.setting(_COSTS)) else None,
    )


def keep_costs(project: Project, costs: Costs | None) -> None:
    project.set_setting(_COSTS, to_plain(costs))


def _former_ids(
    db: sqlite3.Connection, segments: Sequence[stored.Segment]
) -> dict[int, tuple[int, ...]]:
    """Each retired segment goes to the first of its heirs alone, so that no time counts twice."""
    parents: dict[int, list[int]] = {}
    for child, parent in db.execute("SELECT segment, parent FROM lineage").fetchall():
        parents.setdefault(child, []).append(parent)
    taken = {segment.id for segment in segments}
    former = {}
    for segment in segments:
        family = [segment.id]
        for member in family:
            new = [parent for parent in parents.get(member, ()) if parent not in taken]
            taken.update(new)
            family += new
        former[segment.id] = tuple(sorted(family[1:]))
    return former


def _visited_with_suggestions(db: sqlite3.Connection) -> set[int]:
    """Where keystrokes were not logged, neither were suggestions, and the settings have to tell."""
    suggesting = {
        key
        for key, values in read_circumstances(db).items()
        if values.get("suggestions") and values.get("model")
    }
    visits = db.execute(
        "SELECT DISTINCT segment, kind, circumstances FROM events "
        "WHERE kind = 'suggest' OR (kind = 'enter' AND text IS NULL)"
    ).fetchall()
    return {segment for segment, kind, key in visits if kind == "suggest" or key in suggesting}


def _phase_times(phases: Sequence[PhaseTime], document: int, share: float) -> tuple[PhaseTime, ...]:
    """Work on the whole project is charged to its documents by their share of the words."""
    return tuple(
        spent
        if spent.document == document
        else replace(
            spent,
            duration_ms=round(spent.duration_ms * share),
            entries=spent.entries and round(spent.entries * share),
        )
        for spent in phases
        if spent.document in (document, None)
    )
