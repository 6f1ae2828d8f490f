"""The grid. It lays out only the rows in view, so its speed does not depend on their number."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QMenu, QToolTip

from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.search.filtering import Keep, RowCriteria
from catdesk.editing.typing.editor import Editor
from catdesk.formats.units import UnitKind
from catdesk.project.segments import Change, Segment
from catdesk.text.segmentation import Span
from catdesk.ui.grid.active import ActiveRow
from catdesk.ui.grid.document import MARGIN
from catdesk.ui.grid.filtered import FilteredRows
from catdesk.ui.grid.pacing import CheckPacing
from catdesk.ui.grid.rows import GridColumns, RowLayouts
from catdesk.ui.grid.scrolling import STEPS_IN_A_ROW, Scrolling
from catdesk.ui.grid.selection import RowSelection
from catdesk.ui.grid.status import RowStatus
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.buttons import popup_menu
from catdesk.ui.widgets.labels import plain_tip
from catdesk.ui.work import on_ui_thread

_OUT_OF_SIGHT = -30_000
"""Where the active row waits while scrolled away. Hiding it would take its focus."""
_WHEEL_PIXELS = 80


class Grid(QAbstractScrollArea):
    """The rows of sources and targets."""

    selection_changed = Signal()
    filter_wanted = Signal(RowCriteria)
    menu_requested = Signal(QMenu)
    """The context menu of the selected rows, or of the active one, is about to open."""

    def __init__(self, editor: Editor, claims: Callable[[QKeyEvent], bool]) -> None:
        super().__init__()
        self.listing = FilteredRows(editor)
        self.selection = RowSelection(self.listing)
        self.text_font = QFont(self.font())
        self.shows_spaces = False
        self._checks: LiveChecks | None = None
        self._misspelled: dict[int, tuple[Segment, list[Span]]] = {}
        self.pacing = CheckPacing(self.viewport())
        self._kinds: set[UnitKind] = set()
        self._clicked_top: int | None = None
        self._selecting = False
        self._editor = editor
        self._scrolling = Scrolling(self._height_of)
        self._rows = self._new_rows()
        self._awaits_saving = False
        self._last_entered: int | None = None
        self._placed: list[tuple[int, int, int]] = []
        self.active_row = ActiveRow(self.viewport(), editor, claims)
        self.source, self.target = self.active_row.source, self.active_row.target
        self.setAccessibleName(self.tr("Segments"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusProxy(self.target)
        self.verticalScrollBar().actionTriggered.connect(self._follow_scroll_bar)
        self.active_row.grown.connect(self._arrange)
        self.target.used.connect(self._keep_in_view)
        self.target.used.connect(self.deselect)
        self.target.extended.connect(self.extend_selection)
        self.target.stepped.connect(self.step)
        self.target.paged.connect(self._page)
        editor.entered.connect(self._enter)
        editor.scope_changed.connect(self._relist)
        editor.project.changed.connect(self._follow_changes)
        editor.rearranged.connect(self._relist)
        editor.project.writer.tried.connect(on_ui_thread(self, self._follow_saving))
        self._relist()

    @property
    def chosen(self) -> list[Segment]:
        """The selected segments, or else the active one."""
        return self.selection.segments or list(filter(None, [self._editor.active]))

    def set_filter(self, keep: Keep | None) -> None:
        """List only the segments that `keep` passes, or with None all."""
        self.deselect()
        self.listing.keep = keep
        self.listing.rebuild()
        self._scrolling.count = len(self.listing)
        wanted = self._last_entered
        if wanted is None or self.listing.row_of(wanted) is None:
            wanted = self.listing[0].id if self.listing else None
        self._editor.enter(wanted)
        self.reveal()

    def show_checks(self, checks: LiveChecks) -> None:
        self._checks = checks
        checks.outdated.connect(self._misspelled.clear)
        checks.outdated.connect(self.refresh)

    def flag_of(self, segment: Segment) -> str:
        """What is wrong with a segment, or an empty string."""
        return self._checks.flag_of(segment) if self._checks else ""

    def misspelled_in(self, segment: Segment) -> list[Span]:
        if not (segment.target and self._checks and self._checks.underlining):
            return []
        known = self._misspelled.get(segment.id)
        if known is None or known[0] is not segment:
            spans = [each.span for each in self._checks.misspellings(segment) if each.span]
            known = self._misspelled[segment.id] = (segment, spans)
        return known[1]

    def show_spaces(self, shown: bool) -> None:
        self.shows_spaces = shown
        self.set_text_font(self.text_font)

    def set_text_font(self, font: QFont) -> None:
        self.text_font = font
        self.active_row.restyle(font, spaces=self.shows_spaces)
        self._refit()

    def refresh(self) -> None:
        self.viewport().update()

    def step(self, rows: int) -> None:
        """Go that many rows down, or as far as there are any."""
        if self.listing:
            row = min(max(0, (self._active_index() or 0) + rows), len(self.listing) - 1)
            self._editor.enter(self.listing[row].id)
            self.reveal()

    def extend_selection(self, rows: int) -> None:
        """Step, and select from where selecting began."""
        if self.selection.enabled and (active := self._active_index()) is not None:
            row = min(max(0, active + rows), len(self.listing) - 1)
            self.selection.extend(active, row)
            self._enter_selecting(row, 0 if rows < 0 else None)

    def select_all(self) -> None:
        if self.selection.enabled and self.listing:
            self.selection.span(0, len(self.listing) - 1)
            self._show_selection()

    def deselect(self) -> None:
        if self.selection:
            self.selection.clear()
            self._show_selection()

    def reveal(self) -> None:
        """Bring the active row to the middle. One that is clicked stays under the pointer."""
        if (row := self._active_index()) is not None:
            self._scrolling.reveal(row, self._clicked_top)
        self._arrange()

    def status_of(self, segment: Segment, *, checked: bool = True) -> RowStatus:
        confirmed = self._editor.project.is_confirmed_on_disk(segment)
        findings = self._checks.shown_for(segment) if self._checks and checked else []
        return RowStatus(segment, confirmed, findings)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.pacing.begin_paint()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), ink(Ink.PAPER))
            if not self.listing:
                painter.setPen(ink(Ink.QUIET))
                text = self.tr("No segment matches the filter.") if self.listing.keep else ""
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)
            for row, top, height in self._scrolling.visible():
                area = QRect(0, top, self.viewport().width(), height)
                if area.intersects(event.rect()):
                    self._paint_row(painter, row, area, event.rect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.set_text_font(self.text_font)
        super().changeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        pixels = event.pixelDelta().y() or event.angleDelta().y() * _WHEEL_PIXELS // 120
        self._scrolling.scroll(-pixels)
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, held = event.position().toPoint(), event.modifiers()
        if (found := self._row_at(point.y())) is None:
            return
        row, top = found
        QGuiApplication.inputMethod().commit()
        columns, segment, active = self._rows.columns, self.listing[row], self._active_index()
        cursor = None
        if columns.target <= point.x() < columns.status:
            cursor = self._rows.target_position(segment, point.x(), point.y() - top)
        active = active if self.selection.enabled else None
        if active is not None and held & Qt.KeyboardModifier.ShiftModifier:
            self.selection.extend(active, row)
        elif active is not None and held & Qt.KeyboardModifier.ControlModifier:
            self.selection.toggle(active, row)
        elif event.button() is Qt.MouseButton.LeftButton or segment.id not in self.selection.ids:
            self.selection.clear()
        self._clicked_top = top - self._heading_height(row)
        try:
            self._enter_selecting(row, cursor)
        finally:
            self._clicked_top = None
        self.target.setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Only one that falls beside the active row's fields, in its padding, comes here."""
        point, columns = event.position().toPoint(), self._rows.columns
        self.mousePressEvent(event)
        if columns.source <= point.x() < columns.status and self._row_at(point.y()):
            field = self.source if point.x() < columns.target else self.target
            field.setFocus()
            field.select_word_at(field.mapFrom(self.viewport(), point))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._editor.active:
            menu = popup_menu(self)
            self.menu_requested.emit(menu)
            menu.close() if menu.isEmpty() else menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            found = self._row_at(event.y()) if event.x() >= self._rows.columns.status else None
            text = self.status_of(self.listing[found[0]]).description if found else ""
            QToolTip.showText(event.globalPos(), plain_tip(text), self)
            return True
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """The scroll bar's value counts rows, not pixels; `_follow_scroll_bar` acts on it."""

    def _new_rows(self) -> RowLayouts:
        count = len(self._editor.project.segments)
        columns = GridColumns.within(self.viewport().width(), self.font(), count, self._kinds)
        return RowLayouts(
            self.text_font, columns, self._editor.project.languages, spaces=self.shows_spaces
        )

    def _active_index(self) -> int | None:
        active = self._editor.active
        return None if active is None else self.listing.row_of(active.id)

    def _heading_height(self, row: int) -> int:
        return self.fontMetrics().height() + 12 if self.listing.starts_document(row) else 0

    def _height_of(self, row: int) -> int:
        segment = self.listing[row]
        active = segment is self._editor.active
        own = self.active_row.height() if active else self._rows.height(segment)
        return self._heading_height(row) + own

    def _row_at(self, y: int) -> tuple[int, int] | None:
        """The row, and the top of its text."""
        for row, top, height in self._scrolling.visible():
            if top <= y < top + height:
                return row, top + self._heading_height(row)
        return None

    def _paint_row(self, painter: QPainter, row: int, area: QRect, wanted: QRect) -> None:
        segment, rows = self.listing[row], self._rows
        if heading := self._heading_height(row):
            band = QRect(0, area.top(), area.width(), heading)
            painter.fillRect(band, ink(Ink.WINDOW))
            painter.setPen(ink(Ink.TEXT))
            name = self._editor.project.documents[segment.document].name
            band.setLeft(rows.columns.source + MARGIN)
            painter.drawText(band, Qt.AlignmentFlag.AlignVCenter, name)
            area.setTop(area.top() + heading)
        active = segment is self._editor.active
        checked = not (self._checks and segment.target) or self.pacing.admits(segment.id)
        if segment.id in self.selection.ids:
            painter.fillRect(area, ink(Ink.SELECTED))
        elif active:
            painter.fillRect(area, ink(Ink.ACTIVE))
        if not active and wanted.left() < rows.columns.status:
            misspelled = self.misspelled_in(segment) if checked else []
            rows.paint_texts(painter, segment, area.top(), misspelled)
        if self.listing.ends_paragraph(row):
            painter.fillRect(0, area.bottom(), area.width(), 1, ink(Ink.DIVIDER))
        else:
            painter.setPen(QPen(ink(Ink.RULE), 1, Qt.PenStyle.DotLine))
            painter.drawLine(rows.columns.source, area.bottom(), rows.columns.status, area.bottom())
        if wanted.left() < rows.columns.source:
            number, kind = self.listing.number_of(row), segment.paragraph.kind
            rows.paint_margin(painter, number, kind, area.top(), active=active)
        if wanted.right() > rows.columns.status:
            line = rows.first_line(rows.columns.status, area.width(), area.top())
            self.status_of(segment, checked=checked).paint(painter, line)

    def _enter_selecting(self, row: int, cursor: int | None) -> None:
        self._selecting = True
        try:
            self._editor.enter(self.listing[row].id, cursor)
        finally:
            self._selecting = False
        self._show_selection()

    def _show_selection(self) -> None:
        self.refresh()
        self.selection_changed.emit()

    def _relist(self) -> None:
        self.deselect()
        self._kinds = {segment.paragraph.kind for segment in self._editor.segments}
        self.listing.rebuild()
        self._scrolling.count = len(self.listing)
        self._last_entered = self._editor.active.id if self._editor.active else None
        self._refit()

    def _refit(self) -> None:
        self._rows = self._new_rows()
        self._scrolling.view_height = self.viewport().height()
        self.active_row.fit(self._rows.columns, self.viewport().height())
        self.reveal()
        self.refresh()

    def _enter(self) -> None:
        if not self._selecting:
            self.deselect()
        if segment := self._editor.active:
            self._last_entered = segment.id
            row = self.listing.include(segment.id)
            self._scrolling.count = len(self.listing)
            place = self.tr("Segment {}").format(self.listing.number_of(row))
            self.target.setAccessibleDescription(f"{place}: {segment.source.plain[:500]}")
        self.active_row.start()
        self.reveal()
        self.refresh()

    def _follow_changes(self, changes: list[Change]) -> None:
        before, after = changes[0].before, changes[0].after
        self._awaits_saving |= any(change.after.confirmed for change in changes)
        if len(changes) > 1 or after is not self._editor.active:
            self._arrange()
            self.refresh()
        elif replace(before, target=after.target) != after:
            self._repaint_statuses()

    def _follow_saving(self) -> None:
        if self._awaits_saving:
            writer = self._editor.project.writer
            self._awaits_saving = writer.committed < writer.queued
            self._repaint_statuses()

    def _keep_in_view(self) -> None:
        if not self.viewport().rect().contains(self.active_row.geometry()):
            self.reveal()

    def _repaint_statuses(self) -> None:
        self.viewport().update(self.viewport().rect().adjusted(self._rows.columns.status, 0, 0, 0))

    def _page(self, direction: int) -> None:
        self.step(direction * max(1, len(list(self._scrolling.visible())) - 2))

    def _follow_scroll_bar(self) -> None:
        self._scrolling.set_value(self.verticalScrollBar().sliderPosition())
        self._arrange()

    def _arrange(self) -> None:
        """Place the active row and the scroll bar, and repaint if any row has moved."""
        self._scrolling.scroll(0)
        visible, active = list(self._scrolling.visible()), self._active_index()
        tops = (top + self._heading_height(row) for row, top, _ in visible if row == active)
        self.active_row.move(self._rows.columns.source, next(tops, _OUT_OF_SIGHT))
        bar = self.verticalScrollBar()
        bar.setRange(0, self._scrolling.maximum)
        bar.setSingleStep(STEPS_IN_A_ROW)
        bar.setPageStep(max(1, len(visible) - 1) * STEPS_IN_A_ROW)
        if not bar.isSliderDown():
            bar.setValue(self._scrolling.value)
        if visible != self._placed:
            self._placed = visible
            self.refresh()
