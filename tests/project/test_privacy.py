import shutil
from pathlib import Path

import pytest

from catdesk.project.arrangement import removed_targets
from catdesk.project.backups import back_up
from catdesk.project.events import Cause
from catdesk.project.history import versions
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from tests.projects import sources, targets, translate
from tests.replay import replay


@pytest.fixture(params=["today", "first release"])
def job(request, tmp_path, run):
    """A project with a secret document beside another."""
    path, secret = tmp_path / "job.catdesk", tmp_path / "merger.txt"
    secret.write_text("Zebra Ltd buys the Quokka company today. The valve is shut.")
    if request.param == "today":
        (tmp_path / "a.txt").write_text("Open the door.")
        run("new", path, tmp_path / "a.txt", "--from", "en", "--to", "de")
    else:
        shutil.copy(Path(__file__).parents[1] / "stored/1/job.catdesk", path)
    run("add", path, secret)
    return path


@pytest.fixture
def found(job, home):
    def search(*words):
        files = [job, *(path for path in home.rglob("*") if path.is_file())]
        return [w for w in words if any(w.encode() in path.read_bytes() for path in files)]

    return search


@pytest.fixture
def revise(job, run):
    def update(name, text):
        job.with_name(name).write_text(text)
        run("update", job, job.with_name(name), "--replaces", "merger.txt")

    return update


def write(path, source, target, cause=Cause.TYPED):
    with Project(path) as project:
        segment = next(s for s in project.segments if source in s.source.plain)
        project.set_target(segment.id, Text(target), cause)
        project.set_confirmed(segment.id, cause is Cause.TYPED)
        back_up(project)


def assert_whole(path, run):
    with Project(path) as project, project.reading() as db:
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
    for command in (["pretranslate", "--with", "pseudo"], ["export", "--into", path.parent / "de"]):
        run(command[0], path, *command[1:])


def test_erasing_the_log_leaves_the_versions_without_their_times(job, run, found):
    with Project(job) as project:
        first = project.segments[0].id
        project.set_target(first, Text("second thoughts"), Cause.TYPED)
        translate(project, "Eins.")
        translate(project, "Zwei.")
        back_up(project)
    assert found("second thoughts")
    run("log", job, "--erase")
    assert not found("second thoughts")
    with Project(job) as project, project.reading() as db:
        assert list(project.events()) == []
        assert [v.target.plain for v in versions(project, first)][:2] == ["Zwei.", "Eins."]
        for table in ("versions", "machine_translations"):
            assert db.execute(f"SELECT count(time_ms) FROM {table}").fetchone() == (0,)


def test_erasing_the_log_takes_what_an_undone_update_brought_but_for_work(job, run, revise, found):
    write(job, "Zebra", "Zebra kauft.")
    revise("wrong.txt", "Zebra Ltd buys the Numbat company today. Okapi pays. Ibex sells. Yak too.")
    write(job, "Okapi", "Okapi zahlt.")
    write(job, "Yak", "Yak auch.", Cause.MACHINE)
    run("update", job, "--undo")
    words = ("wrong.txt", "Numbat", "Ibex", "Yak", "Okapi pays")
    assert found(*words) == list(words)
    run("log", job, "--erase")
    assert found(*words) == ["Okapi pays"]
    with Project(job) as project:
        assert [each.target.plain for each in removed_targets(project)] == ["Okapi zahlt."]
        assert "Zebra kauft." in targets(project)
    assert_whole(job, run)


def test_erasing_the_log_leaves_an_update_that_can_still_be_undone(job, run, revise):
    revise("merger.txt", "Something else.")
    run("log", job, "--erase")
    run("update", job, "--undo")
    with Project(job) as project:
        assert "The valve is shut." in sources(project)


@pytest.mark.parametrize("removed_earlier", [False, True])
def test_a_purged_document_leaves_no_trace(job, run, revise, found, removed_earlier):
    write(job, "Zebra", "Maschinenentwurf", Cause.MACHINE)
    write(job, "Zebra", "Zebra kauft Wombat.")
    revise("merger.txt", "Zebra Ltd buys the Numbat company today.")
    with Project(job) as project:
        back_up(project)
        highest = max(segment.id for segment in project.segments)
    if removed_earlier:
        run("remove", job, "merger.txt")
    words = ("merger", "Zebra", "Quokka", "Numbat", "Wombat", "Maschinenentwurf")
    assert found(*words) == list(words)
    run("remove", job, "MERGER.txt", "--purge")
    assert found(*words) == []
    with Project(job) as project:
        assert project.new_id("segments") > highest
        assert replay(project.events()) == {s.id: s.target for s in project.segments if s.target}
    assert_whole(job, run)


@pytest.mark.parametrize(("name", "options"), [("second.txt", []), ("merger.txt", ["--former"])])
def test_a_replaced_source_is_purged_and_its_document_stays(job, run, revise, found, name, options):
    write(job, "Zebra", "Gekauft.")
    write(job, "valve is", "Das Ventil ist zu.")
    revise(name, "Zebra Ltd buys the Numbat company today. The valve is shut.")
    run("remove", job, "merger.txt", "--purge", *options)
    assert found("Quokka", "Numbat") == ["Numbat"]
    with Project(job) as project:
        assert targets(project)[-2:] == ["Gekauft.", "Das Ventil ist zu."]
    run("report", job)
    assert_whole(job, run)


def test_purging_never_guesses_between_a_removed_document_and_its_namesake(job, run, found):
    run("remove", job, "merger.txt")
    job.with_name("merger.txt").write_text("The right text.")
    run("add", job, job.with_name("merger.txt"))
    assert "--former" in run("remove", job, "merger.txt", "--purge", code=1).stderr
    run("remove", job, "merger.txt", "--purge", "--former")
    assert found("Quokka", "right text") == ["right text"]


def test_an_unknown_name_and_the_only_document_are_refused(job, run):
    assert "no document named" in run("remove", job, "x.txt", "--purge", code=1).stderr
    run("remove", job, "merger.txt")
    with Project(job) as project:
        (only,) = project.documents.values()
    assert "only document" in run("remove", job, only.name, code=1).stderr
