"""The active row: its two fields, and a line of detail under each."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from catdesk.editing.typing.editor import Editor
from catdesk.project.formatting import UNFORMATTED, formatting_of
from catdesk.project.segments import Segment
from catdesk.text.languages import is_right_to_left
from catdesk.text.tagged import Text
from catdesk.ui.grid.document import MARGIN
from catdesk.ui.grid.field import SegmentField
from catdesk.ui.grid.rows import PADDING, GridColumns
from catdesk.ui.grid.target import TargetField
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.markup import as_html, difference_html

_LONGEST_DETAIL = 600
_TOLD_BY_THE_KIND = ("Heading", "Table", "Table cell", "Footnote")


class ActiveRow(QWidget):
    """The active segment's two fields. It never shrinks while its segment is active."""

    grown = Signal()

    def __init__(
        self, parent: QWidget, editor: Editor, claims: Callable[[QKeyEvent], bool]
    ) -> None:
        super().__init__(parent)
        languages = editor.project.languages
        self.source = SegmentField(self, is_right_to_left(languages.source), claims)
        self.target = TargetField(self, is_right_to_left(languages.target), claims, editor)
        self.source.setAccessibleName(self.tr("Source"))
        self.target.setAccessibleName(self.tr("Target"))
        self.source.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.source.installEventFilter(self)
        self.about, self.alternatives = self._detail_label(), self._detail_label()
        self._editor = editor
        self._column_width = self._tallest_field = 100
        self._described: tuple[object, ...] = ()
        editor.changed.connect(self._follow_editor)

    def start(self) -> None:
        """Show the editor's active segment."""
        segment = self._editor.active
        names = segment.tag_names if segment else {}
        formatting = formatting_of(segment) if segment else UNFORMATTED
        self.source.start(segment.source if segment else Text(), names, formatting)
        self.target.start(segment.target if segment else Text(), names, formatting)
        self.resize(self.width(), 0)
        self._follow_editor()

    def restyle(self, font: QFont, *, spaces: bool) -> None:
        self.source.restyle(font, spaces=spaces)
        self.target.restyle(font, spaces=spaces)
        self._described = ()
        self.resize(self.width(), 0)
        self._follow_editor()

    def fit(self, columns: GridColumns, viewport_height: int) -> None:
        self._column_width = columns.text_width
        self._tallest_field = max(80, viewport_height * 2 // 3)
        self.setGeometry(columns.source, self.y(), 2 * columns.text_width, 0)
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Typing after selecting in the source goes to the target."""
        typing = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        if typing and isinstance(event, QKeyEvent) and event.text() and event.text().isprintable():
            self.target.setFocus()
            QApplication.sendEvent(self.target, event)
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(ink(Ink.FAINT if self.target.isReadOnly() else Ink.ACCENT), 1))
            painter.setBrush(ink(Ink.PAPER))
            painter.drawRoundedRect(
                QRectF(self.target.geometry()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4
            )

    def _detail_label(self) -> QLabel:
        label = QLabel(self, textFormat=Qt.TextFormat.RichText, wordWrap=True, indent=0)
        label.setForegroundRole(QPalette.ColorRole.PlaceholderText)
        label.setAlignment(Qt.AlignmentFlag.AlignTop)
        return label

    def _follow_editor(self) -> None:
        segment = self._editor.active
        if segment is None:
            return
        self.target.follow_editor()
        described = (
            segment.id,
            segment.note,
            segment.question,
            segment.previous_source,
            segment.confirmed,
        )
        if described != self._described:
            self._described = described
            self.about.setText(self._about(segment))
        completion = self._editor.completion
        self.alternatives.setText(
            " &nbsp;·&nbsp; ".join(
                as_html(Text.of(word.text.strip()), Ink.MARKED if chosen else None)
                for word in completion.alternatives
                for chosen in [word.text == completion.shown[0].text]
            )
        )
        self._arrange()

    def _about(self, segment: Segment) -> str:
        context = segment.paragraph.context
        lines = [] if context in _TOLD_BY_THE_KIND else [escape(context[:_LONGEST_DETAIL])]
        if segment.note:
            note = as_html(Text.of(segment.note[:_LONGEST_DETAIL]))
            title = self.tr("Question:") if segment.question else self.tr("Note:")
            lines.append(f"<b>{title}</b> {note}")
        if segment.previous_source is not None and not segment.confirmed:
            old, new = (
                text[:_LONGEST_DETAIL] for text in (segment.previous_source, segment.source)
            )
            lines.append(f"<b>{self.tr('Source changed:')}</b> {difference_html(old, new)}")
        return "<br>".join(filter(None, lines))

    def _arrange(self) -> None:
        width, before = self._column_width, self.height()
        columns = ((self.source, self.about, 0), (self.target, self.alternatives, width))
        sizes = []
        for field, label, left in columns:
            field.setGeometry(QRect(left, PADDING, width, field.height()))
            if field.document().textWidth() != field.viewport().width():
                field.document().setTextWidth(field.viewport().width())
            wanted = field.wanted_height()
            policy = Qt.ScrollBarPolicy
            too_tall = wanted > self._tallest_field
            field.setVerticalScrollBarPolicy(
                policy.ScrollBarAlwaysOn if too_tall else policy.ScrollBarAlwaysOff
            )
            detail = label.heightForWidth(width - 2 * MARGIN) + 5 if label.text() else 0
            sizes.append((min(wanted, self._tallest_field), detail))
        inner = max(before - 2 * PADDING, *map(sum, sizes))
        was = self.target.height()
        for (field, label, left), (_, detail) in zip(columns, sizes, strict=True):
            field.resize(width, inner - detail)
            label.setGeometry(
                left + MARGIN, PADDING + inner - detail + 2, width - 2 * MARGIN, detail
            )
        self.resize(2 * width, inner + 2 * PADDING)
        if self.target.height() != was:
            self.update()
        if self.height() != before:
            self.grown.emit()
