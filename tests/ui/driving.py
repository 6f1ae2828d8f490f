"""Using windows as a person does: keys go to whatever has the focus."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QMessageBox


def press(*keys: str) -> None:
    """Each is a combination such as "Ctrl+Return"."""
    for key in keys:
        combination = QKeySequence(key)[0]
        QTest.keyClick(_focus(), combination.key(), combination.keyboardModifiers())


def type_text(text: str) -> None:
    for character in text:
        if character.isascii():
            QTest.keyClicks(_focus(), character)
        else:  # QTest knows only ASCII.
            for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
                event = QKeyEvent(kind, 0, Qt.KeyboardModifier.NoModifier, character)
                QApplication.sendEvent(_focus(), event)


def click(widget, text: str) -> None:
    """Press the visible button whose caption starts with `text`."""
    buttons = [b for b in widget.findChildren(QAbstractButton) if b.isVisible()]
    found = [b for b in buttons if b.text().replace("&", "").startswith(text)]
    assert found, f"no {text!r} among {[button.text() for button in buttons]}"
    found[0].click()


@contextmanager
def answering(*answers):
    """Answer the modal dialogs that the block opens, in order, and yield the boxes' messages.

    An answer is a button's caption, a path for a file dialog, or a function of the dialog.
    Progress dialogs are left to finish.
    """
    waiting, messages, faults, handled = list(answers), [], [], []

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or dialog in handled or "Progress" in type(dialog).__name__:
            return
        handled.append(dialog)
        if isinstance(dialog, QMessageBox):
            messages.append(dialog.text())
        # From a timer of its own, since Qt does not fire one again while it is being handled.
        QTimer.singleShot(0, lambda: answer(dialog))

    def answer(dialog):
        try:
            assert waiting, f"an unexpected {type(dialog).__name__}: {messages[-1:]}"
            _answer(dialog, waiting.pop(0))
        except Exception as error:
            faults.append(error)
            dialog.reject()

    timer = QTimer(interval=5)
    timer.timeout.connect(look)
    timer.start()
    try:
        yield messages
    finally:
        timer.stop()
    if faults:
        raise faults[0]
    assert not waiting, f"{len(waiting)} dialogs did not open"
    _reactivate()


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    how = (
        Qt.DropAction.CopyAction,
        data,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(200, 200), *how))


def _answer(dialog, answer):
    if callable(answer):
        answer(dialog)
    elif isinstance(dialog, QFileDialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        name.blockSignals(True)  # or the answer would depend on how much of the folder is listed
        name.setText(str(answer))
        dialog.accept()
    else:
        click(dialog, answer)


def _reactivate():
    """Without a window manager, nothing gives the focus back after a dialog."""
    QApplication.processEvents()
    windows = [
        w for w in QApplication.topLevelWidgets() if w.isVisible() and w.inherits("QMainWindow")
    ]
    if QApplication.activeWindow() not in windows and windows:
        windows[-1].activateWindow()
        QTest.qWaitForWindowActive(windows[-1])


def _focus():
    focus = QApplication.focusWidget()
    assert focus is not None, "no widget has the focus"
    return focus
