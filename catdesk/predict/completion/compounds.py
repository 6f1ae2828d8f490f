"""Joining the parts of "l'employeur" and "e-mail", which are decoded apart, into one word."""

from collections.abc import Sequence

from catdesk.predict.suggestion import Word
from catdesk.text.words import ends_in_word

JOINERS = tuple("'’-\u2010\u2011·")


def is_half_joined(text: str) -> bool:
    """Whether the text ends in a word and a joiner, so that letters would go on with that word."""
    return text.endswith(JOINERS) and ends_in_word(text[:-1])


def compounded(before: str, parts: Sequence[Word]) -> list[Word]:
    """`parts` continue the text `before`. A word is accepted only if each of its parts is."""
    words: list[Word] = []
    for part in parts:
        goes_on = ends_in_word(part.text[0]) and is_half_joined(before)
        if words and (goes_on or is_half_joined(before[-1:] + part.text)):
            last = words.pop()
            chances = last.score * part.score, last.confidence * part.confidence
            words.append(Word(last.text + part.text, *chances))
        else:
            words.append(part)
        before = before[-1:] + part.text
    return words
