"""The Study menu's statistics, log forms, replay and exports. Their code loads when first used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from catdesk.editing.policy import Permission
from catdesk.study.forms.pre_editing import PreEditingTimer
from catdesk.ui.commands import Menu
from catdesk.ui.wording import tr

if TYPE_CHECKING:
    from catdesk.ui.report.own_work import OwnWork
    from catdesk.ui.window_parts import Tools, WindowParts


def install(parts: "WindowParts") -> None:
    editor = parts.session.editor

    def add(name: str, text: str, run: Callable[["OwnWork"], object]) -> None:
        def trigger() -> None:
            from catdesk.ui.report.own_work import OwnWork

            run(OwnWork(parts.window, editor))

        parts.commands.add(name, Menu.STUDY, text, trigger)

    if parts.allows(Permission.STUDY):
        PreEditingTimer(editor)
        add("statistics", tr("My &statistics…"), lambda own: own.show_statistics())
        add("log_forms", tr("&Log forms…"), lambda own: own.show_forms())
        add("replay", tr("Re&play…"), lambda own: own.show_replay())
        add("export_tables", tr("E&xport tables for analysis…"), lambda own: own.export_tables())
    add("outside_work", tr("Time &outside work…"), lambda own: own.time_outside_work())
    parts.commands.separator(Menu.STUDY)


def install_tools(tools: "Tools") -> None:
    def report() -> None:
        from catdesk.ui.report.actions import choose_and_report

        choose_and_report(tools.window)

    tools.commands.add("report", Menu.STUDY, tr("&Report on a trial or table…"), report)
