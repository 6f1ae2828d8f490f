"""The last pages: the work is done, or the translator has withdrawn."""

from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from catdesk.ui.trial.translator.page import TranslatorPage
from catdesk.ui.wording import tr


def done_page(path: Path) -> TranslatorPage:
    told = tr("You have finished. Close this window, and send this file back to the evaluator:")
    return _send_back(tr("Thank you"), told, path)


def withdrawn_page(path: Path) -> TranslatorPage:
    told = tr(
        "Your translations, answers and log have been erased from the file and its backups. If "
        "you have sent a copy before, send this file too, and your data are erased there as well:"
    )
    return _send_back(tr("You have withdrawn"), told, path)


def _send_back(title: str, told: str, path: Path) -> TranslatorPage:
    page = TranslatorPage(title)
    page.say(told)
    page.say(path.name)
    page.say(tr("It is in {0}").format(path.resolve().parent), quiet=True)
    folder = QUrl.fromLocalFile(path.resolve().parent)
    page.offer(tr("Close"), lambda: page.window().close(), main=True)
    page.offer(tr("Show the folder"), lambda: QDesktopServices.openUrl(folder))
    return page
