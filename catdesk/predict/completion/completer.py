"""Answers requests for suggestions, a pass of the decoder at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from catdesk.errors import CatdeskError
from catdesk.predict.completion import branches
from catdesk.predict.completion.compounds import compounded, is_half_joined
from catdesk.predict.completion.hypothesis import DecodedWord, Hypothesis
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.tags import MAX_TAGS, placed_tags
from catdesk.predict.completion.tree import PrefixTree, Steps, run_search
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job, Result
from catdesk.predict.suggestion import Ending, Extent, PlacedTag, Request, Suggestion, Word
from catdesk.predict.tokens.source import MAX_TOKENS
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.progress import Progress, unwatched
from catdesk.text.words import accept_steps

_SEGMENTS = 3
"""The current one, the next, and the one just left."""
_MAX_CHARACTERS = 40 * MAX_TOKENS
_FIRST_WORD_DRAFT = 2
_DRAFT = 8
_ALTERNATIVES = 5
_COPIED = 0.95
"""The confidence in the rest of a placeholder or name that the translator has begun to copy."""


class TooLongError(CatdeskError):
    """A segment has more tokens than the model was trained on."""

    def __init__(self) -> None:
        super().__init__("This segment is too long for suggestions. Split it to get them.")


@dataclass(frozen=True, slots=True)
class _SegmentCache:
    """What has been computed for one source."""

    tree: PrefixTree
    speculator: Speculator
    steering: object
    """What the tree's predictions were made under."""


@dataclass(slots=True)
class _PartialSuggestion:
    """An answer, as far as it has got."""

    request: Request
    words: list[Word] = field(default_factory=list)
    ending: Ending = Ending.STREAMING
    alternatives: tuple[Word, ...] = ()
    steps: int = 0
    tags: tuple[PlacedTag, ...] = ()
    in_compound: bool = False
    """Whether the last word goes on after a hyphen or an apostrophe."""

    @property
    def text(self) -> str:
        """The target up to the end of the words."""
        return self.request.prefix + "".join(word.text for word in self.words)

    def suggestion(self, ending: Ending) -> Suggestion:
        kept = self.request.kept
        before = self.request.prefix + "".join(word.text for word in kept)
        new = compounded(before, self.words[len(kept) :])
        words = (*kept, *(new[:-1] if self.in_compound else new))
        return Suggestion(self.request, words, ending, self.alternatives, self.steps, self.tags)


