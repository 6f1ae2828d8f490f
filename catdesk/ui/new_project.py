"""From a client's documents to a project."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLineEdit, QWidget

from catdesk.editing.jobs.clients import client_for, find_client
from catdesk.editing.jobs.taking import create_job
from catdesk.errors import Cancelled
from catdesk.files import free_path
from catdesk.progress import Progress
from catdesk.project.jobs.job import PACKAGE_SUFFIXES
from catdesk.project.jobs.reading import holds_job, project_beside, read_job, stated_languages
from catdesk.project.schema import SUFFIX
from catdesk.text.languages import LanguagePair, base_language
from catdesk.ui.choosers import choose_name
from catdesk.ui.jobs.fields import ClientField, LanguageFields
from catdesk.ui.outputs import unused_path
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import form_of, hbox, named
from catdesk.ui.widgets.messages import answered, inform
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress

_REMARKS_SHOWN = 12


def project_for(
    parent: QWidget | None, paths: Sequence[Path], source: str | None, target: str | None
) -> Path | None:
    """The project beside the documents that has them, or else a new one. None if cancelled.

    With both languages given, nothing is asked.
    """
    beside = project_beside(paths[0])
    # A package may be opened again for another of its languages.
    undecided = not target and paths[0].suffix.lower() in PACKAGE_SUFFIXES
    if not undecided and holds_job(beside, paths, source, target):
        return beside
    if source and target:
        return _created(parent, free_path(beside), paths, LanguagePair(source, target))
    title = tr("Reading {}…").format(paths[0].name)
    stated = run_with_progress(parent, title, lambda _: stated_languages(paths))
    if stated is None:
        return None
    if undecided and stated.target and holds_job(beside, paths, source, None):
        return beside
    dialog = NewProjectDialog(parent, paths, source or stated.source, target or stated.target)
    if stated.targets[1:] and not target:
        dialog.offer_only(stated.targets)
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
        self._usual = free_path(project_beside(paths[0].resolve()))
        self.place = named(QLineEdit(str(self._usual)), self.tr("Project file"))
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
            box = self.languages.target
            if box.isEditable():
                box.set_code(self._stated[1] or client.target)
            elif box.findData(client.target) >= 0:  # A package offers only its own.
                box.set_code(client.target)

    def offer_only(self, targets: Sequence[str]) -> None:
        """A package's target languages, of which the translator must choose one."""
        box = self.languages.target
        box.clear()
        box.setEditable(False)
        box.setPlaceholderText(self.tr("Choose one of the package's languages"))
        for code in targets:
            box.set_code(code)
        box.setCurrentIndex(-1)

    def _browse(self) -> None:
        kinds = {self.tr("catdesk projects"): (SUFFIX,)}
        if path := choose_name(self, self.tr("Project file"), kinds, self.place.text()):
            self.place.setText(str(path))

    def apply(self) -> None:
        languages = self.languages.pair()
        typed = self.place.text().strip().removesuffix(SUFFIX) or self._paths[0].stem
        path = self._paths[0].parent / Path(typed + SUFFIX).expanduser()
        beside = project_beside(self._paths[0])
        if path == self._usual and holds_job(
            beside, self._paths, languages.source, languages.target
        ):
            self.made = beside
            return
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
    def create(progress: Progress) -> list[str]:
        job = read_job(documents, languages, progress)
        with client_for(name, job.languages) as client:
            return create_job(path, job, client, progress)

    remarks = run_with_progress(parent, tr("Reading {}…").format(documents[0].name), create)
    if remarks is None:
        return None
    show_remarks(parent, remarks)
    return path


def show_remarks(parent: QWidget | None, remarks: list[str]) -> None:
    """What came with a job, and what was left out."""
    if more := remarks[_REMARKS_SHOWN:]:
        remarks = [*remarks[:_REMARKS_SHOWN], tr("And {} more like these.").format(len(more))]
    if remarks:
        inform(parent, "\n\n".join(remarks))
