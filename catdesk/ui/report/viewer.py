"""A window that shows a document beside its contents, and saves it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from catdesk.study.presentation.blocks import Printout
from catdesk.study.presentation.html import render_for_print, write_html
from catdesk.ui.outputs import save_output
from catdesk.ui.report.pdf import write_pdf
from catdesk.ui.report.print_view import PrintView, side_list
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, vbox
from catdesk.ui.work import run_with_progress

Writer = Callable[[Path], object]


class PrintViewDialog(Dialog):
    """A dialog with a list at the left and a printed page at the right."""

    def __init__(self, parent: QWidget, source: Path) -> None:
        super().__init__(parent, "", size=(1040, 680))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.source = source
        self.contents = side_list(self.tr("Contents"))
        self.paper = PrintView(self.tr("Page"))
        self.status = plain_label(quiet=True)
        self.side = vbox((self.contents, 1), margin=0)
        self.lay_out((hbox(boxed(self.side, 250), (self.paper, 1)), 1), self.status)

    def show_if(self, ready: bool) -> None:
        if ready:
            self.exec()
        self.deleteLater()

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

        self.add_button(text, save)


class DocumentDialog(PrintViewDialog):
    """A dialog that shows a report, and saves it as HTML or PDF."""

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
    dialog.show_if(dialog.present(document))
