"""A glossary ready for use: its terms in a source, and their translations in a target."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from catdesk.memory.glossary.inflection import folded, possible_keys, tokens, word_key
from catdesk.memory.glossary.phrases import PhraseIndex
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.text.languages import LanguagePair, base_language
from catdesk.text.placeholders import protected_spans
from catdesk.text.words import without_hints

_ACRONYM_LETTERS = 3


@dataclass(frozen=True, slots=True)
class TermMatch:
    """An occurrence of a glossary term in a source."""

    start: int
    """In the plain text."""
    end: int
    terms: tuple[Term, ...]
    """Every entry for these words, in the glossary's order."""

    @property
    def approved(self) -> list[str]:
        """The translations that are right, the preferred one first."""
        return [term.target for term in self.terms if term.kind is not TermKind.FORBIDDEN]

    @property
    def forbidden(self) -> list[str]:
        return [term.target for term in self.terms if term.kind is TermKind.FORBIDDEN]


class Glossary:
    """Terms indexed for look-up. Threads can share it, since an edit makes a new one."""

    def __init__(self, terms: Iterable[Term], languages: LanguagePair) -> None:
        self.terms = tuple(terms)
        self.languages = languages
        self._places: dict[str, list[int]] = {}
        for place, term in enumerate(self.terms):
            self._places.setdefault(term.source, []).append(place)
        self.always_forbidden = tuple(self.terms[place] for place in self._places.pop("", ()))
        """The forbidden terms with no source."""
        self._sources = PhraseIndex(self._places, languages.source)
        self._banned = PhraseIndex({t.target for t in self.always_forbidden}, languages.target)

    def __len__(self) -> int:
        return len(self.terms)

    def find(self, source: str, *, nested: bool = False) -> list[TermMatch]:
        """The terms in a plain source, in order; with `nested`, also those inside longer ones."""
        places: dict[tuple[int, int], list[int]] = {}
        for start, end, phrase in self._sources.find(source):
            for place in self._places[phrase]:
                if _fits(self.terms[place], source[start:end]):
                    places.setdefault((start, end), []).append(place)
        code = protected_spans(source) if places else []
        matches = []
        reached = 0
        for start, end in sorted(places, key=lambda span: (span[0], -span[1])):
            before = bisect_right(code, (start, len(source)))
            in_code = before > 0 and end <= code[before - 1][1] and (start, end) != code[before - 1]
            if not in_code and (nested or end > reached):
                terms = tuple(self.terms[place] for place in sorted(places[start, end]))
                matches.append(TermMatch(start, end, terms))
                reached = max(reached, end)
        return matches

    def forbidden_in(self, target: str, matches: Iterable[TermMatch]) -> list[tuple[int, int, str]]:
        """Where a plain target has a forbidden term, other than as part of an approved one."""
        matches = list(matches)
        language = self.languages.target
        forbidden = {text for match in matches for text in match.forbidden}
        found = {*self._banned.find(target), *PhraseIndex(forbidden, language).find(target)}
        if not found:
            return []
        approved = {text for match in matches for text in match.approved}
        allowed = list(PhraseIndex(approved, language).find(target))
        return [
            (start, end, phrase)
            for start, end, phrase in sorted(found)
            if not any(
                # Where two spellings share a stem, the very spelling that is forbidden is wrong.
                first <= start
                and end <= last
                and (last - first > end - start or target[start:end] != phrase or other == phrase)
                for first, last, other in allowed
            )
        ]

    def has_translation(self, target: str, term: Term) -> bool:
        """Whether a plain target has the term's translation.

        This is lenient: the words may be inflected, apart, in another order or in a compound.
        """
        if term.kind is TermKind.DO_NOT_TRANSLATE:
            return _spelling(term.target) in _spelling(target)
        language = base_language(self.languages.target)
        keys = {key for word, _, _ in tokens(target) for key in possible_keys(word, language)}
        spelling = folded(target)
        words = [word for word, _, _ in tokens(term.target)]
        # Articles and prepositions change with the sentence: de, du, des.
        carrying = [word for word in words if len(word) > 2 or not word.isascii()] or words
        return all(
            (key := word_key(word, language)) in keys
            # A Hebrew term may have its own article, and Korean compounds have no spaces.
            or (language == "he" and word[0] == "ה" and word[1:] in keys)
            or (language == "ko" and len(word) > 1 and folded(word) in spelling)
            or (len(word) > 3 and folded(word)[: max(4, len(key), len(word) - 2)] in spelling)
            for word in carrying
            if word != "’"
        )


def _spelling(text: str) -> str:
    return " ".join(without_hints(text).replace("’", "'").casefold().split())


def _fits(term: Term, found: str) -> bool:
    """Whether capitals agree where they matter: "IT" is not "it", nor the name "Word" "word"."""
    wanted, found = without_hints(term.source), without_hints(found)
    if term.kind is TermKind.DO_NOT_TRANSLATE:
        capitals = all(b.isupper() for a, b in zip(wanted, found, strict=False) if a.isupper())
        return capitals and folded(found).removesuffix("s") == folded(wanted).removesuffix("s")
    return len(wanted) > _ACRONYM_LETTERS or not wanted.isupper() or found.startswith(wanted)
