import json

import pytest

from catdesk.cli.edits import load_eval_set
from tests.study.judging.samples import LINES, PAPER, line_files, post_edited_project, write_lines


@pytest.fixture
def files(tmp_path):
    source, machine, final = line_files(tmp_path)
    return machine, final, "--source", source, "--to", "fr"


def counted(run, *arguments):
    return json.loads(run("edits", *arguments, "--json").stdout)


def test_the_papers_example_gives_five_operations(run, tmp_path):
    source, machine, final = line_files(tmp_path, [PAPER])
    assert counted(run, machine, final, "--source", source, "--to", "fr") == {
        "modified": 2,
        "deleted": 1,
        "displaced": 1,
        "inserted": 1,
        "operations": 5,
        "per_100_source_words": pytest.approx(500 / 6),
        "hter": 0.5,
        "segments": 1,
    }
    assert counted(run, machine, final, "--to", "fr")["per_100_source_words"] is None
    shown = run("edits", machine, final, "--to", "fr", "--each").stdout
    assert "pour [~la] [>semaine] [+se] [~terminant] le 18 février" in shown


def test_files_of_different_lengths_are_refused_with_both_counts(run, files):
    write_lines(files[1], ["Une.", "Deux."])
    assert "mt.txt has 6, pe.txt has 2" in run("edits", *files, code=1).output


def test_files_saved_on_windows_or_a_mac_count_the_same(run, files):
    clean = counted(run, *files)
    text = files[0].read_text(encoding="utf-8").replace("é", "e\u0301").replace(" ", "\u00a0", 2)
    files[0].write_bytes(text.replace("\n", " \r\n").encode("utf-16"))
    assert counted(run, *files) == clean


def test_a_project_and_a_saved_file_count_like_their_lines(run, files, tmp_path):
    post_edited_project(tmp_path).close()
    expected = counted(run, *files, "--save", tmp_path / "kept.judgements")
    assert counted(run, tmp_path / "job.catdesk") == expected
    assert counted(run, tmp_path / "kept.judgements") == expected
    again = run("edits", *files, "--save", tmp_path / "kept.judgements", code=1)
    assert "never writes over" in again.output


def test_the_page_plots_operations_against_the_times_given(run, files, tmp_path):
    seconds = write_lines(tmp_path / "seconds.txt", ["12,5", "8", "NA", "30", "21.5", "2"])
    run("edits", *files, "--seconds", seconds, "--html", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "Post-editing time against operations, 5 segments" in page
    assert '<span class="deleted">pouvoir</span>' in page
    write_lines(seconds, ["1", "2", "soon", "4", "5", "6"])
    assert "line 3: “soon”" in run("edits", *files, "--seconds", seconds, code=1).output


def test_mistakes_in_the_command_are_explained(run, files):
    assert "--to fr" in run("edits", *files[:2], code=2).output
    assert "together with its post-edit" in run("edits", files[0], code=1).output
    assert "never writes over" in run("edits", *files, "--html", files[1], code=1).output
    write_lines(files[0], ["mot " * 1001] * len(LINES))
    assert "mt.txt, line 1 has more than 1,000 words" in run("edits", *files, code=1).output


def test_line_files_are_read_in_the_code_pages_of_their_languages(run, tmp_path):
    texts = {"en": "Add ½ cup of milk.", "mt": "Il caffè è pronto.", "pe": "Il caffè è già pronto."}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(text.encode("cp1252"))
    source, machine, edited, saved = (tmp_path / name for name in (*texts, "a.judgements"))
    run("edits", machine, edited, "--source", source, "--from", "en", "--to", "it", "--save", saved)
    run("rating", "add", saved, machine, "--source", source, "--condition", "unaided")
    read = [(each.source, each.text) for each in load_eval_set(saved).corpus.translations]
    assert read == [(texts["en"], texts["pe"]), (texts["en"], texts["mt"])]
