"""Which tokens spell a term's word, or an inflected form of it, from a given letter on."""

from dataclasses import dataclass, field

from catdesk.memory.glossary.function_words import is_function_word
from catdesk.memory.glossary.inflection import possible_keys, word_key
from catdesk.predict.tokens.vocabulary import Vocabulary
from catdesk.text.words import accept_steps, ends_in_word

_SHORTEST_ROOT = 4
_CHANGED_LETTERS = 2
_PLURAL_ONLY = ("en", "es", "fr", "it", "pt")
"""Their nouns add two letters at most. Three would make localité a form of local."""


@dataclass(slots=True)
class TermWord:
    """One word or mark of a term."""

    vocabulary: Vocabulary
    language: str
    """A base language."""
    gap: str
    """The space before it in the term, if any."""
    word: str
    inflects: bool
    _ways: dict[tuple[str, str], list[int]] = field(default_factory=dict)

    @property
    def root(self) -> str:
        """What every form begins with."""
        kept = max(_SHORTEST_ROOT, len(self.word) - _CHANGED_LETTERS)
        return self.word[:kept] if self.inflects else self.word

    @property
    def compounds(self) -> bool:
        """Whether more than a plural's ending may be joined to it."""
        return self.language not in _PLURAL_ONLY

    def is_form(self, text: str) -> bool:
        if plain(text) == plain(self.word):
            return True
        return (
            self.inflects
            and plain(text).startswith(plain(self.root))
            and len(text) <= len(self.word) + (3 if self.compounds else 2)
            and word_key(self.word, self.language) in possible_keys(text, self.language)
        )

    def is_begun_by(self, text: str) -> bool:
        return len(text) < len(self.word) and plain(self.word).startswith(plain(text))

    def ways(self, gap: str, begun: str) -> list[int]:
        """The tokens that write `gap`, or follow `begun`, on the way to a form of the word.

        The first keeps to the glossary's own form. There are none if the vocabulary has none.
        """
        if (gap, begun) not in self._ways:
            vocabulary, texts = self.vocabulary, self.vocabulary.texts
            ahead = gap + self.root[len(begun) :]
            longer = vocabulary.starting_with(ahead or self.word[len(begun) :][:1]).tolist()
            forms = [t for t in longer if self.is_form(begun + texts[t].removeprefix(gap))]
            self._ways[gap, begun] = list(dict.fromkeys(self._usual(gap, begun) + forms))
        return self._ways[gap, begun]

    def _usual(self, gap: str, begun: str) -> list[int]:
        """The tokeniser's next token where its split fits, or else the longest that does."""
        vocabulary, texts = self.vocabulary, self.vocabulary.texts
        rest = gap + self.word[len(begun) :]
        splits = (vocabulary.target.encode(before + self.word) for before in ("", "'"))
        own = [s[at] for s in splits for at in range(len(s)) if vocabulary.text(s[at:]) == rest]
        for token in (*own, *reversed(vocabulary.beginnings_of(rest + " "))):
            # " des" of "dessin" could not be told from the article; a lone space and "des" can.
            text = texts[token]
            if text == rest or not gap or not is_grammar(text, self.language):
                return [token]
        return []


def spelled(
    vocabulary: Vocabulary, language: str, term: str, *, varies: bool = True
) -> list[TermWord]:
    """A term's words and marks. Unless it `varies`, none of them takes an ending."""
    spellings = []
    for step in accept_steps(term):
        gap, word = " " * step[0].isspace(), step.lstrip()
        inflects = varies and word.isalpha() and not is_grammar(word, language)
        spellings.append(TermWord(vocabulary, language, gap, word, inflects))
    return spellings


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_grammar(text: str, language: str) -> bool:
    """Whether a token's text is an article, a preposition or the like."""
    word = text.strip()
    return ends_in_word(word) and is_function_word(word, language)


def plain(text: str) -> str:
    return text.lower().replace("’", "'")
