"""A project's terms: its own, which travel in its file, and those of its glossary files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, proxy

from catdesk.errors import CatdeskError
from catdesk.memory.glossary import store
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.store import GlossaryFile, changes_to, term_row
from catdesk.memory.glossary.terms import Term, TermError
from catdesk.project.attachments import Attachment, AttachmentKind
from catdesk.project.project import Project
from catdesk.signals import Signal
from catdesk.text.languages import LanguagePair

GLOSSARIES = AttachmentKind("glossaries", "glossary", store.SUFFIX, GlossaryFile)


class ProjectGlossary:
    """All of a project's terms as one glossary. Get it with `glossary_of`.

    New terms go to the writable file or, with none, into the project. It is changed on the
    project's thread; `current` is for any.
    """

    def __init__(self, project: Project) -> None:
        self.changed: Signal[()] = Signal()
        self._project: Project = proxy(project)  # or `_OPEN` would keep every project alive
        with project.reading() as db:
            self.own = store.read_term_rows(db)
        self.attachments = GLOSSARIES.read(project)
        self.current = self._merged()

    @property
    def writable(self) -> Attachment[GlossaryFile] | None:
        return next((each for each in self.attachments if each.writable), None)

    @property
    def terms(self) -> Sequence[Term]:
        return self.current.terms

    @property
    def languages(self) -> LanguagePair:
        return self.current.languages

    @property
    def faults(self) -> list[str]:
        return [each.fault for each in self.attachments if each.fault]

    def complete(self) -> Glossary:
        """For work whose result would be wrong without every glossary."""
        if self.faults:
            raise CatdeskError(" ".join(self.faults))
        return self.current

    def add(self, terms: Iterable[Term]) -> int:
        """How many were new or different. A pair that is there keeps its note unless given one."""
        if changed := changes_to(self.current.terms, terms):
            own = {term.pair for term in self.own}
            if file := self._written_file():
                file.add((term for term in changed if term.pair not in own), self._project.uuid)
            self._put_own([term for term in changed if not file or term.pair in own])
        return len(changed)

    def add_own(self, terms: Iterable[Term]) -> None:
        """Into this project alone, whatever file is writable."""
        self._put_own(list(changes_to(self.current.terms, terms)))

    def correct(self, old: Term, new: Term) -> None:
        if new.pair != old.pair and any(new.pair == term.pair for term in self.current.terms):
            raise TermError(f"The glossary already has “{new.source}” with “{new.target}”.")
        self._change([old], store.CORRECT_TERM, (*term_row(new), *old.pair))
        self.own = [new if term.pair == old.pair else term for term in self.own]
        self._publish()

    def remove(self, terms: Sequence[Term]) -> None:
        pairs = {term.pair for term in terms}
        self._change(terms, store.DELETE_TERM, *pairs)
        self.own = [term for term in self.own if term.pair not in pairs]
        self._publish()

    def share_own(self) -> int:
        """Move the project's own terms into the writable file, and return their number."""
        if (file := self._written_file()) is None:
            raise CatdeskError("No glossary is attached for writing. Attach one first.")
        moved = self.own
        file.add(moved, self._project.uuid)
        self._project.writer.put(store.DELETE_TERM, *(term.pair for term in moved))
        self.own = []
        self._publish()
        return len(moved)

    def attach(self, path: Path, *, writable: bool = False) -> None:
        self.use(GLOSSARIES.joined(self._project, self.attachments, path, writable=writable))

    def detach(self, path: Path) -> None:
        self.use([each for each in self.attachments if each.path != path])

    def use(self, attachments: list[Attachment[GlossaryFile]]) -> None:
        GLOSSARIES.store(self._project, attachments)
        self.attachments = attachments
        self._publish()

    def refresh(self) -> None:
        """Take in what other projects have changed, and try the missing files again."""
        if any(each.file is None or each.file.is_outdated for each in self.attachments):
            before = (self.current.terms, self.faults)
            self.attachments = GLOSSARIES.read(self._project)
            if (tuple(self._terms()), self.faults) != before:
                self._publish()

    def _written_file(self) -> GlossaryFile | None:
        self.refresh()
        if self.writable and self.writable.fault:
            raise CatdeskError(self.writable.fault)
        return self.writable.file if self.writable else None

    def _put_own(self, terms: list[Term]) -> None:
        self._project.writer.put(store.PUT_TERM, *map(term_row, terms))
        self.own = list({term.pair: term for term in (*self.own, *terms)}.values())
        self._publish()

    def _change(self, terms: Sequence[Term], sql: str, *rows: Sequence[Any]) -> None:
        """Run a statement on the project's own terms and on the writable file."""
        written = self.writable.file if self.writable else None
        pairs = {term.pair for term in terms}
        foreign = pairs - {term.pair for term in (*self.own, *(written.terms if written else ()))}
        for each in self.attachments:
            if each.file and any(term.pair in foreign for term in each.file.terms):
                raise TermError(
                    f"This term is in {each.path.name}, which the project only reads. "
                    "To change it, attach that glossary for writing."
                )
        if written and any(term.pair in pairs for term in written.terms):
            written.execute(sql, *rows)
        self._project.writer.put(sql, *rows)

    def _terms(self) -> Iterable[Term]:
        """Each pair once: the project's own first, then the writable file's."""
        files = (each.file for each in sorted(self.attachments, key=lambda e: not e.writable))
        merged: dict[tuple[str, str], Term] = {}
        for term in (*self.own, *(term for file in files if file for term in file.terms)):
            merged.setdefault(term.pair, term)
        return merged.values()

    def _merged(self) -> Glossary:
        return Glossary(self._terms(), self._project.languages)

    def _publish(self) -> None:
        self.current = self._merged()
        self._project.writer.hurry()
        self.changed.emit()


_OPEN: WeakKeyDictionary[Project, ProjectGlossary] = WeakKeyDictionary()


def glossary_of(project: Project) -> ProjectGlossary:
    """The same object for every caller, so that each hears of the others' changes."""
    if project not in _OPEN:
        _OPEN[project] = ProjectGlossary(project)
    return _OPEN[project]
