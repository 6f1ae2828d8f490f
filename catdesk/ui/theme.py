"""The light and the dark look. A widget that keeps colours redoes them on PaletteChange."""

from enum import Enum, StrEnum

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from catdesk.ui.preferences import preference, set_preference


class Theme(StrEnum):
    """The user's choice of light or dark."""

    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class Ink(Enum):
    """A colour, light and dark. Text inks have a contrast of 4.5 or more on PAPER."""

    TEXT = ("#1c2026", "#e6e8eb")
    QUIET = ("#646c78", "#9ba3af")
    FAINT = ("#a3aab4", "#7d8591")
    PAPER = ("#ffffff", "#1b1e23")
    WINDOW = ("#f3f4f6", "#262a31")
    BUTTON = ("#fbfbfc", "#353a43")
    RULE = ("#e2e5ea", "#333841")
    ACCENT = ("#2563c9", "#7fb0ff")
    SELECTION = ("#2563c9", "#3566b8")
    ACTIVE = ("#edf3fd", "#232c3b")
    """Behind the active row, and behind notices."""
    SELECTED = ("#d9e6fb", "#2b3d5c")
    """Behind selected rows."""
    DIVIDER = ("#c4cad3", "#4b525e")
    """Between paragraphs."""
    GOOD = ("#1d7a45", "#67cf93")
    WARNING = ("#a15c00", "#f0b455")
    ERROR = ("#c0302b", "#ff8a80")
    TERM = ("#7a3fc0", "#c3a1f5")
    ADDED = ("#d7f2df", "#1f4a30")
    """This and the next three are backgrounds."""
    REMOVED = ("#fbe0de", "#562a29")
    MARKED = ("#fdf0c2", "#54471a")
    SUGGESTED = ("#f3f5f7", "#272b32")
    TAG = ("#dfe4f7", "#3c4568")
    TAG_TEXT = ("#37448c", "#d5dcff")
    LIKELY = ("#21766c", "#74c7bb")
    UNCERTAIN = ("#8a6512", "#cfb06a")
    DOUBTFUL = ("#a8525e", "#d9949e")


def is_dark() -> bool:
    return QGuiApplication.palette().window().color().lightness() < 128


def ink(which: Ink) -> QColor:
    return QColor(which.value[is_dark()])


def chosen_theme() -> Theme:
    return next((theme for theme in Theme if theme == preference("theme")), Theme.SYSTEM)


def choose_theme(theme: Theme) -> None:
    set_preference("theme", theme)
    apply_theme()


def apply_theme() -> None:
    theme = chosen_theme()
    system_is_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
    QApplication.setPalette(
        _palette(system_is_dark if theme is Theme.SYSTEM else theme is Theme.DARK)
    )


def _palette(dark: bool) -> QPalette:
    def colour(which: Ink) -> QColor:
        return QColor(which.value[dark])

    role = QPalette.ColorRole
    palette = QPalette(colour(Ink.BUTTON), colour(Ink.WINDOW))
    for which, roles in {
        Ink.TEXT: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        Ink.PAPER: (role.Base, role.ToolTipBase),
        Ink.WINDOW: (role.AlternateBase,),
        Ink.QUIET: (role.PlaceholderText,),
        Ink.ACCENT: (role.Link, role.LinkVisited),
        Ink.SELECTION: (role.Highlight, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, colour(which))
    palette.setColor(role.HighlightedText, Qt.GlobalColor.white)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colour(Ink.FAINT))
    return palette
