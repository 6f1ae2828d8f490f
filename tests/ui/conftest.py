"""Real windows on real projects."""

from dataclasses import replace

import pytest

from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.study.trial.conditions import BETWEEN_TASKS
from catdesk.ui.features import FEATURES
from catdesk.ui.window import EditorWindow
from catdesk.ui.windows import open_windows, show_window

UNAIDED = Aids(suggestions=False)


@pytest.fixture(autouse=True)
def closed_windows(qtbot):
    yield
    for window in open_windows():
        window.close()


@pytest.fixture
def open_editor(qtbot):
    """Show a project in the editor, and return its parts. With a model in the aids, wait
    for it. Closing the window closes the project; that is done at the end of the test."""

    def open_editor(project, aids=UNAIDED, features=FEATURES, in_trial=False):
        policy = replace(BETWEEN_TASKS, aids=aids, documents=None) if in_trial else Policy(aids)
        window = EditorWindow(Session(project, policy), features)
        with qtbot.waitActive(window):
            show_window(window)
        session = window.parts.session
        if aids.model and aids.suggestions:
            qtbot.waitUntil(lambda: session.model.state is ModelState.READY, timeout=300_000)
        return window.parts

    return open_editor
