"""Real windows on real projects."""

import pytest

from catdesk.editing.model.predictor import ModelState
from catdesk.editing.policy import Aids
from catdesk.editing.session import Session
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
    """Show a project in the editor, and return its workbench. With a model in the aids, wait
    for it. Closing the window closes the project; that is done at the end of the test."""

    def open_editor(project, aids=UNAIDED, features=FEATURES):
        window = EditorWindow(Session(project, aids), features)
        with qtbot.waitActive(window):
            show_window(window)
        session = window.parts.session
        if aids.model and aids.suggestions:
            qtbot.waitUntil(lambda: session.model.state is ModelState.READY, timeout=300_000)
        return window.parts

    return open_editor
