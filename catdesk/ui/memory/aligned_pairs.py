"""The dialog in which aligned pairs are corrected, the doubtful ones first."""

from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShortcut, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QWidget

from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.memory.alignment.review import AlignmentReview
from catdesk.memory.alignment.sentences import Sentence
from catdesk.text.tagged import Text
from catdesk.ui.memory.correcting import TaggedField
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.buttons import Run, button
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, key_hints, plain_label
from catdesk.ui.widgets.layouts import form_of, hbox, named, vbox
from catdesk.ui.widgets.markup import as_html, columns_html, inked_html
from catdesk.ui.widgets.messages import answered, ask, guarded
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.wording import number, tr

_AROUND = 15
"""Pairs shown on either side of the current one. Laying out all of them would take seconds."""
_EXCERPT = 80


@cache
def _state(doubt: Doubt | None) -> tuple[str, Ink]:
    return {
        None: (tr("Sure"), Ink.GOOD),
        Doubt.PLACE: (tr("Uncertain"), Ink.WARNING),
        Doubt.LENGTH: (tr("Lengths differ"), Ink.WARNING),
        Doubt.NUMBERS: (tr("Numbers differ"), Ink.WARNING),
        Doubt.UNTRANSLATED: (tr("Not translated"), Ink.WARNING),
        Doubt.CHANGED: (tr("To accept"), Ink.WARNING),
        Doubt.UNPAIRED: (tr("No partner"), Ink.QUIET),
        Doubt.DROPPED: (tr("Left out"), Ink.QUIET),
    }[doubt]


class AlignedPairsDialog(Dialog):
    """A list of the pairs to check, beside the two documents around the current one."""

    def __init__(
        self, parent: QWidget, pairs: list[AlignedPair], add: Callable[[list[AlignedPair]], None]
    ) -> None:
        super().__init__(parent, tr("Check the pairs"), tr("&Add to the memory"), (1160, 660))
        self.review, self._add = AlignmentReview(pairs), add
        self._first = 0
        self._waiting: list[int] = []
        self.queue = named(QListWidget(), tr("Pairs to check"))
        self.queue.setUniformItemSizes(True)
        self.queue.setSpacing(4)
        self.queue.setFixedWidth(270)
        self.queue.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.queue.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.queue.currentRowChanged.connect(lambda row: self._go_to(self._waiting[row]))
        self.rows = RichList(tr("Pairs"), framed=True)
        self.rows.moved.connect(self._follow)
        self.rows.doubleClicked.connect(guarded(self, partial(self._step, self._edit)))
        self.summary = plain_label()
        left = vbox(heading(tr("To check")), (self.queue, 1))
        right = vbox(heading(tr("In the documents")), (self.rows, 1))
        hints = {
            "Ctrl+↑ Ctrl+↓": tr("shift a target sentence"),
            "Ctrl+Shift+↑ Ctrl+Shift+↓": tr("a source sentence"),
            "← →": tr("previous or next to check"),
            "Ctrl+Enter": tr("add"),
        }
        self.lay_out(
            (hbox(left, (right, 1), spacing=12), 1),
            hbox(*self._commands(), None),
            key_hints(hints),
            self.summary,
        )
        self._show()
        self.rows.setFocus()

    def apply(self) -> None:
        self._add(self.review.pairs)

    def reject(self) -> None:
        question = tr("Close without adding anything? Your corrections are lost.")
        if not self.review.changed or ask(self, question, tr("Close"), final=True):
            super().reject()

    def _commands(self) -> list[QWidget]:
        review = self.review
        buttons: list[tuple[str, list[str], Run]] = [
            (tr("Accept (Enter)"), ["Return", "Enter"], review.accept),
            (tr("Drop (Del)"), ["Del", "Backspace"], review.drop),
            (tr("Merge with next (M)"), ["M", "Ctrl+J"], review.merge),
            (tr("Split (S)"), ["S", "Ctrl+T"], review.split),
            (tr("Edit (F2)"), ["F2", "E"], self._edit),
            (tr("Undo (Ctrl+Z)"), ["Ctrl+Z"], review.undo),
        ]
        steps: dict[str, Run] = {
            **{key: run for _, keys, run in buttons for key in keys},
            "Ctrl+Up": partial(review.shift, "target", -1),
            "Ctrl+Down": partial(review.shift, "target", 1),
            "Ctrl+Shift+Up": partial(review.shift, "source", -1),
            "Ctrl+Shift+Down": partial(review.shift, "source", 1),
            "Left": partial(review.go_on, -1),
            "Right": partial(review.go_on, 1),
            "Home": lambda: self._go_to(0),
            "End": lambda: self._go_to(len(review.pairs) - 1),
        }
        for key, run in steps.items():
            shortcut = QShortcut(key, self.rows, context=Qt.ShortcutContext.WidgetShortcut)
            shortcut.activated.connect(guarded(self, partial(self._step, run)))
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(key, self).activated.connect(self.ok.click)
        return [button(text, partial(self._step, run)) for text, _, run in buttons]

    def _step(self, run: Run) -> None:
        run()
        self._show()
        self.rows.setFocus()

    def _edit(self) -> None:
        answered(_PairEditor(self, self.review))

    def _follow(self) -> None:
        if (row := self.rows.current_row) is not None and self._first + row != self.review.current:
            self.review.current = self._first + row
            # Rows stay where they are under a click, unless more are needed.
            if 3 <= row <= 2 * _AROUND - 3:
                self._mark_in_queue()
            else:
                self._show_current()

    def _go_to(self, at: int) -> None:
        self.review.current = at
        self._show_current()

    def _show(self) -> None:
        pairs, self._waiting = self.review.pairs, self.review.waiting()
        with QSignalBlocker(self.queue):
            scrolled = self.queue.verticalScrollBar().value()
            self.queue.clear()
            self.queue.addItems([_queue_text(at, pairs[at]) for at in self._waiting])
            self.queue.verticalScrollBar().setValue(scrolled)
        sure = sum(pair.doubt is None for pair in pairs)
        doubtful = sum(pair.doubtful for pair in pairs)
        told = tr("Sure pairs, to be added: {}. Doubtful, left out unless you accept them: {}.")
        self.summary.setText(told.format(number(sure), number(doubtful)))
        self.ok.setEnabled(sure > 0)
        self._show_current()

    def _show_current(self) -> None:
        current = self.review.current
        self._first = first = max(current - _AROUND, 0)
        shown = self.review.pairs[first : first + 2 * _AROUND + 1]
        self.rows.show_rows(len(shown), lambda row: _row(first + row, shown[row]))
        self.rows.go_to(current - first)
        self.rows.scrollTo(self.rows.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)
        self._mark_in_queue()

    def _mark_in_queue(self) -> None:
        current = self.review.current
        with QSignalBlocker(self.queue):
            self.queue.setCurrentRow(
                self._waiting.index(current) if current in self._waiting else -1
            )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_current()  # The rows' heights are known only now.


