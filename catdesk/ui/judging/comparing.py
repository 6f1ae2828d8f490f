"""What became of each correction in another version, for the analyst to confirm or overrule."""

from collections import Counter
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QStackedWidget

from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.operations.marks import marked
from catdesk.study.judging.versions.comparison import Comparison, Retest
from catdesk.study.judging.versions.outcomes import Outcome
from catdesk.ui.judging.categories import impact_name
from catdesk.ui.judging.label_fields import IMPACTS, impact_box
from catdesk.ui.judging.sentences import SentencePanel
from catdesk.ui.judging.version_bar import VersionBar
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.keyed_view import KeyedView
from catdesk.ui.widgets.labels import key_hints, plain_label
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.widgets.messages import guarded
from catdesk.ui.widgets.table import LazyTable, TableCell, TableColumn
from catdesk.ui.wording import number
from catdesk.ui.work import run_with_progress

_KEYS = dict(zip(Outcome, "FPWE", strict=True))
_INKS = dict(zip(Outcome, (Ink.GOOD, Ink.ERROR, Ink.QUIET, Ink.ERROR), strict=True))


class ComparingView(KeyedView):
    """The tab that compares versions of a system."""

    def __init__(self, eval_set: EvalSet) -> None:
        super().__init__()
        self._eval_set = eval_set
        self._comparison: Comparison | None = None
        self._shown: list[int] = []
        names = (self.tr("fixed"), self.tr("persists"), self.tr("other wording"))
        self._names = dict(zip(Outcome, (*names, self.tr("new error")), strict=True))
        self.bar = VersionBar(eval_set)
        self.bar.changed.connect(guarded(self, self.enter))
        self.sentences = SentencePanel(
            self.tr("Source"),
            self.tr("First output"),
            self.tr("This version"),
            self.tr("Post-edit"),
        )
        self.summary = plain_label()
        self.filter = named(QComboBox(), self.tr("Which findings are shown"))
        self.filter.addItems([self.tr("Everything"), self.tr("Fixed"), self.tr("Persisting")])
        self.filter.addItems([self.tr("Worded another way"), self.tr("New differences")])
        self.filter.activated.connect(lambda _index: self._select(0))
        self.listing = LazyTable(
            self.tr("Findings"),
            (
                TableColumn(self.tr("No."), 8),
                TableColumn(self.tr("Kind"), 18),
                TableColumn(self.tr("Output → post-edit")),
                TableColumn(self.tr("In this version"), 26),
                TableColumn(self.tr("Category")),
                TableColumn(self.tr("Impact"), 8),
            ),
        )
        self.listing.moved.connect(self._show_finding)
        self.verdicts = {
            outcome: button(name.capitalize(), partial(self._judge, outcome))
            for outcome, name in self._names.items()
        }
        self.category, self.impact = QComboBox(), impact_box()
        self.category.setAccessibleName(self.tr("Category of the new error"))
        for box in (self.category, self.impact):
            box.activated.connect(guarded(self, self._label))
        self.keys = {
            **{key: partial(self._judge, outcome) for outcome, key in _KEYS.items()},
            **{str(n): partial(self._give_impact, each) for n, each in enumerate(Impact, 1)},
            "C": self.category.showPopup,
            "Del": partial(self._judge, None),
            "Backspace": partial(self._judge, None),
        }
        self._lay_out()

    def _lay_out(self) -> None:
        hints = {_KEYS[outcome]: name for outcome, name in self._names.items()}
        hints["C"], hints["1 2 3"] = self.tr("a new error's category"), self.tr("its impact")
        hints["Del"] = self.tr("back to the automatic finding")
        verdicts = hbox(*self.verdicts.values(), self.category, self.impact, None)
        top = hbox((self.summary, 1), self.filter)
        below = (verdicts, key_hints(hints))
        findings = vbox(self.sentences, top, (self.listing, 1), *below, margin=0)
        self.invitation = plain_label(
            self.tr(
                "Add another model's or system's translation of the same source,\nto see which "
                "errors it fixes, which persist and what is new."
            ),
            quiet=True,
        )
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedWidget()
        self._stack.addWidget(self.invitation)
        self._stack.addWidget(boxed(findings))
        self.setLayout(vbox(self.bar, (self._stack, 1), margin=0))

    def enter(self) -> None:
        """Compares anew, since the corrections may have been labelled or joined meanwhile."""
        self.bar.read()
        self._comparison, classifier = None, Classifier(self._eval_set)
        if version := self.bar.version:
            compare = partial(Comparison, classifier, version)
            self._comparison = run_with_progress(self, self.tr("Comparing…"), compare)
        self._stack.setCurrentIndex(self._comparison is not None)
        self.category.clear()
        if self._comparison:
            self.category.addItem(self.tr("Category: ?"))
            for category in self._comparison.taxonomy.categories:
                self.category.addItem(str(category), category.id)
        self._select(self.listing.current or 0)

    @property
    def _findings(self) -> list[Retest]:
        return self._comparison.findings if self._comparison else []

    @property
    def _finding(self) -> Retest | None:
        at = self.listing.current
        return None if at is None else self._findings[self._shown[at]]

    def _select(self, current: int) -> None:
        def wanted(each: Retest) -> bool:
            earlier = (each.earlier and each.outcome is outcome for outcome in list(Outcome)[:3])
            return (True, *earlier, not each.earlier)[self.filter.currentIndex()]

        self._shown = [index for index, each in enumerate(self._findings) if wanted(each)]
        self._list(current)

    def _list(self, current: int) -> None:
        rows = [self._findings[index] for index in self._shown]
        self.listing.show_rows(len(rows), lambda index: self._cells(rows[index]), current)
        (self.listing if self._comparison else self.bar.add_menu).setFocus()
        judged = Counter(each.outcome for each in self._findings if each.verdict)
        proposed = Counter(f.outcome for f in self._findings if f.earlier and not f.verdict)
        waiting = sum(not (each.earlier or each.verdict) for each in self._findings)
        figures = (
            *(judged[o] for o in Outcome),
            *(proposed[o] for o in list(Outcome)[:3]),
            waiting,
        )
        text = self.tr(
            "You judged: {0} fixed, {1} persisting, {2} other wording, {3} new errors.\n"
            "Only proposed: {4} fixed, {5} persisting, {6} other wording, {7} new differences."
        )
        self.summary.setText(text.format(*map(number, figures)))

    def _cells(self, each: Retest) -> tuple[str | TableCell, ...]:
        assert self._comparison
        outcome = self._names[each.outcome]
        return (
            TableCell(each.id, Ink.QUIET),
            self.tr("earlier correction") if each.earlier else self.tr("new difference"),
            str(each),
            TableCell(
                f"{outcome} ✓" if each.verdict else self.tr("proposed: {0}").format(outcome),
                _INKS[each.outcome],
                bool(each.verdict),
            ),
            self._comparison.taxonomy.title(each.label.category),
            impact_name(each.label.impact),
        )

    def _show_finding(self) -> None:
        finding = self._finding
        for outcome, verdict in self.verdicts.items():
            verdict.setEnabled(finding is not None and outcome in finding.choices)
        for box in (self.category, self.impact):
            box.setEnabled(finding is not None and not finding.earlier)
        if finding is None:
            self.sentences.show_texts()
            return
        first, _ = marked(finding.pair.alignment, finding.operations if finding.earlier else ())
        self.sentences.show_texts(finding.pair.translation.source, first, *finding.marked())
        self.category.setCurrentIndex(max(0, self.category.findData(finding.label.category)))
        self.impact.setCurrentIndex(IMPACTS.index(finding.label.impact))

    def _judge(self, verdict: Outcome | None) -> None:
        """Moves on, unless there is a new error to label."""
        finding, at = self._finding, self.listing.current or 0
        if self._comparison and finding and verdict in (None, *finding.choices):
            self._comparison.overrule(self._shown[at], verdict)
            self._list(at + (verdict not in (None, Outcome.NEW_ERROR)))

    def _give_impact(self, impact: Impact) -> None:
        if self.impact.isEnabled():
            self.impact.setCurrentIndex(IMPACTS.index(impact))
            self._label()

    def _label(self) -> None:
        finding, at = self._finding, self.listing.current or 0
        if self._comparison and finding and not finding.earlier:
            impact = IMPACTS[self.impact.currentIndex()]
            label = replace(finding.label, category=self.category.currentData(), impact=impact)
            self._comparison.overrule(self._shown[at], Outcome.NEW_ERROR, label)
            self._list(at)
