import os
import subprocess
import sys

from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from catdesk.editing.session import open_session
from catdesk.project.events import Kind
from catdesk.project.project import Project
from tests.editing.session_machine import SessionMachine
from tests.memories import make_memory, pairs_in
from tests.projects import make_project, translate
from tests.sessions import session_of

CRASH = """
import os, sqlite3, sys
from pathlib import Path
from catdesk.editing.session import open_session
from tests.projects import translate

other_program = sqlite3.connect(sys.argv[2], isolation_level=None)
with open_session(Path(sys.argv[1])) as session:
    other_program.execute("BEGIN IMMEDIATE")
    translate(session.project, "Ventil auf.")
    session.project.save()
    os._exit(0)
"""


def test_the_features_agree_after_every_step_of_random_work():
    run_state_machine_as_test(
        SessionMachine, settings=settings(max_examples=12, stateful_step_count=25)
    )


def with_memory(folder):
    memory = make_memory(folder / "client.catmem")
    with session_of(make_project(folder, "Open the valve.", "Close it.")) as session:
        session.memories.attach(memory.path, writable=True)
    return folder / "job.catdesk", memory


def test_a_crash_while_the_memory_is_busy_loses_no_entry(tmp_path):
    path, memory = with_memory(tmp_path)
    subprocess.run([sys.executable, "-c", CRASH, path, memory.path], check=True, env=os.environ)
    assert pairs_in(memory) == []
    with open_session(path):
        pass
    assert pairs_in(memory) == [("Open the valve.", "Ventil auf.")]


def test_commands_keep_the_memory_in_step_and_log_no_sitting(run, tmp_path):
    path, memory = with_memory(tmp_path)
    with Project(path) as project:  # As a bilingual file's segments are: confirmed, with no entry.
        translate(project, "Ventil auf.", "Zu.")
        sittings = sum(event.kind is Kind.OPEN for event in project.events())
    run("review", "export", path, review := tmp_path / "r.xlf")
    review.write_bytes(review.read_bytes().replace(b"Ventil auf.", b"Hahn auf."))
    run("review", "import", path, review, "--accept-all")
    assert pairs_in(memory) == [("Open the valve.", "Hahn auf.")]
    run("pretranslate", path, "--with", "pseudo", "--overwrite")
    assert pairs_in(memory) == []
    with Project(path) as project:
        assert sum(event.kind is Kind.OPEN for event in project.events()) == sittings


def test_a_command_that_needs_no_model_imports_neither_qt_nor_torch(tmp_path):
    path, _ = with_memory(tmp_path)
    script = (
        "import sys; from catdesk.cli.main import catdesk;"
        "catdesk(sys.argv[1:], standalone_mode=False);"
        "sys.exit(bool({'torch', 'PySide6', 'pandas'} & set(sys.modules)))"
    )
    for command in (["segments"], ["pretranslate", "--with", "source"]):
        subprocess.run([sys.executable, "-c", script, *command, path], check=True)
