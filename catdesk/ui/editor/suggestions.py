"""The keys that take, hide and steer the suggestion, and the legend that names them."""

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
                "accept_all": tr("all"),
                "confirm": tr("confirm"),
                "alternative": tr("other word"),
            }
        meanings["shortcuts"] = tr("all keys")
        keys = (
            (commands.key_of(name), meanings[name]) for name in meanings if name in commands.by_name
        )
        coloured = suggesting and editor.aids.display is not Display.PLAIN
        parts.legend.show_keys([pair for pair in keys if pair[0]], coloured=coloured)

    def show_notice() -> None:
        if session.model.state is ModelState.READY and session.model.message:
            parts.say(session.model.message)

    for name, text, run, key in (
        ("accept_word", tr("Take the next &word"), editor.accept_word, "Tab"),
        ("accept_all", tr("Take &all of it"), editor.accept_all, "Shift+Tab"),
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
    for notice in (session.model_changed, editor.aids_changed, commands.keys_changed):
        notice.connect(show_legend)
    session.model_changed.connect(show_notice)
