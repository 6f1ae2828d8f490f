"""The memory and the glossary that a trial's conditions share."""

import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from catdesk.errors import CatdeskError
from catdesk.files import read_file
from catdesk.formats.tmx.reader import TmxReader
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory import schema
from catdesk.memory.exchange import require_languages
from catdesk.memory.glossary.exchange import read_terms
from catdesk.memory.glossary.terms import Term
from catdesk.memory.store import Memory
from catdesk.progress import Progress, unwatched
from catdesk.project.phases import Phase
from catdesk.stored import from_json, to_json
from catdesk.study.store import Tables
from catdesk.study.trial.design import ReferenceMaterial
from catdesk.study.trial.file import Trial
from catdesk.study.trial.preparation import evaluator_time
from catdesk.text.languages import LanguagePair

MEMORY = "memory"
GLOSSARY = "glossary"


@dataclass(frozen=True, slots=True)
class MaterialFile:
    """A memory or glossary that has been read, to be put into a trial."""

    kind: str
    """MEMORY or GLOSSARY. With nothing else, it stands for having none."""
    material: ReferenceMaterial | None = None
    data: bytes = b""


def memory_from(
    path: Path, languages: LanguagePair, progress: Progress = unwatched
) -> MaterialFile:
    """From a TMX file or a memory, without authors, origins and notes, which may name people."""
    units: Iterable[TranslationUnit]
    if path.suffix.lower() == schema.SUFFIX:
        original = Memory(path)
        require_languages(original, languages)
        units = (entry.unit for entry in original.entries())
    else:
        units = TmxReader(path, languages, progress)
    with TemporaryDirectory() as folder:
        memory = Memory.create(Path(folder, MEMORY), languages)
        added, _ = memory.add(
            TranslationUnit(u.source, u.target, u.context, target_language=u.target_language)
            for u in units
        )
        if not added:
            raise CatdeskError(f"{path.name} has no entries for {languages}. Choose another file.")
        return MaterialFile(MEMORY, ReferenceMaterial(path.name, added), read_file(memory.path))


def glossary_from(
    path: Path, languages: LanguagePair, progress: Progress = unwatched
) -> MaterialFile:
    started = time.perf_counter()
    terms = read_terms(path, languages, progress).terms
    duration = round((time.perf_counter() - started) * 1000)
    spent = evaluator_time(Phase.FIRST_DICTIONARY_UPDATE, duration)
    return MaterialFile(
        GLOSSARY, ReferenceMaterial(path.name, len(terms), spent), to_json(terms).encode()
    )


def put_material(trial: Trial, db: Tables, contents: MaterialFile) -> None:
    """Within `Trial.designing`."""
    db.delete("materials", name=contents.kind)
    if contents.material:
        db.table("materials").insert({"name": contents.kind, "data": contents.data})
    if contents.kind == MEMORY:
        trial.design = replace(trial.design, memory=contents.material)
    else:
        trial.design = replace(trial.design, glossary=contents.material)


def read_material(db: sqlite3.Connection, name: str) -> bytes | None:
    """From a trial file or a translator's file."""
    row = db.execute("SELECT data FROM materials WHERE name = ?", [name]).fetchone()
    return row[0] if row else None


def read_glossary(db: sqlite3.Connection) -> tuple[Term, ...]:
    return from_json(read_material(db, GLOSSARY) or "[]", tuple[Term, ...])
