"""Steers one source by its exact matches, its datastore, a draft, its terms and the typography."""

import re
from collections.abc import Sequence

import numpy as np
import torch
from rapidfuzz.distance import Prefix
from torch import Tensor

from catdesk.predict.adaptation.contrast import Contrast, guarded, unwarranted
from catdesk.predict.adaptation.datastore import Datastore
from catdesk.predict.adaptation.draft import Draft
from catdesk.predict.adaptation.entries import DatastoreEntry, body_of, focus_of
from catdesk.predict.adaptation.gate import shipped_gate
from catdesk.predict.adaptation.terms import SourceTerms
from catdesk.predict.adaptation.typography import Typography
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import Floats
from catdesk.predict.networks.transformer import DecoderOutput
from catdesk.predict.steering import Guide
from catdesk.predict.suggestion import Word
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.text.words import accept_steps

MOVED, SUPPORT, TERM = range(3)
"""The features: the share of probability that was moved, the share of the neighbours' votes for
the first choice, and the share moved to an approved term."""

_EXACT_START = 0.9
"""The confidence in the first word of an exact match, and in one where such matches part ways."""
_EXACT = 0.97
_IMPLAUSIBLE, _TRUSTED = 0.1, 0.5
"""Tokens to which the model gives less than the first are written only while the chance that all of
them are right is at least the second."""
_MARGIN = 1.5
"""Such a token changes places with the best plausible one, unless it is this many times as likely
and, to open the sentence, trusted too. It would gain little, and the model can lose its way."""
_CONTENT = 4
"""The letters from which a token is taken to carry meaning."""
_DIGITS = re.compile(r"\d+")


