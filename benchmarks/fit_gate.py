"""Fit the gate's weights and write them to resources/: python -m benchmarks.fit_gate

It reads only the first 300 lines of each file, which no reported figure includes.
"""

import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from catdesk.formats.lines import read_aligned
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.memories import Memories
from catdesk.predict.adaptation.datastore import NEIGHBOURS, Datastore
from catdesk.predict.adaptation.entries import (
    TOKEN,
    DatastoreEntry,
    body_of,
    focus_of,
    make_entry,
)
from catdesk.predict.adaptation.gate import WEIGHTS_FILE, Gate, Retrieval
from catdesk.predict.adaptation.knowledge import SentencePair, closest
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import finished
from catdesk.predict.models.store import find_model
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.shared import DATA

MODEL = "google-t5/t5-small"
TUNING_LINES = 300
TEXTS = {
    "maritime-ohs": ("canada-regs/maritime-ohs", "fr"),
    "phpmyadmin": ("phpmyadmin/phpmyadmin", "de"),
    "newstest2017": ("wmt/newstest2017.en-de", "de"),
    "newstest2014": ("wmt/newstest2014.en-fr", "fr"),
    "newstest2016": ("wmt/newstest2016.en-ro", "ro"),
}
_DOCUMENTS = ("maritime-ohs", "phpmyadmin")
_SHORT = 30
"""Tokens. In a longer line, a near miss would teach little but to follow it."""
_WAYS, _EPOCHS, _BATCH = 6, 8, 256

Linked = tuple[list[str], list[tuple[str, int]]]
"""The words of a source, and those of its target, each with the source word that it renders."""
Example = tuple[Retrieval, Tensor]
"""With the tokens that were written."""


def read_text(name: str) -> tuple[LanguagePair, list[SentencePair]]:
    stem, language = TEXTS[name]
    sides = read_aligned(DATA / f"{stem}.en", DATA / f"{stem}.{language}")
    return LanguagePair("en", language), list(map(SentencePair, *sides))


def forced(engine: Engine, pair: SentencePair) -> DecoderOutput:
    source = engine.source(pair.source)
    return engine.forced(source, engine.target_tokens(source, pair.target))


def situations(
    name: str,
    entries: Sequence[DatastoreEntry],
    line: int,
    memories: Memories,
    chance: random.Random,
) -> Iterator[tuple[Sequence[DatastoreEntry], Sequence[DatastoreEntry]]]:
    """Matches from a memory, and confirmed segments, that a translator might have at this line."""
    before, after = entries[:line], entries[:line:-1]
    yield [], before
    by_pair = {entry.pair: entry for entry in entries}
    source = entries[line].pair.source
    matches = [by_pair[pair] for pair in closest(memories, source) if pair.source != source]
    just_begun = before[-chance.choice((1, 2, 4, 10)) :]
    if name in _DOCUMENTS:
        yield [], [*after, *before]
        yield [], after
        yield [], just_begun
        yield matches, []
    else:
        yield chance.choice([([], just_begun), (matches, []), (matches, just_begun)])


def linked_words(engine: Engine, entry: DatastoreEntry, decoded: DecoderOutput) -> Linked:
    vocabulary = engine.vocabulary
    body = body_of(engine.source(entry.pair.source), vocabulary).tolist()
    sides = (body, entry.ids[:-1, TOKEN].tolist())
    # For each token, the number of its word.
    ours, theirs = (np.cumsum([vocabulary.texts[t][:1] == " " for t in side]) - 1 for side in sides)
    source, target = (vocabulary.text(side).split(" ")[1:] for side in sides)
    attended = ours[focus_of(decoded, vocabulary)[:-1].argmax(1)]
    return source, [(word, attended[theirs == at][0]) for at, word in enumerate(target)]


def near_miss(line: Linked, donor: Linked, chance: random.Random) -> SentencePair:
    """The line with a word or two replaced or dropped on both sides.

    Real texts have too few of these to teach that a close match is wrong where its source differs.
    """
    source, target = list(line[0]), list(line[1])
    for _ in range(chance.choice((1, 1, 2))):
        place, given = chance.choice(line[1])[1], chance.choice(donor[1])[1]
        dropped = chance.random() < 0.3
        source[place] = "" if dropped else donor[0][given]
        new = "" if dropped else " ".join(word for word, link in donor[1] if link == given)
        first = next(at for at, (_, link) in enumerate(target) if link == place)
        target = [("" if link == place else word, link) for word, link in target]
        target[first] = new, place
    sides = (source, [word for word, _ in target])
    return SentencePair(*(" ".join(filter(None, words)) for words in sides))


