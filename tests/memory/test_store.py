import sqlite3
from contextlib import closing

import pytest

from catdesk.errors import Cancelled, CatdeskError
from catdesk.memory.exchange import ImportedUnits, import_memory
from catdesk.memory.matches import Query
from catdesk.memory.memories import Memories
from catdesk.memory.store import Memory
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.memories import make_memory, make_tmx, pairs_in, unit
from tests.projects import EN_DE

VALVE = ("Close the red valve", "Rotes Ventil schließen")


def fuzzy(memory):
    matches = Memories(EN_DE, [memory]).matches(Query(Text("Close the big valve")))
    return [str(match.target) for match in matches]


def test_a_segments_entry_replaces_its_earlier_one(tmp_path):
    memory = make_memory(tmp_path / "m.catmem")
    memory.record({"p:1": unit("Open", "Offen"), "p:2": unit("Save", "Sichern")})
    memory.record({"p:1": unit("Open", "Öffnen"), "p:2": None})
    assert pairs_in(memory) == [("Open", "Öffnen")]


def test_what_another_program_adds_or_deletes_is_seen_at_once(tmp_path):
    mine = make_memory(tmp_path / "m.catmem")
    assert fuzzy(mine) == []
    theirs = make_memory(mine.path, VALVE)
    assert fuzzy(mine) == [VALVE[1]]
    theirs.delete(next(theirs.entries()))
    assert fuzzy(mine) == []


def test_a_correction_changes_matches_and_concordance_and_leaves_no_trace(tmp_path):
    memory = make_memory(tmp_path / "m.catmem", VALVE)
    entry = next(memory.entries())
    memory.correct(entry, entry.unit.source, Text("Roten Hahn zudrehen"))
    assert fuzzy(memory) == ["Roten Hahn zudrehen"]
    known = Memories(EN_DE, [memory])
    assert (len(known.concordance("Hahn")), len(known.concordance("Ventil"))) == (1, 0)
    assert b"Rotes Ventil" not in memory.path.read_bytes()
    with pytest.raises(CatdeskError, match="changed or deleted meanwhile"):
        memory.correct(entry, entry.unit.source, Text("Zu spät"))


def test_an_entry_cannot_be_corrected_to_nothing(tmp_path):
    memory = make_memory(tmp_path / "m.catmem", VALVE)
    with pytest.raises(CatdeskError, match="needs a source and a target"):
        memory.correct(next(memory.entries()), Text("Close"), Text(" "))
    assert pairs_in(memory) == [VALVE]


def test_importing_twice_adds_nothing(tmp_path):
    tmx = make_tmx(tmp_path / "a.tmx", VALVE, ("Open", "Offen"), ("Open", "Öffnen"))
    assert import_memory(tmp_path / "m.catmem", tmx, EN_DE) == ImportedUnits(3, 0)
    assert import_memory(tmp_path / "m.catmem", tmx, EN_DE) == ImportedUnits(0, 3)


def test_a_failed_or_cancelled_import_changes_nothing(tmp_path):
    memory = make_memory(tmp_path / "m.catmem", VALVE)
    tmx = make_tmx(tmp_path / "a.tmx", *((f"Row {n}", "Zeile") for n in range(900)))

    def cancel(_done, _total):
        raise Cancelled

    with pytest.raises(Cancelled):
        import_memory(memory.path, tmx, EN_DE, cancel)
    tmx.write_bytes(tmx.read_bytes()[:-30])
    for path in (memory.path, tmp_path / "new.catmem"):
        with pytest.raises(CatdeskError, match="damaged"):
            import_memory(path, tmx, EN_DE)
    assert pairs_in(memory) == [VALVE]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tmx", "m.catmem"]


def test_a_memory_takes_only_its_own_languages(tmp_path):
    memory = make_memory(tmp_path / "m.catmem")
    french = LanguagePair("en", "fr")
    with pytest.raises(CatdeskError, match="is a memory for English → German"):
        import_memory(memory.path, make_tmx(tmp_path / "a.tmx", VALVE, languages=french), french)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [("PRAGMA user_version = 99", "newer catdesk"), ("PRAGMA application_id = 1", "not a catdesk")],
)
def test_another_kind_of_database_is_refused_and_left_alone(tmp_path, spoil, message):
    path = make_memory(tmp_path / "m.catmem").path
    with closing(sqlite3.connect(path)) as db:
        db.execute(spoil)
    before = path.read_bytes()
    with pytest.raises(CatdeskError, match=message):
        Memory.create(path, EN_DE)
    assert path.read_bytes() == before


def test_a_name_with_the_marks_of_an_address_is_only_a_name(tmp_path):
    memory = make_memory(tmp_path / "Müller #1 100%.catmem", VALVE)
    assert pairs_in(Memory(memory.path)) == [VALVE]
    assert [path.name for path in tmp_path.iterdir()] == [memory.path.name]
