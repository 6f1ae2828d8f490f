"""From a client's documents to a project."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLineEdit, QWidget

from catdesk.editing.jobs.clients import client_for, find_client
from catdesk.editing.jobs.making import create_job
from catdesk.errors import Cancelled
from catdesk.files import free_path
from catdesk.progress import Progress
from catdesk.project.documents import Incoming, holds_documents, stated_languages
from catdesk.project.schema import SUFFIX
from catdesk.text.languages import LanguagePair, base_language
from catdesk.ui.choosers import choose_name
from catdesk.ui.jobs.fields import ClientField, LanguageFields
from catdesk.ui.outputs import unused_path
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import form_of, hbox
from catdesk.ui.widgets.messages import answered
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


class NewProjectDialog(Dialog):
    """The dialog that asks for a new project's client, languages and file."""

    def __init__(
        self, parent: QWidget | None, paths: Sequence[Path], source: str | None, target: str | None
    ) -> None:
        super().__init__(parent, tr("New project"), tr("Start translating"), (560, 0))
        self.made: Path | None = None
        self._paths = paths
        own = base_language(QLocale().name())
        last = preference("languages", ["en", None if own in ("en", "c") else own])
        self._stated = (source, target)
        self.client = ClientField()
        self.client.currentTextChanged.connect(self._follow_client)
        self.languages = LanguageFields(source or last[0], target or last[1])
        self.place = QLineEdit(str(free_path(paths[0].resolve().with_suffix(SUFFIX))))
        self.place.setAccessibleName(self.tr("Project file"))
        place = hbox((self.place, 1), button(self.tr("Change…"), self._browse))
        more = self.tr(" and {} more").format(len(paths) - 1) if len(paths) > 1 else ""
        safe = self.tr(
            "Your work is saved in the project as you type. The original is not changed."
        )
        form = form_of(
            (self.tr("&Client"), self.client),
            ("", self.client.effect),
            *self.languages.rows,
            (self.tr("Project file"), place),
        )
        self.lay_out(heading(paths[0].name + more), form, plain_label(safe, quiet=True))
        self.client.setFocus()

    def _follow_client(self) -> None:
        """A file that names its languages knows better."""
        if client := find_client(self.client.currentText()):
            self.languages.source.set_code(self._stated[0] or client.source)
            self.languages.target.set_code(self._stated[1] or client.target)

    def _browse(self) -> None:
        kinds = {self.tr("catdesk projects"): (SUFFIX,)}
        if path := choose_name(self, self.tr("Project file"), kinds, self.place.text()):
            self.place.setText(str(path))

    def apply(self) -> None:
        languages = self.languages.pair()
        typed = self.place.text().strip().removesuffix(SUFFIX) or self._paths[0].stem
        path = self._paths[0].parent / Path(typed + SUFFIX).expanduser()
        free = unused_path(self, path)
        self.made = free and _created(self, free, self._paths, languages, self.client.client_name)
        if self.made is None:
            raise Cancelled
        set_preference("languages", [languages.source, languages.target])


def _created(
    parent: QWidget | None,
    path: Path,
    documents: Sequence[Path],
    languages: LanguagePair,
    name: str | None = None,
) -> Path | None:
    def create(progress: Progress) -> Path:
        incoming = [Incoming.from_file(each, languages, progress) for each in documents]
        with client_for(name, languages) as client:
            create_job(path, incoming, languages, client)
        return path

    return run_with_progress(parent, tr("Reading {}…").format(documents[0].name), create)
