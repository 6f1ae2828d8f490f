"""Three systems, from line files to their ranks. The raters are simulated."""

import csv
import json
import random

import pytest
from sacrebleu import corpus_chrf

from catdesk.errors import CatdeskError
from catdesk.formats.lines import read_lines
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.scales import Method
from catdesk.study.judging.rating.spans import (
    NON_TRANSLATION,
    PUNCTUATION,
    ErrorSpan,
    SpanSeverity,
    check_spans,
    mqm_score,
    with_span,
)
from tests.study.judging.samples import rate, write_lines

MAJOR, MINOR = SpanSeverity.MAJOR, SpanSeverity.MINOR


@pytest.fixture
def lines(shared):
    source, draft, reference = (
        read_lines(shared / "wmt22-drafts" / name)[:24]
        for name in ("source.en", "draft.de", "reference.de")
    )
    worse = [" ".join(line.split()[:-2]) + " xyz" for line in draft]
    twin = [f"{line} ." for line in draft]
    return {"source": source, "good": draft, "twin": twin, "bad": worse, "reference": reference}


@pytest.fixture
def path(run, tmp_path, lines):
    files = {name: write_lines(tmp_path / f"{name}.txt", own) for name, own in lines.items()}
    texts = write_lines(tmp_path / "texts.txt", [f"text{n // 3}" for n in range(24)])
    path, first = tmp_path / "s.judgements", ("--source", files["source"], "--texts", texts)
    run("rating", "add", path, files["good"], *first, "--condition", "good", "--to", "de")
    for name in ("twin", "bad", "reference"):
        run("rating", "add", path, files[name], "--condition", name)
    return path


def start(run, path, method, raters="ABC", *options):
    named = [part for code in raters for part in ("--rater", code)]
    named += [part for name in ("good", "twin", "bad") for part in ("--condition", name)]
    out = ("--out", path.parent / "out", "--segments", 12)
    run("rating", "new", path, *named, "--method", method, *out, *options)
    return sorted((path.parent / "out").iterdir())


def attentive(lines, seed):
    known, chance = {line for own in lines.values() for line in own}, random.Random(seed)
    return lambda q: (
        chance.randint(-9, 9) + (20 if q.text not in known else 50 if "xyz" in q.text else 85)
    )


def summary(run, path):
    return json.loads(run("rating", "summary", path, "--json").stdout)


def test_systems_are_ranked_only_as_far_as_they_differ_without_the_inattentive(run, path, lines):
    *good, lazy = start(run, path, "esa", "ABCD")
    files = [rate(file, attentive(lines, seed)) for seed, file in enumerate(good)]
    run("rating", "merge", path, *files, rate(lazy, lambda _: 100))
    result = summary(run, path)
    assert [each["attentive"] for each in result["attention"].values()] == [True] * 3 + [False]
    ranking = result["systems"]["ESA"]
    assert ranking["holds_for_new_texts"]
    ranks = {each["name"]: (each["best"], each["worst"]) for each in ranking["ranks"]}
    assert ranks == {"good": (1, 2), "twin": (1, 2), "bad": (3, 3)}
    assert result["scales"]["ESA"]["conditions"]["bad"]["ratings"] == 36
    assert all(p["low"] < 35 < p["high"] for p in ranking["pairs"] if p["against"] == "bad")


def test_raters_who_all_fail_their_checks_give_no_verdict(run, path):
    files = [rate(file, lambda q: 90) for file in start(run, path, "esa", "AB")]
    run("rating", "merge", path, *files)
    assert summary(run, path)["systems"] == {}
    assert "gives no verdict" in run("rating", "summary", path).stdout


def test_chrf_is_sacrebleus_and_needs_no_raters(run, path, lines):
    found = {each["name"]: each for each in summary(run, path)["chrf"]["ranks"]}
    for name in ("good", "bad"):
        expected = corpus_chrf(lines[name], [lines["reference"]]).score
        assert found[name]["score"] == pytest.approx(expected)
    assert (set(found), found["bad"]["best"]) == ({"good", "twin", "bad"}, 3)


def test_a_rater_sees_the_neighbours_within_the_text_from_the_same_system(run, path, lines):
    file = RaterFile(rate(start(run, path, "esa", "AB", "--checks", 0)[0], lambda _: 50))
    for question in map(file.question, range(len(file))):
        row = lines["source"].index(question.source)
        own = next(each for each in lines.values() if each[row] == question.text)
        assert question.neighbours.text_before == (own[row - 1] if row % 3 else "")
        after = lines["source"][row + 1] if row % 3 < 2 else ""
        assert question.neighbours.source_after == after


def test_mqm_from_the_terminal_reaches_the_tidy_table_and_the_wmt_layout(run, path, tmp_path):
    first, _ = start(run, path, "mqm", "AB", "--checks", 0)
    typed = "1-2 major grammar\n999 minor spelling\n1 minor omission\n\n" + "\n" * 35
    run("rating", "rate", first, input=typed)
    run("rating", "merge", path, first)
    run("rating", "spans", path, tmp_path / "spans.tsv")
    with (tmp_path / "spans.tsv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert (
        " ".join(rows[0])
        == "system doc doc_id seg_id rater source target category severity comment"
    )
    grammar, omission = (row for row in rows if row["severity"] != "No-error")
    assert (len(rows), grammar["category"], grammar["severity"]) == (37, "Fluency/Grammar", "Major")
    assert grammar["target"].startswith("<v>")
    assert omission["source"].startswith("<v>")
    assert "<v>" not in omission["target"] + grammar["source"]
    assert summary(run, path)["scales"]["MQM"]["conditions"][grammar["system"]]["mean"] == -6 / 12
    run("tables", path, tmp_path / "tables")
    with (tmp_path / "tables" / "spans.csv").open(encoding="utf-8") as stream:
        spans = [(row["side"], float(row["weight"])) for row in csv.DictReader(stream)]
    assert spans == [("target", 5), ("source", 1)]


def test_mqm_has_the_published_weights_and_limit():
    kinds = ((MAJOR, "Other"), (MINOR, "Other"), (MINOR, PUNCTUATION), (MAJOR, PUNCTUATION))
    spans = [ErrorSpan(n, n + 1, *kind) for n, kind in enumerate(kinds)]
    assert [mqm_score([span]) for span in spans] == [-5, -1, -0.1, -5]
    assert mqm_score(with_span(spans, ErrorSpan(0, 1, MINOR, NON_TRANSLATION), "abcde")) == -25
    with pytest.raises(CatdeskError, match="at most 5"):
        check_spans(spans * 2, Method.MQM, "", "abcde")
