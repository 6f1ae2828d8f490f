import shutil
import sqlite3
from contextlib import closing, contextmanager

import pytest

from catdesk.editing.aids.counting import word_count
from catdesk.editing.aids.entries import query_for
from catdesk.editing.aids.pretranslate import from_memory
from catdesk.editing.policy import Permission, Policy
from catdesk.errors import CatdeskError
from catdesk.memory.wordcount import Band
from catdesk.project.documents import Incoming, add_documents, remove_document
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.memories import make_memory, pairs_in, translate
from tests.projects import EN_DE, make_project
from tests.sessions import session_of, set_scope

SOURCES = ("Close the red valve.", "Close the blue valve.", "Wait 5 minutes.")


@contextmanager
def memories_of(project):
    with session_of(project) as session:
        yield session.editor, session.memories


@pytest.fixture
def session(tmp_path):
    with session_of(make_project(tmp_path, *SOURCES)) as session:
        yield session


@pytest.fixture
def opened(session):
    return session.editor, session.memories


def offered(editor, known, row):
    query = query_for(editor.project, editor.project.segments[row])
    return [str(match.target) for match in known.matches(query)]


def test_a_confirmed_segment_is_a_match_for_others_until_it_is_unconfirmed(opened):
    editor, memories = opened
    notices = []
    memories.changed.connect(lambda: notices.append(None))
    translate(editor, 0, "Rot zu.")
    assert (offered(editor, memories.known, 1), offered(editor, memories.known, 0)) == (
        ["Rot zu."],
        [],
    )
    editor.undo()
    assert offered(editor, memories.known, 1) == []
    assert len(notices) == 2


def test_confirming_writes_to_the_one_writable_memory_and_replaces_the_entry(opened, tmp_path):
    editor, memories = opened
    first, second = make_memory(tmp_path / "a.catmem"), make_memory(tmp_path / "b.catmem")
    memories.attach(first.path, writable=True)
    memories.attach(second.path, writable=True)
    translate(editor, 0, "Rot zu.")
    memories.flush()
    translate(editor, 0, "Rotes Ventil zu.")
    assert offered(editor, memories.known, 1) == ["Rotes Ventil zu."]
    memories.flush()
    assert (pairs_in(first), pairs_in(second)) == ([], [(SOURCES[0], "Rotes Ventil zu.")])
    editor.project.set_confirmed(editor.project.segments[0].id, False)
    memories.flush()
    assert pairs_in(second) == []


def test_another_project_gets_a_context_match_only_through_an_attached_memory(opened, tmp_path):
    editor, memories = opened
    memory = make_memory(tmp_path / "client.catmem")
    translate(editor, 1, "Blau zu.")
    memories.attach(memory.path, writable=True)
    assert memories.write_confirmed() == 1
    memories.flush()
    with memories_of(make_project(tmp_path / "next", *SOURCES)) as (other, theirs):
        assert offered(other, theirs.known, 1) == []
        theirs.attach(memory.path)
        (match,) = theirs.known.matches(query_for(other.project, other.project.segments[1]))
        assert (match.in_context, match.entry.unit.origin) == (True, "text.txt")


def test_memories_are_found_when_moved_with_the_project(tmp_path):
    with memories_of(make_project(tmp_path / "old", *SOURCES)) as (editor, memories):
        memories.attach(make_memory(tmp_path / "old/m.catmem", (SOURCES[2], "5 Minuten.")).path)
        translate(editor, 0, "Rot zu.")
    shutil.move(tmp_path / "old", tmp_path / "new")
    with memories_of(Project(tmp_path / "new/job.catdesk")) as (editor, memories):
        assert offered(editor, memories.known, 2) == ["5 Minuten."]
        assert offered(editor, memories.known, 1) == ["Rot zu."]


@pytest.mark.parametrize("missing_from_the_start", [False, True])
def test_what_a_missing_memory_missed_is_written_when_it_is_back(tmp_path, missing_from_the_start):
    memory = make_memory(tmp_path / "m.catmem")
    with memories_of(make_project(tmp_path, *SOURCES)) as (editor, memories):
        memories.attach(memory.path, writable=True)
    if missing_from_the_start:
        memory.path.rename(tmp_path / "away")
    with memories_of(Project(tmp_path / "job.catdesk")) as (editor, memories):
        if not missing_from_the_start:
            memory.path.rename(tmp_path / "away")
        translate(editor, 0, "Rot zu.")
        memories.flush()
        assert "m.catmem cannot be found" in memories.faults[0]
    (tmp_path / "away").rename(memory.path)
    with memories_of(Project(tmp_path / "job.catdesk")) as (_, memories):
        assert memories.faults == []
    assert pairs_in(memory) == [(SOURCES[0], "Rot zu.")]


def test_another_memory_under_the_same_name_is_neither_read_nor_written(tmp_path):
    path = tmp_path / "m.catmem"
    with memories_of(make_project(tmp_path, *SOURCES)) as (_, memories):
        memories.attach(make_memory(path).path, writable=True)
    path.unlink()
    stranger = make_memory(path, (SOURCES[2], "Geheim."))
    with memories_of(Project(tmp_path / "job.catdesk")) as (editor, memories):
        translate(editor, 0, "Rot zu.")
        assert offered(editor, memories.known, 2) == []
        with pytest.raises(CatdeskError, match="replaced by another memory"):
            memories.complete()
        with pytest.raises(CatdeskError, match="replaced by another memory"):
            from_memory(editor.project, memories.known, editor.segments, 75)
    assert stranger.count() == 1


