"""A client's rates, and what a word count comes to under them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from catdesk.errors import CatdeskError
from catdesk.memory.wordcount import Band, Count
from catdesk.stored import stored, stored_as

stored_as(Decimal, str, Decimal)

USUAL_WEIGHTS = {
    Band.LOCKED: 0,
    Band.CONFIRMED: 0,
    Band.CONTEXT: 10,
    Band.EXACT: 25,
    Band.REPETITION: 25,
    Band.FROM_95: 50,
    Band.FROM_85: 60,
    Band.FROM_75: 80,
    Band.FROM_50: 100,
    Band.NO_MATCH: 100,
}
MAX_WEIGHT = 200

_AMOUNT = re.compile(r"(?=.*[0-9])[0-9]{0,9}(?:[.,][0-9]{1,6})?")
_CENT = Decimal("0.01")


@stored("per_word currency weights")
@dataclass(frozen=True, slots=True)
class Rates:
    """The price of a new word, and the percentage of it that each match band is paid."""

    per_word: Decimal | None = None
    currency: str = ""
    weights: dict[Band, int] = field(default_factory=USUAL_WEIGHTS.copy)

    def weight(self, band: Band) -> int:
        return self.weights.get(band, USUAL_WEIGHTS[band])

    def weighted_words(self, counts: Mapping[Band, Count]) -> Decimal:
        return Decimal(sum(count.words * self.weight(band) for band, count in counts.items())) / 100

    def price(self, counts: Mapping[Band, Count]) -> Decimal | None:
        """Rounded to a hundredth; None without a price for a word."""
        if self.per_word is None:
            return None
        return (self.weighted_words(counts) * self.per_word).quantize(_CENT, ROUND_HALF_UP)


def word_price(typed: str) -> Decimal | None:
    """With a decimal point or comma; None for nothing."""
    if not (typed := typed.strip()):
        return None
    if not _AMOUNT.fullmatch(typed):
        raise CatdeskError(f"“{typed}” is not a price for a word. Write a number such as 0.12.")
    return Decimal(typed.replace(",", "."))
