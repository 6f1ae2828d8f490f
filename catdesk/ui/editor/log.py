"""Saying what is logged, and letting the translator stop or erase it."""

from catdesk.project.privacy import erase_log, set_keystroke_logging
from catdesk.ui.commands import Menu
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.messages import ask
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr
from catdesk.ui.work import waiting


def install(parts: WindowParts) -> None:
    project, commands = parts.session.project, parts.commands

    def erase() -> None:
        question = tr(
            "Erase this project's log for good? Your translation stays. The statistics, the "
            "replays and the project's backups go."
        )
        if ask(parts.window, question, tr("Erase the log"), final=True):
            erase_log(project, waiting(parts.window, tr("Erasing…")))
            parts.say(tr("The log is erased."))

    def acknowledge() -> None:
        set_preference("told_of_log", True)
        notice.hide()
        parts.grid.setFocus()

    commands.separator(Menu.STUDY)
    commands.add(
        "log_keystrokes",
        Menu.STUDY,
        tr("Log my &keystrokes"),
        lambda on: set_keystroke_logging(project, on),
        checked=project.log.keystrokes,
    )
    commands.add("erase_log", Menu.STUDY, tr("Erase the lo&g…"), erase)
    commands.separator(Menu.STUDY)
    if not preference("told_of_log", False):
        notice = Bar(
            tr(
                "catdesk logs your edits, cursor moves and suggestions, with their times, in the "
                "project file. The log stays on this computer and is never in an exported "
                "translation. The Study menu shows, stops or erases it."
            )
        )
        notice.add_button(tr("Got it"), acknowledge)
        parts.stage.add_bar(notice)
