"""What all dialogs share."""

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QPushButton, QWidget

from catdesk.errors import CatdeskError
from catdesk.ui.widgets.buttons import Run, button
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import FormRow, Part, form_of, vbox
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.wording import tr


class Dialog(QDialog):
    """A dialog with a button for its `verb` and Cancel or, without a verb, with Close."""

    def __init__(
        self, parent: QWidget | None, title: str, verb: str = "", size: tuple[int, int] = (460, 0)
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._size = size
        kinds = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(kinds.Cancel if verb else kinds.Close)
        self.ok = QPushButton(verb)
        if verb:
            self.buttons.addButton(self.ok, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: Part) -> None:
        """In a column above the buttons. A height of 0 becomes what the parts need."""
        self.setLayout(vbox(*parts, self.buttons, spacing=8))
        self.ok.setDefault(True)  # only once it is in the dialog
        width, height = self._size
        self.resize(
            width, height or max(self.heightForWidth(width), self.minimumSizeHint().height())
        )

    def add_button(self, text: str, run: Run) -> QPushButton:
        made = button(text, run)
        self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)
        return made

    def apply(self) -> None:
        """What the verb does. If it raises, the dialog stays open with all that was typed."""

    def accept(self) -> None:
        with reporting(self):
            self.apply()
            super().accept()


class FormDialog(Dialog):
    """A dialog of labelled fields, for a question that needs no class of its own."""

    def __init__(self, parent: QWidget, title: str, verb: str, *rows: FormRow) -> None:
        super().__init__(parent, title, verb)
        self.form = form_of(*rows)

    def ask(self, act: Run) -> bool:
        self._act = act
        self.lay_out(self.form)
        return answered(self)

    def apply(self) -> None:
        self._act()


def confirm_erasure(parent: QWidget, question: str, verb: str) -> bool:
    """It takes a tick, so that no stray Enter can erase anything."""
    understood = QCheckBox(tr("I understand that this cannot be undone"))

    def check() -> None:
        if not understood.isChecked():
            raise CatdeskError(tr("Tick the box first, or cancel."))

    return FormDialog(parent, "catdesk", verb, plain_label(question), understood).ask(check)
