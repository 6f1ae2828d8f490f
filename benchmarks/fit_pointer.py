"""Fit the weights that follow a draft into resources/: python -m benchmarks.fit_pointer

It reads only the first 1,000 lines of wmt22-drafts, which no reported figure includes.
"""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from benchmarks.fit_gate import MODEL, network, optimise, write
from catdesk.formats.lines import read_aligned
from catdesk.predict.adaptation.draft import POINTER_FILE, read_draft
from catdesk.predict.adaptation.entries import focus_of
from catdesk.predict.adaptation.gate import Gate
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.text.languages import LanguagePair
from tests.shared import DATA

FOLDER = DATA / "wmt22-drafts"
TUNING_LINES = 1000
_EPOCHS, _BATCH = 20, 128

Example = tuple[Tensor, Tensor, float]
"""One token of a reference: the features of the draft's places, which of them have the token, and
the model's probability of it."""


def examples(engine: Engine, text: str, reference: str, drafted: str) -> Iterator[Example]:
    source, vocabulary = engine.source(text), engine.vocabulary
    draft = finished(read_draft(engine, source, drafted.replace("’", "'")))
    tokens = (*engine.target_tokens(source, reference.replace("’", "'")), vocabulary.end)
    decoded = engine.forced(source, tokens[:-1])
    rows = engine.logits(decoded.output).softmax(1).numpy()
    prefixes = [tokens[:length] for length in range(len(tokens))]
    features = draft.features(prefixes, decoded.state, focus_of(decoded, vocabulary), rows)
    for token, places, row in zip(tokens, features, rows, strict=True):
        if token != vocabulary.target.unknown:
            has = np.equal(draft.tokens, token)
            yield torch.from_numpy(places), torch.from_numpy(has), float(row[token])


def fit(data: Sequence[Example]) -> Gate:
    torch.manual_seed(0)
    width = data[0][0].shape[1]
    networks = nn.ModuleDict({"place": network(width, 32, 8), "rival": network(width + 16, 48, 1)})
    gate = Gate(dict(networks.named_parameters()))
    # Drafts of like length share a batch, so that little of it is padding.
    order = sorted(torch.randperm(len(data)).tolist(), key=lambda at: len(data[at][1]) // 8)
    batches = []
    for start in range(0, len(order), _BATCH):
        features, has, own = zip(*(data[at] for at in order[start : start + _BATCH]), strict=True)
        real = [torch.ones_like(each) for each in has]
        padded = (pad_sequence(list(part), batch_first=True) for part in (features, has, real))
        batches.append((*padded, torch.tensor(own)))

    def loss(features: Tensor, has: Tensor, real: Tensor, own: Tensor) -> Tensor:
        weights = gate.point(features, torch.where(real, 0, -1e4)[..., None]).exp()
        return (weights.sum(1).log1p() - (own + (weights * has).sum(1) + 1e-12).log()).mean()

    shuffled = [batches[at] for _ in range(_EPOCHS) for at in torch.randperm(len(batches))]
    optimise(networks, (loss(*batch) for batch in shuffled), len(shuffled))
    return gate


def tuning_lines() -> list[tuple[str, str, str]]:
    sources, references = read_aligned(FOLDER / "source.en", FOLDER / "reference.de")
    drafts = read_aligned(FOLDER / "source.en", FOLDER / "draft.de")[1]
    return list(zip(sources, references, drafts, strict=True))[:TUNING_LINES]


if __name__ == "__main__":
    german = Engine(find_model(MODEL), LanguagePair("en", "de"))
    data = [each for line in tuning_lines() for each in examples(german, *line)]
    write(fit(data), POINTER_FILE)
