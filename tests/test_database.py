import sqlite3
from contextlib import closing

import pytest

from catdesk.database import FileKind, changing, copy_database, creating, opened
from catdesk.errors import CatdeskError

FIRST = ("CREATE TABLE notes (text TEXT); -- a comment; with a semicolon",)


def shout(db):
    db.execute("UPDATE notes SET loud = upper(text) || mark")


def fail(db):
    raise ZeroDivisionError


SECOND = ("ALTER TABLE notes ADD loud TEXT; ALTER TABLE notes ADD mark TEXT DEFAULT ';'", shout)
OLD, NEW = FileKind("note", b"note", (FIRST,)), FileKind("note", b"note", (FIRST, SECOND))


@pytest.fixture
def path(tmp_path):
    with creating(tmp_path / "a.db", OLD) as db:
        db.execute("INSERT INTO notes (text) VALUES ('a')")
    return tmp_path / "a.db"


def loud(path):
    with opened(path, NEW) as db:
        return [text for (text,) in db.execute("SELECT loud FROM notes")]


def test_a_reader_sees_the_new_version_while_the_old_release_goes_on_writing(path):
    assert loud(path) == ["A;"]
    with changing(path, OLD) as db:
        db.execute("INSERT INTO notes (text) VALUES ('b')")
    assert loud(path) == ["A;", "B;"]


def test_a_writer_migrates_the_file_and_the_old_release_refuses_it(path):
    with changing(path, NEW):
        pass
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT loud FROM notes").fetchall() == [("A;",)]
    with pytest.raises(CatdeskError, match="newer catdesk"), opened(path, OLD):
        pass


def test_a_migration_that_fails_changes_nothing(path):
    before = path.read_bytes()
    broken = FileKind("note", b"note", (FIRST, SECOND, (fail,)))
    with pytest.raises(ZeroDivisionError), changing(path, broken):
        pass
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", [OLD, NEW])
def test_a_reader_can_copy_but_not_write(path, kind):
    with opened(path, kind) as db:
        copy_database(db, path.with_name("b.db"))
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            db.execute("DELETE FROM notes")
    assert loud(path.with_name("b.db")) == ["A;"]
