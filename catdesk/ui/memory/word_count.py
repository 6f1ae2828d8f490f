"""The word count for a quote."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QTreeWidget, QTreeWidgetItem, QWidget

from catdesk.editing.aids.counting import BAND_TITLES, WordCount, word_count, write_word_count
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.wordcount import Count
from catdesk.project.project import Project
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.layouts import named
from catdesk.ui.widgets.messages import answered, reporting
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def show_word_count(parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
    work = partial(word_count, editor.project, memories.known, list(editor.segments))
    if count := run_with_progress(parent, tr("Counting words…"), work):
        answered(WordCountDialog(parent, editor.project, count))


class WordCountDialog(Dialog):
    """The table of words by match band."""

    def __init__(self, parent: QWidget, project: Project, count: WordCount) -> None:
        super().__init__(parent, tr("Word count"))
        self._project, self._count = project, count
        self._tallies = [count.whole, *count.documents]
        self.documents = named(QComboBox(), self.tr("Document"))
        self.documents.addItems([self.tr("All documents"), *(t.name for t in count.documents)])
        self.documents.currentIndexChanged.connect(self._fill)
        titles = [tr("Band"), tr("Segments"), tr("Words"), tr("Characters"), tr("Share")]
        self.table = ItemList(self.tr("Words by match"), titles)
        self.table.setAlternatingRowColors(True)
        self.table.setHeaderItem(_aligned(titles))
        self.add_button(self.tr("Save as…"), self._save)
        self.table.setSizeAdjustPolicy(QTreeWidget.SizeAdjustPolicy.AdjustToContents)
        self._fill(0)
        self.lay_out(self.documents, self.table)
        self.documents.setVisible(len(count.documents) > 1)
        self.adjustSize()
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
