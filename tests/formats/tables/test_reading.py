import random

import pytest
from openpyxl import Workbook

from catdesk.errors import CatdeskError
from catdesk.formats.tables import reading
from catdesk.formats.tables.header import find_columns
from catdesk.formats.tables.numeric import read_numbers
from catdesk.formats.tables.reading import read_sheets

CLEAN = "name,source_words,seconds\nZoé à l’été,12,1.5\nRené élève,1200,30.25\n"
EXPECTED = [("Zoé à l’été", 12, 1.5), ("René élève", 1200, 30.25)]
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def saved(tmp_path):
    def saved(content, encoding="utf-8"):
        path = tmp_path / "table.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return saved


def values(path):
    columns = find_columns(read_sheets(path), ["name", "source_words", "seconds"])
    names = [columns.text(row, "name") for row in columns.rows]
    words = read_numbers(columns, "source_words", whole=True)
    return list(zip(names, words, read_numbers(columns, "seconds"), strict=True))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace("\n", "\r"), "utf-8"),
        (CLEAN.replace(",", " | "), "utf-8"),
        (SEMICOLONS, "cp1252"),
        (SEMICOLONS.replace("1200", "1.200"), "utf-8"),
        (CLEAN.replace("1200", '"1,200" '), "utf-8"),
        ("sep=;\r\n" + SEMICOLONS, "utf-8"),
        ("Times, March\nDraft, not checked\n\n" + SEMICOLONS + ";;\n\n", "utf-8"),
        ("".join(f",{line},,\n" for line in CLEAN.splitlines()), "utf-8"),
        (CLEAN.replace("source_words", " Source Words "), "utf-8"),
        (CLEAN.replace("1.5\n", "1.5\nname,source_words,seconds\n"), "utf-8"),
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(saved, text, encoding):
    assert values(saved(text, encoding)) == EXPECTED


def test_the_table_is_found_on_a_later_sheet_and_stored_numbers_are_never_ambiguous(tmp_path):
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Times")
    for row in (["Title"], [], [None, "NAME", "source words", "Seconds"], [None, "a", 3, 1.234]):
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    assert values(tmp_path / "t.xlsx") == [("a", 3, 1.234)]
    sheet = read_sheets(tmp_path / "t.xlsx")[1]
    assert sheet.place(sheet.rows[-1]) == "t.xlsx, sheet “Times”, row 4"


def test_rows_know_their_line_after_a_cell_of_several_lines(saved):
    [sheet] = read_sheets(saved('a,b\n"one\ntwo",2\n\nlast,3\n'))
    assert [row.line for row in sheet.rows] == [1, 2, 5]


def test_an_alias_wins_over_the_columns_own_name(saved):
    sheets = read_sheets(saved("id,who,name\n1,T1,x\n"))
    columns = find_columns(sheets, ["name"], ["keys"], {"name": ["Who"]})
    assert columns.text(columns.rows[0], "name") == "T1"
    assert read_numbers(columns, "keys") == [None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name;source_words;seconds\na;1;1,234\n", "line 2: “1,234” in the column “seconds” can"),
        ("name;source_words;seconds\na;1;1,5\nb;1;2.5\n", "line 3.*another decimal mark"),
        ("name,source_words,seconds\na,1,slow\n", "line 2: “slow”.*not a number"),
        ("name,source_words,seconds\na,1,1e999\n", "not a number"),
        ("name,source_words,seconds\na,1.5,1\n", "not a whole number"),
        ("Title\nname,words,seconds\na,1,1\n", "line 2: the header has no column named “source_w"),
        ("name,source_words,seconds,Seconds\na,1,1,2\n", "two columns are named"),
        ('name,source_words,seconds\n"a,1,1\nb,2,2\n', "quotation mark on line 2"),
        ("", "empty"),
        (b"\xd0\xcf\x11\xe0 old", "old format"),
        (b"PK\x03\x04 cut off", "damaged"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(saved, text, message):
    with pytest.raises(CatdeskError, match=f"table.csv.*{message}"):
        values(saved(text))


def test_a_table_past_the_limit_is_refused(saved, monkeypatch):
    monkeypatch.setattr(reading, "MAX_ROWS", 2)
    with pytest.raises(CatdeskError, match="more than 2 rows"):
        read_sheets(saved(CLEAN))


def test_damaged_tables_give_a_result_or_a_refusal(saved, tmp_path):
    book = Workbook()
    for line in CLEAN.splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "t.xlsx")
    chance = random.Random(1)
    refused = 0
    for original in [CLEAN.encode(), (tmp_path / "t.xlsx").read_bytes()] * 60:
        data = bytearray(original)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.choice(b'",;\n\r\0\xff.9')
        try:
            values(saved(bytes(data)))
        except CatdeskError:
            refused += 1
    assert 0 < refused < 120
