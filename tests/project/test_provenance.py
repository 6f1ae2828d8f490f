import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from catdesk.database import changing
from catdesk.editing.search.finding import earlier_versions, restore
from catdesk.errors import CatdeskError
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.project.schema import PROJECT
from catdesk.project.splitting import merge, split
from catdesk.project.tracing import trace_provenance
from catdesk.study.loading.project import load_project
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text
from tests.memories import make_memory
from tests.projects import make_project
from tests.sessions import session_of

STORED = Path(__file__).parents[1] / "stored" / "1"
PAGE = "<p>Open the <b>red</b> valve. Call <i>us</i> now.</p><p>The pump is old. Stop it.</p>"


@pytest.fixture(params=[True, False], ids=["logged", "log off"])
def editor(request, tmp_path):
    with session_of(make_project(tmp_path, PAGE, name="page.html")) as session:
        session.project.log.keystrokes = request.param
        session.editor.enter(session.project.segments[0].id)
        yield session.editor


def put(editor, markup, cause=Cause.TYPED):
    editor.insert(Text.from_markup(markup), cause)


def state(editor):
    """The first segment's provenance, which the file and the report must agree with."""
    project = editor.project
    project.save()
    with Project(project.path, writable=False) as stored:
        assert stored.segments == project.segments
    first = project.segments[0]
    tasks = load_project(project.path).tasks
    ((condition, machine),) = [
        (task.condition, s.machine) for task in tasks for s in task.segments if s.id == first.id
    ]
    assert machine == (first.provenance.draft if first.origin == "machine" else None)
    return first.origin, str(first.provenance.draft), first.edited, condition


def test_machine_translation_counts_only_while_it_is_the_draft(editor):
    put(editor, "Ventil auf.", Cause.MACHINE)
    assert state(editor) == ("machine", "Ventil auf.", False, "post-editing")
    editor.undo()
    put(editor, "Öffnen.")
    assert state(editor) == ("typed", "", False, "unaided")
    editor.replace_target(Text("Ventil auf."), Cause.MACHINE)
    put(editor, "!")
    assert state(editor) == ("machine", "Ventil auf.", True, "post-editing")
    editor.replace_target(Text(), Cause.CUT)
    put(editor, "Öffnen.")
    assert state(editor) == ("typed", "", False, "unaided")
    editor.undo()
    editor.undo()
    assert state(editor) == ("machine", "Ventil auf.", True, "post-editing")


@pytest.mark.parametrize("key", ["V", "X"])
def test_typing_over_a_whole_draft_is_deleting_it_and_a_version_brings_it_back(editor, key):
    editor.replace_target(Text("Ventil auf."), Cause.MEMORY, percent=85)
    editor.edit(Edit.between(editor.active.target, Text(key), 1), Cause.TYPED)
    assert state(editor) == ("typed", "", False, "unaided")
    restore(editor, earlier_versions(editor.project, editor.active)[0])
    assert state(editor) == ("memory", "Ventil auf.", False, "memory matches")
    assert editor.active.provenance.percent == 85


def test_pasting_a_revision_over_a_draft_is_editing_it(editor):
    put(editor, "Ventil jetzt öffnen.", Cause.MACHINE)
    editor.replace_target(Text("Das Ventil jetzt öffnen!"), Cause.PASTED)
    assert state(editor) == ("machine", "Ventil jetzt öffnen.", True, "post-editing")


def test_accepted_suggestions_are_not_typed(editor):
    for markup, cause in (("Das ", "accepted"), ("<1>", "tag"), ("rote", "accepted")):
        editor.project.set_target(
            editor.active.id, editor.active.target + Text.from_markup(markup), Cause(cause)
        )
    assert state(editor) == ("suggestions", "Das <1>rote", False, "interactive")
    put(editor, "s")
    assert state(editor) == ("suggestions", "Das <1>rote", True, "interactive")
    assert not earlier_versions(editor.project, editor.active)


def test_merging_joins_the_drafts_and_splitting_keeps_them(editor):
    project = editor.project
    for segment, markup in zip(project.segments, ("<1>Rot</1> auf.", "<1>Ruf</1>."), strict=False):
        project.set_target(segment.id, Text.from_markup(markup), Cause.MACHINE)
    merged = merge(project, project.segments[0].id)
    joined = ("machine", "<1>Rot</1> auf. <2>Ruf</2>.", False, "post-editing")
    assert state(editor) == joined
    split(project, merged.id, 5)
    assert state(editor) == ("machine", "Rot auf. Ruf.", False, "post-editing")
    assert project.segments[1].origin is None


def test_pretranslation_notes_each_matchs_percentage(tmp_path, run):
    make_project(tmp_path, "Open the red valve now.").close()
    memory = make_memory(tmp_path / "m.catmem", ("Open the blue valve now.", "Blau auf."))
    job = tmp_path / "job.catdesk"
    run("memory", "attach", job, memory.path)
    run("pretranslate", job, "--with", "memory")
    (listed,) = json.loads(run("segments", job, "--json").stdout)
    assert [listed[key] for key in ("origin", "draft", "edited")] == ["memory", "Blau auf.", False]
    assert 75 <= listed["percent"] < 100


@pytest.mark.parametrize("erased", [False, True])
def test_a_version_1_project_is_migrated_with_or_without_its_log(tmp_path, erased):
    path = Path(shutil.copy(STORED / "job.catdesk", tmp_path))
    if erased:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("DELETE FROM events")
    with Project(path) as project:
        assert [(s.origin, str(s.provenance.draft), s.edited) for s in project.segments] == [
            ("typed", "", False),
            ("machine", "Die Pumpe ist Alt.", True),
            (None, "", False),
        ]


def test_a_version_1_task_file_is_migrated(tmp_path):
    with Project(Path(shutil.copy(STORED / "study-T02.cattask", tmp_path)), trial=True) as project:
        assert {s.origin for s in project.segments if s.target} == {"typed"}


@pytest.mark.parametrize("seed", range(12))
def test_the_log_of_any_work_gives_the_provenance_that_was_kept(tmp_path, seed):
    chance = random.Random(seed)
    with session_of(make_project(tmp_path, PAGE, name="page.html")) as session:
        project, editor = session.project, session.editor
        for step in range(40):
            editor.enter(chance.choice(project.segments).id)
            word, number = Text(f"w{step} "), editor.active.id
            match chance.choice("ttaamduuursj"):
                case "t" | "a" as key:
                    editor.insert(word, Cause.TYPED if key == "t" else Cause.ACCEPTED)
                case "m":
                    editor.replace_target(word, Cause.MACHINE)
                case "d":
                    editor.replace_target(Text(), Cause.CUT)
                case "u":
                    editor.undo()
                case "r":
                    editor.redo()
                case key:
                    with suppress(CatdeskError), editor.undo_steps.rearranging():
                        split(project, number, 5) if key == "s" else merge(project, number)
    with changing(project.path, PROJECT) as db:
        db.execute(
            "UPDATE segments SET draft = '', origin = replace(origin, 'suggestions', 'typed')"
        )
        trace_provenance(db)
    with Project(project.path) as traced:
        assert traced.segments == project.segments
