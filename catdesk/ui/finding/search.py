"""The panel that finds text as it is typed, and previews a replacement."""

import threading
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent

from catdesk.editing.search.filtering import row_number
from catdesk.editing.search.finding import Found, find, preview, replace_all
from catdesk.editing.search.patterns import Pattern
from catdesk.editing.typing.editor import Editor
from catdesk.errors import Cancelled, CatdeskError
from catdesk.ui.finding.form import SearchForm
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.widgets.markup import columns_html, difference_html, inked_html, marked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.widgets.tool_panel import ToolPanel
from catdesk.ui.wording import number
from catdesk.ui.work import LatestLookup

_TYPING_MS = 150
_TRANSLATING_MS = 700
# Scrolling to a result lays out all those above it.
_ROWS_FOLLOWED = 400


class SearchPanel(ToolPanel):
    """The panel of find and replace, with its results."""

    replaced = Signal(int)

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.found: list[Found] | None = []
        """None from a change in the form until its results have come."""
        self._editor = editor
        self._spared: set[int] = set()
        self._step_wanted = False
        self._outdated = threading.Event()
        self._latest = LatestLookup(self)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._search)
        self.form = SearchForm()
        self.list = RichList(self.tr("Segments found"))
        self.setLayout(hbox(self.form, (self.list, 1), margin=0, spacing=0))
        self.form.edited.connect(self._start_afresh)
        self.form.text.returnPressed.connect(self._step)
        self.form.replacement.returnPressed.connect(self._step)
        self.form.replace.clicked.connect(self._replace)
        self.list.clicked.connect(lambda index: self._visit(index.row()))
        self.list.chosen.connect(self._visit)
        self.list.chosen.connect(self.finished)
        self.list.ticked.connect(self._follow_ticks)
        editor.project.changed.connect(self._follow_changes)
        editor.project.rearranged.connect(self._start_afresh)
        editor.scope_changed.connect(self._forget)

    def stop(self) -> None:
        self._editor.project.changed.disconnect(self._follow_changes)
        self._pause.stop()
        self._outdated.set()
        self._latest.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._start_afresh()

    def _forget(self) -> None:
        self.form.text.clear()
        self.form.replacement.clear()

    def _follow_changes(self, _changes: object) -> None:
        if self.isVisible() and self.form.text.text():
            self._pause.start(_TRANSLATING_MS)

    def _start_afresh(self) -> None:
        """Nothing can be replaced but what the preview shows."""
        self._outdated.set()
        self._latest.cancel()
        self._spared.clear()
        self.found, self._step_wanted = None, False
        self.list.show_rows(0, self._row)
        self._follow_ticks()
        if self.isVisible():
            self._pause.start(_TYPING_MS)

    def _search(self) -> None:
        self._outdated.set()
        self._outdated = outdated = threading.Event()
        segments, search, side = (
            list(self._editor.segments),
            self.form.search,
            self.form.sides.value,
        )
        replacement = self.form.replacement.text() if self.form.replacing.isChecked() else None

        def progress(_done: int, _total: int) -> None:
            if outdated.is_set():
                raise Cancelled

        def look_up() -> list[Found] | CatdeskError:
            try:
                if not search.text:
                    return []
                if replacement is None:
                    return find(segments, Pattern(search), side, progress)
                return preview(segments, Pattern(search), replacement, progress)
            except CatdeskError as error:
                return error

        self._latest.run(look_up, partial(self._show, previewing=replacement is not None))

    def _show(self, result: list[Found] | CatdeskError, *, previewing: bool) -> None:
        found: list[Found]
        if isinstance(result, CatdeskError):
            found, nothing = [], str(result)
        elif not self.form.text.text():
            found, nothing = [], self.tr("Type the text to find in the project.")
        elif previewing:
            found, nothing = result, self.tr("No target would change.")
        else:
            found, nothing = result, self.tr("Nothing was found.")
        self.found = found
        unticked = {row for row, each in enumerate(found) if each.segment.id in self._spared}
        self.list.show_rows(len(found), self._row, nothing, unticked if previewing else None)
        self._follow_ticks()
        active = self._editor.active
        rows = (row for row, each in enumerate(found) if active and each.segment.id == active.id)
        if (row := next(rows, None)) is not None and row < _ROWS_FOLLOWED:
            self.list.go_to(row)
        if self._step_wanted:
            self._step()

    def _row(self, row: int) -> RichRow:
        found = (self.found or [])[row]
        segment = found.segment
        place = str(row_number(self._editor, segment.id))
        if found.replaced is None:
            target = marked_html(segment.target, found.target_spans)
        else:
            target = difference_html(segment.target, found.replaced)
        html = columns_html(
            ("8%", inked_html(place)),
            ("42%", marked_html(segment.source, found.source_spans)),
            ("50%", target),
        )
        spoken = f"{place}: {segment.source.plain} {(found.replaced or segment.target).plain}"
        return RichRow(html, spoken, self._editor.project.documents[segment.document].name)

    def _follow_ticks(self) -> None:
        found = self.found or []
        if found:
            self._spared = {found[row].segment.id for row in self.list.unticked}
        ticked = len(found) - len(self._spared) if self.form.replacing.isChecked() else 0
        self.form.replace.setEnabled(ticked > 0)
        text = self.tr("Replace in {}").format(number(ticked)) if ticked > 0 else self.tr("Replace")
        self.form.replace.setText(text)
        count = self.tr("Segments found: {}").format(number(len(found))) if found else ""
        self.form.count.setText(count)

    def _step(self) -> None:
        """Show the next result, going round to the first."""
        self._step_wanted = self.found is None
        if self.found:
            row = self.list.current_row
            row = 0 if row is None else (row + 1) % len(self.found)
            self.list.go_to(row)
            self._visit(row)

    def _visit(self, row: int) -> None:
        found = (self.found or [])[row]
        self._editor.enter(found.segment.id)
        if found.target_spans and self._editor.active == found.segment:
            start, end = found.target_spans[0]
            self._editor.move_cursor(end, start)

    def _replace(self) -> None:
        previews = [each for each in self.found or [] if each.segment.id not in self._spared]
        keep = self.form.keep_confirmed.isChecked()
        changed = replace_all(self._editor.project, previews, keep_confirmed=keep)
        spared = set(self._spared)
        self._start_afresh()
        self._spared = spared
        self.finished.emit()
        self.replaced.emit(changed)
