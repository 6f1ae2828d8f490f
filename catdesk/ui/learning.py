"""Learning as you go, and its switch."""

from dataclasses import replace

from catdesk.editing.model.learning import Learning
from catdesk.ui.commands import Menu
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    session, editor = parts.session, parts.session.editor

    def start() -> None:
        parts.closing.connect(Learning(editor, session.predictor, session.memories).close)

    session.starting.connect(start)
    if not editor.project.setting("trial"):  # There the condition decides.
        parts.commands.add(
            "learning",
            Menu.SUGGESTION,
            tr("&Learn from confirmed segments, memories and terms"),
            lambda on: editor.set_aids(replace(editor.aids, learning=on)),
            checked=editor.aids.learning,
        )
