"""Recognising the kinds of correction that need no understanding of the sentence."""

from collections.abc import Sequence

from rapidfuzz.distance import Prefix

from catdesk.study.judging.errors.taxonomy import Rule
from catdesk.study.judging.operations.alignment import EditAlignment, EditType, Operation
from catdesk.study.judging.operations.tokens import split
from catdesk.text.languages import base_language
from catdesk.text.words import has_words, stem

_MIN_ROOT = 4
_MAX_ENDING = 2
_ARTICLES = {
    language: frozenset(articles.split())
    for language, articles in {
        "ca": "el la els les l' un una uns unes",
        "da": "en et den det de",
        "de": "der die das den dem des ein eine einen einem einer eines",
        "el": "ο η το οι τα του της των τον την τη τους τις ένας μια μία ένα ενός μιας έναν",
        "en": "a an the",
        "es": "el la los las lo un una unos unas",
        "fr": "le la les l' un une des du",
        "hu": "a az egy",
        "it": "il lo la i gli le l' un uno una un'",
        "nb": "en ei et den det de",
        "nl": "de het een",
        "pt": "o a os as um uma uns umas",
        "ro": "un o niște unui unei unor",
        "sv": "en ett den det de",
    }.items()
}


def recognise(
    alignment: EditAlignment, operations: Sequence[Operation], language: str, terms: Sequence[str]
) -> Rule | None:
    """`terms` are the glossary's translations of the terms in this segment's source."""
    changed = [each for each in operations if each.change is not EditType.DISPLACED]
    if not changed:
        return Rule.PUNCTUATION if not any(has_words(each.old) for each in operations) else None
    old, new = "".join(each.old for each in changed), "".join(each.new for each in changed)
    if old != new and old.lower() == new.lower():
        return Rule.CASE
    if _letters(old) == _letters(new):
        return Rule.PUNCTUATION
    words = [w.lower().replace("’", "'") for o in changed for w in (o.old, o.new) if w]
    if _ARTICLES.get(base_language(language), frozenset()).issuperset(words):
        return Rule.ARTICLE
    if all(_is_inflection(each, language) for each in changed):
        return Rule.INFLECTION
    in_terms = _term_words(alignment, language, terms)
    return Rule.TERM if any(each.new_index in in_terms for each in changed) else None


def _letters(text: str) -> str:
    # A mark between digits is no mere punctuation, but 1.5 and 1,5 differ only in their mark.
    return "".join(
        character if character.isalnum() else "." * text[index - 1 : index].isdigit()
        for index, character in enumerate(text)
        if character.isalnum() or text[index + 1 : index + 2].isdigit()
    )


def _is_inflection(operation: Operation, language: str) -> bool:
    old, new = operation.old.lower(), operation.new.lower()
    # Stemmers miss endings, such as that of French "ferment", and some languages have none.
    root = Prefix.similarity(old, new)
    same_root = root >= _MIN_ROOT and max(len(old), len(new)) - root <= _MAX_ENDING
    return (same_root and (old + new).isalpha()) or stem(old, language) == stem(new, language)


def _term_words(alignment: EditAlignment, language: str, terms: Sequence[str]) -> set[int]:
    """The post-edit's words that make up one of these terms, in any inflection."""
    stems = [stem(word, language) for word in alignment.post_edit.words] if terms else []
    found: set[int] = set()
    for term in terms:
        wanted = [stem(word, language) for word in split(term, language).words]
        for start in range(len(stems)):
            if stems[start : start + len(wanted)] == wanted:
                found.update(range(start, start + len(wanted)))
    return found
