"""Judging machine translation, and a rater's window. Their code loads when first used."""

from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from catdesk.errors import Cancelled
from catdesk.ui.commands import Menu
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress

if TYPE_CHECKING:
    from catdesk.ui.judging.window import JudgingWindow
    from catdesk.ui.window_parts import Tools


class JudgingTab(IntEnum):
    """A tab of the judging window."""

    OPERATIONS = 0
    ERRORS = 1
    VERSIONS = 2
    RATING = 3


def install_tools(tools: "Tools") -> None:
    project, window = tools.project, tools.window

    def this_project() -> None:
        assert project
        project.save()
        open_judging(window, project.path)

    def other_file() -> None:
        from catdesk.ui.judging.line_files import choose_judged

        if path := choose_judged(window):
            open_judging(window, path)

    def line_files() -> None:
        from catdesk.ui.judging.line_files import start_from_lines

        if path := start_from_lines(window):
            open_judging(window, path)

    menu = tools.commands.menus[Menu.STUDY].addMenu(tr("&Judge machine translation"))
    if project:
        tools.commands.add("judge", Menu.STUDY, tr("In this &project…"), this_project, submenu=menu)
    for name, text, run in (
        ("judge_file", tr("In a &trial, project or judgements file…"), other_file),
        ("judge_lines", tr("From another &system's files…"), line_files),
    ):
        tools.commands.add(name, Menu.STUDY, text, run, submenu=menu)


def window_for(path: Path) -> QWidget | None:
    from catdesk.study.judging import store
    from catdesk.study.judging.rating import rater_file

    if path.suffix.lower() == rater_file.SUFFIX or rater_file.KIND.describes(path):
        from catdesk.ui.judging.rater import RaterWindow

        return RaterWindow(rater_file.RaterFile(path))
    if path.suffix.lower() == store.SUFFIX or store.KIND.describes(path):
        return _window(None, path, JudgingTab.OPERATIONS)
    return None


def open_judging(parent: QWidget, path: Path, page: JudgingTab = JudgingTab.OPERATIONS) -> None:
    """`path` is a project, a trial or a judgements file."""
    with reporting(parent):
        window = _window(parent, path, page)
        # The texts are read once, so they must not change, or be withdrawn, behind the window.
        window.setWindowModality(Qt.WindowModality.WindowModal)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.show()


def _window(parent: QWidget | None, path: Path, page: JudgingTab) -> "JudgingWindow":
    from catdesk.study.loading.judged import open_eval_set
    from catdesk.ui.judging.window import JudgingWindow

    eval_set = run_with_progress(parent, tr("Reading…"), lambda p: open_eval_set(path, p))
    if eval_set is None:
        raise Cancelled
    return JudgingWindow(parent, eval_set, page)
