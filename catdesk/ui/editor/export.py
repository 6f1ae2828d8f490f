"""Exporting the translation, after saying what is not ready."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

from catdesk.editing.search.filtering import RowCriteria, RowFilter
from catdesk.outputs.guard import OutputGuard
from catdesk.progress import Progress
from catdesk.project.export import EXPORT_FOLDER, Readiness, export_documents, original_folder
from catdesk.project.project import Project
from catdesk.ui.choosers import choose_folder, last_folder
from catdesk.ui.commands import Menu
from catdesk.ui.outputs import named, run_guarded
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.messages import answered, choose, reporting
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr
from catdesk.ui.work import with_progress

_NOT_READY = (
    *map(RowCriteria, (RowFilter.EMPTY, RowFilter.DRAFT, RowFilter.WRONG_TAGS)),
    RowCriteria(flagged=True),
)


def install(parts: WindowParts) -> None:
    def export() -> None:
        project = parts.session.project
        begun = [segment for segment in project.segments if segment.target]
        flags = map(parts.grid.flag_of, with_progress(parts.window, tr("Checking…"), begun))
        flagged = sum(map(bool, flags))
        dialog = ExportDialog(parts.window, project, flagged)
        answered(dialog)
        if dialog.wanted_rows:
            parts.grid.filter_wanted.emit(dialog.wanted_rows)

    parts.commands.separator(Menu.FILE)
    parts.commands.add("export", Menu.FILE, tr("&Export translation…"), export, "Ctrl+E")


class ExportDialog(Dialog):
    """The dialog that says what is not ready, and asks for the folder."""

    def __init__(self, parent: QWidget, project: Project, flagged: int) -> None:
        super().__init__(parent, tr("Export translation"), tr("Export"), (560, 0))
        self._project = project
        readiness = Readiness.of(project.segments)
        self.wanted_rows: RowCriteria | None = None
        counts = (readiness.untranslated, readiness.unconfirmed, readiness.wrong_tags, flagged)
        texts = (
            self.tr("Untranslated, and left in the source language: {}"),
            self.tr("Not confirmed, and exported as they stand: {}"),
            self.tr("With wrong tags, so formatting may be off: {}"),
            self.tr("Flagged by the checks: {}"),
        )
        remarks = [
            f'<p style="margin: 3px 0"><a href="{line}">{text.format(number(count))}</a></p>'
            for line, (count, text) in enumerate(zip(counts, texts, strict=True))
            if count
        ]
        title = self.tr("Some segments are not ready") if remarks else self.tr("Ready to deliver")
        self.remarks = QLabel("".join(remarks) or self.tr("Every segment is confirmed."))
        if remarks:
            self.remarks.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
        self.remarks.linkActivated.connect(self._go_to)
        usual = (original_folder(project) or last_folder()) / project.languages.target
        stored = Path(project.setting(EXPORT_FOLDER, usual))
        self.folder = QLineEdit(str(stored if stored.parent.is_dir() else usual))
        self.folder.setAccessibleName(self.tr("Folder"))
        label = plain_label(self.tr("Into the folder"), wrap=False)
        place = hbox(label, (self.folder, 1), button(self.tr("Change…"), self._browse))
        self.lay_out(heading(title), self.remarks, place)
        self.folder.setFocus()

    def _go_to(self, line: str) -> None:
        self.wanted_rows = _NOT_READY[int(line)]
        self.reject()

    def _browse(self) -> None:
        if folder := choose_folder(self, self.tr("Export into")):
            self.folder.setText(str(folder))

    def accept(self) -> None:
        project, documents = self._project, list(self._project.documents.values())
        folder = project.path.parent / Path(self.folder.text().strip()).expanduser()

        def write(guard: OutputGuard, progress: Progress) -> list[Path]:
            return export_documents(project, documents, folder, progress, guard)

        with reporting(self):
            if paths := run_guarded(self, self.tr("Exporting…"), write, project.path):
                project.set_setting(EXPORT_FOLDER, str(folder))
                super().accept()
                _offer_to_open(self.parentWidget(), paths)


def _offer_to_open(parent: QWidget | None, paths: list[Path]) -> None:
    done = tr("Exported {} into {}.").format(named(paths), paths[0].parent)
    if choose(parent, done, tr("Show the folder"), cancel=tr("Close")) == 0:
        QDesktopServices.openUrl(QUrl.fromLocalFile(paths[0].parent))
