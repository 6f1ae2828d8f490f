"""The project's glossary, which travels in its file."""

from collections.abc import Iterable
from dataclasses import replace
from weakref import WeakKeyDictionary

from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermError, TermKind
from catdesk.project.project import Project
from catdesk.signals import Signal

_PUT = """INSERT INTO terms (source, target, kind, note) VALUES (?, ?, ?, ?)
    ON CONFLICT (source, target) DO UPDATE SET kind = excluded.kind, note = excluded.note"""
_CORRECT = """UPDATE terms SET source = ?, target = ?, kind = ?, note = ?
    WHERE source = ? AND target = ?"""


class ProjectGlossary:
    """Get it with `glossary_of`. It is changed on the project's thread; `current` is for any."""

    def __init__(self, project: Project) -> None:
        self.changed: Signal[()] = Signal()
        self._writer = project.writer
        with project.reading() as db:
            rows = db.execute("SELECT source, target, kind, note FROM terms ORDER BY id").fetchall()
        terms = (Term(source, target, TermKind(kind), note) for source, target, kind, note in rows)
        self.current = Glossary(terms, project.languages)

    def add(self, terms: Iterable[Term]) -> int:
        """How many were new or different. A pair that is there keeps its note unless given one."""
        entries = self._entries()
        changed = {}
        for term in terms:
            old = entries.get(term.pair)
            new = replace(term, note=old.note) if old and not term.note else term
            if new != old:
                entries[term.pair] = changed[term.pair] = new
        if changed:
            self._writer.put(_PUT, *map(_row, changed.values()))
            self._publish(entries.values())
        return len(changed)

    def correct(self, old: Term, new: Term) -> None:
        if new.pair != old.pair and new.pair in self._entries():
            raise TermError(f"The glossary already has “{new.source}” with “{new.target}”.")
        self._writer.put(_CORRECT, (*_row(new), *old.pair))
        self._publish(new if term.pair == old.pair else term for term in self.current.terms)

    def remove(self, terms: Iterable[Term]) -> None:
        pairs = {term.pair for term in terms}
        self._writer.put("DELETE FROM terms WHERE source = ? AND target = ?", *pairs)
        self._publish(term for term in self.current.terms if term.pair not in pairs)

    def _entries(self) -> dict[tuple[str, str], Term]:
        return {term.pair: term for term in self.current.terms}

    def _publish(self, terms: Iterable[Term]) -> None:
        self.current = Glossary(terms, self.current.languages)
        self._writer.hurry()
        self.changed.emit()


_OPEN: WeakKeyDictionary[Project, ProjectGlossary] = WeakKeyDictionary()


def glossary_of(project: Project) -> ProjectGlossary:
    """The same object for every caller, so that each hears of the others' changes."""
    if project not in _OPEN:
        _OPEN[project] = ProjectGlossary(project)
    return _OPEN[project]


def _row(term: Term) -> tuple[str, str, str, str]:
    return term.source, term.target, term.kind.value, term.note
