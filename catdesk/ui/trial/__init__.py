"""Trials: the evaluator's window, and a translator's run in the editor."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.database import DamagedFileError
from catdesk.study.trial.assignment import is_translators_file
from catdesk.study.trial.file import KIND
from catdesk.ui.commands import Menu
from catdesk.ui.window_parts import Tools
from catdesk.ui.wording import tr


def install_tools(tools: Tools) -> None:
    def start() -> None:
        from catdesk.ui.trial.evaluator.starting import ask_new_trial

        if path := ask_new_trial(tools.window):
            tools.open_file(path)

    tools.commands.add("new_trial", Menu.STUDY, tr("&New trial…"), start)


def window_for(path: Path) -> QWidget | None:
    if KIND.describes(path):
        from catdesk.ui.trial.evaluator.window import trial_window

        return trial_window(path)
    try:
        if is_translators_file(path):
            from catdesk.ui.trial.translator.opening import translators_window

            return translators_window(path)
    except DamagedFileError:
        pass  # The opener of projects finds the same damage, and offers the backups.
    return None
