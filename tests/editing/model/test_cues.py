import pytest

from catdesk.editing.model.cues import sentence_cues
from catdesk.project.project import Project
from tests.models import small_model
from tests.projects import make_project, targets
from tests.sessions import session_of


def subtitles(folder, *cues):
    blocks = (f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}" for n, cue in enumerate(cues, 1))
    return make_project(folder, *blocks, name="film.srt")


@pytest.mark.parametrize(
    ("cues", "sizes"),
    [
        (["We went to", "London today.", "Good."], [2, 2, 1]),
        (["Wait...", "...for me.", "Well...", "No."], [2, 2, 1, 1]),
        (["[music]", "Hello.", "PART ONE", "It rains."], [1, 1, 1, 1]),
        (["I was", "- Stop!"], [1, 1]),
        (["la la", "la la", "la la", "la la", "la la."], [1] * 5),
    ],
)
def test_cues_that_are_one_sentence(tmp_path, cues, sizes):
    with subtitles(tmp_path, *cues) as project:
        assert [len(sentence_cues(project.segments, n)) for n in range(len(cues))] == sizes


CUES = ("Yesterday we have seen", "the <i>old</i> house.", "It rains.")


def assert_one_sentence(first, second):
    """German puts the participle last, which only the whole sentence can show."""
    assert "gesehen" not in first and first.startswith("Gestern")
    assert second.endswith("<1>alte</1> Haus gesehen."), second


def test_machine_translation_shares_a_sentence_out_among_its_cues(run, tmp_path):
    subtitles(tmp_path, *CUES).close()
    run("pretranslate", tmp_path / "job.catdesk", "--with", "mt", "--model", small_model())
    with Project(tmp_path / "job.catdesk") as project:
        assert_one_sentence(*targets(project)[:2])
        assert targets(project)[2] == "Es regnet."


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_suggestions_do_so_too(tmp_path, order):
    with session_of(subtitles(tmp_path, *CUES), model=small_model()) as session:
        session.start()
        for row in order:
            session.editor.enter(session.project.segments[row].id)
            session.settle()
            session.editor.accept_all()
        assert_one_sentence(*targets(session.project)[:2])
