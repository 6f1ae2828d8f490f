"""The panel of matches for the active segment."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QApplication, QMenu

from catdesk.editing.aids.entries import query_for
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.matches import Match
from catdesk.project.events import Cause
from catdesk.project.segments import Segment
from catdesk.text.languages import language_name
from catdesk.ui.memory.entries import EntryActions
from catdesk.ui.theme import Ink, ink
from catdesk.ui.widgets.markup import as_html, difference_html, inked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.wording import tr
from catdesk.ui.work import LatestLookup


class MatchesPanel(RichList):
    """The panel of the active segment's memory matches."""

    inserted = Signal()
    filled = Signal(bool)
    said = Signal(str)

    def __init__(self, editor: Editor, memories: ProjectMemories, entries: EntryActions) -> None:
        super().__init__(tr("Memory matches"))
        self.matches: list[Match] | None = None
        """None while they are being looked up."""
        self._editor, self._memories, self._entries = editor, memories, entries
        self._wanted: tuple[int, Segment | None] | None = None
        self._latest = LatestLookup(self)
        self._started = False
        self.menu_requested.connect(self._fill_menu)
        self.chosen.connect(self.insert)
        editor.entered.connect(self._look_up)
        memories.changed.connect(self._look_up)
        self._look_up()

    def sizeHint(self) -> QSize:
        return QSize(330, 320)

    def insert(self, row: int) -> None:
        """A key that comes before the matches waits for them, unless the segment then changes."""
        if self.matches is None:
            self._wanted = (row, self._editor.active)
        elif row >= len(self.matches):
            self.said.emit(self.tr("There is no match {}.").format(row + 1))
        elif self._editor.replace_target(
            self.matches[row].target, Cause.MEMORY, percent=self.matches[row].percent
        ):
            self.inserted.emit()
        else:
            self.said.emit(self.tr("This segment is locked."))

    def start(self) -> None:
        """The first look-up indexes the confirmed segments, and would slow the first paint."""
        self._started = True
        self._look_up()

    def stop(self) -> None:
        self._editor.entered.disconnect(self._look_up)
        self._memories.changed.disconnect(self._look_up)
        self._latest.close()

    def _look_up(self) -> None:
        segment = self._editor.active
        if segment is None or not self._editor.aids.memory:
            self._latest.cancel()
            self._show([])
            return
        self.matches = None
        self.show_rows(0, self._row)
        if self._started:
            query = query_for(self._editor.project, segment)
            self._latest.run(partial(self._memories.known.matches, query), self._show)

    def _show(self, matches: list[Match]) -> None:
        self.matches = matches
        nothing = self.tr("No matches.") if self._editor.aids.memory else self.tr("Memory is off.")
        self.show_rows(len(matches), self._row, nothing)
        self.filled.emit(bool(matches))
        wanted, self._wanted = self._wanted, None
        if wanted and wanted[1] == self._editor.active:
            self.insert(wanted[0])

    def _row(self, row: int) -> RichRow:
        match = (self.matches or [])[row]
        source = match.asked if match.percent == 100 else match.source
        grade = self.tr("100% in context") if match.in_context else f"{match.percent}%"
        colour = Ink.GOOD if match.percent == 100 else Ink.ACCENT
        about = (self._entries.origin(match.entry), self._entries.byline(match.entry))
        origin = " · ".join(filter(None, about))
        head = (
            f"{inked_html(str(row + 1))}&nbsp;&nbsp;<b>{inked_html(grade, colour)}</b>"
            f"&nbsp;&nbsp;{inked_html(origin)}"
        )
        if match.other_region:
            region = language_name(match.other_region)
            head += f"&nbsp;&nbsp;<b>{inked_html(region, Ink.WARNING)}</b>"
            grade = f"{grade}, {region}"
        html = (
            f"<div>{head}</div>"
            f'<div style="margin-top: 3px">{difference_html(source, match.asked)}</div>'
            f'<table width="100%" style="margin-top: 5px" cellspacing="0" cellpadding="5" '
            f'bgcolor="{ink(Ink.SUGGESTED).name()}"><tr><td>{as_html(match.target)}</td></tr></table>'
        )
        spoken = f"{grade}: {match.target.plain} {origin}: {source.plain}"
        return RichRow(html, spoken, self._entries.details(match.entry))

    def _fill_menu(self, menu: QMenu, row: int) -> None:
        target = (self.matches or [])[row].target
        menu.addAction(self.tr("&Insert"), partial(self.insert, row))
        menu.addAction(
            self.tr("Co&py the target"), lambda: QApplication.clipboard().setText(target.plain)
        )
        self._entries.add_to(menu, (self.matches or [])[row].entry)
