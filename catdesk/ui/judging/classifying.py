"""Stepping through the corrections, and labelling each with a key or two."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import ErrorEdit, Impact, Label
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.operations.marks import marked
from catdesk.ui.judging.analyst_bar import AnalystBar
from catdesk.ui.judging.categories import CATEGORY_KEYS, CategoryList, impact_name
from catdesk.ui.judging.label_fields import DICTIONARY_ANSWERS, IMPACTS, LabelFields
from catdesk.ui.judging.sentences import SentencePanel
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.keyed_view import KeyedView
from catdesk.ui.widgets.labels import key_hints
from catdesk.ui.widgets.layouts import hbox, vbox
from catdesk.ui.widgets.messages import guarded, reporting
from catdesk.ui.widgets.table import LazyTable, TableCell, TableColumn


class ClassifyingView(KeyedView):
    """The tab on which corrections get their categories."""

    def __init__(self, eval_set: EvalSet) -> None:
        super().__init__()
        self._eval_set = eval_set
        self._loaded = False
        self._on_show: ErrorEdit | None = None
        self.bar = AnalystBar(eval_set)
        self.bar.changed.connect(guarded(self, self._load))
        self.sentences = SentencePanel(
            self.tr("Source"), self.tr("Raw machine translation"), self.tr("Post-edit")
        )
        self.listing = LazyTable(
            self.tr("Corrections"),
            (
                TableColumn(self.tr("No."), 8),
                TableColumn(self.tr("Correction")),
                TableColumn(self.tr("Category")),
                TableColumn(self.tr("Impact"), 8),
                TableColumn(self.tr("Dictionary"), 10),
                TableColumn(self.tr("Note"), 12),
            ),
            several=True,
        )
        self.listing.moved.connect(guarded(self, self._show_correction))
        self.categories = CategoryList()
        self.categories.chosen.connect(self._chosen)
        self.fields = fields = LabelFields()
        fields.impact.activated.connect(
            guarded(self, lambda: self._say(impact=IMPACTS[fields.impact.currentIndex()]))
        )
        fields.dictionary.activated.connect(
            guarded(self, lambda: self._say_dictionary(fields.dictionary.currentIndex()))
        )
        fields.note.editingFinished.connect(guarded(self, self._keep_note))
        fields.note.left.connect(guarded(self, self._leave_note))
        hints = key_hints(
            {
                "A–Z": self.tr("category"),
                "1 2 3": self.tr("minor, major, critical"),
                "Enter": self.tr("accept the proposal"),
                "→": self.tr("next unfinished"),
                "Ctrl+D": self.tr("dictionary"),
                "F2": self.tr("note"),
                "Ctrl+J": self.tr("join the selection, or with the next"),
                "Ctrl+Shift+J": self.tr("split"),
                "Del": self.tr("clear"),
                "Ctrl+Z": self.tr("undo"),
            }
        )
        self.take = button(self.tr("Accept"), self._accept)
        self.join = button(self.tr("Join"), self._join)
        self.split = button(self.tr("Split"), self._split)
        for each in (self.take, self.join, self.split):
            # They are for the mouse, and the keys go on working after a click.
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        below = hbox((fields, 1), self.take, self.join, self.split)
        left = vbox(self.sentences, (self.listing, 1), below, hints)
        self.setLayout(vbox(self.bar, (hbox((left, 1), self.categories), 1), margin=0))
        self.keys = {
            **{key: partial(self._category_key, at) for at, key in enumerate(CATEGORY_KEYS)},
            **{str(n): partial(self._say, impact=each) for n, each in enumerate(Impact, 1)},
            "Return": self._enter_key,
            "Right": lambda: self.listing.go_to(self._unfinished(after=self.listing.current or 0)),
            "Ctrl+D": lambda: self._say_dictionary(fields.dictionary.currentIndex() + 1),
            "F2": fields.note.setFocus,
            "Ctrl+J": self._join,
            "Ctrl+Shift+J": self._split,
            "Del": self._clear,
            "Backspace": self._clear,
            "Ctrl+Z": lambda: self._list(self._classifier.undo()),
        }

    def enter(self) -> None:
        if not self._loaded:
            self._load()
        self.listing.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        with reporting(self):
            self._keep_note()

    def _load(self) -> None:
        self._classifier = Classifier(self._eval_set)
        self._loaded, self._on_show = True, None
        self.categories.show_taxonomy(self._classifier.taxonomy)
        self._list()
        self.listing.go_to(self._unfinished(after=-1))
        self.listing.setFocus()

    @property
    def _selection(self) -> list[ErrorEdit]:
        return [self._classifier.corrections[index] for index in self.listing.chosen]

    def _list(self, at: ErrorEdit | None = None, *, onward: bool = False) -> None:
        corrections = self._classifier.corrections
        place = corrections.index(at) + onward if at else None
        self.listing.show_rows(len(corrections), lambda i: self._cells(corrections[i]), place)
        self.bar.show_state(self._classifier)

    def _cells(self, correction: ErrorEdit) -> tuple[str | TableCell, ...]:
        label, title = correction.label, self._classifier.taxonomy.title
        category: str | TableCell = title(label.category)
        if proposal := self._classifier.proposal(correction):
            joins = self.tr(", joining {0}").format(len(proposal.others) + 1)
            text = self.tr("Proposed: {0}").format(title(proposal.category))
            category = TableCell(text + (joins if proposal.others else ""), Ink.QUIET)
        fix = {True: self.tr("yes"), False: self.tr("no"), None: ""}[label.dictionary_fix]
        number = TableCell(correction.id, Ink.QUIET)
        return number, str(correction), category, impact_name(label.impact), fix, label.note

    def _show_correction(self) -> None:
        if self.listing.current is None:
            return
        self._on_show = correction = self._classifier.corrections[self.listing.current]
        proposal, pair = self._classifier.proposal(correction), correction.pair
        shown = (correction, *self._selection, *(proposal.others if proposal else ()))
        focus = {o for each in shown if each.pair is pair for o in each.operations}
        self.sentences.show_texts(pair.translation.source, *marked(pair.alignment), focus=focus)
        self.categories.point_out(proposal.category if proposal else correction.label.category)
        self.fields.show_label(correction.label)
        self.take.setEnabled(proposal is not None)
        self.split.setEnabled(len(correction.operations) > 1)

    def _unfinished(self, after: int) -> int:
        """The next row without a category or an impact, from the top again if need be."""
        rows = [i for i, each in enumerate(self._classifier.corrections) if not each.label.complete]
        return next((index for index in rows if index > after), rows[0] if rows else after)

    def _say(self, **said: Any) -> None:
        """Moves on when this completes the label, so that two keys do a correction."""
        if selection := self._selection:
            changes = [(each, replace(each.label, **said)) for each in selection]
            last = self._classifier.label(*changes)[-1]
            onward = last.label.complete and not selection[-1].label.complete
            self._refresh(last, onward=onward)

    def _refresh(self, last: ErrorEdit, *, onward: bool) -> None:
        chosen = self.listing.chosen
        self._list(last, onward=onward)
        if not onward and len(chosen) > 1:
            self.listing.select(chosen)
        self.listing.setFocus()

    def _category_key(self, index: int) -> None:
        for category in self._classifier.taxonomy.categories[index : index + 1]:
            self._say(category=category.id)

    def _chosen(self, category_id: str) -> None:
        with reporting(self):
            self._say(category=category_id)

    def _say_dictionary(self, index: int) -> None:
        self._say(dictionary_fix=DICTIONARY_ANSWERS[index % len(DICTIONARY_ANSWERS)])

    def _enter_key(self) -> None:
        self.categories.choose_current() if self.categories.listing.hasFocus() else self._accept()

    def _accept(self) -> None:
        if offered := [each for each in self._selection if self._classifier.proposal(each)]:
            last = self._classifier.accept(offered)[-1]
            self._list(last, onward=last.label.complete)
        else:
            self.listing.go_to((self.listing.current or 0) + 1)

    def _keep_note(self) -> None:
        note = self.fields.note.text().strip()
        if (correction := self._on_show) and note != correction.label.note:
            self._classifier.label((correction, replace(correction.label, note=note)))
            self._list()

    def _leave_note(self) -> None:
        self._keep_note()
        self.listing.setFocus()

    def _join(self) -> None:
        selection = self._selection
        if len(selection) == 1:
            own = self._classifier.of_pair(selection[0].pair)
            selection = own[own.index(selection[0]) :][:2]
        if len(selection) < 2:
            raise CatdeskError(self.tr("There is no later correction in this segment to join."))
        self._list(self._classifier.join(selection))

    def _split(self) -> None:
        if self._on_show and len(self._on_show.operations) > 1:
            self._classifier.split(self._on_show)
            self._list()

    def _clear(self) -> None:
        if selection := self._selection:
            self._list(self._classifier.label(*((each, Label()) for each in selection))[0])
