import csv
import json

import pytest

from catdesk.formats.tmx.reader import TmxReader
from catdesk.memory.store import Memory
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from tests.memories import make_tmx, pairs_in
from tests.projects import EN_DE, make_project

PAIRS = [("Wait 5 minutes.", "5 Minuten warten."), ("Press <1>Stop</1>.", "<1>Stopp</1> drücken.")]


@pytest.fixture
def tmx(tmp_path):
    return make_tmx(tmp_path / "client.tmx", *PAIRS)


@pytest.fixture
def memory(run, tmp_path, tmx):
    run("memory", "import", tmp_path / "m.db", tmx, "--from", "EN", "--to", "German")
    return tmp_path / "m.db"


@pytest.fixture
def project(tmp_path):
    with make_project(tmp_path, "Wait 5 minutes.", "Go home.", "Go home.", "Done.") as project:
        project.set_target(project.segments[3].id, Text("Fertig."), Cause.TYPED)
        project.set_confirmed(project.segments[3].id, True)
        return project.path


def test_import_makes_the_memory_and_counts(run, tmp_path, shared):
    given = shared / "formats/tmx/omegat-ImportTest1K.tmx"
    path = tmp_path / "new/m.catmem"
    result = run("memory", "import", path, given, "--from", "de", "--to", "en", "--json")
    assert json.loads(result.stdout) == {"imported": 1, "skipped": 1}
    again = run("memory", "import", path, given, "--json")
    assert json.loads(again.stdout) == {"imported": 0, "skipped": 2}


def test_a_new_memory_needs_its_languages(run, tmp_path, tmx):
    assert "--from and --to" in run("memory", "import", tmp_path / "m", tmx, code=2).output


def test_swapped_arguments_harm_neither_file(run, memory, tmx):
    before = memory.read_bytes(), tmx.read_bytes()
    swapped = run("memory", "import", tmx, memory, "--from", "en", "--to", "de", code=1)
    assert "client.tmx is not a catdesk memory" in swapped.output
    run("memory", "export", tmx, memory, code=1)
    run("memory", "export", memory, memory, code=1)
    assert (memory.read_bytes(), tmx.read_bytes()) == before


def test_search_gives_the_stored_and_the_adjusted_target(run, memory):
    (match,) = json.loads(run("memory", "search", memory, "Wait 7 minutes.", "--json").stdout)
    assert (match["percent"], match["origin"]) == (99, "client.tmx")
    assert (match["target"], match["adjusted"]) == ("5 Minuten warten.", "7 Minuten warten.")
    assert json.loads(run("memory", "search", memory, "Unknown", "--json").stdout) == []


def test_an_entry_is_found_corrected_and_deleted(run, memory):
    def found():
        return json.loads(run("memory", "concordance", memory, "press", "--json").stdout)

    run("memory", "correct", memory, found()[0]["id"], "--target", "<1>Halt</1>!")
    assert found()[0]["target"] == "<1>Halt</1>!"
    run("memory", "delete", memory, found()[0]["id"])
    assert pairs_in(Memory(memory)) == PAIRS[:1]
    assert "no entry 99" in run("memory", "delete", memory, 99, code=1).output


def test_memories_and_projects_are_exported(run, memory, project, tmp_path):
    def exported(path):
        run("memory", "export", path, tmp_path / "out.tmx")
        return [(str(u.source), str(u.target)) for u in TmxReader(tmp_path / "out.tmx", EN_DE)]

    assert exported(memory) == PAIRS
    assert exported(project) == [("Done.", "Fertig.")]


def test_a_tmx_file_is_attached_in_one_step_and_spares_a_namesake(run, project, tmx, tmp_path):
    run("memory", "new", tmp_path / "client.catmem", "--from", "en", "--to", "de")
    for _ in range(2):
        run("memory", "attach", project, tmx, "--write")
    made = tmp_path / "client 2.catmem"
    assert json.loads(run("memory", "list", project, "--json").stdout) == [
        {"path": str(made), "writable": True, "entries": 2, "fault": None}
    ]
    assert Memory(tmp_path / "client.catmem").count() == 0
    run("memory", "detach", project, made)
    assert run("memory", "list", project).stdout == ""


def test_the_count_uses_the_attached_memories(run, project, memory, tmp_path):
    run("memory", "attach", project, memory)
    count = json.loads(run("count", project, "--json", "-o", tmp_path / "count.csv").stdout)
    words = {band: each["words"] for band, each in count["bands"].items() if each["words"]}
    assert words == {"100": 3, "new": 2, "repetition": 2, "confirmed": 1}
    with (tmp_path / "count.csv").open(encoding="utf-8-sig") as file:
        assert sum(int(row["words"]) for row in csv.DictReader(file)) == count["words"] == 8
    assert run("count", project).stdout.splitlines()[-1].split() == [
        "Total",
        "4",
        "8",
        "36",
        "3.25",
    ]
    memory.unlink()
    assert "cannot be found" in run("count", project, code=1).output
