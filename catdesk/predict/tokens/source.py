"""A segment's source as a model reads it, and the bounds that it sets on a translation."""

import re
from dataclasses import dataclass

from catdesk.predict.tokens.spaces import NoBreakSpaces
from catdesk.predict.tokens.standins import StandIns
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary
from catdesk.text.languages import LanguagePair
from catdesk.text.placeholders import masked

MAX_TOKENS = 512
"""The longest source that these models were trained on. A target may have twice as many."""
_LONGEST_LOOP = 16


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A source text with its tokens: the prompt, the text and the end token."""

    text: str
    stand_ins: StandIns
    """Targets pass through `hide` on their way in, and `reveal` on their way out."""
    tokens: Tokens
    spaces: NoBreakSpaces
    capital_tokens: tuple[int, ...]
    """The places in `tokens` of the words in capitals."""
    repetitive: bool
    """Whether it repeats itself so much that its translation may look like a loop."""

    @staticmethod
    def read(text: str, vocabulary: Vocabulary, languages: LanguagePair) -> "Source":
        stand_ins = StandIns(text, vocabulary, languages)
        tokens = vocabulary.source.encode(stand_ins.hide(text))
        ends = range(1, min(len(tokens), MAX_TOKENS) + 1)
        repetitive = any(_ends_in_loop(tokens[:end]) for end in ends)
        spans = stand_ins.token_spans(vocabulary.source, text) if stand_ins.capitals else ()
        capital_tokens = tuple(
            place
            for place, (_, stop) in enumerate(spans, len(vocabulary.prompt))
            if any(start < stop <= end for start, end in stand_ins.capitals)
        )
        tokens = (*vocabulary.prompt, *tokens, vocabulary.end)
        return Source(text, stand_ins, tokens, NoBreakSpaces(text), capital_tokens, repetitive)

    @property
    def all_capitals(self) -> bool:
        return bool(self.capital_tokens) and masked(self.text).isupper()

    @property
    def clause_mark(self) -> str:
        """The comma or colon that it ends in. A model would end with a full stop instead."""
        return self.text[-1:] if self.text.endswith((",", ";", ":")) else ""

    def written(self, before: str, text: str, *, capitals: bool = False) -> str:
        """The model's `text`, which continues `before`, as a translator is to see it."""
        parts = [self.stand_ins.reveal(text)]
        if capitals:
            kept = "|".join(map(re.escape, self.stand_ins.copied.values())) or "(?!)"
            parts = re.split(f"({kept})", parts[0])
            parts[::2] = map(str.upper, parts[::2])
        return self.spaces.restored(before, "".join(parts))

    def fits(self, target: Tokens = ()) -> bool:
        return len(self.tokens) <= MAX_TOKENS and len(target) <= 2 * MAX_TOKENS

    def has_run_away(self, written: Tokens) -> bool:
        """Whether the tokens that a model wrote are in a loop, or are far too many."""
        if len(written) > 3 * len(self.tokens) + 10:
            return True
        return not self.repetitive and _ends_in_loop(written)


def _ends_in_loop(tokens: Tokens) -> bool:
    """Whether the end is one run of tokens three times over; more often if the run is short."""
    for period in range(1, min(_LONGEST_LOOP, len(tokens) // 3) + 1):
        if tokens[-1] == tokens[-1 - period]:
            times = max(3, 8 // period)
            if tokens[-period * times :] == tokens[-period:] * times:
                return True
    return False
