import openpyxl
import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, write_xlsx
from catdesk.study.analysis import analyse
from catdesk.study.loading.any_file import load_study
from catdesk.study.loading.columns import MissingColumnsError, guess_columns
from tests.study.scripted import table_study

HEADER = "translator,segment,condition,source_words,seconds"
CLEAN = f"{HEADER}\nZoë,1,mt,10,20.5\nZoë,2,scratch,10,41\n"


def speeds(path):
    analysis = analyse(load_study(path))
    return analysis.translators, [(c, analysis.words_per_hour(c)) for c in analysis.conditions]


EXPECTED = (["Zoë"], [("scratch", 36000 / 41), ("mt", 36000 / 20.5)])


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace(".", ",").encode(),
        f"My trial\n\n{CLEAN}\nTotal,,,20,61.5\n".encode(),
        CLEAN.replace(HEADER, "Translator, Segment, CONDITION, Source words, Seconds").encode(),
        CLEAN.replace("Zoë,2", " zoë ,2").encode(),
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(tmp_path, data):
    (tmp_path / "t.csv").write_bytes(data)
    assert speeds(tmp_path / "t.csv") == EXPECTED


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    "odd", ["révisé.", "re\u0301vise\u0301", "ｒéｖｉｓé", "révisé\u200b", "Révisé。"]
)
def test_labels_that_read_the_same_are_one(tmp_path, odd, first):
    def read(label, who, segment):
        rows = [f"{who},{segment},{label},10,5", "T1,2,révisé,10,6", "T2,1,ht,10,9"]
        study = table_study(tmp_path, *(rows if first else rows[::-1]), header=HEADER)
        return study.conditions, study.translators, study.tasks

    assert read(odd, "Ｔ１", "1.") == read("révisé", "T1", "1")


def test_a_workbook_gives_the_same_result(tmp_path):
    rows = [("Zoë", 1, "mt", 10, 20.5), ("Zoë", 2, "scratch", 10, 41)]
    write_xlsx(tmp_path / "t.xlsx", [Table("Times", HEADER.split(","), rows)])
    assert speeds(tmp_path / "t.xlsx") == EXPECTED


def test_rows_that_cannot_be_used_are_named(tmp_path):
    rows = ("a,1,x,10,5,", "a,2,x,10,,", "a,3,x,10,0,", "a,4,x,10,9,warm-up")
    study = table_study(tmp_path, *rows, header=HEADER + ",left_out")
    assert [len(task.segments) for task in study.tasks] == [1]
    assert study.unread == (
        "Line 5 of the table has a reason to be left out, “warm-up”.",
        "2 rows of the table have no time: lines 3, 4.",
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["a,1,x,10,-5"], "line 2"),
        (["a,1,x,ten,5"], "line 2"),
        (["a,1,x,10,5", "a,1,x,10,6"], "line 3 repeats"),
        ([",1,x,10,5"], "names no translator"),
        (["a,1,x,10,"], "no row with both"),
        ([f"a,1,c{n},10,5" for n in range(21)], "21 conditions"),
    ],
)
def test_a_bad_table_is_refused_with_its_place(tmp_path, rows, message):
    with pytest.raises(CatdeskError, match=message):
        table_study(tmp_path, *rows)


def test_other_column_names_need_a_mapping(tmp_path):
    with pytest.raises(MissingColumnsError, match="translator"):
        table_study(tmp_path, "a,1,x,10,2", header="who,segment,condition,source_words,mins")
    study = load_study(tmp_path / "times.csv", {"translator": "who", "minutes": "mins"})
    assert study.tasks[0].segments[0].seconds == 120


def test_an_optional_column_can_be_ignored(tmp_path):
    assert table_study(tmp_path, "a,1,x,10,2,Any sentence.", header=HEADER + ",text").texts
    assert not load_study(tmp_path / "times.csv", {"text": ""}).texts


@pytest.mark.parametrize(("name", "kind"), [("a.catdesk", "project"), ("a.cattrial", "trial")])
def test_a_damaged_file_is_refused_as_what_it_should_be(tmp_path, name, kind):
    (tmp_path / name).write_bytes(b"\0" * 100)
    with pytest.raises(CatdeskError, match=f"not a catdesk {kind}"):
        load_study(tmp_path / name)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("1:27", 87), ("01:27,5", 87.5), ("75:00", 4500), ("0:01:27.25", 87.25), ("25:00:01", 90_001)],
)
@pytest.mark.parametrize("unit", ["seconds", "milliseconds"])
def test_a_time_with_colons_says_its_own_unit(tmp_path, typed, seconds, unit):
    header = f"translator;segment;condition;source_words;{unit}"
    (task,) = table_study(tmp_path, f"a;1;ht;9;{typed}", "a;2;ht;9;", header=header).tasks
    assert [each.seconds for each in task.segments] == [seconds]


