"""A segment's source as a model reads it, and the bounds that it sets on a translation."""

from dataclasses import dataclass

from catdesk.predict.tokens.standins import StandIns
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary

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
    repetitive: bool
    """Whether it repeats itself so much that its translation may look like a loop."""

    @staticmethod
    def read(text: str, vocabulary: Vocabulary) -> "Source":
        stand_ins = StandIns(text, vocabulary.source.spells)
        tokens = vocabulary.source.encode(stand_ins.hide(text))
        ends = range(1, min(len(tokens), MAX_TOKENS) + 1)
        repetitive = any(_ends_in_loop(tokens[:end]) for end in ends)
        return Source(text, stand_ins, (*vocabulary.prompt, *tokens, vocabulary.end), repetitive)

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
