"""The word count for a quote."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from catdesk.editing.aids.counting import BAND_TITLES, WordCount, word_count, write_word_count
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.wordcount import Count
from catdesk.project.project import Project
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def show_word_count(parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
    work = partial(word_count, editor.project, memories.known, list(editor.segments))
    if count := run_with_progress(parent, tr("Counting words…"), work):
        answered(WordCountDialog(parent, editor.project, count))


class WordCountDialog(QDialog):
    def __init__(self, parent: QWidget, project: Project, count: WordCount) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Word count"))
        self._project, self._count = project, count
        self._tallies = [count.whole, *count.documents]
        self.documents = QComboBox()
        self.documents.setAccessibleName(self.tr("Document"))
        self.documents.addItems([self.tr("All documents"), *(t.name for t in count.documents)])
        self.documents.currentIndexChanged.connect(self._fill)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setAlternatingRowColors(True)
        self.table.setAccessibleName(self.tr("Words by match"))
        titles = [
            self.tr("Band"),
            self.tr("Segments"),
            self.tr("Words"),
            self.tr("Characters"),
            self.tr("Share"),
        ]
        self.table.setHeaderItem(_aligned(titles))
        self.table.header().setStretchLastSection(False)
        self.table.header().setDefaultSectionSize(90)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        save = buttons.addButton(self.tr("Save as…"), QDialogButtonBox.ButtonRole.ActionRole)
        save.clicked.connect(self._save)
        column = QVBoxLayout(self)
        for widget in (self.documents, self.table, buttons):
            column.addWidget(widget)
        self.documents.setVisible(len(count.documents) > 1)
        self._fill(0)
        self.table.setSizeAdjustPolicy(QTreeWidget.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(600)

    def _fill(self, index: int) -> None:
        tally = self._tallies[index]

        def item(title: str, each: Count) -> QTreeWidgetItem:
            share = f"{each.words / max(1, tally.total.words):.0%}"
            figures = map(number, (each.segments, each.words, each.characters))
            return _aligned([title, *figures, share])

        total = item(self.tr("Total"), tally.total)
        bold = self.table.font()
        bold.setBold(True)
        for column in range(total.columnCount()):
            total.setFont(column, bold)
        self.table.clear()
        bands = [item(tr(BAND_TITLES[band]), each) for band, each in tally.bands.items()]
        self.table.addTopLevelItems([*bands, total])

    def _save(self) -> None:
        kinds = {self.tr("Excel workbook"): [".xlsx"], "CSV": [".csv"]}
        name = self.tr("{} word count").format(self._project.path.stem)
        proposed = self._project.path.with_name(name)
        with reporting(self):
            save_output(
                self,
                self.tr("Save the word count"),
                kinds,
                proposed,
                "word count",
                lambda draft, _: write_word_count(draft, self._count),
                self._project.path,
            )


def _aligned(cells: list[str]) -> QTreeWidgetItem:
    item = QTreeWidgetItem(cells)
    for column in range(1, len(cells)):
        item.setTextAlignment(column, _RIGHT)
    return item
