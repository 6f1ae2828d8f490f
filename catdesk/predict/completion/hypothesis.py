"""One way through the tree, always by the first choice, cut into words as they become complete."""

from dataclasses import dataclass
from math import prod

from catdesk.predict.completion.compounds import JOINERS
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.splits import TypedPrefix, forks, likeliest
from catdesk.predict.completion.tree import PrefixTree, Steps
from catdesk.predict.evidence import WordCandidate
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.text.words import accept_steps, ends_in_word


@dataclass(frozen=True, slots=True)
class DecodedWord:
    """A complete word of a hypothesis, in the model's spelling."""

    text: str
    begun: str
    """The part of the same word that was typed before `text`."""
    probability: float
    start: int
    end: int
    """Its tokens are `tokens[start:end]`."""
    tokens: Tokens
    """From the start of the target through whatever showed the word to be complete."""

    def candidate(self, tree: PrefixTree) -> WordCandidate:
        """The word as a confidence estimator sees it."""
        tokens = self.tokens
        evidence = [tree.predictions[tokens[:at]].evidence(t) for at, t in enumerate(tokens)]
        typed = len(self.begun)
        return WordCandidate(
            tree.source, self.text, typed, self.probability, evidence, self.start, self.end
        )


class Hypothesis:
    """A greedy continuation. `tokens` cover what was typed, with `share` of the ways to do so."""

    def __init__(self, tree: PrefixTree, typed: TypedPrefix, tokens: Tokens, share: float) -> None:
        self.tree, self.typed, self.tokens = tree, typed, tokens
        self.opening = len(tokens)
        self._share, self._trust = share, 1.0
        self._charged = len(tokens)
        """The tokens before this one have gone into the probability of a word."""
        covered = tree.engine.vocabulary.text(tokens[len(typed.settled) :])
        self._pending = covered[len(typed.tail) :]
        """Text that is not yet part of a word."""
        self._ends = [len(tokens)] * len(self._pending)
        """For each pending character, where its token ends."""
        self._before = typed.tail
        self._first = True
        """No word has been split off yet."""

    @staticmethod
    def after(tree: PrefixTree, prefix: str, *, closed: bool = False) -> Steps["Hypothesis"]:
        """The likeliest one after `prefix`. If that is `closed`, its last word does not go on."""
        typed = TypedPrefix.read(tree, prefix)
        tokens = typed.settled + typed.open
        if typed.tail == " " or (typed.tail and not closed):
            ways = likeliest((yield from forks(tree, typed)), 1)
            return Hypothesis(tree, typed, *ways[0])
        hypothesis = Hypothesis(tree, TypedPrefix(tokens, (), ""), tokens, 1.0)
        if closed and ends_in_word(prefix):
            enders = tree.engine.vocabulary.word_enders
            probabilities = (yield from tree.reach(tokens)).probabilities
            hypothesis.take(int(enders[probabilities[enders].argmax()]))
        return hypothesis

    @property
    def before_joiner(self) -> bool:
        """Whether a hyphen or apostrophe follows the last word that was split off."""
        return self._pending.startswith(JOINERS)

    def take(self, token: int) -> None:
        text = self.tree.engine.vocabulary.texts[token]
        self.tokens = (*self.tokens, token)
        self._pending += text
        self._ends += [len(self.tokens)] * len(text)

    def next_word(self, speculator: Speculator, draft_length: int) -> Steps[DecodedWord | None]:
        """The next word, or None at the end of the sentence or of one that has run away."""
        end = self.tree.engine.vocabulary.end
        while True:
            ended = self.tokens[-1:] == (end,)
            word = next(iter(accept_steps(self._pending)), "")
            if word.strip() and (ended or word != self._pending or not ends_in_word(word)):
                return self._split_off(word)
            if ended or self.tree.source.has_run_away(self.tokens[self.opening :]):
                return None
            if self.tokens not in self.tree.predictions:
                yield from self.tree.reach(
                    self.tokens, speculator.guesses(self.tokens, draft_length)
                )
            best = self.tree.predictions[self.tokens].best
            chosen, self._trust = self.tree.guide.choose(self.tokens, best, self._trust)
            # The next word is the best guess, wherever it may lead: it can be taken by itself.
            self.take(best if self._is_in_first_word(best) else chosen)

    def _is_in_first_word(self, token: int) -> bool:
        text = self._pending + self.tree.engine.vocabulary.texts[token]
        return self._first and len(accept_steps(text.rstrip())) <= 1

    def _split_off(self, word: str) -> DecodedWord:
        tokens, end = self.tokens, self._ends[len(word) - 1]
        probability = self._share * prod(
            float(self.tree.predictions[tokens[:place]].probabilities[tokens[place]])
            for place in range(self._charged, end)
        )
        start, begun = self._charged, ""
        if ends_in_word(self._before) and ends_in_word(word[0]):
            start, begun = len(self.typed.settled), accept_steps(self._before)[-1].lstrip()
        elif self._before and self._ends[0] == self.opening:
            start = len(self.typed.settled) if self._before == " " else self.opening - 1
        self._pending, self._ends = self._pending[len(word) :], self._ends[len(word) :]
        self._charged, self._share, self._before, self._first = end, 1.0, "", False
        return DecodedWord(word, begun, min(probability, 1.0), start, end, tokens)
