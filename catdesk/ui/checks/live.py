"""The active segment's findings: in a panel, and underlined in the target."""

from functools import partial

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QMenu, QWidget

from catdesk.checks.findings import Finding
from catdesk.checks.registry import SPELLING
from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.typing.editor import Editor
from catdesk.ui.checks.wording import finding_html, ink_of
from catdesk.ui.grid.field import SegmentField, Underline
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.layouts import vbox
from catdesk.ui.widgets.rich_list import RichList, RichRow

_PAUSE_MS = 400


class FindingsPanel(QWidget):
    """The panel of the active segment's findings."""

    reviewed = Signal()
    """Other findings are on show."""
    filled = Signal(bool)
    finished = Signal()
    said = Signal(str)

    def __init__(self, editor: Editor, live_checks: LiveChecks, target: SegmentField) -> None:
        super().__init__()
        self.findings: list[Finding] = []
        self._editor, self._live_checks, self._target = editor, live_checks, target
        self._reviewed: tuple[object, ...] = ()
        self._seen: tuple[object, ...] = ()
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._review)
        self.list = RichList(self.tr("Findings in this segment"))
        self.list.chosen.connect(self._select)
        self._ignoring = Bar(background=Ink.PAPER)
        self._ignoring.row.setContentsMargins(6, 3, 6, 4)
        self._ignoring.add_button(self.tr("Ignore"), self.ignore)
        self.setLayout(vbox(self.list, self._ignoring, margin=0, spacing=0))
        self.setFocusProxy(self.list)
        self._show([])
        target.menu_requested.connect(self._add_to_menu)
        editor.changed.connect(self._wait)
        editor.entered.connect(self._forget)
        live_checks.outdated.connect(self._forget)

    def sizeHint(self) -> QSize:
        return QSize(330, 190)

    def stop(self) -> None:
        self._pause.timeout.disconnect()

    def ignore(self) -> None:
        """The one that is current in the list."""
        self._review()
        if not self.findings:
            self.said.emit(self.tr("This segment has no finding."))
        else:
            self._ignore(self.findings[self.list.current_row or 0])

    def _ignore(self, finding: Finding) -> None:
        if segment := self._editor.active:
            self._live_checks.ignore(segment.id, finding)
            self._review()
            self.said.emit(self.tr("Ignored: {}").format(finding.message))
            self.finished.emit()

    def _forget(self) -> None:
        self._reviewed = ()
        self._pause.start(0)

    def _wait(self) -> None:
        """The editor also changes with each word of a suggestion, which is no reason to wait."""
        if self._state() != self._seen:
            self._seen = self._state()
            self._pause.start(_PAUSE_MS if self._live_checks.writing else 0)

    def _state(self) -> tuple[object, ...]:
        return self._editor.active, self._editor.cursor if self._live_checks.writing else None

    def _review(self) -> None:
        if self._state() == self._reviewed:
            return
        self._reviewed, live_checks = self._state(), self._live_checks
        live_checks.review()
        others = (each for each in live_checks.live if each.check != SPELLING.name)
        underlines = [
            Underline(*each.span, Ink.ERROR, wavy=True, tip=each.message)
            for each in live_checks.misspelled
            if each.span
        ]
        underlines += (Underline(*f.span, ink_of(f), tip=f.message) for f in others if f.span)
        self._target.underline("findings", underlines)
        if live_checks.live != self.findings:
            self._show(live_checks.live)
            self.reviewed.emit()

    def _show(self, findings: list[Finding]) -> None:
        def row(place: int) -> RichRow:
            return RichRow(finding_html(findings[place]), findings[place].message)

        self.findings = findings
        self.list.show_rows(len(findings), row, self.tr("Nothing found."))
        self.list.go_to(0)
        self._ignoring.setVisible(bool(findings))
        self.filled.emit(bool(findings))

    def _select(self, row: int) -> None:
        finding = self.findings[row]
        self._review()
        if finding.span and finding in self.findings:
            self._editor.move_cursor(*reversed(finding.span))
        self.finished.emit()

    def _add_to_menu(self, menu: QMenu, position: int) -> None:
        self._review()
        for each in self.findings:
            if (
                each.check != SPELLING.name
                and each.span
                and each.span[0] <= position <= each.span[1]
            ):
                menu.addAction(self.tr("&Ignore this finding"), partial(self._ignore, each))
                return