def test_a_memory_for_other_languages_is_refused(opened, tmp_path):
    _, memories = opened
    with pytest.raises(CatdeskError, match="English → French"):
        memories.attach(make_memory(tmp_path / "m.catmem", languages=LanguagePair("en", "fr")).path)
    assert memories.attachments == []


def test_without_the_aid_nothing_is_looked_up_and_learning_has_no_files(session, opened, tmp_path):
    editor, memories = opened
    memories.attach(make_memory(tmp_path / "m.catmem", (SOURCES[1], "Blau zu.")).path)
    translate(editor, 0, "Rot zu.")
    session.choose_aids(memory=False)
    assert offered(editor, memories.known, 1) == []
    assert offered(editor, memories.for_learning, 1) == ["Rot zu."]
    session.choose_aids(memory=True)
    assert offered(editor, memories.known, 1) == ["Blau zu.", "Rot zu."]


def test_nothing_is_known_of_documents_that_are_out_of_scope_or_removed(session, opened):
    editor, memories = opened
    incoming = Incoming.from_bytes("other.txt", SOURCES[0].encode(), EN_DE)
    (other,) = add_documents(editor.project, [incoming])
    translate(editor, 0, "Rot zu.")
    assert offered(editor, memories.known, 3) == ["Rot zu."]
    set_scope(session, [other.id])
    assert offered(editor, memories.for_learning, 3) == []
    assert memories.known.concordance("Rot") == []
    set_scope(session, None)
    assert offered(editor, memories.known, 3) == ["Rot zu."]
    remove_document(editor.project, editor.project.segments[0].document)
    assert offered(editor, memories.known, 0) == []


def test_a_removed_documents_translations_stay_in_the_memory(opened, tmp_path):
    editor, memories = opened
    memories.attach(make_memory(tmp_path / "m.catmem").path, writable=True)
    add_documents(editor.project, [Incoming.from_bytes("other.txt", SOURCES[0].encode(), EN_DE)])
    translate(editor, 0, "Rot zu.")
    memories.flush()
    remove_document(editor.project, editor.project.segments[0].document)
    assert offered(editor, memories.known, 0) == ["Rot zu."]


def test_a_locked_memory_holds_up_neither_confirming_nor_withdrawing(opened, tmp_path):
    editor, memories = opened
    memory = make_memory(tmp_path / "m.catmem")
    memories.attach(memory.path, writable=True)
    translate(editor, 0, "Rot zu.")
    memories.flush()
    with closing(sqlite3.connect(memory.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        editor.undo()
        translate(editor, 2, "5 Minuten.")
        assert offered(editor, memories.known, 1) == []
        assert pairs_in(memory) == [(SOURCES[0], "Rot zu.")]
    memories.flush()
    assert pairs_in(memory) == [(SOURCES[2], "5 Minuten.")]


def test_fixed_memories_are_only_read_and_are_not_stored(session, opened, tmp_path):
    editor, memories = opened
    frozen = make_memory(tmp_path / "frozen.catmem", (SOURCES[2], "5 Minuten."))
    session.set_policy(Policy(permissions=Permission(0), memories=(frozen.path,)))
    translate(editor, 0, "Rot zu.")
    memories.flush()
    assert offered(editor, memories.known, 2) == ["5 Minuten."]
    assert frozen.count() == 1
    assert editor.project.setting("memories") is None
    with pytest.raises(CatdeskError, match="cannot be changed"):
        memories.attach(frozen.path)
    session.set_policy(Policy(permissions=Permission(0)))
    assert offered(editor, memories.known, 2) == []


def test_pretranslation_takes_matches_from_the_threshold_up(opened, tmp_path):
    editor, memories = opened
    pairs = (SOURCES[0], "Rot zu."), ("Wait 9 minutes.", "9 Minuten warten.")
    memories.attach(make_memory(tmp_path / "m.catmem", *pairs).path)

    def filled(threshold):
        found = from_memory(editor.project, memories.known, editor.segments, threshold)
        return list(map(str, found.targets.values()))

    assert filled(100) == ["Rot zu."]
    assert filled(76) == ["Rot zu.", "5 Minuten warten."]
    assert filled(75) == ["Rot zu.", "Rot zu.", "5 Minuten warten."]


def test_every_word_is_counted_in_one_band(tmp_path):
    new = "Nothing like it."
    with memories_of(make_project(tmp_path, *SOURCES, new, new, "Done.", "Locked up.")) as opened:
        editor, memories = opened
        pairs = (SOURCES[0], "Rot zu."), ("Wait 9 minutes.", "9 Minuten warten.")
        memories.attach(make_memory(tmp_path / "m.catmem", *pairs).path)
        translate(editor, 5, "Fertig.")
        editor.replace_target(Text("Gesperrt."), Cause.TYPED)
        editor.mark(locked=True)
        whole = word_count(editor.project, memories.known, editor.segments).whole
    assert {band: count.words for band, count in whole.bands.items() if count.words} == {
        Band.EXACT: 4,
        Band.FROM_75: 4,
        Band.FROM_95: 3,
        Band.NO_MATCH: 3,
        Band.REPETITION: 3,
        Band.CONFIRMED: 1,
        Band.LOCKED: 2,
    }
    assert (whole.total.segments, whole.total.words) == (7, 20)
