"""Labels for whole words: the suggestions that a typist would meet on the way to a known target.

The forced pass cannot give them, since a suggested word leaves the target's tokens where it errs.
"""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Prefix

from catdesk.predict.completion.branches import together
from catdesk.predict.completion.hypothesis import DecodedWord, Hypothesis
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.tree import PrefixTree, Steps, run_search
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import WordCandidate
from catdesk.predict.jobs import Job

MAX_TOKENS = 160
"""Of a target. The tree keeps a few whole distributions for each."""


@dataclass(frozen=True, slots=True)
class LabelledWord:
    """A suggested word, and whether the target goes on with it."""

    candidate: WordCandidate
    accepted: bool


def labelled_words(
    engine: Engine, text: str, target: str, *, held_out: bool = False
) -> Job[list[LabelledWord]]:
    """Each next word on show while `target` is typed; none for a segment that is too long.

    Use `held_out` for a pair that the engine's steering may have learned already.
    """
    source = engine.source(text)
    tokens, target = engine.target_tokens(source, target), source.stand_ins.hide(target)
    if not source.fits() or len(tokens) > MAX_TOKENS:
        return []
    tree = PrefixTree(engine, source, (yield from engine.guide(source, held_out=held_out)))
    # A pass costs little more for many rows than for one. So the tree is grown along the target,
    # then for all words side by side, and the real walk finds nearly everything computed.
    yield from run_search(tree.reach(tokens), tree.grow)
    words = [found.span() for found in re.finditer(r"\s*\S+", target)]
    walks = [_walk(tree, target[:end], start) for start, end in words]
    yield from run_search(together(walks), tree.grow)
    met = []
    for decoded, accepted in (yield from run_search(_walk(tree, target, 0), tree.grow)):
        yield
        met.append(LabelledWord(decoded.candidate(tree), accepted))
    return met


def _walk(tree: PrefixTree, target: str, done: int) -> Steps[list[tuple[DecodedWord, bool]]]:
    idle = Speculator([], tree.engine.vocabulary.texts, tree.engine.vocabulary.end)
    met = []
    while done < len(target):
        hypothesis = yield from Hypothesis.after(tree, target[:done])
        while done < len(target) and (decoded := (yield from hypothesis.next_word(idle, 0))):
            shown = tree.guide.typography.restyle(target[:done], decoded.text)
            agreed = Prefix.similarity(shown, target[done:])
            met.append((decoded, agreed == len(shown)))
            done += agreed
            if agreed < len(shown):
                break
        done += 1  # The key that departs from the suggestion.
    return met
