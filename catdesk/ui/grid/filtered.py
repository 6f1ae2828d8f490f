"""Which segments the grid lists: those in the editor's scope that pass the filter."""

from bisect import bisect_left

from catdesk.editing.search.filtering import Keep
from catdesk.editing.typing.editor import Editor
from catdesk.project.segments import Segment


class FilteredRows:
    """The listed segments. One stays while it is edited, even if it would no longer pass."""

    def __init__(self, editor: Editor) -> None:
        self.keep: Keep | None = None
        self._editor = editor
        self._places: list[int] = []
        self._first = 0

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, row: int) -> Segment:
        return self._editor.project.segments[self._places[row]]

    def rebuild(self) -> None:
        project, segments = self._editor.project, self._editor.segments
        self._first = project.row_of(segments[0].id) if segments else 0
        segments = list(filter(self.keep, segments)) if self.keep else segments
        self._places = [project.row_of(segment.id) for segment in segments]
        self._editor.listed = frozenset(s.id for s in segments) if self.keep else None

    def row_of(self, number: int) -> int | None:
        project = self._editor.project
        if not project.has_segment(number):
            return None
        place = project.row_of(number)
        row = bisect_left(self._places, place)
        return row if self._places[row : row + 1] == [place] else None

    def include(self, number: int) -> int:
        """List a segment whatever the filter says, and return its row."""
        place = self._editor.project.row_of(number)
        row = bisect_left(self._places, place)
        if self.row_of(number) is None:
            self._places.insert(row, place)
        return row

    def number_of(self, row: int) -> int:
        """What the translator sees before the source: the place among the unfiltered rows."""
        return self._places[row] - self._first + 1

    def ends_paragraph(self, row: int) -> bool:
        return row + 1 == len(self) or not self[row + 1].paragraph.continues(self[row].paragraph)

    def starts_document(self, row: int) -> bool:
        """Whether a heading with the document's name goes above the row."""
        several = len(self._editor.project.documents) > 1 and self._editor.policy.documents is None
        return several and (row == 0 or self[row].document != self[row - 1].document)