class AdaptedGuide(Guide):
    """A guide from what is known. `exact` targets and `matches` have the best first, and
    `confirmed` the latest last."""

    def __init__(
        self,
        engine: Engine,
        source: Source,
        exact: Sequence[str],
        matches: Sequence[DatastoreEntry],
        confirmed: Sequence[DatastoreEntry],
        contrasts: Sequence[Contrast],
        draft: Draft | None,
        terms: SourceTerms | None,
    ) -> None:
        self._vocabulary = vocabulary = engine.vocabulary
        self._source, self._exact, self._terms = source, exact, terms
        self._exact_tokens = [(*engine.target_tokens(source, t), vocabulary.end) for t in exact]
        self._contrasts, self._draft = contrasts, draft
        self.expected: Tokens = ()
        """What an earlier decoding of this source gave, for speculation."""
        self._suspect: set[Tokens] = set()
        self._overruled: dict[Tokens, tuple[float, int]] = {}
        """For those whose last token the model finds implausible and no close match has: its
        probability, and the best plausible token."""
        self._datastore = None
        if matches or confirmed:
            body = body_of(source, vocabulary)
            self._datastore = Datastore(matches, confirmed, body, len(vocabulary.texts))
        habits = [entry.habits for entry in (*reversed(confirmed), *matches)]
        self.typography = Typography(source.text, habits)
        self._numbers = " ".join(_DIGITS.findall(source.stand_ins.hide(source.text)))

    def steer(
        self, prefixes: Sequence[Tokens], decoded: DecoderOutput, probabilities: Tensor
    ) -> tuple[Tensor, Tensor]:
        rows, focus = probabilities.numpy(), focus_of(decoded, self._vocabulary)
        features = np.zeros((len(rows), 3), np.float32)
        if self._datastore:
            self._mix(self._datastore, prefixes, decoded.state, focus, rows, features)
        if self._draft:
            moved = self._draft.follow(prefixes, decoded.state, focus, rows)
            features[:, MOVED] = np.maximum(features[:, MOVED], moved)
        for prefix, attention, row, own in zip(prefixes, focus, rows, features, strict=True):
            if self._terms:
                own[TERM], was_forbidden = self._terms.steer(prefix, attention, row)
                key = (*prefix, int(row.argmax()))
                if was_forbidden and not own[TERM]:
                    self._suspect.add(key)
                if key in self._overruled and (own[TERM] or row[self._overruled[key][1]] < 1e-6):
                    del self._overruled[key]  # The glossary wants it, or forbids the other.
            # What `recall` suggests is the first choice here too, so the forced pass measures it.
            followed = (tokens for tokens in self._exact_tokens if tokens[: len(prefix)] == prefix)
            for token in next(followed, ())[len(prefix) : len(prefix) + 1]:
                own[MOVED], own[SUPPORT] = max(own[MOVED], _EXACT * (1 - row[token])), 1
                row *= 1 - _EXACT
                row[token] += _EXACT
        return probabilities, torch.from_numpy(features)

    def has_close_match(self) -> bool:
        return bool(self._contrasts or self._draft)

    def likely_target(self) -> Tokens:
        if self._exact_tokens:
            return self._exact_tokens[0]
        if self._draft:
            return self._draft.tokens
        return self.expected or (self._datastore.closest if self._datastore else ())

    def set_wording_aside(self) -> None:
        """From now on, only terms and typography steer."""
        self._datastore, self._contrasts, self.expected = None, (), ()
        self._overruled.clear()

    def choose(self, prefix: Tokens, best: int, trust: float) -> tuple[int, float]:
        if self._draft or (overruled := self._overruled.get((*prefix, best))) is None:
            return best, trust
        chance, instead = overruled
        return (best, trust * chance) if trust * chance >= _TRUSTED else (instead, trust)

    def is_suspect(self, tokens: Tokens) -> bool:
        return tokens in self._suspect

    def recall(self, prefix: str) -> Sequence[Word]:
        typed = prefix.lstrip()
        rests = [target[len(typed) :] for target in self._exact if target.startswith(typed)]
        partings = [Prefix.similarity(rests[0], other) for other in rests[1:]]
        words, done = [], 0
        for step in accept_steps(rests[0]) if rests else ():
            rivals = sum(done <= parting < done + len(step) for parting in partings)
            confidence = (_EXACT if done or typed else _EXACT_START) / (1 + rivals)
            words.append(Word(step, confidence, confidence))
            done += len(step)
        return words

    def has_terms(self) -> bool:
        return self._terms is not None

    def _mix(
        self,
        datastore: Datastore,
        prefixes: Sequence[Tokens],
        states: Tensor,
        focus: Floats,
        rows: Floats,
        features: Floats,
    ) -> None:
        retrieval = datastore.search(prefixes, states, focus, rows)
        boosts, shares = (part.numpy() for part in shipped_gate().weigh(retrieval))
        candidates, own = retrieval.candidates.numpy(), retrieval.own.numpy()
        boosts, carried, matched = guarded(self._contrasts, retrieval, boosts, states, focus)
        for row, column in np.argwhere(carried).tolist():
            self._suspect.add((*prefixes[row], int(candidates[row, column])))
        stale = [list(map(self._is_other_number, tokens)) for tokens in candidates.tolist()]
        for row, column in np.argwhere(unwarranted(retrieval) & ~matched).tolist():
            text = self._vocabulary.texts[candidates[row, column]]
            stale[row][column] |= len(text.strip()) >= _CONTENT
        mixed = own * np.exp(np.minimum(boosts, np.where(stale, 0, 40)))
        total = mixed.sum(1) + np.maximum(1 - own.sum(1), 1e-6)
        mixed /= total[:, None]
        plausible = own >= np.minimum(_IMPLAUSIBLE, own[:, :1])
        for row, best in enumerate(mixed.argmax(1).tolist()):
            if plausible[row, best] or matched[row, best]:
                continue
            instead = int((mixed[row] * plausible[row]).argmax())
            opens = not self._vocabulary.text(prefixes[row][:2]).strip()
            if mixed[row, best] < max(_MARGIN * mixed[row, instead], _TRUSTED * opens):
                mixed[row, [best, instead]] = mixed[row, [instead, best]]
            else:
                tokens = (*prefixes[row], int(candidates[row, best]))
                self._overruled[tokens] = float(mixed[row, best]), int(candidates[row, instead])
        rows /= total[:, None].astype(np.float32)
        real = candidates >= 0
        rows[real.nonzero()[0], candidates[real]] = mixed[real]
        change = mixed - own
        features[:, MOVED] = (np.abs(change).sum(1) + np.abs(change.sum(1))) / 2
        features[:, SUPPORT] = shares[np.arange(len(rows)), mixed.argmax(1)]

    def _is_other_number(self, token: int) -> bool:
        """A close match often differs in just its number, and the old one is easily overlooked."""
        found = _DIGITS.search(self._vocabulary.texts[token])
        return found is not None and found[0] not in self._numbers
