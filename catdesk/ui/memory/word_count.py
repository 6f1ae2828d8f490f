"""The word count for a quote."""

from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from catdesk.editing.aids.counting import BAND_TITLES, WordCount, word_count, write_word_count
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.jobs.clients import client_of
from catdesk.editing.jobs.rates import Rates, word_price
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.memory.wordcount import Count
from catdesk.progress import Progress
from catdesk.project.project import Project
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading
from catdesk.ui.widgets.layouts import hbox, named
from catdesk.ui.widgets.messages import answered
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def show_word_count(parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
    work = partial(word_count, editor.project, memories.known, list(editor.segments))
    if count := run_with_progress(parent, tr("Counting words…"), work):
        answered(WordCountDialog(parent, editor.project, count))


class WordCountDialog(Dialog):
    """The table of words by match band, with their price."""

    def __init__(self, parent: QWidget, project: Project, count: WordCount) -> None:
        super().__init__(parent, tr("Word count"))
        self._project, self._count = project, count
        self._tallies = [count.whole, *count.documents]
        self.documents = named(QComboBox(), self.tr("Document"))
        self.documents.addItems([self.tr("All documents"), *(t.name for t in count.documents)])
        self.documents.currentIndexChanged.connect(lambda: self._fill())
        titles = [
            tr("Band"),
            tr("Segments"),
            tr("Words"),
            tr("Characters"),
            tr("Share"),
            tr("Weight"),
            tr("Weighted"),
        ]
        self.table = ItemList(self.tr("Words by match"), titles)
        self.table.setAlternatingRowColors(True)
        self.table.setHeaderItem(_aligned(titles))
        self.add_button(self.tr("Save as…"), self._save)
        self.table.setSizeAdjustPolicy(QTreeWidget.SizeAdjustPolicy.AdjustToContents)
        self.rate = named(QLineEdit(), tr("Price of a word"))
        self.rate.setMaximumWidth(90)
        self.price = heading("")
        self.price.setWordWrap(False)
        self._take_rates(count.rates)
        self.rate.textChanged.connect(self._follow_rate)
        if client_of(project):
            self.add_button(self.tr("&Client's rates…"), self._edit_rates)
        label = QLabel(self.tr("&Price of a word"))
        label.setBuddy(self.rate)
        self.lay_out(self.documents, self.table, hbox(label, self.rate, None, self.price))
        self.rate.setFocus()
        self.documents.setVisible(len(count.documents) > 1)
        self.adjustSize()
        self.setMinimumWidth(720)

    def _take_rates(self, rates: Rates) -> None:
        self._count = replace(self._count, rates=rates)
        self.rate.setText("" if rates.per_word is None else str(rates.per_word))
        self._fill()

    def _follow_rate(self) -> None:
        """It holds for this quote only."""
        per_word = None
        with suppress(CatdeskError):
            per_word = word_price(self.rate.text())
        self._count = replace(self._count, rates=replace(self._count.rates, per_word=per_word))
        self._fill()

    def _edit_rates(self) -> None:
        from catdesk.ui.jobs.clients import ClientForm

        if (client := client_of(self._project)) and answered(form := ClientForm(self, client)):
            self._take_rates(form.client.rates)

    def _fill(self) -> None:
        tally, rates = self._tallies[self.documents.currentIndex()], self._count.rates

        def item(title: str, each: Count, weight: str, weighted: Decimal) -> QTreeWidgetItem:
            share = f"{each.words / max(1, tally.total.words):.0%}"
            figures = map(number, (each.segments, each.words, each.characters))
            return _aligned([title, *figures, share, weight, self._amount(weighted)])

        total = item(self.tr("Total"), tally.total, "", rates.weighted_words(tally.bands))
        bold = self.table.font()
        bold.setBold(True)
        for column in range(total.columnCount()):
            total.setFont(column, bold)
        self.table.clear()
        bands = [
            item(
                tr(BAND_TITLES[band]),
                each,
                f"{rates.weight(band)}%",
                rates.weighted_words({band: each}),
            )
            for band, each in tally.bands.items()
        ]
        self.table.addTopLevelItems([*bands, total])
        price = rates.price(tally.bands)
        self.price.setText("" if price is None else f"{self._amount(price)} {rates.currency}")

    def _amount(self, value: Decimal) -> str:
        return self.locale().toString(float(value), "f", 2)

    def _save(self) -> None:
        kinds = {self.tr("Excel workbook"): [".xlsx"], "CSV": [".csv"]}
        name = self.tr("{} word count").format(self._project.path.stem)
        proposed = self._project.path.with_name(name)

        def write(draft: Path, _progress: Progress) -> None:
            write_word_count(draft, self._count)

        title = self.tr("Save the word count")
        save_output(self, title, kinds, proposed, "word count", write, self._project.path)


def _aligned(cells: list[str]) -> QTreeWidgetItem:
    item = QTreeWidgetItem(cells)
    for column in range(1, len(cells)):
        item.setTextAlignment(column, _RIGHT)
    return item
