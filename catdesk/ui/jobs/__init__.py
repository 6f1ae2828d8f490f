"""A job's client and languages, its copy for another language, and its questions."""

from catdesk.ui.commands import Menu
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    def correct() -> None:
        from catdesk.ui.jobs.job import correct_in_dialog

        correct_in_dialog(parts)

    def copy() -> None:
        from catdesk.ui.jobs.job import copy_in_dialog

        copy_in_dialog(parts)

    def export_questions() -> None:
        from catdesk.ui.jobs.job import save_questions

        save_questions(parts)

    def clients() -> None:
        from catdesk.ui.jobs.clients import show_clients

        show_clients(parts.window, parts.session)

    add = parts.commands.add
    add("export_questions", Menu.FILE, tr("Export the questio&ns…"), export_questions)
    parts.commands.separator(Menu.FILE)
    add("job", Menu.FILE, tr("This &job's client and languages…"), correct)
    add("copy_job", Menu.FILE, tr("Cop&y for another language…"), copy)
    add("clients", Menu.FILE, tr("&Manage clients…"), clients)
