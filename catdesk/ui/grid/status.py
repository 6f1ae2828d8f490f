"""A row's last column: its status as a shape, its origin and match, and a mark for a finding."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from catdesk.checks.findings import Finding, Severity
from catdesk.editing.aids.live_checks import messages_of
from catdesk.project.provenance import Origin
from catdesk.project.segments import Segment
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.labels import smaller
from catdesk.ui.wording import tr

_UNIT = 14
"""The marks are drawn in a square of this size, and scaled."""


def origin_name(origin: Origin | None) -> str:
    return {
        None: "",
        Origin.TYPED: tr("typed"),
        Origin.SUGGESTIONS: tr("suggested"),
        Origin.MACHINE: tr("machine"),
        Origin.MEMORY: tr("memory"),
        Origin.REPETITION: tr("repetition"),
        Origin.SOURCE: tr("source"),
        Origin.IMPORTED: tr("imported"),
        Origin.REVIEW: tr("reviewer"),
    }[origin]


@dataclass(frozen=True, slots=True)
class RowStatus:
    """What a row's last column says of its segment."""

    segment: Segment
    confirmed: bool
    """Confirmed, and on disk."""
    findings: Sequence[Finding] = ()

    @property
    def flag(self) -> str:
        return messages_of(self.findings)

    @property
    def severity(self) -> Severity | None:
        found = {each.severity for each in self.findings}
        return next((each for each in Severity if each in found), None)

    @property
    def name(self) -> str:
        if not self.segment.translatable:
            return tr("Not to be translated")
        if self.segment.locked:
            return tr("Locked")
        if self.confirmed:
            return tr("Confirmed")
        return tr("Not confirmed") if self.segment.target else tr("Untranslated")

    @property
    def origin(self) -> str:
        percent = self.segment.provenance.percent
        return self._label if percent is None else f"{percent}% {self._label}"

    @property
    def _label(self) -> str:
        segment, own = self.segment, self.segment.provenance
        if own.tool and segment.target:
            if own.tool.rejected and not (segment.edited or segment.confirmed):
                return tr("rejected")
            if own.tool.machine:
                return tr("MT") if own.percent else tr("imported MT")
        return origin_name(segment.origin)

    @property
    def description(self) -> str:
        origin = self.origin
        if self.segment.edited:
            own = self.segment.provenance.own
            origin = (tr("{} and typed") if own else tr("{}, then edited")).format(origin)
        first = f"{self.name} ({origin})" if origin else self.name
        return "\n".join(filter(None, (first, self._as_it_came, self.flag, self.segment.note)))

    @property
    def _as_it_came(self) -> str:
        """What the file said of the segment, in its tool's own words."""
        tool, percent = self.segment.provenance.tool, self.segment.provenance.percent
        said = tool and ", ".join(
            filter(None, (tool.status, tool.origin, f"{percent}%" if percent else ""))
        )
        return tr("In {}: {}").format(tool.tool, said) if tool and said else ""

    def paint(self, painter: QPainter, line: QRect) -> None:
        size = painter.fontMetrics().height() - 2
        painter.save()
        self._paint_origin(painter, line.adjusted(size + 15, 0, 0, 0))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(line.left() + 10, line.center().y() + 1 - size / 2)
        painter.scale(size / _UNIT, size / _UNIT)
        self._paint_state(painter)
        painter.translate((line.width() - size - 14) * _UNIT / size, 0)
        if self.severity is Severity.ERROR:
            _paint_error(painter)
        elif self.severity:
            _paint_warning(painter)
        elif self.segment.note:
            _paint_note(painter)
        painter.restore()

    def _paint_origin(self, painter: QPainter, area: QRect) -> None:
        """The percentage has its colour until the match is edited."""
        segment, middle = self.segment, Qt.AlignmentFlag.AlignVCenter
        painter.setFont(smaller(painter.font()))
        label = self._label
        if segment.previous_source is not None and not segment.confirmed:
            label = tr("revised")
        elif (percent := segment.provenance.percent) is not None:
            colour = Ink.QUIET if segment.edited else Ink.GOOD if percent >= 100 else Ink.ACCENT
            painter.setPen(ink(colour))
            painter.drawText(area, middle, f"{percent}%")
            area.adjust(painter.fontMetrics().horizontalAdvance(f"{percent}% "), 0, 0, 0)
        painter.setPen(ink(Ink.QUIET))
        painter.drawText(area, middle, label)

    def _paint_state(self, painter: QPainter) -> None:
        circle = QRectF(1, 1, 12, 12)
        if not self.segment.editable:
            painter.setPen(_pen(Ink.QUIET))
            painter.drawRoundedRect(QRectF(4.5, 1.5, 5, 9), 2.5, 2.5)
            painter.setBrush(ink(Ink.QUIET))
            painter.drawRoundedRect(QRectF(3, 7, 8, 5.5), 1, 1)
        elif self.confirmed:
            painter.setPen(_pen(Ink.GOOD))
            painter.setBrush(ink(Ink.GOOD))
            painter.drawEllipse(circle)
            painter.setPen(_pen(Ink.PAPER, 1.7))
            painter.drawPolyline([QPointF(4, 7.2), QPointF(6.2, 9.4), QPointF(10, 4.9)])
        else:
            painter.setPen(_pen(Ink.ACCENT if self.segment.target else Ink.FAINT))
            painter.drawEllipse(circle)
            if self.segment.target:
                painter.setBrush(ink(Ink.ACCENT))
                painter.drawPie(circle, 90 * 16, 180 * 16)


def _paint_error(painter: QPainter) -> None:
    painter.setPen(_pen(Ink.ERROR))
    painter.setBrush(ink(Ink.ERROR))
    painter.drawRoundedRect(QRectF(1.5, 1.5, 11, 11), 2, 2)
    painter.setPen(_pen(Ink.PAPER, 1.6))
    painter.drawLine(QPointF(4.7, 4.7), QPointF(9.3, 9.3))
    painter.drawLine(QPointF(4.7, 9.3), QPointF(9.3, 4.7))


def _paint_warning(painter: QPainter) -> None:
    painter.setPen(_pen(Ink.WARNING))
    painter.setBrush(ink(Ink.WARNING))
    painter.drawPolygon([QPointF(7, 1.5), QPointF(13, 12.5), QPointF(1, 12.5)])
    painter.setPen(_pen(Ink.PAPER, 1.6))
    painter.drawLine(QPointF(7, 5.3), QPointF(7, 8.3))
    painter.drawPoint(QPointF(7, 10.9))


def _paint_note(painter: QPainter) -> None:
    painter.setPen(_pen(Ink.QUIET, 1.1))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(2, 1.5, 10, 11), 1.5, 1.5)
    for y in (5.5, 8.5):
        painter.drawLine(QPointF(4.5, y), QPointF(9.5, y))


def _pen(colour: Ink, width: float = 1.3) -> QPen:
    style, cap, join = Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    return QPen(ink(colour), width, style, cap, join)
