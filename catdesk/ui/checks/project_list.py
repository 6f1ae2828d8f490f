"""The list of the whole project's findings."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox

from catdesk.checks.findings import Finding, Severity
from catdesk.checks.registry import EMPTY
from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.search.filtering import row_number
from catdesk.editing.typing.editor import Editor
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text
from catdesk.ui.checks.background import BackgroundCheck
from catdesk.ui.checks.wording import check_titles, finding_html
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.layouts import vbox
from catdesk.ui.widgets.markup import columns_html, inked_html, marked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.widgets.tool_panel import ToolPanel
from catdesk.ui.wording import number

_QUOTED_CHARACTERS = 160
# Scrolling to a row lays out all those above it.
_ROWS_FOLLOWED = 400


class ProjectFindingsPanel(ToolPanel):
    """The panel of every finding in the project."""

    def __init__(self, editor: Editor, live_checks: LiveChecks, sweep: BackgroundCheck) -> None:
        super().__init__()
        self.found: list[tuple[Segment, Finding]] = []
        self._all: list[tuple[Segment, Finding]] = []
        self._editor, self._live_checks, self._sweep = editor, live_checks, sweep
        self._outdated = True
        self.kinds = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.kinds.setAccessibleName(self.tr("Check to list"))
        self.kinds.addItem(self.tr("All checks"), "")
        self.with_ignored = QCheckBox(self.tr("With ignored findings"))
        self.list = RichList(self.tr("Findings in the project"))
        self.bar = Bar(background=Ink.WINDOW)
        self.bar.row.setContentsMargins(8, 3, 8, 4)
        self.bar.row.setSpacing(12)
        self.bar.row.insertWidget(0, self.kinds)
        self.bar.row.addWidget(self.with_ignored)
        self._ignoring = self.bar.add_button(self.tr("Ignore"), self._ignore)
        self.setLayout(vbox(self.bar, self.list, margin=0, spacing=0))
        self.kinds.activated.connect(lambda: self._show(None))
        self.with_ignored.toggled.connect(self._refresh)
        self.list.clicked.connect(lambda index: self._visit(index.row()))
        self.list.chosen.connect(self._visit)
        self.list.chosen.connect(self.finished)
        self.list.moved.connect(self._name_button)
        sweep.advanced.connect(self._show_progress)
        sweep.completed.connect(self._follow_sweep)
        live_checks.outdated.connect(self._note_change)
        editor.scope_changed.connect(self._refresh)
        editor.project.rearranged.connect(self._refresh)

    def start(self) -> None:
        self._refresh()
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self._ignore()
        else:
            super().keyPressEvent(event)

    def _note_change(self) -> None:
        self._outdated = True

    def _refresh(self) -> None:
        """At once no row is left of a segment that has gone, or that a trial has put away."""
        self._outdated, self._all, self.found = True, [], []
        self.list.show_rows(0, self._row)
        if self.isVisible():
            self._sweep.hurry()

    def _show_progress(self) -> None:
        if self.isVisible() and self._outdated:
            left = number(len(self._live_checks.checking.unchecked))
            self.bar.label.setText(self.tr("Checking… Segments to go: {}").format(left))

    def _follow_sweep(self) -> None:
        if self.isVisible() and self._outdated:
            self._relist()

    def _relist(self) -> None:
        self._outdated = False
        self._all = self._live_checks.checking.listed(ignored=self.with_ignored.isChecked())
        chosen, counts = self.kinds.currentData(), Counter(f.check for _, f in self._all)
        self.kinds.clear()
        self.kinds.addItem(self.tr("All checks"), "")
        for name, title in check_titles().items():
            if counts[name] or name == chosen:
                self.kinds.addItem(f"{title} ({number(counts[name])})", name)
        self.kinds.setCurrentIndex(self.kinds.findData(chosen))
        ignored = self._live_checks.checking.ignored
        unignored = (f for s, f in self._all if not ignored.has(s.id, f))
        tally = Counter(f.severity if f.check != EMPTY.name else f.check for f in unignored)
        figures = (number(tally[key]) for key in (Severity.ERROR, Severity.WARNING, EMPTY.name))
        self.bar.label.setText(self.tr("Errors: {}. Warnings: {}. Empty: {}.").format(*figures))
        self._show(self.list.current_row)

    def _show(self, current: int | None) -> None:
        """The current finding stays so. If it has gone, the next one takes its place."""
        chosen = self.kinds.currentData()
        later = {(s.id, f.check, f.subject) for s, f in self.found[current or 0 :][:_ROWS_FOLLOWED]}
        self.found = [pair for pair in self._all if chosen in ("", pair[1].check)]
        self.list.show_rows(len(self.found), self._row, self.tr("Nothing found."))
        keys = ((s.id, f.check, f.subject) for s, f in self.found[:_ROWS_FOLLOWED])
        rows = (row for row, key in enumerate(keys) if current is not None and key in later)
        self.list.go_to(next(rows, 0))

    def _row(self, row: int) -> RichRow:
        segment, finding = self.found[row]
        place = str(row_number(self._editor, segment.id))
        ignored = self._live_checks.checking.ignored.has(segment.id, finding)
        html = columns_html(
            ("6%", inked_html(place)),
            ("34%", finding_html(finding, ignored=ignored)),
            ("30%", _quoted(segment.source, None)),
            ("30%", _quoted(segment.target, finding.span)),
        )
        document = self._editor.project.documents[segment.document].name
        return RichRow(html, f"{place}: {finding.message} {segment.target.plain}", document)

    def _name_button(self) -> None:
        row = self.list.current_row
        self._ignoring.setEnabled(row is not None)
        ignored = row is not None and self._is_ignored(row)
        self._ignoring.setText(self.tr("Stop ignoring") if ignored else self.tr("Ignore"))

    def _is_ignored(self, row: int) -> bool:
        segment, finding = self.found[row]
        return self._live_checks.checking.ignored.has(segment.id, finding)

    def _ignore(self) -> None:
        if (row := self.list.current_row) is not None:
            segment, finding = self.found[row]
            self._live_checks.ignore(segment.id, finding, not self._is_ignored(row))
            self._relist()

    def _visit(self, row: int) -> None:
        segment, finding = self.found[row]
        self._editor.enter(segment.id)
        if finding.span and self._editor.active == segment:
            self._editor.move_cursor(*reversed(finding.span))


def _quoted(text: Text, span: tuple[int, int] | None) -> str:
    """Of a long text, the part around the finding."""
    start = max(0, span[1] - _QUOTED_CHARACTERS) if span else 0
    end = start + _QUOTED_CHARACTERS
    marks = [(max(0, span[0] - start), span[1] - start)] if span else []
    return "…" * (start > 0) + marked_html(text[start:end], marks) + "…" * (end < len(text))
