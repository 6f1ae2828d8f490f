"""How many of the source's words are confirmed, in the status line."""

from collections.abc import Iterable

from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from catdesk.editing.typing.editor import Editor
from catdesk.project.segments import Change, Segment
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number


def install(parts: WindowParts) -> None:
    parts.window.statusBar().setSizeGripEnabled(False)
    parts.window.statusBar().addPermanentWidget(WordProgress(parts.session.editor))


class WordProgress(QWidget):
    """The count and bar of confirmed words, without those that are locked or kept."""

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        self._editor = editor
        self._done = self._total = 0
        self.label = plain_label(wrap=False)
        self._bar = named(QProgressBar(textVisible=False), self.tr("Progress"))
        self._bar.setFixedSize(110, 9)
        self.setLayout(hbox(8, self.label, self._bar, 8, margin=0))
        editor.project.changed.connect(self._follow)
        editor.project.rearranged.connect(self._recount)
        editor.scope_changed.connect(self._recount)
        self._recount()

    def _recount(self) -> None:
        self._done = self._total = 0
        self._add(self._editor.segments, 1)
        self._show()

    def _follow(self, changes: list[Change]) -> None:
        mine = [change for change in changes if self._editor.in_scope(change.after)]
        self._add((change.before for change in mine), -1)
        self._add((change.after for change in mine), 1)
        self._show()

    def _add(self, segments: Iterable[Segment], sign: int) -> None:
        for segment in segments:
            if segment.editable:
                self._total += sign * segment.words
                self._done += sign * segment.words * segment.confirmed

    def _show(self) -> None:
        text = self.tr("{} of {} words confirmed").format(number(self._done), number(self._total))
        self.label.setText(text if self._total else "")
        self._bar.setVisible(bool(self._total))
        self._bar.setMaximum(max(1, self._total))
        self._bar.setValue(self._done)
