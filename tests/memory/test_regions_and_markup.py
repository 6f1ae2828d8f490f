"""Matches of another region, with literal markup, and from a memory of the first release."""

import json
import sqlite3
import zlib
from contextlib import closing

import pytest

from catdesk.formats.tmx.unit import Context
from catdesk.memory.exchange import export_tmx, import_memory
from catdesk.memory.matches import Query
from catdesk.memory.memories import Memories
from catdesk.memory.rows import text_hash
from catdesk.memory.schema import MEMORY
from catdesk.memory.store import Memory
from catdesk.memory.wordcount import Band, bands
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.memories import make_memory, make_tmx, unit
from tests.projects import EN_DE

CAR = ("Park the car.", "Garez le char.")


def best(memory, source, languages=EN_DE, **more):
    (match,) = Memories(languages, [memory]).matches(Query(Text.from_markup(source)), **more)
    return match.percent, match.other_region, str(match.target)


@pytest.mark.parametrize(
    ("stored", "job", "marked"),
    [
        ("en fr-CA", "en fr-FR", "fr-CA"),
        ("en-GB fr-FR", "en-US fr-FR", ""),
        ("en fr", "en fr-FR", ""),
        ("en fr-CA", "en fr", ""),
        ("en es-419", "en es-MX", ""),
        ("en es-419", "en es-ES", "es-419"),
    ],
)
def test_only_another_regions_target_costs_points(tmp_path, stored, job, marked):
    stored, job = LanguagePair(*stored.split()), LanguagePair(*job.split())
    import_memory(tmp_path / "a.catmem", make_tmx(tmp_path / "a.tmx", CAR, languages=stored), job)
    imported = Memory(tmp_path / "a.catmem")
    attached = make_memory(tmp_path / "b.catmem", CAR, languages=stored)
    export_tmx(imported, tmp_path / "b.tmx")
    import_memory(tmp_path / "c.catmem", tmp_path / "b.tmx", job)
    for memory in (imported, attached, Memory(tmp_path / "c.catmem")):
        assert best(memory, CAR[0], job) == (94 if marked else 100, marked, CAR[1])
        band = Band.FROM_85 if marked else Band.EXACT
        assert bands([Query(Text.of(CAR[0]))], Memories(job, [memory])) == [band]


def test_importing_again_tells_an_old_entry_its_region(run, tmp_path):
    france = LanguagePair("en", "fr-FR")
    memory = make_memory(tmp_path / "m.catmem", CAR, languages=france)
    tmx = make_tmx(tmp_path / "a.tmx", CAR, languages=LanguagePair("en", "fr-CA"))
    assert import_memory(memory.path, tmx, france).imported == 0
    (match,) = json.loads(run("memory", "search", memory.path, CAR[0], "--json").stdout)
    assert (match["percent"], match["other_region"]) == (94, "fr-CA")


def test_an_entry_with_literal_markup_is_exact_for_a_source_with_tags(tmp_path):
    memory = make_memory(tmp_path / "m.catmem", ("Tap <i>Go</i>.", "<i>Los</i> antippen."))
    assert best(memory, "Tap <1>Go</1>.", minimum=100) == (100, "", "<1>Los</1> antippen.")
    assert best(memory, "Tap <b>Go</b>.")[0] == 99


def test_a_memory_of_the_first_release_is_indexed_again(tmp_path):
    path = tmp_path / "old.catmem"
    entries = [("Clean the fil\u00adter.", "clean the fil ter"), ("a + b = c", "a b c")]
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript(MEMORY.versions[0][0])
        db.executescript(
            f"PRAGMA application_id = {MEMORY.application_id}; PRAGMA user_version = 1"
        )
        db.execute("INSERT INTO memory VALUES ('u', 'en', 'de')")
        for number, (source, words) in enumerate(entries, 1):
            sketch = "".join(chr(zlib.crc32(w[:4].encode()) % 0xD000) for w in words.split())
            row = (number, sketch.encode("utf-16-le"), text_hash(source), source)
            db.execute(
                "INSERT INTO entries VALUES (?,?,?,0,?,'Ziel','','','','','','','','')",
                row,
            )
            db.execute(
                "INSERT INTO concordance (rowid, text) VALUES (?, ?)", (number, f"{source}\nZiel")
            )
    memory = Memory(path)
    assert best(memory, "Clean the filter.")[0] == 100
    assert best(memory, "a + b = d", minimum=75)[0] == 80
    (hit,) = Memories(EN_DE, [memory]).concordance("filter")
    memory.delete(hit.entry)
    assert Memories(EN_DE, [memory]).concordance("clean") == []


def test_a_repeated_source_is_a_context_match_only_between_the_same_neighbours(tmp_path):
    memory = make_memory(tmp_path / "m.catmem", unit("Done.", "Fertig.", context=Context("a", "b")))
    placed = [("Done.", "x"), ("Done.", "a"), ("Done now.", "a"), ("Done now.", "a")]
    queries = [Query(Text.of(source), Context(before, "b")) for source, before in placed]
    found = bands(queries, Memories(EN_DE, [memory]))
    assert found == [Band.EXACT, Band.CONTEXT, Band.FROM_50, Band.REPETITION]
