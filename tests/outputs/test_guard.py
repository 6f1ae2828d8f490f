import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from catdesk.errors import CatdeskError
from catdesk.files import write_file
from catdesk.outputs.guard import OutputExistsError, OutputGuard, Resolution
from catdesk.outputs.record import note_original
from tests.projects import make_project

posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX's links and modes.")


def put(files, kind="report", **how):
    with OutputGuard(**how) as guard:
        for draft, text in zip(guard.drafts(list(files), kind), files.values(), strict=True):
            write_file(draft, text.encode())
    return guard.written


def put_set(folder, *names, **how):
    with OutputGuard(**how) as guard:
        draft = guard.folder(folder, "tables")
        for name in names:
            write_file(draft / name, name.encode())


def texts(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_an_output_of_another_kind_or_a_copy_of_an_output_is_not_replaced(tmp_path):
    put({tmp_path / "a": "one"})
    (tmp_path / "b").write_text("one")
    for name, kind in (("a", "glossary"), ("b", "report")):
        with pytest.raises(OutputExistsError):
            put({tmp_path / name: "two"}, kind)
    put({tmp_path / "." / "a": "two"})
    assert texts(tmp_path) == {"a": "two", "b": "one"}


def test_writing_without_the_guard_replaces_nothing(tmp_path):
    write_file(tmp_path / "a", b"one")
    with pytest.raises(CatdeskError, match="already exists"):
        write_file(tmp_path / "a", b"two")
    assert texts(tmp_path) == {"a": "one"}


def test_keeping_both_numbers_only_what_is_in_the_way(tmp_path):
    (tmp_path / "a.txt").write_text("mine")
    files = {tmp_path / "a.txt": "one", tmp_path / "a 2.txt": "two"}
    put(files, resolutions={tmp_path / "a.txt": Resolution.KEEP_BOTH})
    assert texts(tmp_path) == {"a.txt": "mine", "a 2.txt": "two", "a 3.txt": "one"}


def test_two_outputs_cannot_share_a_name(tmp_path):
    with pytest.raises(CatdeskError, match="both named"), OutputGuard() as guard:
        guard.drafts([tmp_path / "a", tmp_path / "b" / ".." / "a"], "report")


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    with pytest.raises(OutputExistsError), OutputGuard() as guard:
        write_file(guard.draft(tmp_path / "a", "report"), b"ours")
        (tmp_path / "a").write_text("theirs")
    assert texts(tmp_path) == {"a": "theirs"}


@pytest.mark.parametrize("held", ["a", "b", "c"])
def test_if_one_file_cannot_be_put_in_place_the_earlier_delivery_stays(tmp_path, monkeypatch, held):
    put({tmp_path / name: "old" for name in "abc"})
    replace = Path.replace

    def refusing(draft, path):
        if path == tmp_path / held and draft.name == held:
            raise PermissionError(13, "Permission denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    with pytest.raises(CatdeskError, match=f"{held} could not be written"):
        put({tmp_path / name: "new" for name in ("sub/d", "a", "b", "c")})
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "b", "c"]
    assert set(texts(tmp_path).values()) == {"old"}


def test_a_file_that_made_way_comes_back_if_the_new_one_fails(tmp_path):
    (tmp_path / "a").write_text("mine")
    with pytest.raises(CatdeskError), OutputGuard(replace=True) as guard:
        assert not guard.make_way(tmp_path / "a").exists()
        raise CatdeskError
    assert texts(tmp_path) == {"a": "mine"}


@posix
def test_no_project_is_made_under_a_name_that_leaves_no_room_for_its_journal(tmp_path):
    with pytest.raises(CatdeskError, match="shorter name"), OutputGuard() as guard:
        guard.make_way(tmp_path / ("n" * 250))


def test_a_set_takes_the_place_of_the_earlier_set_and_of_nothing_else(tmp_path):
    put_set(tmp_path / "inner", "a")
    with pytest.raises(OutputExistsError):
        put_set(tmp_path, "a")
    put_set(tmp_path, "a", "with text", "logs/one", replace=True)
    put_set(tmp_path, "a", replace=True)
    assert sorted(texts(tmp_path)) == ["a", "inner/a"]


def test_an_output_that_became_an_original_or_an_input_is_safe(tmp_path):
    put({tmp_path / "a": "one", tmp_path / "b": "two"})
    note_original(tmp_path / "a", b"one")
    for name in "ab":
        with pytest.raises(CatdeskError, match="never writes over"):
            put({tmp_path / name: "new"}, inputs=[tmp_path / "b"], replace=True)


def test_a_project_from_another_computer_protects_its_originals(tmp_path, monkeypatch):
    make_project(tmp_path, "One.").close()
    monkeypatch.setenv("CATDESK_HOME", str(tmp_path / "another home"))
    with closing(sqlite3.connect(tmp_path / "job.catdesk")) as db:
        (tmp_path / "renamed").write_bytes(db.execute("SELECT data FROM originals").fetchone()[0])
    with pytest.raises(CatdeskError, match="original"):
        put({tmp_path / "renamed": "new"}, inputs=[tmp_path / "job.catdesk"], replace=True)


def test_a_damaged_project_is_still_known(tmp_path):
    make_project(tmp_path, "One.").close()
    (tmp_path / "x.html").write_bytes((tmp_path / "job.catdesk").read_bytes()[:500])
    with pytest.raises(CatdeskError, match="project"):
        put({tmp_path / "x.html": "new"}, replace=True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('code,name\n"T01","Zoë"\n', "utf-8-sig"),
        ("Who is who\r\nName;Code;Paid\r\nZoë;T01;yes\r\n", "cp1252"),
        ("code\tname\r\nT12\tZoë", "utf-16"),
    ],
)
def test_a_key_file_is_known_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "a").write_bytes(text.encode(encoding))
    with pytest.raises(CatdeskError, match="key file"):
        put({tmp_path / "a": "new"}, replace=True)
    (tmp_path / "a").write_bytes(text.replace("T", "part ").encode(encoding))
    put({tmp_path / "a": "new"}, replace=True)


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_nothing_is_written_through_a_link(tmp_path, link):
    put({tmp_path / "a": "one"})
    link(tmp_path / "a", tmp_path / "b")
    with pytest.raises(OutputExistsError):
        put({tmp_path / "b": "two"})
    with pytest.raises(CatdeskError, match="never writes over"):
        put({tmp_path / "b": "two"}, inputs=[tmp_path / "a"], replace=True)
    put({tmp_path / "b": "two"}, replace=True)
    assert texts(tmp_path) == {"a": "one", "b": "two"}


@posix
def test_a_new_file_has_the_usual_rights_and_a_private_one_stays_private(tmp_path):
    (tmp_path / "usual").touch()
    (path,) = put({tmp_path / "a": "one"})
    assert path.stat().st_mode == (tmp_path / "usual").stat().st_mode
    path.chmod(0o600)
    put({path: "two"})
    assert path.stat().st_mode & 0o777 == 0o600


def test_the_record_holds_no_name_and_no_text(tmp_path, home):
    put({tmp_path / "Wolpertinger.txt": "Wolpertinger"})
    note_original(tmp_path / "Wolpertinger.docx", b"Wolpertinger")
    assert len(texts(home)) == 2
    assert "Wolpertinger" not in str(texts(home))
