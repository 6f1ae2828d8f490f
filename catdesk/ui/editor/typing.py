"""The commands of translating itself: confirm, move, undo, copy the source, insert tags."""

from functools import partial

from catdesk.editing import bulk
from catdesk.editing.typing.letter_case import change_case
from catdesk.editing.typing.tagging import insert_next_tag, toggle_emphasis
from catdesk.formats.emphasis import Emphasis
from catdesk.project.events import Cause
from catdesk.text.tagged import Text
from catdesk.ui.commands import Menu
from catdesk.ui.widgets.messages import guarded
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr


def install(parts: WindowParts) -> None:
    _add_editing(parts)
    _add_moving(parts)
    parts.grid.target.refused.connect(parts.say)


def _add_editing(parts: WindowParts) -> None:
    editor, grid, add = parts.session.editor, parts.grid, parts.commands.add

    def undo() -> None:
        if not editor.undo_steps.can_undo:
            parts.say(tr("There is nothing to undo."))
        editor.undo()
        grid.reveal()

    def redo() -> None:
        if not editor.undo_steps.can_redo:
            parts.say(tr("There is nothing to redo."))
        editor.redo()
        grid.reveal()

    def copy_source() -> None:
        if grid.selection:
            copied = bulk.copy_source(editor.project, grid.chosen)
            parts.say(tr("Sources copied: {}. Undo takes it back.").format(number(copied)))
        elif editor.active:
            editor.replace_target(editor.active.source, Cause.SOURCE)
            grid.setFocus()

    def insert_tag() -> None:
        if not insert_next_tag(editor):
            parts.say(tr("No tag or placeholder is missing."))
        grid.setFocus()

    def emphasise(emphasis: Emphasis, lacking: str) -> None:
        if not toggle_emphasis(editor, emphasis):
            parts.say(lacking)

    def insert_space() -> None:
        editor.insert(Text.of("\N{NO-BREAK SPACE}"), Cause.TYPED)

    add("undo", Menu.EDIT, tr("&Undo"), undo, "Ctrl+Z")
    add("redo", Menu.EDIT, tr("&Redo"), redo, ("Ctrl+Y", "Ctrl+Shift+Z"))
    parts.commands.separator(Menu.EDIT)
    # Many laptops and all Macs lack an Insert key.
    keys = ("Ctrl+Ins", "Ctrl+Shift+C")
    add("copy_source", Menu.EDIT, tr("Copy &source to target"), copy_source, keys)
    add("insert_tag", Menu.EDIT, tr("Insert next &tag or placeholder"), insert_tag, "Ctrl+,")
    for name, text, emphasis, lacking, key in (
        ("bold", tr("&Bold"), Emphasis.BOLD, tr("The source has nothing in bold."), "Ctrl+B"),
        ("italic", tr("It&alic"), Emphasis.ITALIC, tr("The source has no italics."), "Ctrl+I"),
    ):
        add(name, Menu.EDIT, text, partial(emphasise, emphasis, lacking), key)
    add("change_case", Menu.EDIT, tr("Change &case"), lambda: change_case(editor), "Shift+F3")
    text = tr("Insert &no-break space")
    add("no_break_space", Menu.EDIT, text, insert_space, "Ctrl+Shift+Space", within=grid.target)
    parts.commands.separator(Menu.EDIT)


def _add_moving(parts: WindowParts) -> None:
    editor, grid, add = parts.session.editor, parts.grid, parts.commands.add

    def confirm() -> None:
        segment = editor.active
        if grid.selection:
            confirmed = bulk.confirm(parts.session, grid.chosen)
            parts.say(tr("Segments confirmed: {}.").format(number(confirmed)))
        elif not editor.confirm():
            parts.say(tr("The target is empty, so there is nothing to confirm."))
        elif (
            segment and editor.active and editor.active.id == segment.id and editor.active.confirmed
        ):
            parts.say(tr("Every segment here is confirmed."))
        grid.setFocus()

    def unconfirm() -> None:
        bulk.unconfirm(editor.project, grid.chosen)

    def go_to_unconfirmed() -> None:
        if following := editor.next_unconfirmed():
            editor.enter(following.id)
        else:
            parts.say(tr("No other segment is unconfirmed."))
        grid.setFocus()

    menu = Menu.SEGMENT
    add("confirm", menu, tr("&Confirm and go on"), confirm, ("Ctrl+Return", "Ctrl+Enter"))
    add("unconfirm", menu, tr("Unconfir&m"), unconfirm, "Ctrl+Shift+Return")
    grid.target.returned.connect(guarded(parts.window, confirm))
    parts.commands.separator(menu)
    add("next", menu, tr("&Next segment"), lambda: grid.step(1), "Ctrl+Down")
    add("previous", menu, tr("&Previous segment"), lambda: grid.step(-1), "Ctrl+Up")
    add("next_unconfirmed", menu, tr("Next &unconfirmed segment"), go_to_unconfirmed, "Ctrl+U")
    add("first", menu, tr("&First segment"), lambda: grid.step(-len(grid.listing)), "Ctrl+PgUp")
    add("last", menu, tr("L&ast segment"), lambda: grid.step(len(grid.listing)), "Ctrl+PgDown")
    parts.commands.separator(menu)
