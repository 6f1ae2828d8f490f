"""From a client's documents to a project."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from catdesk.errors import CatdeskError
from catdesk.files import free_path
from catdesk.progress import Progress
from catdesk.project.documents import Incoming, create_project, holds_documents, stated_languages
from catdesk.project.schema import SUFFIX
from catdesk.text.languages import LanguagePair, base_language
from catdesk.ui.choosers import choose_name
from catdesk.ui.outputs import unused_path
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


def project_for(
    parent: QWidget | None, paths: Sequence[Path], source: str | None, target: str | None
) -> Path | None:
    """The project beside the documents that has them, or else a new one. None if cancelled.

    With both languages given, nothing is asked.
    """
    beside = paths[0].with_suffix(SUFFIX)
    if holds_documents(beside, paths, source, target):
        return beside
    if source and target:
        return _created(parent, free_path(beside), paths, LanguagePair(source, target))
    title = tr("Reading {}…").format(paths[0].name)
    stated = run_with_progress(parent, title, lambda _: stated_languages(paths))
    if stated is None:
        return None
    dialog = NewProjectDialog(parent, paths, source or stated[0], target or stated[1])
    answered(dialog)
    return dialog.made


class NewProjectDialog(QDialog):
    def __init__(
        self, parent: QWidget | None, paths: Sequence[Path], source: str | None, target: str | None
    ) -> None:
        super().__init__(parent)
        self.made: Path | None = None
        self._paths = paths
        self.setWindowTitle(self.tr("New project"))
        self.setMinimumWidth(560)
        own = base_language(QLocale().name())
        last = preference("languages", ["en", None if own in ("en", "c") else own])
        self.source = LanguageBox(self.tr("Source language"), source or last[0])
        self.target = LanguageBox(self.tr("Target language"), target or last[1])
        self.place = QLineEdit(str(free_path(paths[0].resolve().with_suffix(SUFFIX))))
        self.place.setAccessibleName(self.tr("Project file"))
        browse = QPushButton(self.tr("Change…"), autoDefault=False)
        browse.clicked.connect(self._browse)
        place = QHBoxLayout()
        place.addWidget(self.place, 1)
        place.addWidget(browse)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self.tr("Start translating"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self._create)
        buttons.rejected.connect(self.reject)
        more = self.tr(" and {} more").format(len(paths) - 1) if len(paths) > 1 else ""
        safe = self.tr(
            "Your work is saved in the project as you type. The original is not changed."
        )
        form = QFormLayout(self, verticalSpacing=10)
        form.addRow(heading(paths[0].name + more))
        form.addRow(self.tr("Translate &from"), self.source)
        form.addRow(self.tr("&Into"), self.target)
        form.addRow(self.tr("Project file"), place)
        form.addRow(plain_label(safe, quiet=True))
        form.addRow(buttons)
        (self.source if self.target.currentText() else self.target).setFocus()

    def _browse(self) -> None:
        kinds = {self.tr("catdesk projects"): (SUFFIX,)}
        if path := choose_name(self, self.tr("Project file"), kinds, self.place.text()):
            self.place.setText(str(path))

    def _create(self) -> None:
        with reporting(self):
            languages = LanguagePair(self.source.code(), self.target.code())
            if languages.source == languages.target:
                raise CatdeskError(self.tr("Choose two different languages."))
            typed = self.place.text().strip().removesuffix(SUFFIX) or self._paths[0].stem
            path = self._paths[0].parent / Path(typed + SUFFIX).expanduser()
            free = unused_path(self, path)
            self.made = free and _created(self, free, self._paths, languages)
            if self.made:
                set_preference("languages", [languages.source, languages.target])
                self.accept()


def _created(
    parent: QWidget | None, path: Path, documents: Sequence[Path], languages: LanguagePair
) -> Path | None:
    def create(progress: Progress) -> Path:
        incoming = [Incoming.from_file(each, languages, progress) for each in documents]
        create_project(path, incoming, languages)
        return path

    return run_with_progress(parent, tr("Reading {}…").format(documents[0].name), create)
