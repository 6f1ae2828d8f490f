"""The typing model: what is suggested, what a key accepts, and what a keystroke rejects.

The target field and the simulated typist both drive it. It never changes the text itself: the
method `accepting` returns an edit, and the caller applies it and reports it to `edited`.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile

from catdesk.editing.policy import Display
from catdesk.editing.typing.suggested_tags import tag_edits
from catdesk.editing.typing.suggestion_log import EventSink, SuggestionLog
from catdesk.predict.confidence.levels import Level
from catdesk.predict.suggestion import (
    Ending,
    Extent,
    PlacedTag,
    Request,
    Suggestion,
    Word,
    letters_in,
)
from catdesk.project.events import Cause, Kind
from catdesk.text.edits import Edit
from catdesk.text.tagged import Tag, TagKind, Text
from catdesk.text.words import ends_in_word

NEAR_THE_END = 2
"""Decoding that stopped early goes on when this many words are left."""


class Completion:
    """The suggestion for one segment, as keys follow it, take it or depart from it."""

    def __init__(
        self,
        ask: Callable[[Request | None], None],
        recorder: EventSink | None = None,
        display: Display = Display.COLOURS,
        extent: Extent = Extent.LIKELY,
        anticipate: Callable[[str, str], None] | None = None,
    ) -> None:
        """`ask` sends a request to the predictor, or None to cancel; answers go to `offer`.
        `anticipate` is told the source and prefix after a key that needed no request."""
        self.display = display
        self.redrafting = False
        """The suggestion stands for the rest of the text, and accepting it removes that."""
        self._ask = ask
        self._anticipate = anticipate
        self._extent = extent
        self._log = SuggestionLog(recorder)
        self._question: Request | None = None
        self._text = Text()
        self.cursor = 0
        self._request: Request | None = None
        self._words: list[Word] = []
        self._tags: tuple[PlacedTag, ...] = ()
        self._followed = 0
        self._ending = Ending.FINISHED
        self._choices: list[Word] = []
        self._step_wanted = 0
        self._revealed = False

    @property
    def shown(self) -> tuple[Word, ...]:
        """The words after the cursor; the first lacks what has been typed of it."""
        if self.display is Display.HIDE_DOUBTFUL and not self._revealed:
            return tuple(takewhile(lambda word: not _doubtful(word), self._words))
        return tuple(self._words)

    @property
    def likely_run(self) -> int:
        """How many words at the start are likely. Without colours there is no telling."""
        at_end = self.cursor == len(self._text) or self.redrafting
        if self.display is Display.PLAIN or not at_end:
            return 0
        return len(list(takewhile(_likely, self._words)))

    @property
    def awaited(self) -> bool:
        """Whether a next word has been asked for, and is yet to come."""
        return self._request is not None and not self._words and self._ending is Ending.STREAMING

    @property
    def alternatives(self) -> tuple[Word, ...]:
        """The choices for the next word, in the order that `step` goes through them."""
        return tuple(self._choices) if len(self._choices) > 1 and self.shown else ()

    @property
    def has_more(self) -> bool:
        """Whether the suggestion goes on beyond what is shown."""
        return self._request is not None and (
            self._ending is not Ending.FINISHED or len(self.shown) < len(self._words)
        )

    def enter(self, question: Request, text: Text, cursor: int) -> None:
        """Start on a segment. Each request is `question` with its own prefix and extent."""
        self.dismiss()
        self._question, self._text, self.cursor = question, text, cursor
        self._suggest(typing=False)

    def leave(self) -> None:
        self.dismiss()
        self._question = None

    def moved(self, cursor: int, *, selecting: bool = False) -> None:
        self.dismiss()
        self.cursor = cursor
        if not selecting:
            self._suggest(typing=False)

    def edited(self, edit: Edit, cause: Cause) -> None:
        """Follow an edit that has been made; `cursor` then says where typing goes on."""
        at_cursor = edit.position == self.cursor
        typed = edit.inserted.plain
        self._text, self.cursor = edit.applied(self._text), edit.end
        if cause is Cause.ACCEPTED:
            # A redraft keeps the tags of the text that it replaces, after the cursor.
            self.redrafting, self.cursor = False, edit.position + len(typed)
            self._follow(typed, Kind.ACCEPT)
            return
        if at_cursor and not edit.removed.plain and not typed:
            self._log.shift(len(edit.inserted) - len(edit.removed))
            return
        inserting = at_cursor and not edit.removed
        if inserting and cause is Cause.TYPED and self._follow(typed, Kind.TYPE_THROUGH):
            return
        self._log.settle(Kind.REJECT if inserting else Kind.DISMISS)
        # The tags that lie behind are kept on show, so that the text does not jump at each key.
        behind = letters_in(self._text[: edit.position].plain) if self._tags else 0
        self._tags = tuple(tag for tag in self._tags if tag.after < behind)
        self._suggest(typing=cause is Cause.TYPED)

    def tags_for(self, words: int) -> list[Edit]:
        """What puts the missing tags into the text as it reads with that many suggested words."""
        if not self._tags or self.redrafting or self.cursor < len(self._text):
            return []
        text = self._text + Text.of(*(word.text for word in self._words[:words]))
        whole = self._ending is Ending.FINISHED and words >= len(self._words)
        return tag_edits(text, self._tags, whole=whole)

    def space_first(self, accepted: Edit) -> list[Edit]:
        """What moves an opening tag behind the space that was accepted right after it."""
        before = self._text[: accepted.position]
        tags = list(takewhile(_opens, reversed(list(before.parts()))))[::-1]
        space = accepted.inserted[:1]
        if not (tags and space.plain.isspace()):
            return []
        return [Edit(len(before) - len(tags), Text.of(*tags, space), Text.of(space, *tags))]

    def tagged(self, edit: Edit) -> None:
        """Follow an edit of `space_first` or `tags_for(0)`. The suggestion stays."""
        added = len(edit.inserted) - len(edit.removed)
        self._text, self.cursor = edit.applied(self._text), self.cursor + added
        self._log.shift(added)

    def dismiss(self) -> None:
        """Hide the suggestion until the next edit or cursor move."""
        self._log.settle(Kind.DISMISS)
        self.redrafting, self._tags = False, ()
        self._start(None)

    def redraft(self) -> None:
        """Suggest the whole rest of the sentence from the cursor, whatever stands there."""
        if self._question is not None:
            self.dismiss()
            self.redrafting = not self._at_end
            self._start(self._asking(Extent.ALL))

    def accepting(self, words: int) -> Edit | None:
        """The edit that takes that many of the words on show."""
        if not (taken := Text.of(*(word.text for word in self.shown[:words]))):
            return None
        replaced = self._text[self.cursor :] if self.redrafting else Text()
        return Edit(self.cursor, replaced, taken + Text.join(replaced.tags))

    def show_all(self) -> None:
        """Decode to the end of the sentence. Doubtful words come out only if nothing else is."""
        self._revealed = self._revealed or not self.shown
        self._resume(Extent.ALL)
        self._show()

    def step(self, direction: int = 1) -> None:
        """Put the next or previous alternative in the next word's place; the rest follows it."""
        if self._request is None or not self._words:
            return
        self._revealed = True
        if not self._choices:
            self._step_wanted = direction
            self._resume(self._request.extent, alternatives=True)
        elif len(self._choices) > 1:
            choices, texts = self._choices, [choice.text for choice in self._choices]
            chosen = choices[(texts.index(self._words[0].text) + direction) % len(choices)]
            self._log.settle(Kind.DISMISS)
            self._start(self._asking(self._request.extent, (chosen,)))
            self._choices, self._words, self._revealed = choices, [chosen], True
        self._show()

    def offer(self, suggestion: Suggestion) -> None:
        """Take an answer, unless it is for other text."""
        request = self._request
        if request is None or suggestion.request is not request:
            return
        words = _without_start(suggestion.words, self._followed)
        if len(words) < len(self._words) and suggestion.ending is Ending.STREAMING:
            return
        self._words, self._ending = words, suggestion.ending
        self._tags = suggestion.tags or self._tags
        if request.extent is Extent.WORD and not self._at_end:
            rest_of_word = [word for word in suggestion.words[:1] if _goes_on(word)]
            self._words = _without_start(tuple(rest_of_word), self._followed)
            self._ending = Ending.FINISHED
        if self._words and not self._choices and not self._followed and request.alternatives:
            first = self._words[0]
            others = [word for word in suggestion.alternatives if word.text != first.text]
            self._choices = [first, *others] if others else []
        self._show()
        if self._choices and self._step_wanted:
            self.step(self._step_wanted)
        elif self._ending is not Ending.STREAMING and not request.alternatives:
            self._seek_alternatives()

    @property
    def _prefix(self) -> str:
        return self._text[: self.cursor].spaced

    @property
    def _at_end(self) -> bool:
        return not self._text[self.cursor :].plain.strip()

    def _asking(
        self, extent: Extent, kept: tuple[Word, ...] = (), *, alternatives: bool = False
    ) -> Request:
        assert self._question is not None
        source = self._question.tagged
        lacking = source and extent is not Extent.WORD and set(source.tags) - set(self._text.tags)
        return replace(
            self._question,
            prefix=self._prefix,
            extent=extent,
            kept=kept,
            alternatives=alternatives,
            tagged=source if lacking else None,
        )

    def _suggest(self, *, typing: bool) -> None:
        self.redrafting = self.redrafting and typing
        if self._question is None:
            return
        if self._at_end or self.redrafting:
            extent = Extent.ALL if self.redrafting else self._extent
            self._start(self._asking(extent))
        elif typing and ends_in_word(self._prefix) and not self._inside_word:
            self._start(self._asking(Extent.WORD))
        else:
            self._start(None)

    @property
    def _inside_word(self) -> bool:
        """Whether the cursor is in the middle of a word, which a completion would garble."""
        return ends_in_word(self._text[self.cursor :].plain[:1])

    def _start(self, request: Request | None) -> None:
        if request is not None or self._request is not None:
            self._ask(request)
        self._request, self._words, self._choices = request, [], []
        self._followed = self._step_wanted = 0
        self._ending, self._revealed = Ending.STREAMING, False
        self._log.restart(mid_word=request is not None and ends_in_word(request.prefix))

    def _resume(self, extent: Extent, *, alternatives: bool = False) -> None:
        """Ask for more, keeping the words that are on show."""
        if self._request is not None and (alternatives or self._ending is not Ending.FINISHED):
            self._request = self._asking(extent, tuple(self._words), alternatives=alternatives)
            self._followed, self._ending = 0, Ending.STREAMING
            self._ask(self._request)

    def _follow(self, typed: str, outcome: Kind) -> bool:
        """Move along the suggestion as far as `typed` agrees with it; true if all of it does."""
        agreed = 0
        for character in typed:
            if not self._words or self._words[0].text[0] != character:
                break
            agreed += 1
            word = self._words[0]
            if len(word.text) > 1:
                self._words[0] = replace(word, text=word.text[1:])
            else:
                del self._words[0]
                self._log.settle(outcome)
        self._followed += agreed
        self._choices, self._step_wanted = [], 0
        if agreed < len(typed) or self._request is None:
            return False
        if self._ending is Ending.PAUSED and len(self._words) <= NEAR_THE_END:
            self._resume(self._request.extent)
        elif self._ending is not Ending.STREAMING:
            self._seek_alternatives()
        if self._anticipate and self._followed:
            self._anticipate(self._request.source, self._prefix)
        self._show()
        return True

    def _seek_alternatives(self) -> None:
        wanted = self.display is Display.ALTERNATIVES and not self._choices
        if wanted and self._request and self._words and _doubtful(self._words[0]):
            self._resume(self._request.extent, alternatives=True)

    def _show(self) -> None:
        self._log.show(self.shown, self.cursor)


def _opens(part: str | Tag) -> bool:
    return isinstance(part, Tag) and part.kind is TagKind.OPEN


def _goes_on(word: Word) -> bool:
    """Whether it continues the word before it."""
    return not word.text[0].isspace() and ends_in_word(word.text)


def _likely(word: Word) -> bool:
    return Level.of(word.confidence) is Level.LIKELY


def _doubtful(word: Word) -> bool:
    return Level.of(word.confidence) is Level.DOUBTFUL


def _without_start(words: tuple[Word, ...], length: int) -> list[Word]:
    rest = []
    for word in words:
        if length < len(word.text):
            rest.append(replace(word, text=word.text[length:]) if length else word)
        length = max(0, length - len(word.text))
    return rest
