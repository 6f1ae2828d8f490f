"""The pull towards the approved terms of one source.

The model's attention says when it is translating a term. It keeps its say over articles, word
order and endings; only the words of substance are replaced.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from catdesk.predict.adaptation.spelling import TermWord, plain
from catdesk.predict.evidence import Floats
from catdesk.predict.tokens.vocabulary import Tokens, Vocabulary
from catdesk.text.words import ends_in_word

Translation = Sequence[TermWord]

NOTICED, _ATTENDED = 0.2, 0.5
"""Between these shares of attention on a term, the pull on a new word rises from none to all."""
_PULL = 0.9
_FOLLOW_THROUGH = 0.97
_SAID_TWICE = 0.02
_GLOSSARY_FORM, _SINGULAR_FOR_PLURAL = 3, 0.01
"""What the glossary's own form is multiplied by, when the model chooses an ending."""


@dataclass(frozen=True, slots=True)
class RequiredTerm:
    """An approved term that a source has so many `times`."""

    places: Floats
    """[S]: 1 for the tokens of the source's body that hold the term."""
    times: int
    inflected: bool
    """Whether the source has it in another form than the glossary, such as the plural."""
    translations: Sequence[Translation]
    """The preferred one first."""
    as_opening: Sequence[Translation]
    """The same, as they are written at the start of the target."""

    def is_owed(self, written: str) -> bool:
        """Roots are counted, so that a term inside a compound is not asked for again."""
        text = plain(written)
        counts = (min(text.count(plain(word.root)) for word in one) for one in self.translations)
        return sum(counts) < self.times


@dataclass(frozen=True, slots=True)
class _TermProgress:
    """A term that is being written: the `words` that are left, and what is `begun` of the first."""

    term: RequiredTerm
    words: Translation
    begun: str = ""


class ApprovedTerms:
    """The terms that a target owes. `substance` marks tokens that start a content word."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        wanted: Sequence[RequiredTerm],
        substance: Mapping[str, Floats],
    ) -> None:
        self._vocabulary, self.wanted, self.substance = vocabulary, wanted, substance
        self._under_way: dict[Tokens, _TermProgress] = {}
        """The prefixes that end inside a term. The shorter prefixes are always steered first."""

    def pull(self, prefix: Tokens, focus: Floats, row: Floats) -> tuple[list[int], float]:
        """Move probability within `row`. Returns the tokens that got it, and how much."""
        progress = self._under_way.get(prefix)
        ways = self._further(progress, prefix, focus, row) if progress else {}
        if ways:
            taken = row * _FOLLOW_THROUGH
        elif start := self._start(prefix, focus, row):
            ways, taken = start
        else:
            return [], 0.0
        tokens, moved = list(ways), float(taken.sum())
        shares = row[tokens]
        way = ways[tokens[0]]
        is_plural = way.term.inflected and not way.words[0].compounds
        shares[0] = shares[0] * (_SINGULAR_FOR_PLURAL if is_plural else _GLOSSARY_FORM) + 1e-12
        row -= taken
        row[tokens] += moved * shares / shares.sum()
        for token, after in ways.items():
            # After a lone space the model may yet write a preposition.
            if progress or after.begun:
                self._under_way[*prefix, token] = after
        return tokens, moved

    def is_under_way(self, prefix: Tokens) -> bool:
        """Whether the prefix ends inside a term."""
        progress = self._under_way.get(prefix)
        return bool(
            progress and (progress.words[1:] or progress.words[0].is_begun_by(progress.begun))
        )

    def gap_before(self, written: str, row: Floats) -> str:
        """The space, if any, with which the next content word begins."""
        gaps = (" ",) if ends_in_word(written) else (" ", "")
        return max(gaps, key=lambda gap: float((row * self.substance[gap]).sum()))

    def _start(
        self, prefix: Tokens, focus: Floats, row: Floats
    ) -> tuple[dict[int, _TermProgress], Floats] | None:
        shares = [float(focus @ term.places) for term in self.wanted]
        if max(shares, default=0) <= NOTICED:
            return None
        term, written = self.wanted[shares.index(max(shares))], self._vocabulary.text(prefix)
        if not term.is_owed(written):
            return None
        gap = self.gap_before(written, row)
        ways: dict[int, _TermProgress] = {}
        for translation in term.translations if written.strip() else term.as_opening:
            for token, after in self._ways(_TermProgress(term, translation), gap).items():
                ways.setdefault(token, after)
        strength = _PULL * min(1, (max(shares) - NOTICED) / (_ATTENDED - NOTICED))
        return (ways, row * self.substance[gap] * strength) if ways else None

    def _further(
        self, progress: _TermProgress, prefix: Tokens, focus: Floats, row: Floats
    ) -> dict[int, _TermProgress]:
        term, words, begun = progress.term, progress.words, progress.begun
        if words[0].is_begun_by(begun):
            return self._ways(progress, "")
        best = int(row.argmax())
        ending = self._vocabulary.texts[best]
        if ends_in_word(ending[:1]) and words[0].is_form(begun + ending):
            self._under_way[*prefix, best] = _TermProgress(term, words, begun + ending)
        elif words[1:]:
            return self._ways(_TermProgress(term, words[1:]), words[1].gap)
        elif ends_in_word(ending[:1]) and not words[0].compounds:
            row[self._vocabulary.word_enders] /= _SAID_TWICE**2
            row /= row.sum()
        elif focus @ term.places > _ATTENDED and ends_in_word(ending.strip()[:1]):
            # The model has not recognised the term as a translation, and would add its own.
            row[best] *= _SAID_TWICE
            row /= row.sum()
        return {}

    def _ways(self, progress: _TermProgress, gap: str) -> dict[int, _TermProgress]:
        begun, texts = progress.begun, self._vocabulary.texts
        tokens = progress.words[0].ways(gap, begun)
        return {token: replace(progress, begun=begun + texts[token].lstrip()) for token in tokens}
