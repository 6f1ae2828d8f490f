import random

import pytest
from click.testing import CliRunner

from catdesk.cli.main import catdesk
from catdesk.formats.lines import read_lines
from catdesk.study.judging.line_order import first_suspect
from tests.study.judging.samples import write_lines


@pytest.fixture
def sides(shared):
    folder = shared / "wmt22-drafts"
    return [read_lines(folder / name)[:60] for name in ("source.en", "draft.de")]


def test_real_output_passes_even_with_an_empty_line(sides):
    sources, lines = sides
    assert first_suspect(sources, lines) is None
    assert first_suspect(sources, [*lines[:9], "", *lines[10:]]) is None


def test_output_that_fits_nowhere_is_not_called_shuffled(sides):
    assert first_suspect(sides[0], ["Kein Ergebnis."] * 60) is None


def test_a_shift_and_a_shuffle_are_found_where_they_begin(sides):
    sources, lines = sides
    assert first_suspect(sources, [*lines[:20], *lines[21:], "Ende."]) == 20
    assert first_suspect(sources, [*lines[:20], "Ende.", *lines[20:-1]]) == 20
    assert first_suspect(sources, random.Random(1).sample(lines, 60)) == 0


def test_every_import_refuses_a_shift_and_changes_nothing(sides, tmp_path, run, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sources, lines = sides
    write_lines(tmp_path / "source.txt", sources)
    write_lines(tmp_path / "right.txt", lines)
    write_lines(tmp_path / "wrong.txt", [*lines[:20], "Ende.", *lines[20:-1]])
    run("trial", "new", "t.cattrial", "--from", "en", "--to", "de")
    run("trial", "add-texts", "t.cattrial", "source.txt", "--whole-paragraphs")
    saving = "edits right.txt right.txt --source source.txt --to de --save j.judgements"
    run(*saving.split())
    for command in (
        "trial import-mt t.cattrial wrong.txt",
        "compare add j.judgements --output wrong.txt",
        "rating add j.judgements wrong.txt --condition other",
        "edits right.txt wrong.txt --to de",
    ):
        before = [(tmp_path / name).read_bytes() for name in ("t.cattrial", "j.judgements")]
        refused = CliRunner().invoke(catdesk, command.split())
        assert refused.exit_code == 1
        assert "first suspect is line 21" in refused.output
        assert before == [(tmp_path / name).read_bytes() for name in ("t.cattrial", "j.judgements")]
        run(*command.split(), "--trust-order")
