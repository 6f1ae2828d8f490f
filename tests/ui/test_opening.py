import logging

import pytest
from PySide6.QtWidgets import QLabel

from catdesk.faults import fault_log, start_fault_log
from catdesk.project.backups import backups_of
from catdesk.project.project import Project
from catdesk.ui.application import FaultDialog
from catdesk.ui.opening import open_file, show_start
from catdesk.ui.start import StartWindow
from catdesk.ui.windows import open_windows
from tests.projects import make_project, targets
from tests.ui.driving import answering, click, press, type_text


@pytest.fixture(autouse=True)
def no_models(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path_factory.mktemp("models")))


@pytest.fixture
def only_window(qtbot):
    def only_window():
        (window,) = open_windows()
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return window

    return only_window


def said(window):
    return " ".join(label.text() for label in window.findChildren(QLabel) if label.isVisible())


def test_the_sample_takes_typing_without_a_model_and_says_why_nothing_is_suggested(
    only_window, qtbot
):
    click(show_start(), "Try the sample")
    window = only_window()
    type_text("Die Bücherei")
    qtbot.waitUntil(lambda: "No model for English → German is installed" in said(window))
    assert "The log stays on this computer" in said(window)
    click(window, "Got it")
    press("Ctrl+W")
    start = only_window()
    assert isinstance(start, StartWindow)
    start.recent.itemActivated.emit(start.recent.item(0))
    window = only_window()
    assert targets(window.parts.session.project)[0] == "Die Bücherei"
    assert "The log stays" not in said(window)


def test_a_document_becomes_a_project_once(only_window, tmp_path):
    def into_french(dialog):
        dialog.languages.target.setEditText("french")
        click(dialog, "Start translating")

    (tmp_path / "letter.txt").write_text("Good morning.")
    with answering(into_french):
        open_file(None, tmp_path / "letter.txt")
    window = only_window()
    type_text("Bonjour.")
    window.close()
    open_file(None, tmp_path / "letter.txt")
    project = only_window().parts.session.project
    assert (project.path.name, project.languages.target) == ("letter.catdesk", "fr")
    assert targets(project) == ["Bonjour."]


@pytest.mark.parametrize(
    ("name", "cause"), [("scan.pdf", "PDF files"), ("job.catdesk", "not a catdesk project")]
)
def test_a_file_that_cannot_be_opened_is_explained(tmp_path, name, cause):
    (tmp_path / name).write_bytes(b"%PDF-1.7 and so on")
    with answering("OK") as messages:
        open_file(None, tmp_path / name)
    assert (cause in messages[0], open_windows()) == (True, [])


def test_a_project_that_is_open_elsewhere_is_refused(tmp_path):
    with make_project(tmp_path, "One.") as project, answering("OK") as messages:
        open_file(None, project.path)
    assert "already open" in messages[0]


def test_a_damaged_project_offers_its_backups(open_editor, only_window, tmp_path):
    project = make_project(tmp_path, "One.")
    parts = open_editor(project)
    type_text("Eins.")
    parts.window.close()
    project.path.write_bytes(project.path.read_bytes()[:5000])
    with answering(f"{backups_of(project.path)[0].made:%Y}"):
        open_file(None, project.path)
    restored = only_window().parts.session.project
    assert (restored.path.name, targets(restored)) == ("job restored.catdesk", ["Eins."])


def test_a_lost_project_is_reported_at_once_and_saved_elsewhere(open_editor, tmp_path, qtbot):
    project = make_project(tmp_path, "One.")
    window = open_editor(project).window
    try:
        project.path.unlink()
    except PermissionError:  # On Windows an open file cannot be deleted, only overwritten.
        project.path.write_bytes(b"")
    type_text("Eins.")
    qtbot.waitUntil(lambda: "not saved" in said(window))
    with answering("Cancel"):
        assert not window.close()
    with answering("Save in another place", tmp_path / "rescued"):
        assert window.close()
    with Project(tmp_path / "rescued.catdesk") as rescued:
        assert targets(rescued) == ["Eins."]


def test_an_unexpected_error_is_shown_plainly_and_logged_without_text():
    handler, text = start_fault_log(), "The client's secret."
    try:
        int(text)
    except ValueError as error:
        with answering("OK") as messages:
            FaultDialog()(ValueError, error, error.__traceback__)
    logging.getLogger("catdesk").removeHandler(handler)
    handler.close()
    assert "ValueError" in fault_log().read_text()
    assert "secret" not in fault_log().read_text() + messages[0]
