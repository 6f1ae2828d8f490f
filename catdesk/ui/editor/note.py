"""The dialog for a segment's note."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from catdesk.editing.typing.editor import Editor
from catdesk.text.tagged import Text
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import named
from catdesk.ui.wording import tr


class NoteDialog(Dialog):
    """A note on the active segment. Its keys are the target's: Enter ends, Shift+Enter breaks."""

    def __init__(self, parent: QWidget, editor: Editor, *, question: bool = False) -> None:
        super().__init__(parent, tr("Note"), tr("Save"), (480, 240))
        assert editor.active is not None
        self._editor = editor
        self.text = named(QPlainTextEdit(editor.active.note, tabChangesFocus=True), tr("Note"))
        self.text.moveCursor(QTextCursor.MoveOperation.End)
        self.text.installEventFilter(self)
        asked = question or editor.active.question
        self.question = check_box(tr("A &question for the client"), asked)
        keys = plain_label(tr("Enter saves. Shift+Enter starts a new line."), quiet=True)
        self.lay_out((self.text, 1), keys, self.question)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
            and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            self.accept()
            return True
        return False

    def apply(self) -> None:
        note = Text.of(self.text.document().toRawText().translate(_LINE_ENDS).strip()).coded
        self._editor.mark(note=note, question=bool(note) and self.question.isChecked())


_LINE_ENDS = str.maketrans("\u2028\u2029", "\n\n")
