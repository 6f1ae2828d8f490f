import json

import pytest

from catdesk.formats.tables.reading import read_sheets
from catdesk.study.judging.store import Judgements
from catdesk.study.trial.key import key_path
from tests.study.scripted import Script
from tests.trials import sent_trial


@pytest.fixture
def project(tmp_path):
    script = Script(tmp_path / "job.catdesk", {"a.txt": ["One two."], "b.txt": ["Three."]})
    script.enter(0)
    script.type("a", after=0)
    script.confirm(28_000)
    return script.finish().path


def test_it_prints_a_form_for_each_text(run, project):
    output = run("form", project).stdout
    assert output.count("7. Dictionary update 2") == 2
    assert "0:00:30  4.0 words per minute" in output


def test_a_time_typed_in_is_marked_so(run, project):
    adding = ("--add", "first-dictionary-update", "--minutes", 1.5, "--entries", 4)
    run("form", project, "--text", "A.txt", *adding)
    first, second = json.loads(run("form", project, "--json").stdout)["forms"]
    update = first["phases"]["first_dictionary_update"]
    assert (update["seconds"], update["entries"], update["timings"]) == (90, 4, ["typed_in"])
    assert first["total_seconds"] == {"all": 120, "attended": 120, "without_entry": 118}
    assert second["phases"]["first_dictionary_update"]["seconds"] is None


@pytest.mark.parametrize("name", ["forms.csv", "forms.xlsx"])
def test_a_spreadsheet_has_seven_rows_for_each_form(run, project, tmp_path, name):
    run("form", project, "-o", tmp_path / name)
    assert len(read_sheets(tmp_path / name)[0].rows) == 1 + 14


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--add", "pre-editing", "--minutes", "1"], 1, "Name one with --text"),
        (["--text", "a.txt", "--add", "pre-editing", "--minutes", "nan"], 2, "above 0"),
        (["--add", "pre-editing"], 2, "together"),
        (["--text", "c.txt"], 1, "a.txt, b.txt"),
        (["-o", "forms.doc"], 1, ".pdf, .xlsx or .csv"),
    ],
)
def test_a_wrong_request_changes_nothing(run, project, options, code, message):
    before = project.read_bytes()
    assert message in run("form", project, *options, code=code).stderr
    assert project.read_bytes() == before


def test_a_trials_key_file_and_judgements_are_never_written_over(run, tmp_path):
    trial, _ = sent_trial(tmp_path)
    store = Judgements.beside(trial.path)
    with store.writing() as db:
        db.set(taxonomy="mqm")
    for kept in (key_path(trial), store.path):
        before = kept.read_bytes()
        kept = kept.rename(kept.with_name(f"{kept.name}.csv"))  # An ending that an output may have.
        for command in (
            ("form", trial.path, "-o"),
            ("report", trial.path, "--html"),
            ("trial", "questions", trial.path),
        ):
            assert "never writes over" in run(*command, kept, code=1).stderr
            assert kept.read_bytes() == before
