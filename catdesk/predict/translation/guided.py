"""Machine translation of one sentence as it would be suggested, with all that is known.

It takes the first choice at each step, as suggestions do. A beam could find a way round the guard
on meaning, since a close match makes every later token of the wrong reading likely.
"""

from catdesk.predict.adaptation.typography import Habits
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.tree import PrefixTree, Steps, run_search
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens

_GUESSED = 8


def guided_translation(
    engine: Engine, source: Source, guide: Guide, usual: Habits
) -> Job[str | None]:
    """None if what is known has nothing to add to the model, or leads it astray."""
    if recalled := guide.recall(""):
        return "".join(word.text for word in recalled)
    if not (guide.likely_target() or guide.has_terms()):
        return None
    tokens = yield from greedy(engine, source, guide)
    if not tokens:
        return None
    if not (guide.has_close_match() or guide.has_terms()):
        yield
        own = engine.logits(engine.forced(source, tokens).output).argmax(1).tolist()
        if own == [*tokens, engine.vocabulary.end]:
            return None
    text = " ".join(engine.vocabulary.text(tokens).split())
    return guide.typography.restyled(source.written("", text, capitals=source.all_capitals), usual)


def greedy(engine: Engine, source: Source, guide: Guide) -> Job[Tokens]:
    """No tokens if the model runs away."""
    tree = PrefixTree(engine, source, guide)
    return run_search(_first_choices(tree), tree.grow)


def _first_choices(tree: PrefixTree) -> Steps[Tokens]:
    vocabulary, source = tree.engine.vocabulary, tree.source
    likely = [tree.engine.target_tokens(source, source.text), tree.guide.likely_target()]
    speculator = Speculator(likely, vocabulary.texts, vocabulary.end)
    tokens: Tokens = ()
    trust = 1.0
    while not source.has_run_away(tokens):
        best = (yield from tree.reach(tokens, speculator.guesses(tokens, _GUESSED))).best
        best, trust = tree.guide.choose(tokens, best, trust)
        if best == vocabulary.end:
            return tokens
        tokens = (*tokens, best)
    return ()
