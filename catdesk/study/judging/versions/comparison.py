"""One version set against the corrections, with the analyst's verdicts over the automatic ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from catdesk.errors import CatdeskError
from catdesk.progress import Progress, reported, unwatched
from catdesk.stored import from_plain
from catdesk.study.judging.corpus import PostEdit
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import ErrorEdit, Label
from catdesk.study.judging.errors.taxonomies import keep_categories
from catdesk.study.judging.operations.alignment import Operation
from catdesk.study.judging.operations.marks import DiffRun, runs_of
from catdesk.study.judging.versions.outcomes import Outcome, Retranslation, follow
from catdesk.study.judging.versions.outputs import SystemVersion

_Verdicts = dict[tuple[str, bool, str], tuple[Outcome, Label]]


@dataclass(frozen=True, slots=True)
class Retest:
    """What became of an earlier correction, or a new difference from the post-edit."""

    id: str
    """The correction's own, such as 12.3, or 12.n1 for the first new difference."""
    pair: PostEdit
    retranslation: Retranslation
    earlier: bool
    operations: tuple[Operation, ...]
    """On the first output if `earlier`, else on this version's."""
    words: tuple[tuple[int, Operation], ...]
    """Where to look in this version's output, for each operation that left a word to look at."""
    automatic: Outcome
    label: Label
    verdict: Outcome | None = None

    @property
    def outcome(self) -> Outcome:
        return self.verdict or self.automatic

    @property
    def basis(self) -> str:
        return "judged" if self.verdict else "proposed"

    @property
    def is_error(self) -> bool:
        return self.outcome in (Outcome.PERSISTS, Outcome.NEW_ERROR)

    @property
    def choices(self) -> tuple[Outcome, ...]:
        if self.earlier:
            return Outcome.FIXED, Outcome.PERSISTS, Outcome.REWORDED
        return Outcome.NEW_ERROR, Outcome.REWORDED

    @property
    def output(self) -> str:
        return self.retranslation.alignment.machine.text

    def judged(self, verdict: Outcome | None, label: Label) -> "Retest":
        label = label if verdict is Outcome.NEW_ERROR else Label()
        return replace(self, verdict=verdict, label=self.label if self.earlier else label)

    def marked(self) -> tuple[list[DiffRun], list[DiffRun]]:
        """This version's output and the post-edit, with this finding marked."""
        alignment = self.retranslation.alignment
        return (
            runs_of(alignment.machine, self.words),
            runs_of(alignment.post_edit, [(each.new_index, each) for each in self.operations]),
        )

    def __str__(self) -> str:
        alignment = self.pair.alignment if self.earlier else self.retranslation.alignment
        return alignment.describe(self.operations)


class Comparison:
    """Another version's output set against the post-editors' corrections."""

    def __init__(
        self, classifier: Classifier, version: SystemVersion, progress: Progress = unwatched
    ) -> None:
        self.version = version
        self.taxonomy = classifier.taxonomy
        self.eval_set = classifier.eval_set
        self._store = self.eval_set.store
        corpus = self.eval_set.corpus
        with self._store.reading() as db:
            outputs = {row["pair"]: row["text"] for row in db.rows("outputs", version=version.name)}
            labels = {
                (row["pair"], row["operation"]): from_plain(row, Label)
                for row in db.rows("new_errors", version=version.name, taxonomy=self.taxonomy.name)
            }
            verdicts: _Verdicts = {
                (row["pair"], bool(row["earlier"]), row["operation"]): (
                    Outcome(row["outcome"]),
                    labels.get((row["pair"], row["operation"]), Label()),
                )
                for row in db.rows("verdicts", version=version.name)
            }
        self.retranslations: dict[str, Retranslation] = {}
        """By the pair's id; segments that were post-edited after the version came have none."""
        self.findings: list[Retest] = []
        for pair in reported(corpus.pairs, progress):
            if pair.id in outputs:
                found = follow(pair.alignment, outputs[pair.id], corpus.language)
                self.retranslations[pair.id] = found
                for finding in _findings(pair, classifier.of_pair(pair), found):
                    self.findings.append(_overruled(finding, verdicts))

    def find(self, typed: str) -> int:
        for index, finding in enumerate(self.findings):
            if finding.id == typed.lower():
                return index
        raise CatdeskError(
            f"There is no finding “{typed}”. “catdesk compare list” shows their numbers."
        )

    def overrule(self, index: int, verdict: Outcome | None, label: Label | None = None) -> None:
        """None withdraws the verdict. Only a new error takes a label; others have theirs."""
        finding = self.findings[index]
        if verdict and verdict not in finding.choices:
            choices = " or ".join(f"“{choice}”" for choice in finding.choices)
            raise CatdeskError(f"{finding.id} can only be judged {choices}.")
        judged = finding.judged(verdict, label or finding.label)
        keys = [operation.key for operation in finding.operations]
        place = {"version": self.version.name, "pair": finding.pair.id, "operation": keys[0]}
        with self._store.writing() as db:
            for key in keys:
                db.delete("verdicts", **place | {"operation": key}, earlier=finding.earlier)
            if verdict:
                db.add("verdicts", **place, earlier=finding.earlier, outcome=verdict)
            if not finding.earlier:
                keep_categories(db, self.taxonomy)
                said = {"category": judged.label.category, "impact": judged.label.impact}
                db.add("new_errors", [said], **place, taxonomy=self.taxonomy.name)
        self.findings[index] = judged


def _findings(
    pair: PostEdit, corrections: list[ErrorEdit], found: Retranslation
) -> Iterator[Retest]:
    for correction in corrections:
        followed = [found.earlier[operation.key] for operation in correction.operations]
        outcomes = {each.outcome for each in followed}
        # An error of several words is another once some of them are gone.
        outcome = outcomes.pop() if len(outcomes) == 1 else Outcome.REWORDED
        words = tuple(
            (word, o) for o in correction.operations for word in found.earlier[o.key].words
        )
        operations, label = correction.operations, correction.label
        yield Retest(correction.id, pair, found, True, operations, words, outcome, label)
    for number, run in enumerate(found.differences, 1):
        words = tuple((each.old_index, each) for each in run if each.old_index is not None)
        name = f"{pair.number}.n{number}"
        yield Retest(name, pair, found, False, run, words, Outcome.REWORDED, Label())


def _overruled(finding: Retest, verdicts: _Verdicts) -> Retest:
    for operation in finding.operations:
        if said := verdicts.get((finding.pair.id, finding.earlier, operation.key)):
            return finding.judged(*said)
    return finding
