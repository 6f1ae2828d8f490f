"""Freezing a design, and writing each translator's file."""

import time
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.model.predictor import Predictor
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.predict.models.install import chosen_model
from catdesk.predict.models.store import Model
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.documents import add_documents
from catdesk.project.history import RawTranslation, keep_raw_translation
from catdesk.project.phases import Phase
from catdesk.project.project import Project
from catdesk.study.trial.advice import advise
from catdesk.study.trial.assignment import (
    SUFFIX,
    Assignment,
    owner_of,
    store_assignment,
)
from catdesk.study.trial.blinding import (
    NEUTRAL_STEM,
    NEUTRAL_TITLE,
    SOME_SYSTEM,
    blinded,
    secrets_in,
)
from catdesk.study.trial.copies import remember_copy
from catdesk.study.trial.file import Trial
from catdesk.study.trial.machine import Output, read_outputs
from catdesk.study.trial.preparation import evaluator_time
from catdesk.study.trial.texts import as_document, read_texts, sources_of


def send_out(
    trial: Trial, folder: Path, progress: Progress = unwatched, guard: OutputGuard | None = None
) -> list[Path]:
    """Freeze the design if need be, and write the files that the folder lacks. Returns those."""
    stem = NEUTRAL_STEM if secrets_in(trial.path.stem, trial.design) else trial.path.stem
    paths = {
        code: folder / f"{stem}-{code}{SUFFIX}"
        for code in trial.design.active
        if code not in trial.withdrawn
    }
    missing = {code: path for code, path in paths.items() if not _is_sent(path, trial, code)}
    with guard or OutputGuard([trial.path]) as guard:
        drafts = guard.drafts(list(missing.values()), "task")
        if not trial.frozen:
            _freeze(trial, progress)
        _write_files(trial, dict(zip(missing, drafts, strict=True)), progress)
    for code, path in zip(missing, guard.written, strict=True):
        remember_copy(trial.uuid, code, path)
    return guard.written


def _is_sent(path: Path, trial: Trial, code: str) -> bool:
    """Such a file may hold work by now, and is left alone."""
    if (owner := owner_of(path)) not in (None, (trial.uuid, code)):
        raise CatdeskError(f"{path} belongs to another trial. Choose another folder.")
    return owner is not None


def require_ready(trial: Trial, name: str) -> None:
    if obstacles := advise(trial).obstacles:
        raise CatdeskError(f"{name} is not ready. {' '.join(obstacles)}")


def _freeze(trial: Trial, progress: Progress) -> None:
    require_ready(trial, trial.path.name)
    design = trial.design
    conditions, made = [], {}
    for condition in design.conditions:
        if condition.uses_model:
            model = chosen_model(condition.model or None, design.languages, progress)
            condition = replace(condition, model=model.label, revision=model.revision())
            system = condition.frozen_system
            if system and condition.post_edits_model and system not in made:
                made[system] = _translated(trial, model, progress)
        else:
            condition = replace(condition, model="")
        conditions.append(condition)
    with trial.designing() as db:
        if trial.design != design:
            raise CatdeskError(f"{trial.path.name} was changed meanwhile. Check it and try again.")
        trial.design = replace(design, conditions=tuple(conditions))
        for system, outputs in made.items():
            for text, output in zip(design.texts, outputs, strict=True):
                db.add("machine", [output], system=system, text=text.id)
        trial.freeze(db, datetime.now(UTC))


def _translated(trial: Trial, model: Model, progress: Progress) -> list[Output]:
    """Each text is translated and timed by itself."""
    outputs: list[Output] = []
    total = sum(text.segments for text in trial.design.texts)

    def overall(done: int, _total: int) -> None:
        progress(sum(len(output.targets) for output in outputs) + done, total)

    with closing(Predictor()) as predictor:
        predictor.load(model.name, trial.design.languages)
        predictor.wait_idle()  # Loading is no part of the time.
        for paragraphs in read_texts(trial).values():
            started = time.perf_counter()
            raws = machine_translate(predictor, sources_of(paragraphs), overall)
            duration = round((time.perf_counter() - started) * 1000)
            spent = evaluator_time(Phase.MACHINE_TRANSLATION, duration)
            outputs.append(Output([raw.target for raw in raws], spent))
    return outputs


def _write_files(trial: Trial, paths: dict[str, Path], progress: Progress) -> None:
    design, schedule, outputs = trial.design, trial.schedule, read_outputs(trial)
    documents = {name: as_document(name, own) for name, own in read_texts(trial).items()}
    with trial.reading() as db:
        materials = db.execute("SELECT name, data FROM materials").fetchall()
    title = NEUTRAL_TITLE if secrets_in(design.title, design) else design.title
    asked = (design.information, design.questions, design.passage)
    for code, path in reported(paths.items(), progress):
        tasks = schedule[code]
        with Project.create(path, design.languages) as project:
            add_documents(project, [documents[task.text.name] for task in tasks])
            project.writer.put("INSERT INTO materials (name, data) VALUES (?, ?)", *materials)
            for task in tasks:
                if output := outputs.get((task.condition.frozen_system, task.text.id)):
                    segments = (s for s in project.segments if s.document == task.number)
                    for segment, target in zip(segments, output.targets, strict=True):
                        raw = RawTranslation(target, SOME_SYSTEM, "", {})
                        keep_raw_translation(project, segment.id, raw)
            given = (blinded(tasks), design.contact, bool(design.pilot_of))
            store_assignment(project, Assignment(trial.uuid, title, code, *asked, *given))
