"""Operations for each segment and in all, and against post-editing time."""

from PySide6.QtWidgets import QComboBox, QWidget

from catdesk.study.judging.corpus import Bitext, count_pairs
from catdesk.study.judging.operations.alignment import EditType
from catdesk.study.judging.operations.counts import Counts, total
from catdesk.study.judging.operations.marks import marked
from catdesk.study.presentation.wording import DASH, number
from catdesk.ui.judging.sentences import SentencePanel, change_name, legend
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox, named, vbox
from catdesk.ui.widgets.table import LazyTable, TableColumn
from catdesk.ui.work import run_with_progress


class CountingView(QWidget):
    """The tab of edit operations and HTER."""

    def __init__(self, corpus: Bitext) -> None:
        super().__init__()
        self._pairs = corpus.pairs
        self._counts: list[Counts] = []
        self._shown: list[int] = []
        names = (
            *(self.tr("segments"), *map(change_name, EditType), self.tr("operations")),
            *(self.tr("per 100 source words"), self.tr("HTER")),
        )
        self.figures = {name: heading(DASH, 1.6) for name in names}
        figures = hbox()
        for name, value in self.figures.items():
            value.setAccessibleDescription(name)
            figures.addLayout(vbox(value, plain_label(name, quiet=True, wrap=False), spacing=0), 1)
        self.sentences = SentencePanel(
            self.tr("Source"), self.tr("Raw machine translation"), self.tr("Post-edit")
        )
        self.order = named(QComboBox(), self.tr("Order of the segments"))
        self.order.addItems([self.tr("In order of the text"), self.tr("Most operations first")])
        self.order.currentIndexChanged.connect(self._list)
        self.listing = LazyTable(
            self.tr("Segments"),
            (
                TableColumn(self.tr("No."), 7),
                TableColumn(self.tr("Translator"), 11),
                TableColumn(self.tr("Post-edit")),
                TableColumn(self.tr("Operations"), 11, figures=True),
                TableColumn(self.tr("HTER"), 8, figures=True),
                TableColumn(self.tr("Seconds"), 10, figures=True),
            ),
        )
        self.listing.moved.connect(self._show_segment)
        self.listing.setColumnHidden(1, len({p.translation.translator for p in self._pairs}) < 2)
        self._timed = any(pair.translation.seconds is not None for pair in self._pairs)
        self.listing.setColumnHidden(5, not self._timed)
        if self._timed:
            self.order.addItem(self.tr("Longest time first"))
        self._below = hbox((self.listing, 3))
        above = (figures, self.sentences, hbox((legend(), 1), self.order))
        self.setLayout(vbox(6, *above, (self._below, 1), margin=0, spacing=10))

    def enter(self) -> None:
        self.listing.setFocus()
        if self._counts:
            return
        title = self.tr("Counting…")
        self._counts = run_with_progress(self, title, lambda p: count_pairs(self._pairs, p)) or []
        if not self._counts:
            return
        whole = total(self._counts)
        values = (
            *map(number, (whole.segments, *map(whole.of, EditType), whole.operations)),
            *(number(whole.per_100_source_words, 1), number(whole.hter, 3)),
        )
        for label, value in zip(self.figures.values(), values, strict=True):
            label.setText(value)
        if self._timed:
            from catdesk.ui.judging.plot import TimePlot

            self.plot = TimePlot(self._pairs)
            self.plot.picked.connect(lambda index: self.listing.go_to(self._shown.index(index)))
            self.listing.moved.connect(
                lambda: self.plot.point_out(self._shown[self.listing.current or 0])
            )
            self._below.addWidget(self.plot, 2)
        self._list()

    def _list(self) -> None:
        def rank(index: int) -> float:
            seconds = self._pairs[index].translation.seconds or 0
            return (index, -self._counts[index].operations, -seconds)[self.order.currentIndex()]

        self._shown = sorted(range(len(self._counts)), key=rank)
        self.listing.show_rows(len(self._shown), self._cells, 0)

    def _cells(self, place: int) -> tuple[str, ...]:
        pair, counts = self._pairs[self._shown[place]], self._counts[self._shown[place]]
        own = pair.translation
        figures = (number(counts.operations), number(counts.hter, 3), number(own.seconds))
        return str(pair.number), own.translator, own.text, *figures

    def _show_segment(self) -> None:
        if self.listing.current is not None:
            pair = self._pairs[self._shown[self.listing.current]]
            self.sentences.show_texts(pair.translation.source, *marked(pair.alignment))
