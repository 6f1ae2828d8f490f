"""The keys that take, hide and steer the suggestion, and the legend that names them."""

from PySide6.QtCore import Qt

from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Display
from catdesk.editing.typing.completion import Completion
from catdesk.ui.commands import Menu
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    session, editor, commands = parts.session, parts.session.editor, parts.commands

    def show_legend() -> None:
        suggesting = editor.aids.suggestions and session.model.state is ModelState.READY
        meanings = {"confirm": tr("confirm"), "copy_source": tr("copy source")}
        if suggesting:
            meanings = {
                "accept_word": tr("next word"),
                "accept_likely": tr("underlined words"),
                "accept_all": tr("all shown"),
                "confirm": tr("confirm"),
                "alternative": tr("other word"),
            }
        meanings["shortcuts"] = tr("all keys")
        coloured = suggesting and editor.aids.display is not Display.PLAIN
        key_of = {name: commands.key_of(name) for name in meanings if name in commands.by_name}
        forward = "←" if parts.grid.target.forward_key == Qt.Key.Key_Left else "→"
        key_of["accept_likely"] = forward if coloured else ""
        keys = ((key_of.get(name, ""), meaning) for name, meaning in meanings.items())
        parts.legend.show_keys([pair for pair in keys if pair[0]], coloured=coloured)

    def show_notice() -> None:
        if session.model.state is ModelState.READY and session.model.message:
            parts.say(session.model.message)

    for name, text, run, key in (
        ("accept_word", tr("Take the next &word"), editor.accept_word, "Tab"),
        ("accept_likely", tr("Take the &likely words"), editor.accept_likely, ()),
        ("accept_all", tr("Take &all that is shown"), editor.accept_all, "Shift+Tab"),
        ("alternative", tr("&Other word"), lambda: editor.steer(Completion.step), "Ctrl+Space"),
        (
            "redraft",
            tr("&Redraft from the cursor"),
            lambda: editor.steer(Completion.redraft),
            "Ctrl+R",
        ),
        ("dismiss", tr("&Hide"), lambda: editor.steer(Completion.dismiss), "Esc"),
    ):
        commands.add(name, Menu.SUGGESTION, text, run, key, within=parts.grid.target)
    commands.separator(Menu.SUGGESTION)
    for signal in (session.model_changed, editor.aids_changed, commands.keys_changed):
        signal.connect(show_legend)
    session.model_changed.connect(show_notice)
