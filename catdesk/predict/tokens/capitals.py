"""Words in capitals, which the models turn into nonsense. They read them in ordinary case."""

import regex

from catdesk.predict.tokens.vocabulary import Tokeniser
from catdesk.text.segmentation import Span

CAPITALS = regex.compile(r"(?<!\w)\p{Lu}[\p{Lu}\p{M}ß]*(?:['’]\p{Lu}+)?(?!\w)")
_RUN = 3
"""This many words in a row are a phrase, and no list of acronyms."""
_SHORTEST_ALONE = 4
# Short words that are stressed, and whose loss turns the meaning round.
_STRESSED = frozenset(
    ("NOT", "NO", "DO", "ALL", "ANY", "AND", "OR", "NOR", "MAY", "NIE", "NUR", "PAS", "NON", "NE")
)


def capital_words(text: str, tokeniser: Tokeniser) -> dict[Span, str]:
    """The words in capitals that are no acronyms, each with the spelling to give a model."""
    runs: list[list[regex.Match[str]]] = []
    for found in CAPITALS.finditer(text):
        between = text[runs[-1][-1].end() : found.start()] if runs else "a"
        if any(map(str.islower, between)):
            runs.append([])
        runs[-1].append(found)
    spellings: dict[Span, str] = {}
    for run in runs:
        ordinary = [found for found in run if _is_ordinary(found[0], tokeniser)]
        whole = text.isupper() and any(len(found[0]) >= _SHORTEST_ALONE for found in run)
        if whole or (len(run) >= _RUN and 2 * len(ordinary) > len(run)):
            spellings |= {each.span(): in_ordinary_case(each, tokeniser) for each in run}
            continue
        for found in ordinary:
            word = found[0]
            if word in _STRESSED:
                spellings[found.span()] = in_ordinary_case(found, tokeniser)
            elif len(word) >= _SHORTEST_ALONE and len(tokeniser.encode(word)) > 1:
                # It may be a name, such as a button's, and so keeps its first capital.
                spellings[found.span()] = word.capitalize()
    return spellings


def in_ordinary_case(found: regex.Match[str], tokeniser: Tokeniser) -> str:
    """The spelling with the fewest tokens is the one that the model has met most often."""
    word = found[0]
    before = found.string[max(0, found.start() - 4) : found.start()].strip(' "“„«(')
    opening = not before or before[-1] in ".!?:"
    acronym = [word] * (len(word) <= _SHORTEST_ALONE)
    spellings = [word.lower(), *acronym, word.capitalize()]
    best = min(spellings, key=lambda spelling: len(tokeniser.encode(spelling)))
    return word.capitalize() if best.islower() and (opening or word == "I") else best


def _is_ordinary(word: str, tokeniser: Tokeniser) -> bool:
    counts = [len(tokeniser.encode(each)) for each in (word.lower(), word.capitalize())]
    return len(word) > 1 and min(counts) <= 1 + len(word) // 8
