"""The seam for adaptation: how what is known beside the model changes its predictions.

Completion, the forced pass and machine translation call a guide in the same way.
"""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from catdesk.predict.adaptation.typography import Typography
from catdesk.predict.jobs import Job
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.predict.suggestion import Word
from catdesk.predict.tokens.pieces import PIECE_TOKENS
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens


class Guide:
    """Steers the translation of one source. This base class changes nothing."""

    typography = Typography("", ())

    def steer(
        self, prefixes: Sequence[Tokens], decoded: DecoderOutput, probabilities: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For N token prefixes, from the decoder's rows and distributions [N, V] (which may be
        changed in place) to new distributions [N, V] and features [N, F]. Rows are independent."""
        return probabilities, probabilities[:, :0]

    def has_close_match(self) -> bool:
        """Whether a known translation can lead the model, even through a very long source."""
        return False

    def needs_pieces(self, source: Source) -> bool:
        """Whether the source is completed a piece at a time, being too long to be taken whole."""
        return len(source.tokens) > PIECE_TOKENS and not self.has_close_match()

    def likely_target(self) -> Tokens:
        """A likely target, such as a close match. It only makes decoding faster."""
        return ()

    def choose(self, prefix: Tokens, best: int, trust: float) -> tuple[int, float]:
        """The token to write after `prefix`, and the trust that is left. That starts at 1 and falls
        each time that the model is overruled, since it loses its way in a sentence not its own."""
        return best, trust

    def is_suspect(self, tokens: Tokens) -> bool:
        """Whether the last token may change the meaning: a close match has it where its source
        differs, or it is only the next best to a forbidden term."""
        return False

    def recall(self, prefix: str) -> Sequence[Word]:
        """The whole rest of the target, where it is known without the model; otherwise nothing."""
        return ()

    def has_terms(self) -> bool:
        """Whether the glossary has a say in this source."""
        return False


class Steering(Protocol):
    """What gives each source its guide."""

    @property
    def version(self) -> int:
        """Changes whenever guides would, so that predictions made under old ones are dropped."""

    def guide(self, source: Source, held_out: bool) -> Job[Guide]:
        """With `held_out`, as if no translation of this very source were known."""
