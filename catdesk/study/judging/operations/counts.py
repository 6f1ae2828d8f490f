"""Operations and HTER: counted for each segment, and summed later."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from catdesk.study.judging.operations.alignment import EditAlignment, EditType
from catdesk.study.judging.operations.ter import edit_rate
from catdesk.text.words import counts_characters


@dataclass(frozen=True, slots=True)
class Counts:
    """Post-editing operations and HTER, summed over segments."""

    edits: Counter[EditType]
    segments: int
    source_words: int
    """0 when the source is not known."""
    hter_sum: float

    @property
    def operations(self) -> int:
        return self.edits.total()

    @property
    def hter(self) -> float:
        """The mean over segments, from 0 to 1."""
        return self.hter_sum / self.segments if self.segments else 0.0

    @property
    def per_100_source_words(self) -> float | None:
        return 100 * self.operations / self.source_words if self.source_words else None

    def of(self, change: EditType) -> int:
        return self.edits[change]

    def as_json(self) -> dict[str, float | None]:
        return {
            **{str(change): self.of(change) for change in EditType},
            "operations": self.operations,
            "per_100_source_words": self.per_100_source_words,
            "hter": self.hter,
            "segments": self.segments,
        }


def count(alignment: EditAlignment, source_words: int) -> Counts:
    found = Counter(operation.change for operation in alignment.operations)
    return Counts(found, 1, source_words, hter(alignment))


def total(counts: Iterable[Counts]) -> Counts:
    each = list(counts)
    return Counts(
        sum((c.edits for c in each), Counter()),
        sum(c.segments for c in each),
        sum(c.source_words for c in each),
        sum(c.hter_sum for c in each),
    )


def hter(alignment: EditAlignment) -> float:
    """TER against the post-edit, ignoring case, capped at 1."""
    machine, post_edit = alignment.machine.text, alignment.post_edit.text
    if machine == post_edit:
        return 0.0
    if counts_characters(machine + post_edit):
        # TER splits at spaces, and would take a whole Chinese sentence for one word.
        machine, post_edit = " ".join(alignment.machine.words), " ".join(alignment.post_edit.words)
    return min(1.0, edit_rate(machine.lower().split(), post_edit.lower().split()))
