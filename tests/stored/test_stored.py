"""Every release opens the files of all earlier ones, whole, and can go on working in them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from catdesk.database import opened
from catdesk.editing.jobs.clients import client_named
from catdesk.memory.schema import MEMORY
from catdesk.memory.store import Memory
from catdesk.project.history import raw_translations
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT
from catdesk.study.judging.rating.rater_file import KIND as RATING
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.store import KIND as JUDGEMENTS
from catdesk.study.trial.file import KIND as TRIAL
from tests.replay import replay
from tests.stored.make import ENTRY, make_files
from tests.study.judging.samples import rate
from tests.trials import play

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


@pytest.fixture
def shown(run):
    return lambda *arguments: json.loads(run(*arguments, "--json").stdout)


def test_a_project_has_its_targets_log_terms_and_original(stored, run, shown):
    path = stored / "job.catdesk"
    assert [
        (each["target"], each["status"], each["origin"]) for each in shown("segments", path)
    ] == [
        ("Öffnen Sie das <1>rote</1> Ventil.", "confirmed", "typed"),
        ("Die Pumpe ist alt.", "draft", "machine"),
        ("", "untranslated", None),
    ]
    with Project(path) as project, project.reading() as db:
        assert replay(project.events()) == {s.id: s.target for s in project.segments if s.target}
        assert "Die Pumpe ist Alt." in repr(raw_translations(db))
    assert [term["target"] for term in shown("glossary", "list", path)] == ["Ventil"]
    run("pretranslate", path, "--with", "pseudo")
    run("export", path, "--into", stored / "de")
    assert "<b>rote</b> Ventil.</p>" in (stored / "de/page.html").read_text("utf-8")


def test_a_memorys_entries_and_indexes_still_answer(stored, run):
    path = stored / "job.catmem"
    first, second = (entry.unit for entry in Memory(path).entries())
    assert (first, second.target.plain) == (ENTRY, "Rufen Sie uns an.")
    for query in (("search", "Call us."), ("search", "Call us now."), ("concordance", "uns an")):
        assert "Rufen Sie" in run("memory", query[0], path, query[1]).stdout


def test_a_trial_is_reported_and_takes_a_translators_file_finished_today(stored, run, shown):
    trial, file = stored / "study.cattrial", stored / "study-T02.cattask"
    assert [each["finished"] for each in shown("trial", "status", trial)] == [2, 1]
    assert shown("report", trial)["conditions"]["unaided"]["words_per_hour"] == 1800
    play(file, target="Dritte Fassung")
    run("trial", "merge", trial, file)
    assert [each["finished"] for each in shown("trial", "status", trial)] == [2, 2]
    run("tables", trial, stored / "tables")
    segments = (stored / "tables/segments.csv").read_text("utf-8")
    assert [segments.count(f"{word} Fassung") for word in ("Erste", "Zweite", "Dritte")] == [
        4,
        2,
        2,
    ]


def test_judgements_keep_their_labels_and_take_a_raters_file_finished_today(stored, run, shown):
    trial, file = stored / "study.cattrial", stored / "R2.rating"
    label = shown("errors", "list", trial)[0]
    assert (label["category"], label["impact"]) == ("II.8 Gibberish", "major")
    assert list(RaterFile(file).scores.values()) == [3, 3]
    run("rating", "merge", trial, rate(file, lambda _: 3))
    scale = shown("rating", "summary", trial)["scales"]["Intelligibility"]
    assert scale["conditions"]["unaided"]["mean"] == 3.5


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_a_client_gives_a_new_job_its_rate_checks_and_terms(release, home, tmp_path, run, shown):
    shutil.copytree(release / "clients", home / "clients")
    job, letter = tmp_path / "job.catdesk", tmp_path / "letter.txt"
    letter.write_text("The pump is old.")
    run("new", job, letter, "--from", "en", "--to", "de", "--client", "Example")
    assert shown("count", job)["price"] == 0.56
    assert "numbers" in client_named("Example").checks_off
    assert [term["target"] for term in shown("glossary", "list", job)] == ["Pumpe"]


def layout(path):
    query = """SELECT m.type, m.name, c.name, c.type, user_version FROM pragma_user_version,
        sqlite_master AS m LEFT JOIN pragma_table_info(m.name) AS c"""
    with closing(sqlite3.connect(path)) as db:
        return set(db.execute(query))


def test_a_released_format_changes_only_through_its_migrations(stored, tmp_path):
    for path in make_files(tmp_path):
        with opened(stored / path.name, kind_of(path), writable=True):
            assert layout(path) == layout(stored / path.name), path.name


def test_reading_leaves_every_file_as_its_release_wrote_it(stored, run):
    before = {path: path.read_bytes() for path in stored.glob("*.*")}
    for path in before:
        with opened(path, kind := kind_of(path)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (len(kind.versions),)
    for command in ("segments", "count", "log", "report"):
        run(command, stored / "job.catdesk")
    assert {path: path.read_bytes() for path in before} == before


def kind_of(path):
    kinds = (PROJECT, MEMORY, TRIAL, JUDGEMENTS, RATING)
    return next(kind for kind in kinds if kind.describes(path))
