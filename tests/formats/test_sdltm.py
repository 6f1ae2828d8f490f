import json
import random
import sqlite3
from contextlib import closing

import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.sdltm import SdltmReader, sdltm_languages
from catdesk.formats.tmx.reader import TmxReader
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.formats.contract import damage_bytes
from tests.formats.trados import make_sdltm, segment
from tests.projects import EN_DE, make_project

PAIRS = [
    ("Nuts & bolts", "Muttern"),
    ("A <1>red</1> <2>box</2><3/>", "<3/><2>Kiste</2>, <1>rot</1>"),
]
SEGMENTS = [tuple(segment(Text.from_markup(side)) for side in pair) for pair in PAIRS]


def pairs(reader):
    return [(str(unit.source), str(unit.target)) for unit in reader]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("sdl-community-fields", 19),
        ("disfr-tea-party", 9),
        ("rws-general-en-de", 3),
        ("groupshare-ro-en", 3),
    ],
)
def test_real_memories_come_in_and_go_out_as_tmx(run, shared, tmp_path, name, count):
    path = shared / "agency" / "sdltm" / f"{name}.sdltm"
    counts = json.loads(run("memory", "import", tmp_path / "m.catmem", path, "--json").stdout)
    assert counts == {"imported": count, "skipped": 0}
    run("memory", "export", tmp_path / "m.catmem", tmp_path / "out.tmx")
    languages = sdltm_languages(path)
    assert list(TmxReader(tmp_path / "out.tmx", languages)) == list(SdltmReader(path, languages))


def test_tags_author_and_date_are_read_in_either_direction(tmp_path):
    path = make_sdltm(tmp_path / "a#b%20.sdltm", SEGMENTS)
    assert pairs(SdltmReader(path, EN_DE)) == PAIRS
    unit, _ = SdltmReader(path, LanguagePair("de", "en"))
    assert (unit.source.plain, unit.author) == ("Muttern", "OFFICE\\pm")
    assert unit.changed == "2021-03-04T05:06:07Z"
    with pytest.raises(CatdeskError, match="Its languages are: en-US, de-DE"):
        list(SdltmReader(path, LanguagePair("en", "fr")))


@pytest.mark.parametrize("kind", ["TextPlaceholder", "LockedContent", "UnmatchedStart"])
def test_the_rarer_types_of_tag_are_single_tags(tmp_path, kind):
    rows = [[side.replace("Standalone", kind) for side in SEGMENTS[1]]]
    assert pairs(SdltmReader(make_sdltm(tmp_path / "a.sdltm", rows), EN_DE)) == PAIRS[1:]


def test_a_damaged_unit_is_named_and_control_characters_are_read(tmp_path):
    source, target = SEGMENTS[0]
    rows = [(source[:-3], target), (source, None), (source.replace(" &amp; ", "&#xB;"), target)]
    reader = SdltmReader(make_sdltm(tmp_path / "a.sdltm", rows), EN_DE, salvage=True)
    assert pairs(reader) == [("Nuts\nbolts", "Muttern")]
    assert ([each.number for each in reader.damaged], reader.skipped) == ([1], 1)


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_attaching_changes_nothing_in_the_client_s_folder(run, tmp_path, journal):
    (tmp_path / "client").mkdir()
    path = make_sdltm(tmp_path / "client" / "a.sdltm", SEGMENTS, journal=journal)
    before = path.read_bytes(), path.stat().st_mtime_ns
    with make_project(tmp_path, "Nuts & bolts") as project:
        job = project.path
    run("memory", "attach", job, path, "--write")
    assert json.loads(run("memory", "list", job, "--json").stdout)[0]["entries"] == 2
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before
    assert list(path.parent.iterdir()) == [path]


def test_a_view_in_the_place_of_the_units_is_not_run(tmp_path):
    path = make_sdltm(tmp_path / "a.sdltm", [])
    with closing(sqlite3.connect(path)) as db:
        db.executescript(
            "DROP TABLE translation_units; CREATE VIEW translation_units AS "
            "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) SELECT id FROM n"
        )
    with pytest.raises(CatdeskError, match=r"a\.sdltm: It is not a Trados memory"):
        list(SdltmReader(path, EN_DE))


def test_a_damaged_file_gives_units_or_a_refusal(tmp_path):
    path = make_sdltm(tmp_path / "a.sdltm", SEGMENTS * 9)
    data, outcomes = path.read_bytes(), set()
    for seed in range(300):
        path.write_bytes(damage_bytes(data, random.Random(seed)))
        try:
            outcomes.add(bool(list(SdltmReader(path, EN_DE, salvage=True))))
        except CatdeskError as refusal:
            outcomes.add(str(refusal)[:9])
    assert {True, "a.sdltm: "} <= outcomes <= {True, False, "a.sdltm: "}
