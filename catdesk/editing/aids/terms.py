"""Putting a term into the target, attaching terms, and timing the work on the glossary."""

from collections.abc import Sequence
from pathlib import Path

from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.lookup import Glossary, TermMatch
from catdesk.memory.glossary.store import GLOSSARY, GlossaryFile
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.progress import Progress, unwatched
from catdesk.project.events import Cause
from catdesk.project.glossary import GLOSSARIES
from catdesk.project.phases import Phase, record_phase
from catdesk.project.project import Project
from catdesk.project.segments import Segment
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text
from catdesk.text.words import ends_in_word

_LONGEST_ENTRY_MS = 5 * 60_000
"""More than this for each entry is taken for a window left open over a break."""


def next_term(editor: Editor, glossary: Glossary, matches: Sequence[TermMatch]) -> Term | None:
    """The term that has been begun at the cursor, or else the first that the target lacks."""
    if editor.active is None:
        return None
    target = editor.active.target.plain
    choices = [[t for t in m.terms if t.kind is not TermKind.FORBIDDEN] for m in matches]
    lacking = [
        term
        for terms in choices
        if not any(glossary.has_translation(target, each) for each in terms)
        for term in terms
    ]
    every = [*lacking, *(term for terms in choices for term in terms)]
    begun = max(every, key=lambda term: _begun(editor, term) % len(term.target), default=None)
    if begun and 0 < _begun(editor, begun) < len(begun.target):
        return begun
    return next(iter(lacking), None)


def insert_term(editor: Editor, term: Term) -> bool:
    """In place of the selection, or of its own first letters. False if the segment is locked."""
    segment = editor.active
    if segment is None:
        return False
    start, end = sorted((editor.cursor, editor.anchor))
    begun = _begun(editor, term)
    start -= begun
    before, text = segment.target[:start].plain, term.target
    opens_sentence = not before.strip() and segment.source.plain.lstrip()[:1].isupper()
    capital = opens_sentence or (begun and segment.target.coded[start].isupper())
    if capital and term.kind is TermKind.APPROVED and text.split()[0].islower():
        text = text[0].title() + text[1:]
    if start == end:
        text = " " * ends_in_word(segment.target.coded[:start]) + text
        text += " " * ends_in_word(segment.target.coded[end : end + 1])
    return editor.edit(Edit(start, segment.target[start:end], Text.of(text)), Cause.GLOSSARY)


def _begun(editor: Editor, term: Term) -> int:
    """How many of the translation's characters stand before the cursor, from a word's start."""
    if editor.active is None or editor.cursor != editor.anchor:
        return 0
    typed, wanted = editor.active.target.coded[: editor.cursor], term.target.lower()
    sizes = range(min(len(typed), len(wanted)), 0, -1)
    fitting = (size for size in sizes if wanted.startswith(typed[-size:].lower()))
    return next((size for size in fitting if not ends_in_word(typed[:-size])), 0)


def glossary_file_for(
    project: Project, file: Path, progress: Progress = unwatched
) -> tuple[Path, list[str]]:
    """The file to attach, and what was left out. A list of terms becomes one beside the project."""
    if file.suffix.lower() == GLOSSARIES.suffix or GLOSSARY.describes(file):
        return file, []
    from catdesk.memory.glossary.exchange import read_terms  # The window starts without it.

    found = read_terms(file, project.languages, progress)
    path = GLOSSARIES.path_for(project, file)
    made = GlossaryFile(path) if path.exists() else GlossaryFile.create(path, project.languages)
    made.add(found.terms)
    return path, found.skipped


class TermWork:
    """A timer of work on the terms, for the log form. Each record runs from the one before."""

    def __init__(
        self, project: Project, segments: Sequence[Segment], since_ms: int | None = None
    ) -> None:
        self._project, self._segments = project, segments
        self._since = project.clock.now_ms() if since_ms is None else since_ms

    def searched(self) -> None:
        self._record(Phase.VOCABULARY_SEARCH)

    def updated(self, entries: int) -> None:
        """It is the first dictionary update until the texts have a target, then the second."""
        if entries:
            longest = entries * _LONGEST_ENTRY_MS
            self._since = max(self._since, self._project.clock.now_ms() - longest)
            begun = any(segment.target for segment in self._segments if segment.editable)
            phase = Phase.SECOND_DICTIONARY_UPDATE if begun else Phase.FIRST_DICTIONARY_UPDATE
            self._record(phase, entries)

    def _record(self, phase: Phase, entries: int | None = None) -> None:
        documents = {segment.document for segment in self._segments}
        document = documents.pop() if len(documents) == 1 else None
        record_phase(self._project, phase, document, self._since, entries)
        self._since = self._project.clock.now_ms()