def examples(name: str) -> Iterator[Example]:
    languages, pairs = read_text(name)
    pairs = [
        SentencePair(source, target.replace("’", "'")) for source, target in pairs[:TUNING_LINES]
    ]
    engine, chance = Engine(find_model(MODEL), languages), random.Random(1)
    vocabulary, passes = engine.vocabulary, [forced(engine, pair) for pair in pairs]
    entries = [finished(make_entry(engine, pair)) for pair in pairs]
    memories = Memories(languages)
    memories.confirmed.record(
        {str(line): TranslationUnit(*map(Text.of, pair)) for line, pair in enumerate(pairs)}
    )
    linked = [linked_words(engine, *each) for each in zip(entries, passes, strict=True)]
    for line, (entry, decoded) in enumerate(zip(entries, passes, strict=True)):
        tokens = tuple(entry.ids[:, TOKEN].tolist())
        prefixes = [tokens[:length] for length in range(len(tokens))]
        probabilities = engine.logits(decoded.output).softmax(1).numpy()
        body = body_of(engine.source(entry.pair.source), vocabulary)
        focus = focus_of(decoded, vocabulary)
        known = list(situations(name, entries, line, memories, chance))
        if len(tokens) <= _SHORT:
            other = near_miss(linked[line], chance.choice(linked), chance)
            if all(other) and (missed := finished(make_entry(engine, other))):
                known.append(chance.choice([([missed], []), ([], [missed])]))
                known.append(([], [*entries[:line][-chance.choice((3, 30, 300)) :], missed]))
        for matches, confirmed in known:
            if matches or confirmed:
                datastore = Datastore(matches, confirmed, body, len(vocabulary.texts))
                retrieval = datastore.search(prefixes, decoded.state, focus, probabilities)
                yield _filled_up(retrieval), torch.tensor(tokens)


def _filled_up(retrieval: Retrieval) -> Retrieval:
    """With neighbours too far off to have a vote, so that all rows have equally many."""
    missing, pad = NEIGHBOURS - retrieval.written.shape[1], nn.functional.pad
    neighbours = pad(retrieval.neighbours, (0, 0, 0, missing))
    neighbours[:, NEIGHBOURS - missing :, 0] = -1
    written, rejected = (pad(x, (0, missing), value=-2) for x in retrieval[-2:])
    return retrieval._replace(neighbours=neighbours, written=written, rejected=rejected)


def loss(gate: Gate, retrieval: Retrieval, written: Tensor) -> Tensor:
    """Minus the log likelihood of the written tokens, but for a constant."""
    boosts = gate.weigh(retrieval)[0]
    scores = (retrieval.own + 1e-30).log() + boosts
    rest = (1 - retrieval.own.sum(1, keepdim=True)).clamp_min(1e-6).log()
    gained = (boosts * (retrieval.candidates == written[:, None])).sum(1)
    return (torch.cat([scores, rest], 1).logsumexp(1) - gained).mean()


def fit(data: Sequence[Example]) -> Gate:
    torch.manual_seed(0)
    retrieval = Retrieval(*map(torch.cat, zip(*(each for each, _ in data), strict=True)))
    written = torch.cat([tokens for _, tokens in data])

    networks = nn.ModuleDict(
        {
            "neighbour": network(retrieval.neighbours.shape[2], 24, _WAYS),
            "candidate": network(retrieval.facts.shape[2] + 3 * _WAYS, 48, 1),
        }
    )
    gate = Gate(dict(networks.named_parameters()))
    batches = [rows for _ in range(_EPOCHS) for rows in torch.randperm(len(written)).split(_BATCH)]
    losses = (
        loss(gate, Retrieval(*(part[rows] for part in retrieval)), written[rows])
        for rows in batches
    )
    optimise(networks, losses, len(batches))
    return gate


def network(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def optimise(networks: nn.Module, losses: Iterator[Tensor], steps: int) -> None:
    optimiser = torch.optim.AdamW(networks.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, steps)
    for each in losses:
        each.backward()
        nn.utils.clip_grad_norm_(networks.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()


def write(gate: Gate, file: str = WEIGHTS_FILE) -> None:
    lines = (
        f'"{name}": {json.dumps(values.double().round(decimals=4).tolist())}'
        for name, values in gate.weights.items()
    )
    path = Path(__file__).parents[1] / "resources" / file
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    write(fit([example for name in TEXTS for example in examples(name)]))
