"""Message boxes: questions, information and errors, always as plain text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from catdesk.errors import Cancelled, CatdeskError
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.wording import tr


def answered(dialog: QDialog) -> bool:
    """Run a dialog; true if it was accepted. It can be read until the next turn of Qt's loop."""
    accepted = dialog.exec()
    dialog.deleteLater()
    return bool(accepted)


def show_error(parent: QWidget | None, message: object) -> None:
    choose(parent, str(message), icon=QMessageBox.Icon.Warning)


def inform(parent: QWidget | None, message: str) -> None:
    choose(parent, message, icon=QMessageBox.Icon.Information)


def ask(parent: QWidget | None, question: str, yes: str, *, final: bool = False) -> bool:
    """`yes` is the verb on the button. If what it does is `final`, Enter means Cancel."""
    return choose(parent, question, yes, cancel=tr("Cancel"), final=final) == 0


def choose(
    parent: QWidget | None,
    message: str,
    *answers: str,
    cancel: str | None = None,
    icon: QMessageBox.Icon = QMessageBox.Icon.Question,
    final: bool = False,
) -> int | None:
    """The index of the answer, or None for the button that closes the box."""
    box = QMessageBox(icon, "catdesk", message, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    role = QMessageBox.ButtonRole
    buttons = [box.addButton(plain_caption(answer), role.AcceptRole) for answer in answers]
    closing = box.addButton(cancel or tr("OK"), role.RejectRole)
    box.setEscapeButton(closing)
    box.setDefaultButton(closing if final or not buttons else buttons[0])
    box.exec()
    clicked = box.clickedButton()
    box.deleteLater()
    return next((index for index, button in enumerate(buttons) if button is clicked), None)


@contextmanager
def reporting(parent: QWidget | None) -> Iterator[None]:
    """Show a user's error from the block in a box, and go on after the block."""
    try:
        yield
    except Cancelled:
        pass
    except CatdeskError as error:
        show_error(parent, error)


def guarded(parent: QWidget, run: Callable[[], object]) -> Callable[..., None]:
    """For a signal: drops its arguments, and shows a user's error in a box."""

    def call(*_arguments: object) -> None:
        with reporting(parent.window()):
            run()

    return call
