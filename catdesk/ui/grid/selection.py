"""The rows that are selected, for a command on many at once."""

from catdesk.project.segments import Segment
from catdesk.ui.grid.filtered import FilteredRows


class RowSelection:
    """A set of listed segments. Without one, commands apply to the active segment."""

    def __init__(self, listing: FilteredRows) -> None:
        self.enabled = False
        self.ids: set[int] = set()
        self._listing = listing
        self._anchor = 0

    def __bool__(self) -> bool:
        return bool(self.ids)

    @property
    def segments(self) -> list[Segment]:
        """In order, as they now stand."""
        rows = (row for number in self.ids if (row := self._listing.row_of(number)) is not None)
        return [self._listing[row] for row in sorted(rows)]

    def clear(self) -> None:
        self.ids = set()

    def extend(self, active: int, row: int) -> None:
        """From the row where selecting began, or else from the active one."""
        anchor = self._listing.row_of(self._anchor) if self.ids else None
        self.span(active if anchor is None else anchor, row)

    def span(self, first: int, last: int) -> None:
        self._anchor = self._listing[first].id
        rows = range(min(first, last), max(first, last) + 1)
        self.ids = {self._listing[row].id for row in rows} if len(rows) > 1 else set()

    def toggle(self, active: int, row: int) -> None:
        self._anchor = self._listing[row].id
        self.ids = (self.ids or {self._listing[active].id}) ^ {self._anchor}
