"""Splitting, merging, locking and annotating segments."""

from PySide6.QtWidgets import QInputDialog

from catdesk.editing import bulk
from catdesk.project.splitting import merge, split
from catdesk.ui.commands import Menu
from catdesk.ui.editor.note import NoteDialog
from catdesk.ui.widgets.messages import answered
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    editor, project, grid = parts.session.editor, parts.session.project, parts.grid

    def split_here() -> None:
        if editor.active:
            with editor.undo_steps.rearranging():
                split(project, editor.active.id, min(grid.source.cursor_and_anchor()))
            grid.setFocus()

    def merge_with_next() -> None:
        if editor.active:
            with editor.undo_steps.rearranging():
                merge(project, editor.active.id)

    def edit_note(question: bool = False) -> None:
        if editor.active:
            answered(NoteDialog(parts.window, editor, question=question))

    def go_to_number() -> None:
        if editor.active:
            now, last = project.row_of(editor.active.id) + 1, len(project.segments)
            number, given = QInputDialog.getInt(
                parts.window, tr("Go to segment"), tr("Number:"), now, 1, last
            )
            if given:
                editor.enter(project.segments[number - 1].id)

    def lock(on: bool) -> None:
        bulk.lock(project, grid.chosen, on)

    def leave(on: bool) -> None:
        bulk.leave_untranslated(project, grid.chosen, on)

    def show_marks() -> None:
        if segment := editor.active:
            locked.setChecked(segment.locked)
            kept.setChecked(not segment.translatable)

    add, menu = parts.commands.add, Menu.SEGMENT
    add("go_to", menu, tr("&Go to segment…"), go_to_number, "Ctrl+Shift+L")
    parts.commands.separator(menu)
    splitting = add("split", menu, tr("&Split at the source's cursor"), split_here, "Ctrl+Shift+J")
    add("merge", menu, tr("M&erge with next"), merge_with_next, "Ctrl+J")
    locked = add("lock", menu, tr("&Locked"), lock, "Ctrl+L", False)
    text = tr("Not to be &translated")
    kept = add("keep", menu, text, leave, checked=False)
    add("note", menu, tr("N&ote…"), edit_note, "Ctrl+Shift+N")
    add("question", menu, tr("&Question for the client…"), lambda: edit_note(question=True))
    parts.commands.separator(menu)
    grid.source.menu_requested.connect(lambda shown, _position: shown.addAction(splitting))
    editor.changed.connect(show_marks)
