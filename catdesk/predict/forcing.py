"""The forced pass: what the model would have predicted at each token of a known target."""

from collections.abc import Sequence
from dataclasses import dataclass

from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Evidence, Prediction
from catdesk.predict.jobs import Job
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens


@dataclass(frozen=True, slots=True)
class Forced:
    """A known target, with what the model expected at each of its tokens."""

    source: Source
    tokens: Tokens
    """The target's, and the end token."""
    evidence: Sequence[Evidence]
    """One for each token; none at all for a segment that is too long for the model."""


def force(engine: Engine, text: str, target: str, *, held_out: bool = False) -> Job[Forced]:
    source = engine.source(text)
    tokens = (*engine.target_tokens(source, target), engine.vocabulary.end)
    if not source.fits(tokens):
        return Forced(source, tokens, ())
    guide = yield from engine.guide(source, held_out=held_out)
    decoded = engine.forced(source, tokens[:-1])
    yield
    prefixes = [tokens[:length] for length in range(len(tokens))]
    predictions = engine.predictions(decoded, prefixes, guide)
    return Forced(source, tokens, list(map(Prediction.evidence, predictions, tokens)))
