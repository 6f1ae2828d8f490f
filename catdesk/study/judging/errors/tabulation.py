"""Errors by category, with their impact: one column of the paper's Appendix B."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.errors.taxonomy import Taxonomy

NOT_CLASSIFIED = "Not classified"


@dataclass(frozen=True, slots=True)
class ErrorCounts:
    """A number of errors, by impact and by whether a dictionary could fix them."""

    errors: int
    impacts: Counter[Impact]
    dictionary_fixes: int
    dictionary_judged: int
    """How many have an answer, either way, on whether a dictionary entry would fix them."""

    @staticmethod
    def of(labels: Iterable[Label]) -> "ErrorCounts":
        each = list(labels)
        return ErrorCounts(
            len(each),
            Counter(label.impact for label in each if label.impact),
            sum(label.dictionary_fix is True for label in each),
            sum(label.dictionary_fix is not None for label in each),
        )

    def __add__(self, other: "ErrorCounts") -> "ErrorCounts":
        return ErrorCounts(
            self.errors + other.errors,
            self.impacts + other.impacts,
            self.dictionary_fixes + other.dictionary_fixes,
            self.dictionary_judged + other.dictionary_judged,
        )

    def as_json(self) -> dict[str, int]:
        return {
            "errors": self.errors,
            **{str(impact): self.impacts[impact] for impact in Impact},
            "dictionary_fixes": self.dictionary_fixes,
        }


def tabulate(labels: Iterable[Label], taxonomy: Taxonomy) -> dict[str, ErrorCounts]:
    """By each category's title, in the taxonomy's order, and NOT_CLASSIFIED last."""
    titles = {category.id: str(category) for category in taxonomy.categories}
    rows: dict[str, list[Label]] = {title: [] for title in (*titles.values(), NOT_CLASSIFIED)}
    for label in labels:
        rows[titles.get(label.category or "", NOT_CLASSIFIED)].append(label)
    return {title: ErrorCounts.of(own) for title, own in rows.items()}
