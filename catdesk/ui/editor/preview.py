"""A dialog that lists segments side by side before something is done with them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.markup import columns_html, inked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow


def side_by_side(label: str, source: str, target: str, spoken: str) -> RichRow:
    """`source` and `target` are HTML."""
    return RichRow(
        columns_html(("9%", inked_html(label)), ("44%", source), ("47%", target)), spoken
    )


class PreviewDialog(Dialog):
    """A list of segments to look through before agreeing."""

    def __init__(self, parent: QWidget, title: str, summary: str, verb: str) -> None:
        super().__init__(parent, title, verb, (920, 520))
        self.list = RichList(title, framed=True)
        self.list.chosen.connect(self.accept)
        self.lay_out(plain_label(summary), self.list)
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
            self.add_button(self.tr("Tick &all"), lambda: show(set()))
            self.add_button(self.tr("Tick &none"), lambda: show(set(range(count))))
