"""A glossary as a model meets it: towards the approved terms, and away from the forbidden."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from catdesk.memory.glossary.lookup import Glossary, TermMatch
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.predict.adaptation.agreement import Agreement
from catdesk.predict.adaptation.approved import NOTICED, ApprovedTerms, RequiredTerm, Translation
from catdesk.predict.adaptation.forbidden import ForbiddenTerms
from catdesk.predict.adaptation.spelling import capitalised, is_grammar, spelled
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.text.languages import base_language

_BANNED = 1e-6
"""What a forbidden token keeps of its probability, so that it can still be typed."""


@dataclass(frozen=True, slots=True)
class SourceTerms:
    """The glossary's hold on the translation of one source."""

    approved: ApprovedTerms
    agreement: Agreement
    forbidden: Sequence[tuple[Floats, ForbiddenTerms]]
    """Each with the places of its source term, as in `RequiredTerm`."""

    def steer(self, prefix: Tokens, focus: Floats, row: Floats) -> tuple[float, bool]:
        """Change one distribution in place. Returns the share that went to an approved term, and
        whether the first choice was forbidden."""
        if not self.approved.is_under_way(prefix):
            self.agreement.adjust(prefix, focus, row)
        favoured, moved = self.approved.pull(prefix, focus, row)
        banned: set[int] = set()
        for places, terms in self.forbidden:
            banned.update(terms.after(prefix, early=bool(focus @ places > NOTICED)))
        first = int(row.argmax())
        if banned := banned.difference(favoured):
            row[list(banned)] *= _BANNED
            row /= row.sum()
        return moved, first in banned


class TermSteering:
    """A glossary's terms in one model's tokens."""

    def __init__(self, engine: Engine) -> None:
        self._engine, self._vocabulary = engine, engine.vocabulary
        self._language, texts = base_language(engine.languages.target), engine.vocabulary.texts
        fit = [t.strip()[:1].isalnum() and not is_grammar(t, self._language) for t in texts]
        spaced = np.array([text[:1] == " " for text in texts])
        self._substance = {" ": (fit & spaced).astype("f"), "": (fit & ~spaced).astype("f")}
        self._always: tuple[Sequence[Term], ForbiddenTerms] = (), self._forbidden(())

    def for_source(self, glossary: Glossary, source: Source) -> SourceTerms | None:
        found: dict[tuple[Term, ...], list[TermMatch]] = defaultdict(list)
        for match in glossary.find(source.text):
            found[match.terms].append(match)
        if not (found or glossary.always_forbidden):
            return None
        if glossary.always_forbidden != self._always[0]:
            self._always = glossary.always_forbidden, self._forbidden(glossary.always_forbidden)
        starts, ends = np.array(
            source.stand_ins.token_spans(self._vocabulary.source, source.text)
        ).T
        wanted = []
        forbidden = [(np.zeros(len(starts), "f"), self._always[1])] if self._always[0] else []
        for terms, matches in found.items():
            places = np.any([(starts < m.end) & (ends > m.start) for m in matches], 0).astype("f")
            if translations := self._translations(source, terms, capital=False):
                capital = source.text.lstrip()[:1].isupper()
                as_opening = self._translations(source, terms, capital=capital)
                written = {source.text[m.start : m.end].lower() for m in matches}
                inflected = written != {terms[0].source.lower()}
                wanted.append(
                    RequiredTerm(places, len(matches), inflected, translations, as_opening)
                )
            if matches[0].forbidden:
                forbidden.append((places, self._forbidden(terms)))
        approved = ApprovedTerms(self._vocabulary, wanted, self._substance)
        return SourceTerms(approved, Agreement(self._engine, source, approved), forbidden)

    def _translations(
        self, source: Source, terms: Sequence[Term], *, capital: bool
    ) -> list[Translation]:
        translations: list[Translation] = []
        for term in terms:
            text, varies = source.stand_ins.hide(term.target), term.kind is TermKind.APPROVED
            if term.kind is not TermKind.FORBIDDEN and self._vocabulary.target.spells(text):
                text = capitalised(text) if capital and varies else text
                translations.append(spelled(self._vocabulary, self._language, text, varies=varies))
        return translations

    def _forbidden(self, terms: Sequence[Term]) -> ForbiddenTerms:
        texts = (term.target for term in terms if term.kind is TermKind.FORBIDDEN)
        return ForbiddenTerms(self._vocabulary, self._language, texts)
