"""Dialogs made of a form and its buttons."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QWidget,
)

from catdesk.errors import CatdeskError
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.wording import tr


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(460)
        self.form = QFormLayout(self)
        self._verb = verb

    def ask(self, act: Callable[[], object]) -> bool:
        """The dialog stays open, with all that was typed, for as long as `act` is refused."""

        def attempt() -> None:
            with reporting(self):
                act()
                self.accept()

        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        doing = buttons.addButton(self._verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(attempt)
        buttons.rejected.connect(self.reject)
        self.form.addRow(buttons)
        doing.setDefault(True)  # only once it is in the dialog
        self.resize(self.minimumWidth(), self.form.totalHeightForWidth(self.minimumWidth()))
        return answered(self)


def confirm_erasure(parent: QWidget, question: str, verb: str) -> bool:
    """It takes a tick, so that no stray Enter can erase anything."""
    dialog = FormDialog(parent, "catdesk", verb)
    understood = QCheckBox(tr("I understand that this cannot be undone"))
    dialog.form.addRow(plain_label(question))
    dialog.form.addRow(understood)

    def check() -> None:
        if not understood.isChecked():
            raise CatdeskError(tr("Tick the box first, or cancel."))

    return dialog.ask(check)
