"""One analyst's work on the corrections: labelling, joining, and the proposals on offer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from catdesk.errors import CatdeskError
from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.errors.labels import (
    ErrorEdit,
    Impact,
    Label,
    read_corrections,
    write_corrections,
)
from catdesk.study.judging.errors.rules import recognise
from catdesk.study.judging.errors.taxonomies import keep_categories, load_taxonomy
from catdesk.study.judging.errors.taxonomy import Rule
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.store import Judgements

FIRST_ANALYST = 1
SECOND_ANALYST = 2

_Wording = tuple[tuple[str, str, str], ...]


@dataclass(frozen=True, slots=True)
class Proposal:
    """A label on offer. It is neither stored nor counted until it is accepted."""

    category: str
    rule: Rule | None
    """None for a repeat of a correction that this analyst has labelled."""
    impact: Impact | None = None
    dictionary_fix: bool | None = None
    others: tuple[ErrorEdit, ...] = ()
    """The corrections that accepting joins to this one, as they were joined before."""


def set_two_analysts(store: Judgements, two: bool) -> None:
    with store.writing() as db:
        db.set(two_analysts=two)


class Classifier:
    """One analyst's labels in one taxonomy. Every change is on disk before it shows here."""

    def __init__(
        self, eval_set: EvalSet, analyst: int | None = None, taxonomy: str | None = None
    ) -> None:
        """By default, the analyst whose file it is and the taxonomy in use."""
        self.eval_set = eval_set
        self.taxonomy = load_taxonomy(eval_set.store, taxonomy)
        with eval_set.store.reading() as db:
            self.analyst: int = analyst or db.settings.get("analyst", FIRST_ANALYST)
            two_analysts = db.settings.get("two_analysts", False)
            self._by_pair = read_corrections(
                db, eval_set.corpus.pairs, self.analyst, self.taxonomy.name
            )
        # Two analysts who accept the same proposals would agree without having judged.
        self.proposing = self.analyst == FIRST_ANALYST and not two_analysts
        self._earlier: list[list[ErrorEdit]] = []
        self._index()

    def of_pair(self, pair: PostEdit) -> list[ErrorEdit]:
        return self._by_pair[pair.id]

    def find(self, typed: str) -> ErrorEdit:
        """The correction that holds the operation with this id, such as 12.3."""
        segment, _, number = typed.partition(".")
        pairs = self.eval_set.corpus.pairs
        if segment.isdecimal() and number.isdecimal() and 0 < int(segment) <= len(pairs):
            pair = pairs[int(segment) - 1]
            if 0 < int(number) <= len(pair.alignment.operations):
                wanted = pair.alignment.operations[int(number) - 1]
                return next(each for each in self.of_pair(pair) if wanted in each.operations)
        raise CatdeskError(
            f"There is no correction “{typed}”. “catdesk errors list” shows their numbers."
        )

    def proposal(self, correction: ErrorEdit) -> Proposal | None:
        if not self.proposing or correction.label.category:
            return None
        if repeat := self._repeat(correction):
            return repeat
        pair = correction.pair
        terms = self.eval_set.terms(pair.translation.source)
        language = self.eval_set.corpus.language
        rule = recognise(pair.alignment, correction.operations, language, terms)
        category = self.taxonomy.for_rule(rule) if rule else None
        return Proposal(category.id, rule) if category else None

    def accept(self, corrections: Sequence[ErrorEdit]) -> list[ErrorEdit]:
        """Take their proposals, which fill whatever the analyst has not said."""
        accepted: list[ErrorEdit] = []
        taken: set[ErrorEdit] = set()
        for correction in corrections:
            if correction in taken:
                continue
            proposal = self.proposal(correction)
            if proposal is None:
                raise CatdeskError(f"{correction.id} has no proposal. Give it a category.")
            taken.update((correction, *proposal.others))
            whole = _joined([correction, *proposal.others])
            offer = Label(proposal.category, proposal.impact, proposal.dictionary_fix)
            label = replace(_merged([whole.label, offer]), proposed=proposal.category)
            accepted.append(replace(whole, label=label))
        self._change(accepted)
        return accepted

    def label(self, *changes: tuple[ErrorEdit, Label]) -> list[ErrorEdit]:
        labelled = []
        for correction, label in changes:
            offer = self.proposal(correction) if label.category else None
            proposed = offer.category if offer else correction.label.proposed
            labelled.append(replace(correction, label=replace(label, proposed=proposed)))
        self._change(labelled)
        return labelled

    def join(self, corrections: Sequence[ErrorEdit]) -> ErrorEdit:
        """Make them one error. It takes the first category and impact among them, and all notes."""
        if len({each.pair.id for each in corrections}) > 1:
            raise CatdeskError("Only corrections in the same segment can be joined.")
        joined = _joined(corrections)
        self._change([joined])
        return joined

    def split(self, correction: ErrorEdit) -> None:
        """Back into single operations, of which the first keeps the label."""
        first, *rest = correction.operations
        singles = [ErrorEdit(correction.pair, (operation,)) for operation in rest]
        self._change([replace(correction, operations=(first,)), *singles])

    def undo(self) -> ErrorEdit | None:
        """Take back the last change made through this object. Returns where it was, if any."""
        if not self._earlier:
            return None
        self._save(self._earlier[-1])
        return self._earlier.pop()[0]

    def _repeat(self, correction: ErrorEdit) -> Proposal | None:
        """The longest labelled correction that this one starts to repeat."""
        own = _wording(correction)
        for wording in sorted(self._labelled.get(own[0], ()), key=len, reverse=True):
            if wording[: len(own)] != own:
                continue
            corrections = self.of_pair(correction.pair)
            later = iter(corrections[corrections.index(correction) + 1 :])
            others = [
                each
                for wanted in wording[len(own) :]
                if (each := next((c for c in later if _wording(c) == (wanted,)), None))
                and not each.label.category
            ]
            label = self._labelled[own[0]][wording]
            if label.category and len(own) + len(others) == len(wording):
                return Proposal(
                    label.category, None, label.impact, label.dictionary_fix, tuple(others)
                )
        return None

    def _change(self, changed: Sequence[ErrorEdit]) -> None:
        before = [
            old
            for new in changed
            for old in self.of_pair(new.pair)
            if not set(old.operations).isdisjoint(new.operations)
        ]
        self._save(changed)
        self._earlier.append(list(dict.fromkeys(before)))

    def _save(self, changed: Sequence[ErrorEdit]) -> None:
        with self.eval_set.store.writing() as db:
            keep_categories(db, self.taxonomy)
            write_corrections(db, changed, self.analyst, self.taxonomy.name)
            if self.analyst == SECOND_ANALYST:
                db.set(two_analysts=True)
        for correction in changed:
            order = correction.pair.alignment.operations
            replaced = set(correction.operations)
            others = [c for c in self.of_pair(correction.pair) if replaced.isdisjoint(c.operations)]
            self._by_pair[correction.pair.id] = sorted(
                [*others, correction], key=lambda each: order.index(each.operations[0])
            )
        self._index()

    def _index(self) -> None:
        self.corrections = [each for found in self._by_pair.values() for each in found]
        # By the first operation's wording, and then by the whole's.
        self._labelled: dict[tuple[str, str, str], dict[_Wording, Label]] = {}
        for each in self.corrections:
            if each.label.category:
                wording = _wording(each)
                self._labelled.setdefault(wording[0], {})[wording] = each.label


def _joined(corrections: Sequence[ErrorEdit]) -> ErrorEdit:
    pair = corrections[0].pair
    chosen = {operation for each in corrections for operation in each.operations}
    operations = tuple(each for each in pair.alignment.operations if each in chosen)
    return ErrorEdit(pair, operations, _merged([each.label for each in corrections]))


def _merged(labels: Sequence[Label]) -> Label:
    return Label(
        next((each.category for each in labels if each.category), None),
        next((each.impact for each in labels if each.impact), None),
        next((each.dictionary_fix for each in labels if each.dictionary_fix is not None), None),
        "; ".join(dict.fromkeys(each.note for each in labels if each.note)),
        next((each.proposed for each in labels if each.proposed), None),
    )


def _wording(correction: ErrorEdit) -> _Wording:
    return tuple((each.change, each.old, each.new) for each in correction.operations)
