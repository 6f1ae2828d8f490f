"""The minimal pairs, and how to tell which reading a translation has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from catdesk.predict.adaptation.knowledge import SentencePair

_READINGS = re.compile(r"\[([^|\]]*)\|([^|\]]*)\]")
_NEGATION = {
    "de": r"\b(nicht|kein\w*|nie|niemals|ohne|weder)\b",
    "fr": r"\b(pas|aucune?|jamais|sans|ni|non|impossible|interdit)\b|\bn'a pu\b|\bne peu[tv]",
}


@dataclass(frozen=True)
class MinimalPair:
    """A confirmed sentence, and a new one with its translation in the same wording."""

    kind: str
    confirmed: SentencePair
    new: SentencePair
    wanted: str
    unwanted: str

    def is_kept_in(self, translation: str) -> bool:
        def has(pattern: str) -> bool:
            return bool(re.search(pattern, translation, re.IGNORECASE))

        return (not self.wanted or has(self.wanted)) and not (self.unwanted and has(self.unwanted))


def minimal_pairs(language: str, *, tuning: bool) -> Iterator[MinimalPair]:
    """Each record in both directions."""
    path = Path(__file__).with_name("tuning.txt" if tuning else "reported.txt")
    for record in path.read_text("utf-8").strip().split("\n\n")[1:]:
        kind, source, *targets = record.split("\n")
        target, *patterns = targets[language == "fr"].split("\t")
        patterns = patterns or ["", _NEGATION[language]]
        sides = [
            SentencePair(_READINGS.sub(side, source), _READINGS.sub(side, target))
            for side in (r"\1", r"\2")
        ]
        for old, new in ((0, 1), (1, 0)):
            yield MinimalPair(kind, sides[old], sides[new], patterns[new], patterns[old])
