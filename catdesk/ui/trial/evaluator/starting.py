"""Starting a new trial."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.errors import Cancelled
from catdesk.study.trial.file import SUFFIX, Trial
from catdesk.text.languages import LanguagePair
from catdesk.ui.outputs import choose_new_file
from catdesk.ui.widgets.dialogs import FormDialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.wording import tr


def ask_new_trial(parent: QWidget) -> Path | None:
    dialog = FormDialog(parent, tr("New trial"), tr("Choose where to save it…"))
    source, target = LanguageBox(tr("Source language")), LanguageBox(tr("Target language"))
    about = tr("A trial times your translators with and without machine translation.")
    dialog.form.addRow(plain_label(about))
    dialog.form.addRow(tr("Translate &from:"), source)
    dialog.form.addRow(tr("&Into:"), target)
    made: list[Path] = []

    def create() -> None:
        languages = LanguagePair(source.code(), target.code())
        path = choose_new_file(
            dialog, tr("New trial"), {tr("Trials"): [SUFFIX]}, tr("Trial") + SUFFIX
        )
        if path is None:
            raise Cancelled
        made.append(Trial.create(path, languages).path)

    return made[0] if dialog.ask(create) else None
