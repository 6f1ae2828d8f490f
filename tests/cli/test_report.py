import json
import subprocess
import sys

import pytest

from tests.study.scripted import TORAL_COLUMNS, table_study, toral_path

ROWS = ("a,1,ht,10,100", "a,2,mt,10,50", "b,1,mt,10,90", "b,2,ht,10,100")


@pytest.fixture
def table(tmp_path):
    return table_study(tmp_path, *ROWS).path


def test_the_data_of_toral_and_others_give_the_published_words_per_hour(run):
    columns = [f"--column={ours}={theirs}" for ours, theirs in TORAL_COLUMNS.items()]
    conditions = json.loads(run("report", toral_path(), *columns, "--json").stdout)["conditions"]
    speeds = {name: round(each["words_per_hour"], 2) for name, each in conditions.items()}
    assert speeds == {"ht": 502.90, "mt1": 594.25, "mt2": 684.60}
    mt1 = conditions["mt1"]
    assert mt1["total_time_ratio"] == pytest.approx(502.9011 / 594.2507)
    for ratio in ("time_ratio", "total_time_ratio"):
        assert (
            mt1[f"{ratio}_low"] < mt1[ratio] < mt1[f"{ratio}_high"] < 1 == conditions["ht"][ratio]
        )


def test_costs_and_the_baseline_come_from_options(run, table):
    options = ("--hourly-rate", 36, "--purchase", 900, "--json")
    cost = json.loads(run("report", table, *options).stdout)["conditions"]["mt"]["cost"]
    assert cost["break_even_words"] == pytest.approx(300 / 0.03)
    assert "1.43" in run("report", table, "--baseline", "mt").stdout


def test_a_pdf_needs_no_display(table, tmp_path, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    outputs = ["--pdf", tmp_path / "r.pdf", "--html", tmp_path / "r.html"]
    subprocess.run([sys.executable, "-m", "catdesk", "report", table, *outputs], check=True)
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
    assert "The answer" in (tmp_path / "r.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--baseline", "pe"], 1, "Choose one of: ht, mt"),
        (["--column", "translator=who"], 1, "--column NAME=COLUMN"),
        (["--column", "who"], 2, "write NAME=COLUMN"),
        (["--column", "speed=seconds"], 1, "not a column that the report uses"),
        (["--purchase", "5"], 2, "--hourly-rate"),
        (["--hourly-rate", "nan"], 1, "hourly rate cannot be"),
    ],
)
def test_wrong_options_are_explained(run, table, options, code, message):
    assert message in run("report", table, *options, code=code).stderr


def test_it_never_writes_over_a_projects_document(run, tmp_path):
    page, project = tmp_path / "page.html", tmp_path / "job.catdesk"
    page.write_text("<p>One.</p>")
    run("new", project, page, "--from", "en", "--to", "de")
    run("report", project, "--html", page, code=1)
    assert page.read_text() == "<p>One.</p>"


def test_it_never_writes_over_its_input(run, table):
    before = table.read_bytes()
    run("report", table, "--html", table, code=1)
    assert table.read_bytes() == before


def test_several_tables_with_prices_by_word_and_hour(run, tmp_path):
    shares = {"ht": 1, "mt": 0.75}
    for name, slow in (("ana", 100), ("bo", 120), ("chen", 80)):
        rows = (f"{n},{how},20,{slow * share}" for n in range(8) for how, share in shares.items())
        (tmp_path / f"{name}.csv").write_text(
            "\n".join(["segment,condition,source_words,seconds", *rows])
        )
    prices = ("--price", "HT=0,125/Word", "--price", "mt = 45/h")
    found = json.loads(run("report", *sorted(tmp_path.glob("*.csv")), *prices, "--json").stdout)
    ht, mt = (found["conditions"][name] for name in shares)
    assert mt["fair_discount_by_translator"] == pytest.approx(
        dict.fromkeys(("ana", "bo", "chen"), 0.25)
    )
    assert (ht["cost"]["earnings_per_hour"], mt["cost"]["earnings_per_hour"]) == pytest.approx(
        (90, 45)
    )
    assert mt["cost"]["fair_price"] == pytest.approx(0.09375)
    for wrong in ("1,200/hour", "0.1/page", "ht=0.1"):
        assert "AMOUNT/UNIT" in run("report", tmp_path / "ana.csv", "--price", wrong, code=2).stderr
