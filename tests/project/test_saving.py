import os
import shutil
import threading

import pytest

from catdesk.errors import CatdeskError
from catdesk.project import writer
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from tests.projects import make_project, targets, translate
from tests.replay import replay


@pytest.fixture
def project(tmp_path):
    project = make_project(tmp_path, "One. Two.", "Three.")
    project.save()
    shutil.copy2(project.path, tmp_path / "earlier")
    yield project
    project.close(save=False)


def next_try(project):
    tried = threading.Event()
    project.writer.tried.connect(tried.set)
    return tried


def rescued(project):
    project.save_as(project.path.with_name("rescued.catdesk"))
    with Project(project.path, writable=False) as copy, copy.reading() as db:
        assert db.execute("SELECT count(*) FROM originals WHERE length(data)").fetchone() == (1,)
        assert replay(copy.events()) == {s.id: s.target for s in copy.segments if s.target}
        return targets(copy)


def same_count_of_changes(path):
    """Another computer's work on the earlier file, which SQLite's cache takes for its own."""
    other = path.with_name("earlier")
    with Project(other) as theirs:
        translate(theirs, "Uno.")
    data = bytearray(other.read_bytes())
    data[24:40] = path.read_bytes()[24:40]
    path.write_bytes(data)


def scribbled(path):
    with path.open("rb+") as file:
        file.seek(-4 * 4096, os.SEEK_END)
        file.write(b"\xff" * 4 * 4096)


MISHAPS = {
    "moved": lambda path: path.rename(path.with_name("elsewhere")),
    "deleted": lambda path: path.unlink(),
    "replaced": lambda path: path.with_name("earlier").replace(path),
    "overwritten": lambda path: shutil.copy2(path.with_name("earlier"), path),
    "synced": same_count_of_changes,
    "emptied": lambda path: path.write_bytes(b""),
    "garbled": lambda path: path.write_bytes(b"garbage" * 9000),
    "scribbled": scribbled,
}


@pytest.mark.parametrize("more", [[], ["Zwei."]])
@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_whole_work_survives_whatever_happens_to_the_file(project, mishap, more):
    translate(project, "Eins.")
    project.save()
    path = project.path
    if os.name == "nt" and mishap in ("moved", "deleted", "replaced"):
        with pytest.raises(PermissionError):  # Windows does not allow it for an open file.
            MISHAPS[mishap](path)
        return
    MISHAPS[mishap](path)
    left = path.exists() and path.read_bytes()
    translate(project, "Eins.", *more)
    with pytest.raises(CatdeskError, match="while open"):
        project.save()
    assert rescued(project) == ["Eins.", "".join(more), ""]
    assert (path.exists() and path.read_bytes()) == left


def test_an_overwritten_file_is_noticed_while_nothing_is_typed(project):
    translate(project, "Eins.")
    project.save()
    tried = next_try(project)
    MISHAPS["overwritten"](project.path)
    assert tried.wait(30)
    assert "overwritten" in project.writer.fault


def test_a_file_that_was_only_touched_or_rewritten_as_it_was_is_no_fault(project):
    project.path.write_bytes(project.path.read_bytes())
    translate(project, "Eins.")
    project.save()
    assert project.is_confirmed_on_disk(project.segments[0])


def test_any_exception_while_committing_is_shown_and_the_work_is_kept(project):
    tried = next_try(project)
    with project.together():
        project.writer.put("UPDATE segments SET words = ?", [10**30])  # an OverflowError
        translate(project, "Eins.")
    assert tried.wait(30)
    assert "could not be saved" in project.writer.fault
    with pytest.raises(CatdeskError, match="but for 1 of"):
        project.save_as(project.path.with_name("first.catdesk"))
    assert rescued(project) == ["Eins.", "", ""]


def test_a_failing_listener_does_not_end_the_saving(project):
    tried = next_try(project)
    project.writer.tried.connect(lambda: 1 / 0)
    for target in ("Eins.", "Zwei."):
        tried.clear()
        translate(project, target)
        assert tried.wait(30)


def test_text_that_is_not_unicode_is_stored_with_a_replacement_character(project):
    project.set_target(project.segments[0].id, Text("caf\udce9"), Cause.PASTED)
    assert rescued(project)[0] == "caf\ufffd"


def test_a_confirmation_does_not_wait_for_the_next_commit(project, monkeypatch):
    monkeypatch.setattr(writer, "_COMMIT_SECONDS", 600)
    project.set_target(project.segments[0].id, Text("Eins."), Cause.TYPED)
    tried = next_try(project)
    with project.together():
        project.set_confirmed(project.segments[0].id, True)
        tried.wait(0.2)
        tried.clear()
    assert tried.wait(30)
    assert project.is_confirmed_on_disk(project.segments[0])


def test_saving_elsewhere_never_replaces_a_file(project, tmp_path):
    with pytest.raises(CatdeskError, match="not replaced"):
        project.save_as(tmp_path / "earlier")
