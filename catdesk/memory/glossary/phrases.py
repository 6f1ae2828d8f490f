"""Finding any of many phrases in a text, in their inflected forms."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from catdesk.memory.glossary.inflection import HYPHENS, folded, possible_keys, tokens, word_key
from catdesk.text.languages import base_language
from catdesk.text.words import ends_in_word

_LONGEST_ENDING = 7
_CACHED_WORDS = 100_000
_ANY_SEQUEL = (("", "\U0010ffff"),)
_NO_LATIN_LETTER = (("", "a"), ("{", "\U0010ffff"))


@dataclass(slots=True)
class _TrieNode:
    """The phrases that end at a word, and the words that can follow it."""

    phrases: list[str] = field(default_factory=list)
    following: dict[str, "_TrieNode"] = field(default_factory=dict)


class PhraseIndex:
    """Phrases to find in texts, each stemmed only when a text has a word that starts alike.

    Threads may share it: at worst, two of them work out the same cache entry.
    """

    def __init__(self, phrases: Iterable[str], language: str) -> None:
        self._language = base_language(language)
        self._sorted = sorted((folded(phrase.lstrip(HYPHENS)), phrase) for phrase in phrases)
        self._starts: dict[str, _TrieNode | None] = {}

    def find(self, plain: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and phrase of every occurrence, overlapping ones too."""
        if not self._sorted:
            return
        words = tokens(plain)
        for first, (word, start, _) in enumerate(words):
            root = self._starting_with(word.lower())
            nodes = [root] if root else []
            last = first
            while nodes:
                for node in nodes:
                    for phrase in node.phrases:
                        yield start, words[last][2], phrase
                last += 1
                keys = possible_keys(words[last][0], self._language) if last < len(words) else ()
                nodes = [n.following[key] for n in nodes for key in keys if key in n.following]

    def _starting_with(self, word: str) -> _TrieNode | None:
        """The tree of the further words of the phrases that can start with this word."""
        try:
            return self._starts[word]
        except KeyError:
            if len(self._starts) > _CACHED_WORDS:
                self._starts = {}
        keys = possible_keys(word, self._language)
        root = _TrieNode()
        for phrase in self._spelled_like({word, *keys}):
            first, *others = (token for token, _, _ in tokens(phrase) or [("", 0, 0)])
            if (
                len(first) <= len(word) + _LONGEST_ENDING
                and word_key(first, self._language) in keys
            ):
                node = root
                for other in others:
                    node = node.following.setdefault(word_key(other, self._language), _TrieNode())
                node.phrases.append(phrase)
        found = self._starts[word] = root if root.phrases or root.following else None
        return found

    def _spelled_like(self, words: Iterable[str]) -> list[str]:
        places: set[int] = set()
        for word in map(folded, words):
            # A stem's last letters may differ from the word's. Very short words have no stem.
            start = word[: max(3, len(word) - 2)]
            is_short = len(start) < 3 and ends_in_word(start)
            for low, high in _NO_LATIN_LETTER if is_short else _ANY_SEQUEL:
                first = bisect_left(self._sorted, (start + low,))
                places.update(range(first, bisect_left(self._sorted, (start + high,))))
        return [self._sorted[place][1] for place in sorted(places)]
