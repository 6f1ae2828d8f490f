"""A taxonomy's categories with their keys, and the explanation of one of them."""

from string import ascii_uppercase

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from catdesk.study.judging.errors.labels import Impact
from catdesk.study.judging.errors.taxonomy import Category, Taxonomy
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import vbox
from catdesk.ui.widgets.table import LazyTable, TableCell, TableColumn
from catdesk.ui.wording import tr

CATEGORY_KEYS = (*ascii_uppercase, *(f"Shift+{letter}" for letter in ascii_uppercase))


def impact_name(impact: Impact | None) -> str:
    names = dict(zip(Impact, (tr("minor"), tr("major"), tr("critical")), strict=True))
    return names[impact] if impact else ""


class CategoryList(QWidget):
    """The list of error categories and their keys."""

    chosen = Signal(str)
    """With the category's id."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Category | str] = []
        self._keys: dict[str, str] = {}
        self.listing = LazyTable(
            self.tr("Categories"), (TableColumn("", 4), TableColumn("", 5), TableColumn(""))
        )
        self.listing.horizontalHeader().hide()
        self.listing.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 4)
        self.listing.setMouseTracking(True)
        self.listing.clicked.connect(lambda _index: self.choose_current())
        self.listing.entered.connect(lambda index: self._explain(index.row()))
        self.listing.moved.connect(lambda: self._explain(self.listing.current))
        self.explanation = plain_label()
        self.example = plain_label(quiet=True)
        for label in (self.explanation, self.example):
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            label.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self.setLayout(vbox((self.listing, 1), self.explanation, self.example, margin=0))
        self.setFixedWidth(self.fontMetrics().averageCharWidth() * 54)

    def show_taxonomy(self, taxonomy: Taxonomy) -> None:
        """A row that is a string is the heading of a group."""
        self._rows, group = [], ""
        for category in taxonomy.categories:
            if category.group and category.group != group:
                self._rows.append(category.group)
            group = category.group
            self._rows.append(category)
        self._keys = {c.id: key for c, key in zip(taxonomy.categories, CATEGORY_KEYS, strict=False)}
        self.listing.show_rows(len(self._rows), self._cells, 0)
        self.listing.clearSpans()
        for index, each in enumerate(self._rows):
            if isinstance(each, str):
                self.listing.setSpan(index, 0, 1, 3)

    def point_out(self, category_id: str | None) -> None:
        for index, each in enumerate(self._rows):
            if isinstance(each, Category) and each.id == category_id:
                self.listing.go_to(index)
                return
        self.listing.clearSelection()
        self._explain(None)

    def choose_current(self) -> None:
        if isinstance(category := self._rows[self.listing.current or 0], Category):
            self.chosen.emit(category.id)

    def _cells(self, index: int) -> tuple[str | TableCell, ...]:
        each = self._rows[index]
        if isinstance(each, str):
            return TableCell(each, strong=True), "", ""
        key = self._keys.get(each.id, "").replace("Shift+", "⇧")
        return (
            TableCell(f" {key}", Ink.ACCENT, strong=True),
            TableCell(each.code, Ink.QUIET),
            each.name,
        )

    def _explain(self, index: int | None) -> None:
        each = None if index is None else self._rows[index]
        self.explanation.setText(each.explanation if isinstance(each, Category) else "")
        hint = self.tr("Point at a category, or Tab to the list, to see what it means.")
        self.example.setText(each.example if isinstance(each, Category) else hint)
