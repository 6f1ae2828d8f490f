"""Spreading the checks of rows that come into view over several paints."""

from PySide6.QtCore import QDeadlineTimer, QTimer
from PySide6.QtWidgets import QWidget

_ALLOWANCE_MS = 8
_UNTIL_NEXT_PAINT_MS = 5


class CheckPacing:
    """Decides which rows a paint shows with their findings, and repaints for the others.

    Spelling and checks cost several times a row's paint, and would make scrolling jerk. A row
    that has had its turn always has one, so that a flag never blinks.
    """

    def __init__(self, viewport: QWidget) -> None:
        self._admitted: set[int] = set()
        self._deadline: QDeadlineTimer | None = None
        self._repaint = QTimer(viewport, singleShot=True, interval=_UNTIL_NEXT_PAINT_MS)
        self._repaint.timeout.connect(viewport.update)
        self.behind = False
        """Whether the last paint left a row without its findings."""

    def begin_paint(self) -> None:
        self._deadline, self.behind = None, False

    def admits(self, number: int) -> bool:
        """Each paint admits at least one new segment."""
        if number in self._admitted:
            return True
        if self._deadline is None:
            self._deadline = QDeadlineTimer(_ALLOWANCE_MS)
        elif self._deadline.hasExpired():
            self.behind = True
            self._repaint.start()
            return False
        self._admitted.add(number)
        return True
