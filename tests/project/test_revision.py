from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.project.arrangement import removed_targets, reversal
from catdesk.project.documents import Incoming
from catdesk.project.events import Cause
from catdesk.project.export import export_documents
from catdesk.project.project import Project
from catdesk.project.revision import preview, undo_update, update
from catdesk.project.splitting import merge
from tests.projects import EN_DE, make_project, sources, targets, translate
from tests.replay import replay

RED, BLUE = "The red door is open.", "Please wipe your shoes."
GONE, NEW = "Cats sleep all day long.", "Tickets cost 12 euros."


def revise(project, *paragraphs):
    incoming = Incoming.from_bytes("text.txt", "\n\n".join(paragraphs).encode("utf-8-sig"), EN_DE)
    revision = preview(project, project.documents[1], incoming)
    update(project, revision)
    return list(revision.counts.values())


@pytest.fixture
def project(tmp_path):
    with make_project(tmp_path, RED, BLUE, GONE) as project:
        translate(project, "Rot.", "Blau.", "Weg.")
        yield project


def test_moved_segments_keep_everything_and_changed_ones_their_target(project, tmp_path):
    project.change(replace(project.segments[1], note="ask"), Cause.TYPED)
    blue = project.segments[1]
    assert revise(project, f"{NEW} {BLUE}", "The red door is shut.") == [1, 1, 1, 1]
    new, moved, changed = project.segments
    assert (moved.id, moved.note, moved.confirmed) == (blue.id, "ask", True)
    assert (changed.confirmed, changed.previous_source.plain, new.target.plain) == (False, RED, "")
    assert [segment.target.plain for segment in removed_targets(project)] == ["Weg."]
    (path,) = export_documents(project, [project.documents[1]], tmp_path / "out")
    assert path.read_text("utf-8-sig") == f"{NEW} Blau.\n\nRot."


def test_an_update_is_undone_after_reopening_and_later_work_is_kept(project):
    revise(project, BLUE, NEW)
    translate(project, "Besser.", "Neu.")
    project.close()
    with Project(project.path) as again:
        undo_update(again, again.documents[1])
        assert (sources(again), targets(again)) == ([RED, BLUE, GONE], ["Rot.", "Besser.", "Weg."])
        assert [segment.target.plain for segment in removed_targets(again)] == ["Neu."]


def test_a_repeated_sentence_keeps_each_of_its_translations(tmp_path):
    with make_project(tmp_path, "Open.", RED, "Open.", BLUE) as project:
        translate(project, "Offen.", "Rot.", "Öffnen.", "Blau.")
        revise(project, RED, "Open.", BLUE)
        assert targets(project) == ["Rot.", "Öffnen.", "Blau."]


def test_an_unchanged_paragraph_keeps_its_merged_segments(tmp_path):
    with make_project(tmp_path, f"{RED} {BLUE}") as project:
        merge(project, project.segments[0].id)
        translate(project, "Beides.")
        assert revise(project, NEW, f"{RED} {BLUE}") == [1, 0, 1, 0]
        assert targets(project) == ["", "Beides."]


SENTENCES = st.sampled_from([RED, BLUE, GONE, NEW, "The red door is shut.", "Open."])
DOCUMENTS = st.lists(
    st.lists(SENTENCES, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=4
)


@given(DOCUMENTS, DOCUMENTS)
def test_no_update_loses_a_target_and_each_can_be_taken_back(tmp_path_factory, old, new):
    with make_project(tmp_path_factory.mktemp("update"), *old) as project:
        translate(project, *(f"Ziel {row}" for row in range(len(project.segments))))
        before, back = list(project.segments), reversal(project)
        revise(project, *new)
        after = list(project.segments)
        assert " ".join(sources(project)) == " ".join(new)
        kept = {segment.target for segment in (*after, *removed_targets(project))}
        assert kept >= {segment.target for segment in before}
        replayed = replay(project.events())
        assert all(replayed[s.id] == s.target for s in after if s.target)
        back()
        assert project.segments == before
        back()
        assert project.segments == after
        undo_update(project, project.documents[1])
    with Project(project.path) as again:
        assert again.segments == before