@pytest.mark.parametrize("typed", ["1:75", "1:2", "1:61:00", "1:2:3:4"])
def test_an_impossible_clock_time_is_refused(tmp_path, typed):
    with pytest.raises(CatdeskError, match=f"line 2: “{typed}”"):
        table_study(tmp_path, f"a,1,ht,9,{typed}")


def test_excels_time_cells_are_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["translator", "segment", "condition", "source_words", "seconds"])
    cells = [(87, "h:mm:ss"), (87.5, "mm:ss.0"), (90_000, "[h]:mm:ss"), (90_000, "h:mm:ss")]
    for number, (seconds, style) in enumerate(cells, 2):
        book.active.append(["a", number, "ht", 9, seconds / 86_400])
        book.active.cell(number, 5).number_format = style
    book.save(tmp_path / "times.xlsx")
    (task,) = load_study(tmp_path / "times.xlsx").tasks
    assert [each.seconds for each in task.segments] == [seconds for seconds, _ in cells]


@pytest.mark.parametrize(
    "texts",
    [
        [('"We start', ""), ("and", ""), ('stop."', "")],
        [('"Never closed', ""), ("a", ""), ("b", "")],
        [("a", '"Open'), ('shut"', "b"), ("c", "d")],
        [('"Across', 'cells"'), ("a", "b"), ("c", '"')],
        [('"Really\ntwo lines"', '"and\n""more""\nstill"'), ("a", '"with\ta tab\n"'), ("c", "d")],
    ],
)
def test_no_quotation_mark_costs_a_tab_separated_table_a_row(tmp_path, texts):
    rows = [
        f"a\t{n}\t{source}\tht\t9\t{n}0\t{target}" for n, (source, target) in enumerate(texts, 1)
    ]
    header = "translator\tsegment\tsource\tcondition\tsource_words\tseconds\ttarget"
    (task,) = table_study(tmp_path, *rows, header=header).tasks
    assert [each.seconds for each in task.segments] == [10, 20, 30]


def test_several_tables_name_their_translators_and_share_their_labels(tmp_path):
    (tmp_path / "Ana.csv").write_text("segment,condition,source_words,seconds\n1,HT,9,60\n2,mt,9,")
    (tmp_path / "Bo.tsv").write_text("condition\tsegment\tsource_words\tminutes\nht\t1\t9\t2")
    study = load_study(tmp_path / "Ana.csv", None, tmp_path / "Bo.tsv")
    assert [(t.translator, t.condition, t.segments[0].seconds) for t in study.tasks] == [
        ("Ana", "HT", 60),
        ("Bo", "HT", 120),
    ]
    assert study.unread == ("Line 3 of Ana.csv has no time.",)


def test_a_column_that_looks_like_the_translators_is_asked_about(tmp_path):
    with pytest.raises(MissingColumnsError):
        table_study(
            tmp_path, "a,1,ht,9,60", header="subject,segment,condition,source_words,seconds"
        )


@pytest.mark.parametrize(
    "expected",
    [
        {"translator": "Participant", "segment": "Segment ID", "condition": "Mode"},
        {"source_words": "SourceWordCount", "milliseconds": "Edit time (ms)", "text": "doc_id"},
        {"source_words": "Words", "seconds": "Time-to-edit", "keystrokes": "n_keys"},
    ],
)
def test_columns_are_guessed_from_their_names(expected):
    others = ["Target words", "Start time", "pause_time_ms", "Comment"]
    assert guess_columns([*others, *expected.values()]) == expected


def test_a_total_row_that_also_adds_up_the_segments_numbers_is_no_work(tmp_path):
    study = table_study(tmp_path, "a,1,ht,9,60", "a\0,2,ht,9,60", "Total,3,,18,120")
    assert [(task.translator, task.words) for task in study.tasks] == [("a", 18)]
    assert "Line 4" in study.unread[0]


def test_rows_that_a_quotation_mark_swallows_between_commas_are_not_lost_silently(tmp_path):
    header = "translator,segment,condition,source_words,seconds,source"
    with pytest.raises(CatdeskError, match="line 2: a quotation mark"):
        table_study(tmp_path, 'a,1,ht,9,60,"We start', 'a,2,ht,9,60,and stop."', header=header)
