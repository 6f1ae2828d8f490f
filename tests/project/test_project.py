import sqlite3
from contextlib import closing

import pytest

from catdesk.errors import CatdeskError
from catdesk.project.clock import SystemClock
from catdesk.project.events import Cause, Kind
from catdesk.project.history import versions
from catdesk.project.privacy import set_keystroke_logging
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from tests.projects import make_project, targets, translate


@pytest.fixture
def project(tmp_path):
    project = make_project(tmp_path, "One. Two.", "Three.")
    yield project
    project.close(save=False)


def test_work_is_there_after_reopening(project):
    translate(project, "Eins.", "Zwei.")
    project.close()
    with Project(project.path) as again:
        assert again.segments == project.segments
        assert [segment.confirmed for segment in again.segments] == [True, True, False]


def test_a_second_writer_is_refused_and_a_reader_is_not(project):
    translate(project, "Eins.")
    project.save()
    with pytest.raises(CatdeskError, match="already open"):
        Project(project.path)
    with Project(project.path, writable=False) as reader:
        assert targets(reader)[0] == "Eins."


def test_a_segment_counts_as_confirmed_only_once_it_is_on_disk(project):
    with project.writer.connection():  # holds up the writer's thread
        translate(project, "Eins.")
        assert not project.is_confirmed_on_disk(project.segments[0])
    project.save()
    assert project.is_confirmed_on_disk(project.segments[0])


def test_a_replaced_target_stays_among_the_versions(project):
    first = project.segments[0].id
    project.set_target(first, Text("Mine"), Cause.TYPED)
    project.set_target(first, Text("Machine's"), Cause.MACHINE)
    assert [version.target.plain for version in versions(project, first)] == ["Mine"]


@pytest.mark.parametrize("content", [b"", b"Just a text file.\n" * 40])
def test_another_kind_of_file_is_refused_and_left_alone(tmp_path, content):
    path = tmp_path / "other.catdesk"
    path.write_bytes(content)
    with pytest.raises(CatdeskError, match="not a catdesk project"):
        Project(path)
    assert [*tmp_path.iterdir()] == [path]
    assert path.read_bytes() == content


def test_a_project_of_a_newer_release_is_refused(project):
    project.close()
    with closing(sqlite3.connect(project.path)) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(CatdeskError, match="newer catdesk"):
        Project(project.path)


def test_without_keystroke_logging_only_times_are_kept(project):
    set_keystroke_logging(project, False)
    project.close()
    with Project(project.path) as again:
        translate(again, "Eins.")
        assert [(event.kind, event.text) for event in again.events()] == [(Kind.CONFIRM, None)]


@pytest.mark.parametrize("monotonic_runs_in_sleep", [True, False])
def test_sleep_is_noticed_whatever_the_monotonic_clock_does(monotonic_runs_in_sleep):
    now = {"monotonic": 0.0, "wall": 1000.0}
    clock = SystemClock(lambda: now["monotonic"], lambda: now["wall"])
    clock.stop()
    now["wall"] += 600
    now["monotonic"] += 600 * monotonic_runs_in_sleep
    assert clock.now_ms() == 1_600_000
    assert clock.take_naps() == [(1_000_000, 1_600_000)]
