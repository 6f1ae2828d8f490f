"""A window that shows a document beside its contents, and saves it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import render_for_print, write_html
from catdesk.ui.outputs import save_output
from catdesk.ui.report.pdf import write_pdf
from catdesk.ui.report.print_view import PrintView, side_list
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.work import run_with_progress

Writer = Callable[[Path], object]


class PrintViewDialog(QDialog):
    """A list at the left, paper at the right, and buttons below."""

    def __init__(self, parent: QWidget, source: Path) -> None:
        super().__init__(parent)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.resize(1040, 680)
        self.source = source
        self.contents = side_list(self.tr("Contents"))
        self.paper = PrintView(self.tr("Page"))
        self.status = plain_label(quiet=True)
        side = QWidget()
        side.setFixedWidth(250)
        self.side = QVBoxLayout(side)
        self.side.setContentsMargins(0, 0, 0, 0)
        self.side.addWidget(self.contents, 1)
        middle = QHBoxLayout()
        middle.addWidget(side)
        middle.addWidget(self.paper, 1)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        self._buttons = QHBoxLayout()
        below = QHBoxLayout()
        below.addWidget(self.status, 1)
        below.addLayout(self._buttons)
        below.addWidget(close)
        column = QVBoxLayout(self)
        column.addLayout(middle, 1)
        column.addLayout(below)

    def button(self, text: str, run: Callable[[], object]) -> QPushButton:
        def click() -> None:
            with reporting(self):
                run()

        button = QPushButton(text, autoDefault=False)
        button.clicked.connect(click)
        return button

    def add_saving(
        self, text: str, kind: str, suffix: str, name: str, output: str, write: Writer
    ) -> None:
        """A button that asks where to save. `name` follows the source's in the proposal.

        `output` is the kind for the output guard.
        """

        def save() -> None:
            proposed = self.source.absolute().with_name(f"{self.source.stem} {name}{suffix}")
            if saved := save_output(
                self,
                self.tr("Save as"),
                {kind: [suffix]},
                proposed,
                output,
                lambda draft, _: write(draft),
                self.source,
            ):
                self.status.setText(self.tr("Saved as {0}").format(saved.path.name))

        self._buttons.addWidget(self.button(text, save))


class DocumentDialog(PrintViewDialog):
    def __init__(self, parent: QWidget, source: Path) -> None:
        super().__init__(parent, source)
        self.document = Printout("", "", ())
        self.contents.currentRowChanged.connect(self._go_to)
        name = self.tr("report")
        for text, kind, suffix, write in (
            (self.tr("Save as &HTML…"), self.tr("Web page"), ".html", write_html),
            (self.tr("Save as &PDF…"), self.tr("PDF"), ".pdf", write_pdf),
        ):
            self.add_saving(
                text, kind, suffix, name, f"report{suffix}", partial(self._write, write)
            )

    def present(self, document: Printout) -> bool:
        """False if the user would not wait for the charts."""
        density = self.devicePixelRatioF()
        title = self.tr("Drawing the charts…")
        markup = run_with_progress(self, title, lambda _: render_for_print(document, density))
        if markup is None:
            return False
        self.document = document
        self.setWindowTitle(document.title)
        self.contents.clear()
        self.contents.addItems([section.title for section in document.sections])
        self.paper.show_markup(markup)
        self.paper.setFocus()
        return True

    def _write(self, write: Callable[[Printout, Path], None], path: Path) -> None:
        write(self.document, path)

    def _go_to(self, row: int) -> None:
        if row > 0:
            self.paper.scrollToAnchor(f"section-{row + 1}")
        elif row == 0:
            self.paper.verticalScrollBar().setValue(0)


def show_document(parent: QWidget, document: Printout, beside: Path) -> None:
    """`beside` is the file that it is about, next to which saving is proposed."""
    dialog = DocumentDialog(parent, beside)
    if dialog.present(document):
        dialog.exec()
    dialog.deleteLater()
