"""Choosing a segment, and playing its log back."""

from PySide6.QtWidgets import QComboBox, QWidget

from catdesk.errors import CatdeskError
from catdesk.study.data import Study, StudyKind, StudySegment, Task, TaskStatus
from catdesk.study.replay import replay_segment
from catdesk.ui.report.player import Player
from catdesk.ui.report.print_view import side_list
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.wording import tr
from catdesk.ui.work import LatestLookup


class ReplayDialog(Dialog):
    """The dialog with a list of segments and the player."""

    def __init__(self, parent: QWidget, study: Study, segment: int | None = None) -> None:
        super().__init__(parent, tr("Replay"), size=(1040, 560))
        self._study = study
        self._texts = _texts(study)
        if study.origin is StudyKind.TABLE or not self._texts:
            raise CatdeskError(self.tr("{0} has no work to replay.").format(study.path.name))
        self._reading = LatestLookup(self)
        self.finished.connect(self._reading.close)
        self.text = named(QComboBox(), self.tr("Text"))
        self.text.addItems(list(self._texts))
        self.segments = side_list(self.tr("Segments"), wrap=False)
        self.player = Player()
        self.finished.connect(self.player.pause)
        self.lay_out(hbox(boxed(vbox(self.text, self.segments, margin=0), 330), (self.player, 1)))

        places = {
            each.id: (index, row)
            for index, (_, segments) in enumerate(self._texts.values())
            for row, each in enumerate(segments)
        }
        index, row = (0, 0) if segment is None else places.get(segment, (0, 0))
        self.text.setCurrentIndex(index)
        self.text.currentIndexChanged.connect(lambda: self._list_segments(0))
        self.segments.currentRowChanged.connect(self._read)
        self._list_segments(row)
        self.segments.setFocus()

    def _list_segments(self, row: int) -> None:
        _, segments = self._texts[self.text.currentText()]
        self.segments.clear()
        starts = (" ".join(each.source.plain[:120].split()) for each in segments)
        self.segments.addItems([f"{number}. {start}" for number, start in enumerate(starts, 1)])
        self.segments.setCurrentRow(row)

    def _read(self, row: int) -> None:
        if row >= 0:
            translator, segments = self._texts[self.text.currentText()]
            self.player.load(segments[row], None)
            self._reading.run(
                lambda: replay_segment(self._study, translator, segments[row]),
                lambda frames: self.player.load(segments[row], frames),
            )


def _texts(study: Study) -> dict[str, tuple[str, list[StudySegment]]]:
    """By label: the translator, and the segments in the text's order."""

    def label(task: Task) -> str:
        trial = study.origin is StudyKind.TRIAL
        return f"{task.translator}: {task.text} ({task.condition})" if trial else task.text

    texts: dict[str, tuple[str, list[StudySegment]]] = {}
    for task in study.tasks:
        if task.completion is not TaskStatus.NOT_STARTED:
            texts.setdefault(label(task), (task.translator, []))[1].extend(task.segments)
    for _, segments in texts.values():
        segments.sort(key=lambda segment: segment.position or 0)
    return texts
