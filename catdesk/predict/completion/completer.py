"""Answers requests for suggestions, a pass of the decoder at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from catdesk.errors import CatdeskError
from catdesk.predict.adaptation.typography import usual_habits
from catdesk.predict.completion import branches
from catdesk.predict.completion.compounds import compounded, is_half_joined
from catdesk.predict.completion.hypothesis import DecodedWord, Hypothesis
from catdesk.predict.completion.pieces import end_of_piece, pieces_of
from catdesk.predict.completion.speculation import Speculator
from catdesk.predict.completion.tags import MAX_TAGS, cue_end, placed_tags
from catdesk.predict.completion.tree import PrefixTree, Steps, run_search
from catdesk.predict.engine import Engine
from catdesk.predict.evidence import WordCandidate
from catdesk.predict.jobs import Job, Result
from catdesk.predict.suggestion import Ending, Extent, PlacedTag, Request, Suggestion, Word
from catdesk.predict.tokens.source import MAX_TOKENS
from catdesk.predict.tokens.vocabulary import Tokens
from catdesk.progress import Progress, unwatched
from catdesk.text.placeholders import masked
from catdesk.text.words import accept_steps, counts_characters

_SEGMENTS = 3
"""The current one, the next, and the one just left."""
_MAX_CHARACTERS = 40 * MAX_TOKENS
_FIRST_WORD_DRAFT = 2
_DRAFT = 8
_ALTERNATIVES = 5
_SUSPECT = 0.6
"""The most for a word that may change the meaning, so that it is never green."""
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
    pieces: tuple[str, ...]
    """What the source is completed by, one after another; empty if it is taken whole."""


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
    skipped: int = 0
    """How much of `text` translates earlier pieces of the source."""

    @property
    def text(self) -> str:
        """The target up to the end of the words."""
        return self.request.prefix + "".join(word.text for word in self.words)

    def continued(self, **changes: Any) -> "_PartialSuggestion":
        """A copy, to be decoded to the end of the sentence."""
        request = replace(self.request, extent=Extent.ALL, **changes)
        return replace(self, request=request, words=list(self.words))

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
        _, segment, start = yield from self._reached(source, prefix)
        search = branches.anticipate(segment.tree, segment.speculator, prefix[start:].lstrip())
        yield from self._run(segment, search)

    def forget(self) -> None:
        """Drop all that was computed, which a fault may have left half done."""
        self._segments.clear()
        self.engine.forget()

    def _decode(self, answer: _PartialSuggestion) -> Job[None]:
        request = answer.request
        go_on = self._continue_cue if request.context else self._continue
        yield from go_on(answer)
        if request.tagged and len(request.tagged.tags) <= MAX_TAGS:
            yield
            whole = answer.continued(alternatives=False)
            if answer.ending is Ending.PAUSED:
                yield from go_on(whole)
            answer.tags = placed_tags(self.engine, request.tagged, whole.text)

    def _continue(self, answer: _PartialSuggestion) -> Job[None]:
        request = answer.request
        pieces, segment, answer.skipped = yield from self._reached(request.source, answer.text)
        first, start = segment, answer.skipped
        if recalled := not (pieces or start) and segment.tree.guide.recall(answer.text):
            answer.words += recalled
            answer.ending = Ending.FINISHED
        else:
            copied = segment.tree.source.stand_ins.rest_of_original(answer.text)
            answer.words += _words(copied, _COPIED, _COPIED)
            ending = yield from self._extend(segment, answer)
            while ending is Ending.FINISHED and pieces:
                segment = yield from self._segment(pieces.pop(0), "")
                answer.skipped = len(answer.text)
                ending = yield from self._extend(segment, answer)
            answer.ending = ending
        if request.alternatives and answer.words and start <= len(request.prefix):
            answer.alternatives = yield from self._alternatives(first, answer, start)

    def _continue_cue(self, answer: _PartialSuggestion) -> Job[None]:
        """Translate the whole sentence, and give this cue's share of it."""
        request, context = answer.request, answer.request.context
        assert context is not None
        before = f"{context.before} ".lstrip()
        source, lead = f"{before}{request.source} {context.after}".rstrip(), context.translated
        if before and not lead:
            yield from self._continue(whole := _PartialSuggestion(Request(source, "", Extent.ALL)))
            lead = whole.text[: cue_end(self.engine, source, len(context.before), whole.text)]
        lead += " " * bool(lead and not counts_characters(lead[-1]))
        whole = answer.continued(source=source, prefix=lead + request.prefix)
        yield from self._continue(whole)
        room = len(whole.text)
        if context.after and whole.words:
            room = cue_end(self.engine, source, len(before + request.source), whole.text)
        room -= len(whole.request.prefix)
        answer.words = [*request.kept]
        for word in whole.words[len(request.kept) :]:
            if len(answer.text) - len(request.prefix) >= room and word.text[0].isspace():
                break
            answer.words.append(word)
        answer.ending, answer.alternatives = Ending.FINISHED, whole.alternatives

    def _reached(self, source: str, text: str) -> Job[tuple[list[str], _SegmentCache, int]]:
        """The pieces to come, the one that `text` has reached, and where its translation starts."""
        segment, start = (yield from self._segment(source, text)), 0
        pieces = list(segment.pieces)
        while pieces:
            rest = text[start:].lstrip()
            segment = yield from self._segment(pieces.pop(0), "")
            end = pieces and (yield from self._run(segment, end_of_piece(segment.tree, rest)))
            if not end:
                break
            start = len(text) - len(rest) + end
        return pieces, segment, start

    def _extend(self, segment: _SegmentCache, answer: _PartialSuggestion) -> Job[Ending]:
        extent, words, tree = answer.request.extent, answer.words, segment.tree
        if extent is Extent.WORD and words:
            return Ending.PAUSED
        own = answer.text[answer.skipped :].lstrip()
        hypothesis = yield from self._run(segment, Hypothesis.after(tree, own, closed=bool(words)))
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
            if decoded.text == "." and tree.source.clause_mark:
                following = yield from self._run(segment, tree.reach(hypothesis.tokens))
                if following.best == self.engine.vocabulary.end:
                    decoded = replace(decoded, text=tree.source.clause_mark)
            if not answer.text[answer.skipped :] and _needs_space(answer.text, decoded.text):
                decoded = replace(decoded, text=f" {decoded.text}")
            new = self._finished(tree, decoded, answer.text, answer.request)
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
            likely = [engine.target_tokens(source, text), tree.guide.likely_target()]
            if known:
                likely.insert(1, known.speculator.suggestion)
            speculator = Speculator(likely, engine.vocabulary.texts, engine.vocabulary.end)
            pieces = tuple(pieces_of(engine, text)) if tree.guide.needs_pieces(source) else ()
            known = _SegmentCache(tree, speculator, under, pieces)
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

    def _finished(
        self, tree: PrefixTree, decoded: DecodedWord, before: str, request: Request
    ) -> list[Word]:
        """The word as it is shown. A stand-in for a URL turns into several."""
        source, candidate = tree.source, decoded.candidate(tree)
        capitals = _in_capitals(candidate, before)
        begun = source.written("", decoded.begun, capitals=capitals)
        whole = source.written(before, decoded.begun + decoded.text, capitals=capitals)
        text = whole[len(begun) :] if whole.startswith(begun) else ""
        confidence = self.engine.estimator.confidence(candidate)
        ends = range(decoded.start + 1, decoded.end + 1)
        if any(tree.guide.is_suspect(decoded.tokens[:end]) for end in ends):
            confidence = min(confidence, _SUSPECT)
        usual = usual_habits(self.engine.languages.target) if request.typeset else {}
        text = tree.guide.typography.falling_back(usual, source.text).restyle(
            before, text or decoded.text
        )
        return _words(text, decoded.probability, confidence)

    def _alternatives(
        self, segment: _SegmentCache, answer: _PartialSuggestion, start: int
    ) -> Job[tuple[Word, ...]]:
        tree, prefix = segment.tree, answer.request.prefix
        decoded_words = yield from self._run(
            segment, branches.first_words(tree, segment.speculator, prefix[start:].lstrip())
        )
        others: dict[str, Word] = {}
        for decoded in decoded_words:
            word = self._finished(tree, decoded, prefix, answer.request)[0]
            if word.text != answer.words[0].text:
                others.setdefault(word.text, word)
        return tuple(others.values())[:_ALTERNATIVES]


def _in_capitals(word: WordCandidate, before: str) -> bool:
    """As its source is, unless the translator has chosen otherwise."""
    source = word.source
    if not source.capital_tokens or (word.typed and before[-1:].islower()):
        return False
    if source.all_capitals:
        return not any(map(str.islower, masked(before)))
    # A mark that shares its token with the word before it has no token of its own.
    attention = word.evidence[min(word.start, word.end - 1)].attention
    return int(attention[:-1].argmax()) in source.capital_tokens


def _needs_space(before: str, text: str) -> bool:
    return bool(before[-1:].strip() and text[:1].strip()) and not counts_characters(text[0])


def _words(text: str, score: float, confidence: float) -> list[Word]:
    """Text that stands or falls with its first word."""
    steps = accept_steps(text) if any(map(str.isalpha, text)) else [text] * bool(text)
    first = [Word(step, score, confidence) for step in steps[:1]]
    return first + [Word(step, 1.0, 1.0) for step in steps[1:]]
