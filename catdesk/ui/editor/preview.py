"""A dialog that lists segments side by side before something is done with them."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QVBoxLayout, QWidget

from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.markup import columns_html, inked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow


def side_by_side(label: str, source: str, target: str, spoken: str) -> RichRow:
    """`source` and `target` are HTML."""
    return RichRow(
        columns_html(("9%", inked_html(label)), ("44%", source), ("47%", target)), spoken
    )


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, summary: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(920, 520)
        self.list = RichList(title)
        self.list.setFrameShape(QFrame.Shape.StyledPanel)
        self.list.chosen.connect(self.accept)
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self._buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        for widget in (plain_label(summary), self.list, self._buttons):
            layout.addWidget(widget)
        self.list.setFocus()

    def show_rows(
        self, count: int, make: Callable[[int], RichRow], unticked: set[int] | None = None
    ) -> None:
        """With `unticked`, the rows have tick boxes."""

        def show(off: set[int] | None) -> None:
            self.list.show_rows(count, make, self.tr("Nothing has changed."), off)
            self.list.go_to(0)

        show(unticked)
        if unticked is not None:
            role = QDialogButtonBox.ButtonRole.ResetRole
            self._buttons.addButton(self.tr("Tick &all"), role).clicked.connect(lambda: show(set()))
            none = self._buttons.addButton(self.tr("Tick &none"), role)
            none.clicked.connect(lambda: show(set(range(count))))
