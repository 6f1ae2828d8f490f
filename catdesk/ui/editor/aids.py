"""The translator's choice of suggestions and of how confidence is shown. The project keeps it."""

from functools import partial
from typing import Any

from PySide6.QtGui import QActionGroup

from catdesk.editing.policy import Display
from catdesk.ui.commands import Menu
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    editor, commands, menu = parts.session.editor, parts.commands, Menu.SUGGESTION

    def set_aid(name: str, value: Any) -> None:
        parts.session.choose_aids(**{name: value})

    def add_switch(name: str, text: str) -> None:
        commands.add(name, menu, text, partial(set_aid, name), checked=getattr(editor.aids, name))

    add_switch("suggestions", tr("&Suggest as I type"))
    displays = commands.menus[menu].addMenu(tr("Show &confidence"))
    group = QActionGroup(displays)
    for display, text in (
        (Display.COLOURS, tr("In three &colours")),
        (Display.PLAIN, tr("&Without colour")),
        (Display.HIDE_DOUBTFUL, tr("&Stop at the first doubtful word")),
        (Display.ALTERNATIVES, tr("Offer &other words for a doubtful one")),
    ):
        choose = partial(lambda display, _on: set_aid("display", display), display)
        chosen = display is editor.aids.display
        group.addAction(
            commands.add(f"display_{display}", menu, text, choose, checked=chosen, submenu=displays)
        )
    add_switch("mark_doubtful", tr("&Mark doubtful words of machine translation"))
    add_switch("learning", tr("L&earn from confirmed segments, memories and terms"))
    parts.commands.add(
        "typography",
        Menu.EDIT,
        tr("T&ypographic quotes and spaces"),
        partial(set_aid, "typography"),
        checked=editor.aids.typography,
    )