class Completer:
    """The source of suggestions. `progress` is called after each layer, and may cancel a pass."""

    def __init__(self, engine: Engine, progress: Progress = unwatched) -> None:
        self.engine = engine
        self.passes = 0
        self._progress = progress
        self._segments: dict[str, _SegmentCache] = {}

    def answer(self, request: Request) -> Iterator[Suggestion | None]:
        """Ever longer suggestions, or None, before each pass. Drop the iterator to cancel."""
        answer, sent = _PartialSuggestion(request, list(request.kept)), 0
        for _ in self._decode(answer):
            grown = len(answer.words) > sent and not answer.in_compound
            yield answer.suggestion(Ending.STREAMING) if grown else None
            sent = len(answer.words) if grown else sent
        yield answer.suggestion(answer.ending)

    def anticipate(self, source: str, prefix: str) -> Job[None]:
        """Use idle time to prepare the answers to the keys that are likely to come next."""
        segment = yield from self._segment(source, prefix)
        yield from self._run(segment, branches.anticipate(segment.tree, segment.speculator, prefix))

    def forget(self) -> None:
        """Drop all that was computed, which a fault may have left half done."""
        self._segments.clear()
        self.engine.forget()

    def _decode(self, answer: _PartialSuggestion) -> Job[None]:
        request = answer.request
        segment = yield from self._segment(request.source, request.prefix)
        if recalled := segment.tree.guide.recall(answer.text):
            answer.words += recalled
            answer.ending = Ending.FINISHED
        else:
            copied = segment.tree.source.stand_ins.rest_of_original(answer.text)
            answer.words += _words(copied, _COPIED, _COPIED)
            answer.ending = yield from self._extend(segment, answer)
        if request.alternatives and answer.words:
            answer.alternatives = yield from self._alternatives(segment, answer)
        if request.tagged and len(request.tagged.tags) <= MAX_TAGS:
            yield
            whole = replace(answer, request=replace(request, extent=Extent.ALL))
            whole.words = list(answer.words)
            if answer.ending is Ending.PAUSED:
                yield from self._extend(segment, whole)
            answer.tags = placed_tags(self.engine, request.tagged, whole.text)

    def _extend(self, segment: _SegmentCache, answer: _PartialSuggestion) -> Job[Ending]:
        extent, words, tree = answer.request.extent, answer.words, segment.tree
        if extent is Extent.WORD and words:
            return Ending.PAUSED
        hypothesis = yield from self._run(
            segment, Hypothesis.after(tree, answer.text, closed=bool(words))
        )
        chance, first = 1.0, not words
        while True:
            before = len(hypothesis.tokens)
            search = hypothesis.next_word(
                segment.speculator, _FIRST_WORD_DRAFT if first else _DRAFT
            )
            decoded = yield from self._run(segment, search)
            segment.speculator.follow(hypothesis.tokens, before)
            answer.steps = len(hypothesis.tokens) - hypothesis.opening + 1
            if decoded is None:
                answer.in_compound = False
                return Ending.FINISHED
            new = self._finished(tree, decoded, answer.text)
            words += new
            chance *= new[0].confidence
            answer.in_compound = hypothesis.before_joiner or is_half_joined(answer.text)
            if answer.in_compound:
                continue
            unlikely = extent is Extent.LIKELY and chance < self.engine.estimator.threshold
            if unlikely or extent is Extent.WORD:
                return Ending.PAUSED
            if first:
                yield
            first = False

    def _segment(self, text: str, prefix: str) -> Job[_SegmentCache]:
        engine, steering = self.engine, self.engine.steering
        if max(len(text), len(prefix)) > _MAX_CHARACTERS:
            raise TooLongError
        known = self._segments.get(text)
        source = known.tree.source if known else engine.source(text)
        if not source.fits(engine.target_tokens(source, prefix)):
            raise TooLongError
        under = steering and (steering, steering.version)
        if known is None or known.steering != under:
            tree = PrefixTree(engine, source, (yield from engine.guide(source)))
            likely = [engine.target_tokens(source, text), tree.guide.draft()]
            if known:
                likely.insert(1, known.speculator.suggestion)
            speculator = Speculator(likely, engine.vocabulary.texts, engine.vocabulary.end)
            known = _SegmentCache(tree, speculator, under)
        self._keep(text, known)
        return known

    def _keep(self, text: str, segment: _SegmentCache) -> None:
        """Bound the memory. Of the segment just left, only the last suggestion is worth keeping."""
        is_new = self._segments.pop(text, None) is None
        self._segments[text] = segment
        if len(self._segments) > _SEGMENTS:
            del self._segments[next(iter(self._segments))]
        if is_new and len(self._segments) == _SEGMENTS:
            oldest, left = next(iter(self._segments.items()))
            self._segments[oldest] = replace(left, tree=left.tree.trunk(left.speculator.suggestion))
        segment.tree.prune(segment.speculator.suggestion)

    def _run(self, segment: _SegmentCache, search: Steps[Result]) -> Job[Result]:
        def grow(wanted: list[Tokens]) -> None:
            for prefix in segment.tree.grow(wanted, self._progress):
                segment.speculator.observe(prefix, segment.tree.predictions[prefix].best)
            self.passes += 1

        return run_search(search, grow)

    def _finished(self, tree: PrefixTree, decoded: DecodedWord, before: str) -> list[Word]:
        """The word as it is shown. A stand-in for a URL turns into several."""
        confidence = self.engine.estimator.confidence(decoded.candidate(tree))
        whole = tree.source.stand_ins.reveal(decoded.begun + decoded.text)
        text = whole[len(decoded.begun) :] if whole.startswith(decoded.begun) else ""
        return _words(
            tree.guide.restyle(before, text or decoded.text), decoded.probability, confidence
        )

    def _alternatives(
        self, segment: _SegmentCache, answer: _PartialSuggestion
    ) -> Job[tuple[Word, ...]]:
        tree, prefix = segment.tree, answer.request.prefix
        decoded_words = yield from self._run(
            segment, branches.first_words(tree, segment.speculator, prefix)
        )
        others: dict[str, Word] = {}
        for decoded in decoded_words:
            word = self._finished(tree, decoded, prefix)[0]
            if word.text != answer.words[0].text:
                others.setdefault(word.text, word)
        return tuple(others.values())[:_ALTERNATIVES]


def _words(text: str, score: float, confidence: float) -> list[Word]:
    """Text that stands or falls with its first word."""
    steps = accept_steps(text)
    first = [Word(step, score, confidence) for step in steps[:1]]
    return first + [Word(step, 1.0, 1.0) for step in steps[1:]]
