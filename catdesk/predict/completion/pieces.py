"""Completing a long source a piece at a time: which piece the translator has reached."""

from catdesk.predict.completion.tree import PrefixTree, Steps
from catdesk.predict.engine import Engine
from catdesk.predict.tokens.pieces import PIECE_TOKENS, middle_cut

# The bounds on a piece's translation, in tokens for each of its own.
_SHORTEST, _LONGEST = 0.6, 2.4


def pieces_of(engine: Engine, text: str) -> list[str]:
    if len(engine.source(text).tokens) <= PIECE_TOKENS:
        return [text]
    middle = middle_cut(text)
    return [*pieces_of(engine, text[:middle].strip()), *pieces_of(engine, text[middle:].strip())]


def end_of_piece(tree: PrefixTree, typed: str) -> Steps[int | None]:
    """Where in `typed` the translation of the tree's source ends, if it does.

    That is the first place between two words at which the model would have stopped.
    """
    vocabulary, source = tree.engine.vocabulary, tree.source
    size = len(source.tokens) - len(vocabulary.prompt)
    tokens = tree.engine.target_tokens(source, typed)
    places = range(int(_SHORTEST * size), min(len(tokens), int(_LONGEST * size)) + 1)
    if not places:
        return None
    yield from tree.reach(tokens[: places[-1]])
    stops = [vocabulary.end, *vocabulary.beginnings_of(". ")]

    def chance(place: int) -> float:
        # The model ends a clause with a full stop, where the translator writes a comma or goes on.
        passed = place - (not vocabulary.texts[tokens[place - 1]][-1:].isalnum())
        ending = tree.predictions[tokens[:place]].probabilities[vocabulary.end]
        stopping = tree.predictions[tokens[:passed]].probabilities[stops].sum()
        return float(max(ending, stopping * (passed < len(tokens))))

    gaps = [n for n in places if n == len(tokens) or vocabulary.texts[tokens[n]][:1] == " "]
    end = next((place for place in gaps if chance(place) > 0.5), None)
    if end is None and len(tokens) > places[-1]:
        end = max(gaps or places, key=chance)
    return end and source.stand_ins.token_spans(vocabulary.target, typed)[end - 1][1]
