import json
import subprocess

import pytest

from catdesk.study.judging.rating.rater_file import RaterFile
from tests.programs import program
from tests.study.judging.samples import LINES, line_files, post_edited_project, rate, write_lines
from tests.trials import NAMES, play, sent_trial


@pytest.fixture
def path(run, tmp_path):
    source, _, final = line_files(tmp_path)
    human = write_lines(tmp_path / "human.txt", [f"À la main {n}." for n in range(len(LINES))])
    path = tmp_path / "two.judgements"
    for file, condition in ((final, "machine"), (human, "unaided")):
        run("rating", "add", path, file, "--source", source, "--condition", condition, "--to", "fr")
    return path


def new(run, path, *options, code=0):
    folder = path.parent / "raters"
    options = ("--checks", 0, *options)
    run("rating", "new", path, "--rater", "A", "--rater", "B", "--out", folder, *options, code=code)
    return sorted(folder.glob("*.rating"))


def test_files_from_elsewhere_are_rated_in_the_terminal_on_edited_scales(run, path, tmp_path):
    scales = tmp_path / "scales.csv"
    scales.write_text(
        "Scale;Point;Definition;Margin\nIntelligibility;1;no;0,5\n;2;partly\n;3;yes\n"
    )
    first, second = new(run, path, "--scales", scales)
    asked = run("rating", "rate", first, input="7\n" + "3\n" * 12).stdout
    assert "2  partly" in asked
    assert "doors" not in asked
    rate(second, lambda question: 3 if "main" in question.text else 1 + question.position % 2)
    assert "A.rating: merged" in run("rating", "merge", path, first, second).stdout
    result = json.loads(run("rating", "summary", path, "--json").stdout)
    scale = result["scales"]["Intelligibility"]
    assert (scale["margin"], scale["conditions"]["unaided"]["mean"]) == (0.5, 3)
    assert scale["conditions"]["machine"]["difference"] < -0.4
    assert result["verdicts"] == {"machine": "cannot tell"}


def test_a_folder_with_another_ratings_files_is_refused_and_nothing_is_set_up(run, path):
    new(run, path)
    assert "no rater's file has come back" in run("rating", "summary", path).stdout
    run("rating", "discard", path)
    new(run, path, code=1)
    assert "No blind rating is set up" in run("rating", "summary", path, code=1).output


def test_a_project_is_rated_and_a_later_one_of_its_name_is_told_apart(run, path, tmp_path):
    post_edited_project(tmp_path).close()
    project, lines = tmp_path / "job.catdesk", ("--source", tmp_path / "source.txt")
    run("rating", "add", project, tmp_path / "human.txt", *lines, "--condition", "unaided")
    assert len(RaterFile(new(run, project)[0])) == 2 * len(LINES) * 3
    project.unlink()
    post_edited_project(tmp_path).close()
    assert "earlier trial or project" in run("rating", "summary", project, code=1).output


def test_a_trial_is_rated_reported_exported_and_withdrawn_from(run, tmp_path):
    trial, _ = sent_trial(tmp_path)
    for file, word in zip(sorted(tmp_path.glob("out/*.cattask")), ("Eins", "Zwei"), strict=True):
        play(file, target=word)
        run("trial", "merge", trial.path, file)
    rated = new(run, trial.path)
    for file in rated:
        rate(file, lambda question: 1 + question.position % 5)
        assert not any(word.encode() in file.read_bytes() for word in (*NAMES, "Roh ", "unaided"))
    run("rating", "merge", trial.path, *rated)
    run("errors", "label", trial.path, "1.1", "--category", "II.8")
    run("compare", "add", trial.path, "--output", tmp_path / "other.txt")

    run("report", trial.path, "--html", tmp_path / "r.html", "--pdf", tmp_path / "r.pdf")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Blind rating cannot tell" in page[: page.index("<nav")]
    command = [program("pdftotext"), tmp_path / "r.pdf", "-"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout.decode()
    for title in ("Blind rating", "Operations against time", "II.8 Gibberish", "Versions compared"):
        assert title in page
        assert title in printed
    run("tables", trial.path, tmp_path / "tables")
    exported = {file.stem for file in (tmp_path / "tables").glob("*.csv")}
    assert exported >= {"ratings", "post_edits", "operations", "errors", "version_findings"}

    run("trial", "withdraw", trial.path, "T02", "--yes")
    for file in (*rated, tmp_path / "study.cattrial.judgements"):
        assert b"Eins" in file.read_bytes()
        assert b"Zwei" not in file.read_bytes()
    assert len(RaterFile(rated[0])) == 12
    run("report", trial.path)
