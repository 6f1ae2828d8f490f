"""A loaded model for one language pair. Only one thread may use it."""

import json
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module

import torch
from torch import Tensor

from catdesk.errors import CatdeskError
from catdesk.predict.confidence.stored import stored_fit
from catdesk.predict.evidence import Prediction
from catdesk.predict.jobs import Job
from catdesk.predict.models.families import family_of
from catdesk.predict.models.store import Model
from catdesk.predict.networks.checkpoint import Checkpoint
from catdesk.predict.networks.kernels import KERNELS, fastest_kernel
from catdesk.predict.networks.threads import use_threads
from catdesk.predict.networks.transformer import DecoderOutput, Encoding, Network
from catdesk.predict.steering import Guide, Steering
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary
from catdesk.text.languages import LanguagePair

_KEPT_ENCODINGS = 16


class Engine:
    """A loaded model. `selfcheck.checked_engine` makes one that is known to translate."""

    def __init__(self, model: Model, languages: LanguagePair, kernel: str | None = None) -> None:
        use_threads(1)  # Until the network has found that more are faster.
        self.model, self.languages = model, languages
        self.kernel = kernel or fastest_kernel()
        if not model.is_intact():
            raise model.damaged("its files have been damaged since they were downloaded")
        try:
            config = json.loads((model.folder / "config.json").read_bytes())
            family = import_module(family_of(model.name, config).module)
            self.revision = model.revision()
            self.vocabulary: Vocabulary = family.vocabulary(model.folder, config, languages)
            self.network: Network = family.network(
                Checkpoint(model.weights, config, KERNELS[self.kernel])
            )
        except CatdeskError:
            raise
        except FileNotFoundError as error:
            raise model.damaged(f"{error.filename} is missing") from error
        except Exception as error:  # Each library has its own errors for a file it cannot read.
            raise model.damaged("its files are damaged, or do not belong together") from error
        self.estimator = stored_fit(self.revision, languages)
        self._encode = lru_cache(_KEPT_ENCODINGS)(self.network.encode)
        self.steering: Steering | None = None
        texts, end = self.vocabulary.texts, self.vocabulary.end
        self._special = torch.tensor([t for t, text in enumerate(texts) if not text and t != end])

    def source(self, text: str) -> Source:
        return Source.read(text, self.vocabulary, self.languages)

    def encoded(self, source: Source) -> Encoding:
        """The last few are kept: learning from a segment needs what completing it has made."""
        encoding: Encoding = self._encode((source.tokens,))
        return encoding

    def forget(self) -> None:
        self._encode.cache_clear()

    def target_tokens(self, source: Source, target: str) -> Tokens:
        """Without the start and end tokens."""
        return self.vocabulary.target.encode(source.stand_ins.hide(target))

    def forced(self, source: Source, target: Tokens) -> DecoderOutput:
        """One row for each of the target's tokens, and one for what follows them."""
        fed = torch.tensor([(self.vocabulary.start, *target)])
        return self.network.decode_whole(self.encoded(source), fed)

    def guide(self, source: Source, *, held_out: bool = False) -> Job[Guide]:
        return (yield from self.steering.guide(source, held_out)) if self.steering else Guide()

    def logits(self, output: Tensor, *, rough: bool = False) -> Tensor:
        """From [N, W] to [N, V]. Padding, unknown and language tokens are ruled out."""
        head = (rough and self.network.batch_head) or self.network.head
        return head(output).index_fill_(1, self._special, -torch.inf)

    def predictions(
        self, decoded: DecoderOutput, prefixes: Sequence[Tokens], guide: Guide
    ) -> list[Prediction]:
        """What follows each prefix, given the decoder's row for its last token."""
        probabilities = self.logits(decoded.output).softmax(1)
        probabilities, features = guide.steer(prefixes, decoded, probabilities)
        columns = (probabilities, decoded.attention, decoded.state, features)
        return [Prediction(*row) for row in zip(*(part.numpy() for part in columns), strict=True)]
