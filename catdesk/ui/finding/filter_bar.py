"""The strip that filters the grid's rows by text, status, origin, match or finding."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from catdesk.editing.aids.counting import BAND_TITLES
from catdesk.editing.search.filtering import Keep, RowCriteria, RowFilter, row_filter
from catdesk.editing.typing.editor import Editor
from catdesk.memory.phrase import MAX_PHRASE_CHARACTERS
from catdesk.memory.wordcount import Band
from catdesk.project.provenance import Origin
from catdesk.ui.grid.status import origin_name
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.choice import Choice, side_choice
from catdesk.ui.wording import number, tr

_TYPING_MS = 250
_BANDS = (Band.EXACT, Band.FROM_95, Band.FROM_85, Band.FROM_75, Band.FROM_50, Band.NO_MATCH)


class FilterBar(Bar):
    """The bar of row filters, which apply only while it is on show."""

    finished = Signal()

    def __init__(self, editor: Editor, apply: Callable[[Keep | None], None], flagged: Keep) -> None:
        super().__init__(background=Ink.WINDOW)
        self._editor, self._apply, self._flagged = editor, apply, flagged
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._pause.timeout.connect(self._filter)
        self.text = QLineEdit(clearButtonEnabled=True, maxLength=MAX_PHRASE_CHARACTERS)
        self.text.setPlaceholderText(self.tr("Rows with this text"))
        self.text.setAccessibleName(self.tr("Text to filter by"))
        self.sides = side_choice()
        self.rows = Choice(self._titles(), self.tr("Status to filter by"))
        origins: dict[Origin | None, str] = {o: origin_name(o).capitalize() for o in Origin}
        self.origin = Choice({None: self.tr("Any origin")} | origins, self.tr("Origin"))
        bands: dict[Band | None, str] = {band: tr(BAND_TITLES[band]) for band in _BANDS}
        self.band = Choice({None: self.tr("Any match")} | bands, self.tr("Match band"))
        self._choices = (self.sides, self.rows, self.origin, self.band)
        self.findings = QCheckBox(self.tr("With findings"))
        for place, widget in enumerate((self.text, *self._choices, self.findings)):
            self.row.insertWidget(place, widget, 2 if widget is self.text else 0)
        self.label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.add_button(self.tr("Show all"), self._finish)
        self.text.textChanged.connect(lambda: self._pause.start())
        self.text.returnPressed.connect(self._filter)
        self.text.returnPressed.connect(self.finished)
        for choice in self._choices:
            choice.currentIndexChanged.connect(self._filter)
        self.findings.toggled.connect(self._filter)
        editor.scope_changed.connect(self.dismiss)
        self.hide()

    def start(self) -> None:
        self.show()
        self._filter()
        self.text.selectAll()
        self.text.setFocus()

    def show_only(self, wanted: RowCriteria) -> None:
        self.hide()  # or each field would filter by itself
        self._set(wanted)
        self.show()
        self._filter()
        self.finished.emit()

    def dismiss(self) -> None:
        if not self.isHidden():
            self.hide()
            self._set(RowCriteria())
            self._apply(None)

    def stop(self) -> None:
        self._pause.stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._finish()
        else:
            super().keyPressEvent(event)

    def _set(self, wanted: RowCriteria) -> None:
        self.text.setText(wanted.text)
        self.rows.set_value(wanted.rows)
        self.origin.set_value(wanted.origin)
        self.band.set_value(wanted.band)
        self.findings.setChecked(wanted.flagged)

    def _finish(self) -> None:
        self.dismiss()
        self.finished.emit()

    def _filter(self) -> None:
        self._pause.stop()
        if self.isHidden():
            return
        segments = self._editor.segments
        choices = (self.sides.value, self.origin.value, self.band.value, self.findings.isChecked())
        wanted = RowCriteria(self.rows.value, self.text.text(), *choices)
        self._apply(row_filter(segments, wanted, self._flagged))
        shown = len(segments if self._editor.listed is None else self._editor.listed)
        self.label.setText(self.tr("{} of {}").format(number(shown), number(len(segments))))

    def _titles(self) -> dict[RowFilter, str]:
        return {
            RowFilter.ALL: self.tr("Any status"),
            RowFilter.UNCONFIRMED: self.tr("Not confirmed"),
            RowFilter.EMPTY: self.tr("Untranslated"),
            RowFilter.DRAFT: self.tr("Drafts"),
            RowFilter.CONFIRMED: self.tr("Confirmed"),
            RowFilter.REPEATED: self.tr("Repeated sources"),
            RowFilter.LOCKED: self.tr("Locked"),
            RowFilter.NOTED: self.tr("With a note"),
            RowFilter.WRONG_TAGS: self.tr("With wrong tags"),
        }
