import csv
import io
import os
import re
import subprocess
import zipfile

import openpyxl
import pytest

from catdesk.errors import Cancelled, CatdeskError
from catdesk.study.analysis import analyse
from catdesk.study.exports import writing
from catdesk.study.exports.folder import ExportOptions, export_study
from catdesk.study.loading.table import load_tables
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable
from tests.programs import program
from tests.study.scripted import TORAL_COLUMNS, Script, shared_trial, table_study, toral_path

CSV = ExportOptions(xlsx=False)


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("the tables")
    export_study(shared_trial(), folder, CSV)
    return folder


@pytest.fixture
def own_work(tmp_path):
    script = Script(tmp_path / "secret.catdesk", {"secret.txt": ["=Zebra two, three."]})
    script.enter(0)
    script.suggest("Zebra", after=0)
    script.type("=", after=2000)
    for gap in (100, 400, 200_000, 1500):
        script.type("a", after=gap)
    script.backspace(after=50)
    script.confirm(950)
    return script.finish()


def rows(folder, name):
    with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, strict=True))


def in_r(folder, code, locale="C.UTF-8"):
    environment = os.environ | {"LC_ALL": locale}
    done = subprocess.run(
        [program("Rscript"), "-e", code], cwd=folder, env=environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def assert_refit_agrees(folder, analysis, locale):
    code = 'invisible(capture.output(source("refit.R"))); write.csv(ratios, row.names = FALSE)'
    refitted = list(csv.reader(io.StringIO(in_r(folder, code, locale))))[1:]
    assert len(refitted) == 2
    for name, *figures in refitted:
        ours = analysis.effects.between(name, analysis.baseline)
        expected = [x for r in (ours.typical, ours.total) for x in (r.value, r.low, r.high)]
        assert list(map(float, figures)) == pytest.approx(expected, abs=1e-4)


def test_lme4_refits_a_trial_to_the_reports_figures_in_any_locale(exported):
    assert_refit_agrees(exported, analyse(shared_trial()), "C")


def test_lme4_agrees_on_the_data_of_toral_and_others(tmp_path):
    study = load_tables([toral_path()], TORAL_COLUMNS)
    export_study(study, tmp_path, ExportOptions(xlsx=False, publication=True))
    assert_refit_agrees(tmp_path, analyse(study), "C.UTF-8")


def test_r_reads_every_table_unedited_with_the_types_of_the_dictionary(exported):
    code = """for (file in Sys.glob("*.csv")) { table <- read.csv(file)
        for (name in names(table))
            cat(sub(".csv", "", file), name, nrow(table), class(table[[name]]), "\\n") }"""
    seen = {(t, c): (int(n), k) for t, c, n, k in map(str.split, in_r(exported, code).splitlines())}
    classes = {"integer": {"integer"}, "number": {"numeric", "integer"}, "boolean": {"logical"}}
    described = [row for row in rows(exported, "dictionary") if row["column"]]
    tables = {name: rows(exported, name) for name in {row["table"] for row in described}}
    assert {"events", "suggestions", "segments", "texts", "log_forms"} <= set(tables)
    for row in described:
        count, kind = seen.pop((row["table"], row["column"]))
        assert count == len(tables[row["table"]]) > 0
        if row["type"] in classes and any(each[row["column"]] for each in tables[row["table"]]):
            assert kind in classes[row["type"]], row
    assert {table for table, _ in seen} == {"dictionary"}


def test_the_tables_join_and_add_up(exported):
    segments, events = rows(exported, "segments"), rows(exported, "events")
    keys = {(row["translator"], row["segment"]) for row in segments}
    assert {(row["translator"], row["segment"]) for row in events if row["segment"]} == keys
    typed = [row for row in events if row["cause"] in ("typed", "accepted")]
    assert len(typed) == sum(int(row["keystrokes"]) for row in segments)
    taken = [row for row in rows(exported, "suggestions") if row["outcome"] == "accepted by key"]
    assert len(taken) == sum(int(row["words_accepted"]) for row in segments) > 0


def test_the_segments_table_reports_the_same_time_ratio(exported):
    pair = ("post-editing", "unaided")
    again = analyse(load_tables([exported / "segments.csv"])).effects.between(*pair).typical
    assert again.low == pytest.approx(analyse(shared_trial()).effects.between(*pair).typical.low)


def test_an_export_for_publication_has_no_text_names_or_dates(tmp_path, own_work):
    export_study(shared_trial(), tmp_path / "trial", ExportOptions(xlsx=False, publication=True))
    export_study(own_work, tmp_path / "own", ExportOptions(publication=True))
    with zipfile.ZipFile(tmp_path / "own" / "tables.xlsx") as book:
        contents = [book.read(name) for name in book.namelist() if name.startswith("xl/")]
    contents += [path.read_bytes() for path in tmp_path.glob("*/*") if path.suffix != ".xlsx"]
    assert not re.search(rb"Zebra|valve|secret|Simulated|2027-|18000000", b"".join(contents))
    events = rows(tmp_path / "own", "events")
    assert (events[0]["time_ms"], events[-1]["time_ms"]) == ("0", "205000")
    assert events[1]["segment"] == rows(tmp_path / "own", "segments")[0]["segment"] == "segment-1"


def test_names_from_another_tools_table_are_not_published(tmp_path):
    study = table_study(tmp_path, "Firstname Lastname,1,ht,10,100")
    export_study(study, tmp_path / "out", ExportOptions(publication=True))
    assert rows(tmp_path / "out", "segments")[0]["translator"] == "translator-1"


def test_a_cell_that_starts_with_an_equals_sign_stays_text(tmp_path, own_work):
    export_study(own_work, tmp_path / "out", ExportOptions())
    assert rows(tmp_path / "out", "segments")[0]["target"] == "'=aaa"
    sheet = openpyxl.load_workbook(tmp_path / "out" / "tables.xlsx")["segments"]
    assert (sheet[2][-1].value, sheet[2][-1].data_type) == ("=aaa", "s")
    code = 'with(readxl::read_excel("tables.xlsx", "segments"), cat(target, seconds + 1))'
    assert in_r(tmp_path / "out", code) == "=aaa 206"


def test_the_tprdb_table_has_the_scripted_times(tmp_path, own_work):
    export_study(own_work, tmp_path / "out", CSV)
    header, values = (tmp_path / "out" / "tprdb_segments.sg").read_text("utf-8").splitlines()
    row = dict(zip(header.split("\t"), values.split("\t"), strict=True))
    expected = {"Nedit": 1, "Dur": 205_000, "FDur": 5000, "PreGap": 2000, "Ins": 5, "Del": 1}
    expected |= {"TG300": 201_900, "TD300": 150, "TB300": 4, "TG2000": 200_000, "TD2000": 2050}
    assert {name: int(row[name]) for name in expected} == expected


def test_a_long_table_is_only_in_its_csv_file(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "LONGEST_SHEET", 5)
    table = TidyTable("long", "A row.", (Column("n", Dtype.INTEGER, "Any."),), lambda: [[1]] * 6)
    writing.write_tables([table], tmp_path)
    assert len(rows(tmp_path, "long")) == 6
    assert "long.csv" in openpyxl.load_workbook(tmp_path / "tables.xlsx")["long"]["A2"].value


def test_a_folder_that_holds_something_is_left_alone(tmp_path, own_work):
    before = sorted(tmp_path.iterdir())
    with pytest.raises(CatdeskError, match="not an empty folder"):
        export_study(own_work, tmp_path, CSV)
    assert sorted(tmp_path.iterdir()) == before


def test_a_cancelled_export_leaves_no_file(tmp_path, own_work):
    def cancel_once_writing(done, total):
        if any(tmp_path.rglob("*.csv")):
            raise Cancelled

    with pytest.raises(Cancelled):
        export_study(
            own_work, tmp_path / "out", ExportOptions(translog=True), None, cancel_once_writing
        )
    assert not (tmp_path / "out").exists() and not any(tmp_path.glob("*.part"))
