"""Two documents in, and their sure pairs out into a memory."""

from collections.abc import Iterable
from pathlib import Path

from catdesk.errors import CatdeskError, require_utf8
from catdesk.files import read_file
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.alignment.aligner import align
from catdesk.memory.alignment.pairs import AlignedPair
from catdesk.memory.alignment.sentences import read_sentences
from catdesk.memory.exchange import require_languages
from catdesk.memory.store import Memory, now
from catdesk.outputs.record import note_original
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import LanguagePair


def align_documents(
    source: Path, target: Path, languages: LanguagePair, progress: Progress = unwatched
) -> list[AlignedPair]:
    if languages.source == languages.target:
        raise CatdeskError("Choose two different languages.")
    sides = []
    for path, language in ((source, languages.source), (target, languages.target)):
        require_utf8(path.name)
        sides.append(read_sentences(path.name, data := read_file(path), language))
        note_original(path, data)
    if sides[0] == sides[1]:
        raise CatdeskError(
            f"{source.name} and {target.name} have the same text. "
            "Choose a document and its translation."
        )
    return align(sides[0], sides[1], progress)


def require_memory(path: Path, languages: LanguagePair) -> None:
    """Before the work begins: what is at `path`, if anything, is a memory for these languages."""
    if path.exists():
        require_languages(Memory(path), languages)


def add_sure_pairs(
    path: Path, pairs: Iterable[AlignedPair], languages: LanguagePair, source: Path
) -> tuple[int, int]:
    """The memory is made if need be. Returns how many were added, and how many were known."""
    memory = Memory.create(path, languages)
    require_languages(memory, languages)
    origin, changed = f"{source.name} (aligned)", now()
    return memory.add(
        TranslationUnit(
            *pair.texts, origin=origin, changed=changed, target_language=languages.target
        )
        for pair in pairs
        if pair.doubt is None
    )
