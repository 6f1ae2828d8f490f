"""The tokens that would write a forbidden term, however the model splits it."""

from collections import defaultdict
from collections.abc import Iterable

from catdesk.predict.adaptation.spelling import TermWord, capitalised, is_grammar, plain, spelled
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary
from catdesk.text.words import accept_steps, ends_in_word

_TOKENS_READ = 24


class ForbiddenTerms:
    """A set of terms to avoid.

    A term is stopped where half of its last word would be written: early enough for the model
    to find another word, and late enough to spare most words that begin alike."""

    def __init__(self, vocabulary: Vocabulary, language: str, terms: Iterable[str]) -> None:
        self._vocabulary, self._language = vocabulary, language
        self._begun: dict[str, list[list[TermWord]]] = defaultdict(list)
        """By each beginning of their last word."""
        self._following: dict[str, list[list[TermWord]]] = defaultdict(list)
        """By their last word but one; single words by nothing."""
        self._openers: dict[tuple[str, bool], list[int]] = {}
        for text in {text for term in terms for text in (term, capitalised(term))}:
            words = spelled(vocabulary, language, text)
            self._following[plain(words[-2].root)[:3] if words[1:] else ""].append(words)
            for length in range(1, len(words[-1].word)):
                self._begun[plain(words[-1].word[:length])].append(words)

    def after(self, prefix: Tokens, *, early: bool = False) -> list[int]:
        """With `early`, since the model is known to be on the term, from its first letters on."""
        written = self._vocabulary.text(prefix[-_TOKENS_READ:])
        words = [step.lstrip() for step in accept_steps(written)]
        last, tokens = plain(words[-1]) if words else "", []
        if ends_in_word(written):
            for term in self._begun.get(last, ()):
                if _ends_with(words[:-1], term[:-1]):
                    tokens += self._too_far(term[-1], "", words[-1], early)
        for gap in (" ",) if ends_in_word(written) else (" ", ""):
            if (gap, early) not in self._openers:
                singles = (term[0] for term in self._following[""])
                found = [token for word in singles for token in self._too_far(word, gap, "", early)]
                self._openers[gap, early] = found
            tokens += self._openers[gap, early]
            for term in self._following.get(last[:3], ()) if last else ():
                if _ends_with(words, term[:-1]):
                    tokens += self._too_far(term[-1], gap, "", early)
        return tokens

    def _too_far(self, word: TermWord, gap: str, begun: str, early: bool) -> list[int]:
        texts, rest = self._vocabulary.texts, gap + word.word[len(begun) :]
        least = 2 if early else max(4, len(word.word) / 2)
        tokens = []
        for token in (*word.ways(gap, begun), *self._vocabulary.beginnings_of(rest)):
            text = begun + texts[token].lstrip()
            if word.is_form(text) or (len(text) >= least and not is_grammar(text, self._language)):
                tokens.append(token)
        return tokens


def _ends_with(words: list[str], term: list[TermWord]) -> bool:
    tail = words[max(0, len(words) - len(term)) :]
    return len(tail) == len(term) and all(map(TermWord.is_form, term, tail))
