"""An evaluator and translators at the real windows."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QPushButton

from catdesk.ui.trial.translator.opening import translators_window
from catdesk.ui.windows import open_windows, show_window
from tests.ui.driving import click


def front():
    """The window that was opened last, with the keyboard."""
    QApplication.processEvents()
    window = open_windows()[-1]
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    return window


def turn_to(window, title):
    page = next(each for each in window.pages if each.title == title)
    window.contents.setCurrentRow(window.pages.index(page))
    return page


def quoted(paths):
    """As several files are typed into a file dialog."""
    return " ".join(f'"{path}"' for path in paths)


def filling(verb, *texts):
    """An answer for a dialog: set its lists in order, then press a button."""

    def fill(dialog):
        for box, text in zip(dialog.findChildren(QComboBox), texts, strict=False):
            box.setCurrentText(text)
        assert [b.text() for b in dialog.findChildren(QPushButton) if b.isDefault()] == [verb]
        click(dialog, verb)

    return fill


def erasing(dialog):
    click(dialog, "I understand")
    next(button for button in dialog.findChildren(QPushButton) if button.isDefault()).click()


def open_task_file(path, clock, consent=True):
    show_window(translators_window(path, clock))
    if consent:
        click(front(), "I agree")
    return front()


def said(window):
    return "\n".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def start(qtbot, window):
    button = window.parts.stage.page.findChildren(QPushButton)[0]
    qtbot.waitUntil(button.isEnabled, timeout=300_000)
    assert button.hasFocus()
    button.click()
