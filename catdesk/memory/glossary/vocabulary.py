"""The vocabulary search: recurring words and phrases that the glossary lacks."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from catdesk.memory.glossary.function_words import is_function_word
from catdesk.memory.glossary.inflection import tokens, word_key
from catdesk.memory.glossary.lookup import Glossary
from catdesk.progress import Progress, reported, unwatched
from catdesk.text.languages import base_language
from catdesk.text.placeholders import protected_spans

LONGEST_PHRASE = 4
"""In words."""

Keys = tuple[str, ...]

# A phrase that stands inside one longer phrase this often is only a piece of it.
_PIECE_SHARE = 0.8
_JOINING = {"en": {"of"}, "de": {"der", "des", "für", "von", "zur", "zum"}}
_CONJUNCTIONS = {"et", "ou", "qui", "que", "qu", "est", "sont", "y", "o", "e", "che", "of"}


@dataclass(frozen=True, slots=True)
class TermCandidate:
    """A recurring phrase that could become a term."""

    source: str
    count: int
    example: str
    """The first segment that has it."""
    proposal: str = ""
    origin: str = ""
    """Where the proposal comes from: "memory" or "model"."""


def recurring(
    sources: Iterable[str],
    glossary: Glossary,
    limit: int = 200,
    least: int = 2,
    progress: Progress = unwatched,
) -> list[TermCandidate]:
    """The weightiest first. A segment that is repeated counts once."""
    language = base_language(glossary.languages.source)
    segments = list(dict.fromkeys(sources))
    counts: Counter[Keys] = Counter()
    spellings: defaultdict[Keys, dict[str, int]] = defaultdict(dict)
    examples: dict[Keys, str] = {}
    for segment in reported(segments, progress):
        known = glossary.find(segment, nested=True)
        covered = {place: match.end for match in known for place in range(match.start, match.end)}
        for keys, start, end in phrases(segment, language):
            if covered.get(start, 0) < end:
                counts[keys] += 1
                seen, spelling = spellings[keys], segment[start:end]
                seen[spelling] = seen.get(spelling, 0) + 1
                examples.setdefault(keys, segment)
    frequent = {keys: count for keys, count in counts.items() if count >= least}
    inside: Counter[Keys] = Counter()
    for keys, count in frequent.items():
        for piece in _pieces(keys):
            inside[piece] = max(inside[piece], count)
    whole = [keys for keys, count in frequent.items() if inside[keys] < _PIECE_SHARE * count]
    # Phrases are rarer than words, and more often terms.
    whole.sort(key=lambda keys: -math.log(counts[keys] + 1) * (1.5 if len(keys) > 1 else 1))
    return [
        TermCandidate(usual_spelling(spellings[keys]), counts[keys], examples[keys])
        for keys in whole[:limit]
    ]


def phrases(
    plain: str, language: str, longest: int = LONGEST_PHRASE
) -> Iterator[tuple[Keys, int, int]]:
    """Each run of words that could be a term, with its start and end."""
    code = {place for start, end in protected_spans(plain) for place in range(start, end)}
    words = [token for token in tokens(plain) if token[0] not in "'’"]
    for first, (opening, start, _) in enumerate(words):
        if is_function_word(opening, language):
            continue
        keys: Keys = ()
        for word, at, end in words[first : first + longest]:
            if at in code or not word[0].isalpha():
                break
            keys += (word_key(word, language),)
            if not is_function_word(word, language):
                if end - start > (2 if word.isascii() and not word.isupper() else 1):
                    yield keys, start, end
            elif not _joins(word.lower(), language):
                break


def usual_spelling(spellings: dict[str, int]) -> str:
    """Of those that are not rare, the shortest, which is mostly the singular; lower case first."""
    floor = max(spellings.values()) / 10
    common = [spelling for spelling, count in spellings.items() if count >= floor]
    best = min(common, key=lambda text: (len(text), -spellings[text]))
    lower = spellings.get(best.lower(), 0) * 3 >= spellings[best]
    return " ".join((best.lower() if lower else best).split())


def _joins(function_word: str, language: str) -> bool:
    """Whether the word can stand inside a term, as in "code of practice" and "lieu de travail"."""
    if language in _JOINING:
        return function_word in _JOINING[language]
    return len(function_word) <= 5 and function_word not in _CONJUNCTIONS


def _pieces(keys: Keys) -> Sequence[Keys]:
    size = len(keys)
    return [keys[a:b] for a in range(size) for b in range(a + 1, size + 1) if b - a < size]
