import io
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from catdesk.errors import Cancelled
from catdesk.formats.tables import writing
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import Table, stream_csv, write_csv, write_xlsx

AWKWARD = st.text(st.sampled_from([*"=+-@'\",;\t\r\n aé😀\x01#", *"_x000D_"]), max_size=9)


@given(st.lists(AWKWARD, min_size=1, max_size=5))
def test_any_text_comes_back_from_both_formats(tmp_path, texts):
    rows = [(text, -number) for number, text in enumerate(texts)]
    write_csv(tmp_path / "t.csv", ["text", "number"], rows)
    write_xlsx(tmp_path / "t.xlsx", [Table("T", ["text", "number"], rows)])
    for name in ("t.csv", "t.xlsx"):
        [sheet] = read_sheets(tmp_path / name)
        assert [(row.cells[0], int(row.cells[1])) for row in sheet.rows[1:]] == rows
        (tmp_path / name).unlink()


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers():
    stream = io.StringIO()
    stream_csv(stream, ["a", "b c"], [("=1+1", -1.5), ("@x", None), (True, float("nan"))])
    assert stream.getvalue() == 'a,"b c"\n"\'=1+1",-1.5\n"\'@x",\nTRUE,\n'


def test_xlsx_keeps_formulas_as_text_and_numbers_as_numbers(tmp_path):
    write_xlsx(tmp_path / "t.xlsx", [Table("T", "abcd", [("=1+1", "#N/A", -2, "😀" * 20_000)])])
    cells = load_workbook(tmp_path / "t.xlsx").active[2]
    assert [cell.data_type for cell in cells] == ["s", "s", "n", "s"]
    assert len(cells[3].value.encode("utf-16-le")) <= 2 * 32_767
    assert "cut at Excel's limit" in cells[3].value


def test_a_long_table_goes_on_in_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "SHEET_ROWS", 3)
    tables = [Table("a/b", ["n"], ([n] for n in range(4))), Table("none", ["n"], [])]
    write_xlsx(tmp_path / "t.xlsx", tables)
    sheets = read_sheets(tmp_path / "t.xlsx")
    assert {sheet.title: [row.cell(0) for row in sheet.rows] for sheet in sheets} == {
        "a b": ["n", "0", "1"],
        "a b (2)": ["n", "2", "3"],
        "none": ["n"],
    }


def test_cancelled_writing_leaves_no_file(tmp_path):
    def rows():
        yield from [["text"]] * 200
        raise Cancelled

    with pytest.raises(Cancelled):
        write_csv(tmp_path / "t.csv", ["a"], rows())
    with pytest.raises(Cancelled):
        write_xlsx(tmp_path / "t.xlsx", [Table("T", ["a"], rows())])
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_r_reads_the_csv_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    rows = [('é "x",\ny', 1.5, True), ("b", None, False)]
    write_csv(tmp_path / "t.csv", ["text", "seconds", "done"], rows)
    script = 't <- read.csv("t.csv"); cat(names(t), sapply(t, class), nchar(t$text), t$seconds)'
    done = subprocess.run(["Rscript", "-e", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout == "text seconds done character numeric logical 8 1 1.5 NA"
