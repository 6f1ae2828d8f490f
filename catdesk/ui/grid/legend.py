"""The line under the grid: the keys for suggestions, and what their colours mean."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QTextCharFormat
from PySide6.QtWidgets import QSizePolicy, QWidget

from catdesk.predict.confidence.levels import DOUBTFUL_BELOW, LIKELY_FROM, Level
from catdesk.text.tagged import Text
from catdesk.ui.grid.document import MARGIN, SegmentDocument
from catdesk.ui.grid.ghost import suggested_look
from catdesk.ui.theme import Ink, ink

_GAP = "     "


class Legend(QWidget):
    """The strip of suggestion keys and colours."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: Sequence[tuple[str, str]] = ()
        self._coloured = False
        self._calibrated = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(self.tr("Legend"))

    @property
    def text(self) -> str:
        return "".join(text.plain for text, _ in self._colour_runs())

    def show_keys(self, keys: Sequence[tuple[str, str]], *, coloured: bool) -> None:
        """Each key with what it does; those that do not fit are left off from the end."""
        self._keys, self._coloured = keys, coloured
        self._describe()

    def set_calibrated(self, calibrated: bool) -> None:
        self._calibrated = calibrated
        self._describe()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + 2 * MARGIN)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, keys = (SegmentDocument(self.font(), False) for _ in range(2))
        colours.fill(*self._colour_runs())
        left = self.width() - colours.idealWidth() - 4
        strong = QTextCharFormat()
        strong.setForeground(ink(Ink.TEXT))
        runs = []
        for key, meaning in self._keys:
            runs += [(Text.of(key), strong), (Text.of(" ", meaning, _GAP), QTextCharFormat())]
        keys.fill(*runs)
        while runs and keys.idealWidth() > left:
            del runs[-2:]
            keys.fill(*runs)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), ink(Ink.PAPER))
            for y in (0, self.height() - 1):
                painter.fillRect(0, y, self.width(), 1, ink(Ink.RULE))
            keys.paint(painter, QPointF(4, 0), Ink.QUIET)
            colours.paint(painter, QPointF(max(0, left), 0), Ink.QUIET)

    def _colour_runs(self) -> list[tuple[Text, QTextCharFormat]]:
        if not self._coloured:
            return []
        names = (self.tr("likely to be accepted"), self.tr("uncertain"), self.tr("doubtful"))
        runs = []
        for level, name in zip(Level, names, strict=True):
            runs += [(Text.of("  "), QTextCharFormat()), (Text.of(name), suggested_look(level))]
        if not self._calibrated:
            runs.append((Text.of("  ", self.tr("(not yet calibrated)")), QTextCharFormat()))
        return runs

    def _describe(self) -> None:
        meaning = self.tr(
            "The chance that you accept a suggested word is {:.0%} or more where it is upright, "
            "less where it has a dotted line, and under {:.0%} where it is slanted too."
        ).format(LIKELY_FROM, DOUBTFUL_BELOW)
        self.setToolTip(f"<p>{meaning}</p>" if self._coloured else "")
        self.setAccessibleDescription(self.text)
        self.update()
