"""The seam for adaptation: how what is known beside the model changes its predictions.

Completion and the forced pass call a guide in the same way. Machine translation never does.
"""

from collections.abc import Sequence
from typing import Protocol

from torch import Tensor

from catdesk.predict.jobs import Job
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.predict.suggestion import Word
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens


class Guide:
    """Steers the translation of one source. This base class changes nothing."""

    def steer(
        self, prefixes: Sequence[Tokens], decoded: DecoderOutput, probabilities: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For N token prefixes, from the decoder's rows and distributions [N, V] (which may be
        changed in place) to new distributions [N, V] and features [N, F]. Rows are independent."""
        return probabilities, probabilities[:, :0]

    def has_close_match(self) -> bool:
        """Whether a known translation can lead the model through a source too long for it."""
        return False

    def draft(self) -> Tokens:
        """A likely target, such as a close match. It only makes decoding faster."""
        return ()

    def recall(self, prefix: str) -> Sequence[Word]:
        """The whole rest of the target, where it is known without the model; otherwise nothing."""
        return ()

    def restyle(self, before: str, word: str) -> str:
        """A suggested word, with its leading space, in the translator's typography."""
        return word


class Steering(Protocol):
    """What gives each source its guide."""

    @property
    def version(self) -> int:
        """Changes whenever guides would, so that predictions made under old ones are dropped."""

    def guide(self, source: Source, held_out: bool) -> Job[Guide]:
        """With `held_out`, as if no translation of this very source were known."""
