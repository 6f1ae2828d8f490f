"""The forced pass: what the model would have predicted at each token of a known target."""

from collections.abc import Sequence
from dataclasses import dataclass

from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Evidence
from catdesk.predict.jobs import Job, batches
from catdesk.predict.networks.transformer import DecoderOutput, padded
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens

# Small, so that a keystroke never waits long behind a slice.
_BATCH_TOKENS = 128


@dataclass(frozen=True, slots=True)
class Forced:
    source: Source
    tokens: Tokens
    """The target's, and the end token."""
    evidence: Sequence[Evidence]
    """One for each token; none at all for a segment that is too long for the model."""


def force(engine: Engine, pairs: Sequence[tuple[str, str]]) -> Job[list[Forced]]:
    """Force each (source, target). The results are in the same order."""
    network, vocabulary = engine.network, engine.vocabulary
    results = []
    for text, target in pairs:
        source = engine.source(text)
        results.append(Forced(source, (*engine.target_tokens(source, target), vocabulary.end), ()))
        yield
    fitting = [index for index, one in enumerate(results) if one.source.fits(one.tokens)]
    for batch in batches([len(results[index].tokens) for index in fitting], _BATCH_TOKENS):
        members = [results[fitting[index]] for index in batch]
        encoding = network.encode([one.source.tokens for one in members])
        yield
        fed = padded([(vocabulary.start, *one.tokens[:-1]) for one in members])
        decoded = network.decode_whole(encoding, fed)
        for row, (index, one) in enumerate(zip(batch, members, strict=True)):
            yield
            if engine.steering:
                yield from engine.steering.prepare(one.source)
            rows = slice(row * fed.shape[1], row * fed.shape[1] + len(one.tokens))
            attention = decoded.attention[rows, : len(one.source.tokens)]
            predictions = engine.predictions(
                DecoderOutput(decoded.output[rows], decoded.state[rows], attention),
                [one.tokens[:length] for length in range(len(one.tokens))],
                engine.guide(one.source),
            )
            evidence = [p.evidence(t) for p, t in zip(predictions, one.tokens, strict=True)]
            results[fitting[index]] = Forced(one.source, one.tokens, evidence)
    return results
