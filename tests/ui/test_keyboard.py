"""Whatever the mouse can reach, the keyboard can."""

from collections import defaultdict

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu

from catdesk.ui.opening import show_start
from catdesk.ui.preferences import preference
from catdesk.ui.windows import open_windows
from tests.packages import make_folder
from tests.projects import make_project, sources, targets
from tests.ui.driving import answering, click, press


@pytest.fixture
def parts(open_editor, tmp_path, monkeypatch):
    monkeypatch.setenv("CATDESK_MODELS", str(tmp_path / "models"))
    return open_editor(make_project(tmp_path, "One."))


def test_no_two_entries_of_a_menu_share_a_letter(parts):
    entries = defaultdict(list)
    for window in (parts.window, show_start()):
        for menu in (window.menuBar(), *window.menuBar().findChildren(QMenu)):
            for action in menu.actions():
                if key := QKeySequence.mnemonic(action.text()).toString():
                    entries[menu, key].append(action.text())
    assert [texts for texts in entries.values() if len(texts) > 1] == []


def test_f6_reaches_a_bars_button(parts):
    press("F6", "F6")
    assert QApplication.focusWidget().text() == "Got it"
    press("Space")
    assert preference("told_of_log", False)
    assert parts.grid.target.hasFocus()


def test_a_mistaken_menu_key_types_nothing(parts):
    press("Alt+A")
    assert targets(parts.session.project) == [""]


def test_a_folder_is_opened_from_the_menu(parts, tmp_path):
    def start(dialog):
        dialog.languages.target.set_code("fr")
        click(dialog, "Start translating")

    with answering(make_folder(tmp_path / "site", {"a/read.txt": b"Two."}), start):
        show_start().commands.by_name["open_folder"].action.trigger()
    assert "open_folder" in parts.commands.by_name
    assert sources(open_windows()[-1].parts.session.project) == ["Two."]
