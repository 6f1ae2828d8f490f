"""Post-editing time against operations. A click on a point goes to its segment."""

from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from catdesk.study.judging.corpus import PostEdit
from catdesk.ui.theme import Ink, ink

_RADIUS = 3
_CLICK_PIXELS = 12


class TimePlot(QWidget):
    """A scatter plot of post-editing time."""

    picked = Signal(int)
    """With the index of a pair."""

    def __init__(self, pairs: Sequence[PostEdit]) -> None:
        super().__init__()
        self.setAccessibleName(self.tr("Post-editing time against operations"))
        self._points = {
            index: (len(pair.alignment.operations), pair.translation.seconds)
            for index, pair in enumerate(pairs)
            if pair.translation.seconds is not None
        }
        self._ticks = [
            list(map(float, MaxNLocator(5, integer=True).tick_values(0, max(1, *values))))
            for values in zip(*self._points.values(), strict=True)
        ]
        self._current: int | None = None

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 160)

    def point_out(self, index: int) -> None:
        self._current = index
        self.update()

    def place_of(self, index: int) -> QPointF:
        return self._place(self._area(), *self._points[index])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def away(index: int) -> float:
            return (self.place_of(index) - event.position()).manhattanLength()

        nearest = min(self._points, key=away)
        if away(nearest) <= _CLICK_PIXELS:
            self.picked.emit(nearest)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self._area()
        with QPainter(self) as painter:
            painter.setPen(ink(Ink.RULE))
            painter.setBrush(ink(Ink.PAPER))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            self._draw_axes(painter, area)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            colour = ink(Ink.ACCENT)
            colour.setAlphaF(0.6 if len(self._points) < 300 else 0.25)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            for point in self._points.values():
                painter.drawEllipse(self._place(area, *point), _RADIUS, _RADIUS)
            if self._current in self._points:
                painter.setPen(QPen(ink(Ink.TEXT), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(self.place_of(self._current), 2 * _RADIUS, 2 * _RADIUS)

    def _draw_axes(self, painter: QPainter, area: QRectF) -> None:
        line, flag = self.fontMetrics().height(), Qt.AlignmentFlag
        for tick in self._ticks[1]:
            y = self._place(area, 0, tick).y()
            painter.setPen(ink(Ink.RULE))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(ink(Ink.QUIET))
            box = QRectF(0, y - line / 2, area.left() - 10, line)
            painter.drawText(box, flag.AlignRight, f"{tick:,.0f}")
        for tick in self._ticks[0]:
            box = QRectF(self._place(area, tick, 0).x() - 40, area.bottom() + 6, 80, line)
            painter.drawText(box, flag.AlignHCenter, f"{tick:,.0f}")
        inside = QRectF(self.rect()).adjusted(10, 6, -10, -6)
        painter.drawText(inside, flag.AlignTop, self.tr("Post-editing time, seconds"))
        below = flag.AlignBottom | flag.AlignHCenter
        painter.drawText(inside, below, self.tr("Operations in the segment"))

    def _area(self) -> QRectF:
        line = self.fontMetrics().height()
        left = self.fontMetrics().horizontalAdvance(f"{self._ticks[1][-1]:,.0f}") + 22
        return QRectF(self.rect()).adjusted(left, 2.2 * line, -22, -3 * line)

    def _place(self, area: QRectF, operations: float, seconds: float) -> QPointF:
        return QPointF(
            area.left() + area.width() * operations / self._ticks[0][-1],
            area.bottom() - area.height() * seconds / self._ticks[1][-1],
        )
