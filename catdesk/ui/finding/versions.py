"""The dialog with a segment's earlier targets."""

from dataclasses import replace

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QWidget

from catdesk.editing.search.finding import earlier_versions, restore
from catdesk.editing.typing.editor import Editor
from catdesk.errors import Cancelled
from catdesk.project.segments import Segment
from catdesk.ui.grid.status import RowStatus
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.markup import difference_html, inked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.wording import tr

_SOURCE_CHARACTERS = 400


class VersionsDialog(Dialog):
    """The dialog that restores an earlier target."""

    def __init__(self, parent: QWidget, editor: Editor, segment: Segment) -> None:
        super().__init__(parent, tr("Earlier versions"), tr("Restore"), (640, 420))
        self._editor, self._segment = editor, segment
        self.versions = earlier_versions(editor.project, segment)
        self.list = RichList(self.windowTitle(), framed=True)
        self.list.show_rows(len(self.versions), self._row, self.tr("There is no earlier version."))
        self.list.go_to(0)
        self.list.chosen.connect(self.accept)
        self.ok.setEnabled(bool(self.versions) and segment.editable)
        source = segment.source.plain
        cut = "…" if len(source) > _SOURCE_CHARACTERS else ""
        marks = plain_label(self.tr("The marks show what restoring changes."), quiet=True)
        self.lay_out(plain_label(source[:_SOURCE_CHARACTERS] + cut), (self.list, 1), marks)

    def _row(self, row: int) -> RichRow:
        version = self.versions[row]
        then = replace(
            self._segment,
            target=version.target,
            status=version.status,
            provenance=version.provenance,
            locked=False,
            translatable=True,
        )
        status = RowStatus(then, then.confirmed)
        time = ""
        if version.time_ms is not None:
            moment = QDateTime.fromMSecsSinceEpoch(version.time_ms)
            time = QLocale().toString(moment, QLocale.FormatType.ShortFormat)
        about = " · ".join(filter(None, (time, status.name, status.origin)))
        changes = difference_html(self._segment.target, version.target)
        html = f'<div>{inked_html(about)}</div><div style="margin-top: 3px">{changes}</div>'
        return RichRow(html, f"{about}: {version.target.plain}", version.target.plain)

    def apply(self) -> None:
        row = self.list.current_row
        if row is None or not restore(self._editor, self.versions[row]):
            raise Cancelled
