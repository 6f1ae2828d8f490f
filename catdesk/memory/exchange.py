"""TMX files and Trados memories into a memory, and a memory into a TMX file."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.sdltm import SdltmReader, sdltm_languages
from catdesk.formats.tmx.languages import serves
from catdesk.formats.tmx.reader import TmxReader, UnitReader
from catdesk.formats.tmx.unit import DamagedUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.store import Memory
from catdesk.progress import Progress, reported, unwatched
from catdesk.text.languages import LanguagePair

_READERS: dict[str, type[UnitReader]] = {".tmx": TmxReader, ".sdltm": SdltmReader}
IMPORT_SUFFIXES = tuple(_READERS)


@dataclass(frozen=True, slots=True)
class ImportedUnits:
    """What an import into a memory came to."""

    imported: int
    skipped: int
    """Units that lack one of the languages, are empty or too long, or were there already."""
    damaged: tuple[DamagedUnit, ...] = ()
    """Skipped too, and counted among those."""


def import_memory(
    path: Path, file: Path, languages: LanguagePair, progress: Progress = unwatched
) -> ImportedUnits:
    """Import all or nothing into the memory at `path`, which is made if needed."""
    new = not path.exists()
    memory = Memory.create(path, languages)
    require_languages(memory, languages)
    reader = _READERS.get(file.suffix.lower(), TmxReader)(file, languages, progress, salvage=True)
    try:
        added, known = memory.add(reader)
    except BaseException:
        with suppress(OSError, CatdeskError):
            if new and not memory.count():
                path.unlink()
        raise
    return ImportedUnits(added, known + reader.skipped + len(reader.damaged), tuple(reader.damaged))


def is_importable(file: Path) -> bool:
    return file.suffix.lower() in _READERS


def languages_stated(file: Path) -> LanguagePair | None:
    """A Trados memory has one pair of languages; a TMX file may have any number."""
    return sdltm_languages(file) if file.suffix.lower() == ".sdltm" else None


def export_tmx(memory: Memory, tmx: Path, progress: Progress = unwatched) -> int:
    """Write every entry, and return their number."""
    entries = reported(memory.entries(), progress, memory.count())
    return write_tmx(tmx, memory.languages, (entry.unit for entry in entries))


def require_languages(memory: Memory, languages: LanguagePair) -> None:
    if not serves(memory.languages, languages):
        raise CatdeskError(
            f"{memory.path.name} is a memory for {memory.languages}, not {languages}. "
            "Choose another memory, or make a new one."
        )
