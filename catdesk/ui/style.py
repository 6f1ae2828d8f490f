"""Fusion, the one style that follows a palette on every system, with plainer icons."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPalette, QPen, QPixmap
from PySide6.QtWidgets import QProxyStyle, QStyle, QStyleOption, QWidget

from catdesk.ui.theme import is_dark

_ICONS = QStyle.StandardPixmap
_GREY = QColor("#828a96")
"""Readable in both themes; Fusion's own icons for panels vanish in the dark."""
_OUTLINED = (
    QStyle.PrimitiveElement.PE_IndicatorCheckBox,
    QStyle.PrimitiveElement.PE_IndicatorRadioButton,
    QStyle.PrimitiveElement.PE_PanelMenu,
)


class FusionStyle(QProxyStyle):
    """Qt's Fusion style, with icons and tick boxes that show in the dark."""

    def __init__(self) -> None:
        super().__init__("Fusion")

    def standardIcon(
        self,
        which: QStyle.StandardPixmap,
        option: QStyleOption | None = None,
        widget: QWidget | None = None,
    ) -> QIcon:
        if which.name.startswith("SP_Dialog"):
            return QIcon()
        if which in (_ICONS.SP_TitleBarCloseButton, _ICONS.SP_TitleBarNormalButton):
            return _panel_icon(closing=which is _ICONS.SP_TitleBarCloseButton)
        return super().standardIcon(which, option, widget)

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        if element in _OUTLINED and is_dark():
            # Their outline is a darkened window colour, which vanishes on a dark ground.
            palette = option.palette
            palette.setColor(QPalette.ColorRole.Window, _GREY)
            option.palette = palette
        super().drawPrimitive(element, option, painter, widget)


def _panel_icon(*, closing: bool) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(_GREY, 6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        if closing:
            painter.drawLines([QLineF(9, 9, 39, 39), QLineF(9, 39, 39, 9)])
        else:
            painter.drawRoundedRect(QRectF(8, 8, 32, 32), 4, 4)
    return QIcon(picture)
