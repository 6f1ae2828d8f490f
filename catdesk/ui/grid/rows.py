"""Laying out and painting the rows that are not being edited."""

from collections import OrderedDict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextCharFormat

from catdesk.formats.units import UnitKind
from catdesk.project.formatting import Formatting, formatting_of
from catdesk.project.segments import Segment
from catdesk.text.languages import LanguagePair, is_right_to_left
from catdesk.text.segmentation import Span
from catdesk.text.tagged import Text
from catdesk.ui.grid.document import MARGIN, SegmentDocument, from_qt
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.labels import smaller
from catdesk.ui.wording import tr

PADDING = 3
_LONGEST_SHOWN = 1500
"""A longer text shows in full once its segment is active."""
_KEPT_LAYOUTS = 200


@dataclass(frozen=True, slots=True)
class GridColumns:
    """The columns' left edges, in pixels. The segment's number stands before its kind."""

    kind: int
    source: int
    text_width: int
    width: int

    @staticmethod
    def within(width: int, font: QFont, rows: int, kinds: Iterable[UnitKind]) -> "GridColumns":
        """Only the kinds that the project has take room."""
        metrics, small = QFontMetrics(font), QFontMetrics(smaller(font))
        numbers = metrics.horizontalAdvance("0" * max(3, len(str(rows)))) + 14
        labels = [small.horizontalAdvance(name) + 6 for name in map(kind_name, kinds) if name]
        source = numbers + max(labels, default=0)
        status = small.horizontalAdvance(tr("100% imported")) + metrics.height() * 2 + 22
        return GridColumns(numbers, source, max(60, (width - source - status) // 2), width)

    @property
    def target(self) -> int:
        return self.source + self.text_width

    @property
    def status(self) -> int:
        return self.target + self.text_width


def kind_name(kind: UnitKind) -> str:
    return {
        UnitKind.HEADING: tr("heading"),
        UnitKind.CELL: tr("cell"),
        UnitKind.LIST_ITEM: tr("list item"),
        UnitKind.FOOTNOTE: tr("footnote"),
        UnitKind.CODE: tr("code"),
    }.get(kind, "")


class RowLayouts:
    """A cache of laid-out rows, for one font, width and theme."""

    def __init__(
        self, font: QFont, columns: GridColumns, languages: LanguagePair, *, spaces: bool
    ) -> None:
        self.columns = columns
        self._font, self._spaces = font, spaces
        self._directions = is_right_to_left(languages.source), is_right_to_left(languages.target)
        self._heights: dict[int, tuple[Segment, int]] = {}
        self._layouts: OrderedDict[tuple[str, bool, Formatting], SegmentDocument] = OrderedDict()

    def height(self, segment: Segment) -> int:
        known = self._heights.get(segment.id)
        if known is None or known[0] is not segment:
            tallest = max(ceil(text.size().height()) for text in self._texts(segment))
            known = self._heights[segment.id] = (segment, tallest + 2 * PADDING)
        return known[1]

    def first_line(self, left: int, right: int, top: int) -> QRect:
        """Where something that belongs beside a row's first line goes."""
        return QRect(left, top + PADDING + MARGIN, right - left, QFontMetrics(self._font).height())

    def target_position(self, segment: Segment, x: int, y: int) -> int:
        """The place in the target nearest to a point of the row."""
        target = self._texts(segment)[1]
        point = QPointF(x - self.columns.target, y - PADDING)
        hit = target.documentLayout().hitTest(point, Qt.HitTestAccuracy.FuzzyHit)
        return min(from_qt(target.toRawText(), max(0, hit)), len(segment.target))

    def paint_texts(
        self, painter: QPainter, segment: Segment, top: int, misspelled: Sequence[Span]
    ) -> None:
        colour = Ink.TEXT if segment.editable else Ink.QUIET
        source, target = self._texts(segment)
        source.paint(painter, QPointF(self.columns.source, top + PADDING), colour)
        target.paint(painter, QPointF(self.columns.target, top + PADDING), colour, misspelled)

    def paint_margin(
        self, painter: QPainter, number: int, kind: UnitKind, top: int, *, active: bool
    ) -> None:
        painter.setPen(ink(Ink.ACCENT if active else Ink.QUIET))
        columns, middle = self.columns, Qt.AlignmentFlag.AlignVCenter
        right = Qt.AlignmentFlag.AlignRight | middle
        painter.drawText(self.first_line(0, columns.kind - 6, top), right, str(number))
        if columns.source > columns.kind:
            painter.save()
            painter.setFont(smaller(painter.font()))
            painter.drawText(
                self.first_line(columns.kind + 2, columns.source, top), middle, kind_name(kind)
            )
            painter.restore()

    def _texts(self, segment: Segment) -> tuple[SegmentDocument, SegmentDocument]:
        (source, target), formatting = self._directions, formatting_of(segment)
        return (
            self._laid_out(segment.source, source, formatting),
            self._laid_out(segment.target, target, formatting),
        )

    def _laid_out(self, text: Text, right_to_left: bool, formatting: Formatting) -> SegmentDocument:
        if len(text) > _LONGEST_SHOWN:
            text = Text.of(text[:_LONGEST_SHOWN], "…")
        key = (text.coded, right_to_left, formatting)
        if key not in self._layouts:
            document = self._layouts[key] = SegmentDocument(self._font, right_to_left)
            document.formatting, document.shows_spaces = formatting, self._spaces
            document.editable = False
            document.fill((text, QTextCharFormat()))
            document.setTextWidth(self.columns.text_width)
            if len(self._layouts) > _KEPT_LAYOUTS:
                self._layouts.popitem(last=False)
        self._layouts.move_to_end(key)
        return self._layouts[key]
