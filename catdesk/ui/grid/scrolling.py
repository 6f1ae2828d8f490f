"""Scrolling through rows whose heights are only worked out for those near the view."""

from collections.abc import Callable, Iterator

STEPS_IN_A_ROW = 64
"""The scroll bar's resolution."""


class Scrolling:
    """The scroll position: the top row, and how many of its pixels are above the view."""

    def __init__(self, height_of: Callable[[int], int]) -> None:
        self.count = 0
        self.view_height = 0
        self._height_of = height_of
        self._place = (0, 0)

    @property
    def value(self) -> int:
        return self._value_of(self._place)

    @property
    def maximum(self) -> int:
        return self._value_of(self._last_place())

    def visible(self) -> Iterator[tuple[int, int, int]]:
        """Each row in view, with its top and its height."""
        row, top = self._place[0], -self._place[1]
        while row < self.count and top < self.view_height:
            height = self._height_of(row)
            yield row, top, height
            row, top = row + 1, top + height

    def scroll(self, pixels: int) -> None:
        """Downwards; with 0, just keep within the rows."""
        self._go(self._place[0], self._place[1] + pixels)

    def set_value(self, value: int) -> None:
        row, steps = divmod(value, STEPS_IN_A_ROW)
        past_end = value >= self.maximum
        self._go(self.count if past_end else row, 0)
        if not past_end:
            self.scroll(steps * self._height_of(row) // STEPS_IN_A_ROW)

    def reveal(self, row: int, top: int | None = None) -> None:
        """Show a whole row: as near to `top` as that allows, or a little above the middle."""
        room = self.view_height - self._height_of(row)
        self._go(row, -max(0, room * 2 // 5 if top is None else min(top, room)))

    def _go(self, row: int, offset: int) -> None:
        self._place = min(self._settled(row, offset), self._last_place())

    def _last_place(self) -> tuple[int, int]:
        return self._settled(self.count, -self.view_height)

    def _settled(self, row: int, offset: int) -> tuple[int, int]:
        row = min(row, self.count)
        while offset < 0 and row > 0:
            row -= 1
            offset += self._height_of(row)
        while row < self.count and offset >= self._height_of(row):
            offset -= self._height_of(row)
            row += 1
        return row, max(0, offset)

    def _value_of(self, place: tuple[int, int]) -> int:
        row, offset = place
        return row * STEPS_IN_A_ROW + (
            offset and -(-offset * STEPS_IN_A_ROW // self._height_of(row))
        )