class _PairEditor(Dialog):
    """The dialog that edits and accepts the current pair."""

    def __init__(self, parent: QWidget, review: AlignmentReview) -> None:
        super().__init__(parent, tr("Edit the pair"), tr("&Accept"), (640, 300))
        self._review = review
        source, target = review.pair.texts
        self._source = TaggedField(tr("Source"), source, source.has_tags)
        self._target = TaggedField(tr("Target"), target, source.has_tags)
        fields = form_of((tr("&Source"), self._source), (tr("&Target"), self._target))
        self.lay_out(fields, key_hints({"Ctrl+Enter": tr("accept")}))
        QShortcut("Ctrl+Return", self).activated.connect(self.accept)
        self._target.setFocus()

    def apply(self) -> None:
        self._review.edit(self._source.text(), self._target.text())


def _queue_text(at: int, pair: AlignedPair) -> str:
    excerpt = " ".join((pair.source or pair.target)[0].text.plain[:_EXCERPT].split())
    return f"{number(at + 1)} · {_state(pair.doubt)[0]}\n{excerpt}"


def _row(at: int, pair: AlignedPair) -> RichRow:
    def side(sentences: tuple[Sentence, ...], text: Text) -> str:
        struck = pair.doubt is Doubt.DROPPED
        if len(sentences) < 2:
            return as_html(text, struck=struck)
        return inked_html(" ¦ ", Ink.ACCENT).join(
            as_html(each.text, struck=struck) for each in sentences
        )

    state, ink = _state(pair.doubt)
    source, target = pair.texts
    html = columns_html(
        ("14%", f"{inked_html(number(at + 1))}<br>{inked_html(state, ink)}"),
        ("43%", side(pair.source, source)),
        ("43%", side(pair.target, target)),
    )
    return RichRow(html, f"{state}. {source.plain} {target.plain}")
