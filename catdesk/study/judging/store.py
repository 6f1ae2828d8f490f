"""The judgements file. It lies beside a project or trial, or stands alone with its own texts."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from catdesk.database import FileKind, changing, copy_database, creating, empty_database, opened
from catdesk.folders import resource
from catdesk.study.store import StudyFile, Tables

SUFFIX = ".judgements"
_SCRIPTS = (resource("schema", name) for name in ("judgements.sql", "judgements-2.sql"))
KIND = FileKind("judgements file", b"cdJG", tuple((each.read_text("utf-8"),) for each in _SCRIPTS))


class Judgements(StudyFile):
    """A judgements file. The first change makes it, so that reporting leaves none behind."""

    KIND = KIND

    @staticmethod
    def beside(study: Path) -> "Judgements":
        return Judgements(study.with_name(study.name + SUFFIX))

    @contextmanager
    def reading(self) -> Iterator[Tables]:
        with opened(self.path, KIND) if self.path.exists() else closing(empty_database(KIND)) as db:
            yield Tables(db)

    @contextmanager
    def writing(self) -> Iterator[Tables]:
        with (changing if self.path.exists() else creating)(self.path, KIND) as db:
            yield Tables(db)

    def follow(self, study: Path) -> None:
        """Give a copy of the project these judgements, unless that name has some already."""
        copy = Judgements.beside(study).path
        if self.path.exists() and not copy.exists():
            with opened(self.path, KIND) as db:
                copy_database(db, copy)


def remember_copy(db: Tables, path: Path) -> None:
    """Note a file that went out or came back, so that a withdrawal can reach into it."""
    db.add("copies", path=str(path.resolve()))
