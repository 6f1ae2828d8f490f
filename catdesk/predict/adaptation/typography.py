"""The translator's apostrophes, quotation marks and no-break spaces. This module needs no torch.

A tokeniser turns every space into a plain one, so these are learned as rules, beside the model.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from catdesk.text.placeholders import masked, protected_spans
from catdesk.text.typography import APOSTROPHE, NO_BREAK_SPACE, conventions_of
from catdesk.text.words import accept_steps

Habits = Mapping[str, str]
"""For each choice that a target shows, what was written."""

_APOSTROPHES = "'’"
_QUOTES = '"«»„“”'
_SPACED_MARKS = ":;?!%"
_SPACES = " \u00a0\u202f\u2009"
_QUOTATION = re.compile(
    rf"(?<![\w=])([{_QUOTES}])([{_SPACES}]?)[^\s{_QUOTES}][^{_QUOTES}]*?([{_SPACES}]?)([{_QUOTES}])(?!\w)"
)
_IN_SINGLE_QUOTES = re.compile(r"(?<!\w)['‘‚][^'’]*$")
_LABEL = re.compile(r"(?<!\w)(?:[^\W\d]{1,20}\.?|[§№°])$")
_LOOK_BACK = 24
_SEGMENTS_HEARD = 8
_FADING = 0.6
"""The latest segment outweighs the one before it; the latest two outweigh all the others."""


def habits_in(target: str) -> Habits:
    counts = Counter(_choices(masked(target, "x", "x")))
    return {choice: written for (choice, written), _ in reversed(counts.most_common())}


def usual_habits(language: str) -> Habits:
    """Those that the editor gives to typed marks."""
    usual = conventions_of(language)
    inside = NO_BREAK_SPACE if usual.spaced else ""
    spaces = {f"before {mark}": NO_BREAK_SPACE for mark in usual.spaced}
    return {"apostrophe": APOSTROPHE, "quotes": usual.outer, "inside quotes": inside, **spaces}


def _choices(prose: str) -> Iterator[tuple[str, str]]:
    for found in _QUOTATION.finditer(prose):
        yield "quotes", found[1] + found[4]
        yield "inside quotes", found[2]
    end = 0
    for step in accept_steps(prose):
        before, end = prose[max(0, end - _LOOK_BACK) : end], end + len(step)
        word, following = step.lstrip(), prose[end : end + 1]
        gap = step[: -len(word)]
        if word in _APOSTROPHES and not gap and before[-1:].isalpha() and following.isalpha():
            yield "apostrophe", word
        elif gap in _SPACES and (gap or (word in _SPACED_MARKS and not following.strip())):
            yield from ((choice, gap) for choice in _gap_choices(before, word, spaced=bool(gap)))


def _gap_choices(before: str, word: str, *, spaced: bool) -> list[str]:
    """The kinds of gap that this one is, the most particular first."""
    if word in (*_SPACED_MARKS, "–", "—"):
        return [f"before {word}", "before a mark"] if spaced else [f"before {word}"]
    if before[-1:].isdigit():
        return ["in a number" if word.isdigit() else f"after a number: {word}"]
    label = _LABEL.search(before)
    if label and (word.isdigit() or label[0].endswith(".")):
        return [f"after {label[0].lower()}"]
    return []


class Typography:
    """The house style for one source. `habits` has those of the latest segment first."""

    def __init__(self, source: str, habits: Sequence[Habits]) -> None:
        self._source, self._habits = source, habits
        self._settled: dict[str, str | None] = {}

    def restyle(self, before: str, step: str) -> str:
        """`step` is a word or a mark, with any space before it."""
        word = step.lstrip()
        gap, last = step[: len(step) - len(word)], before[-1:]
        if not word or self._is_copied(before, step):
            return step
        if word in _APOSTROPHES:
            elides = last.isalpha() and not gap and not _IN_SINGLE_QUOTES.search(before)
            return (elides and self._habit("apostrophe")) or step
        if quoted := self._quoted(before, gap, word):
            return quoted
        # In 10:30 the colon is no punctuation mark.
        joined = word in _SPACED_MARKS and (
            last.isdigit() if word == "%" else last.isalpha() or last in (")", *_QUOTES)
        )
        if last.strip() and (gap or joined):
            for choice in _gap_choices(before[-_LOOK_BACK:], word, spaced=bool(gap)):
                if (habit := self._habit(choice)) is not None:
                    return habit + word
        return step

    def falling_back(self, usual: Habits, source: str) -> "Typography":
        """With the `usual` habits where none was learned."""
        return Typography(self._source or source, [*self._habits, usual]) if usual else self

    def restyled(self, text: str, usual: Habits) -> str:
        """A whole translation, with the `usual` habits where none was learned. Its code, URLs and
        placeholders stay as they are."""
        style = self.falling_back(usual, text)
        kept = {place for start, end in protected_spans(text) for place in range(start, end)}
        written, end = "", 0
        for step in accept_steps(text):
            end += len(step)
            written += step if end - 1 in kept else style.restyle(written, step)
        return written

    def _quoted(self, before: str, gap: str, word: str) -> str | None:
        """A quotation mark, or the word after an opening one."""
        marks = self._habit("quotes")
        if marks is None:
            return None
        opening, closing, inner = marks[0], marks[1], self._habit("inside quotes") or ""
        so_far, last = [c for c in before if c in _QUOTES], before[-1:]
        if any(mark not in marks for mark in so_far):
            return None  # This sentence does it otherwise, perhaps for a quotation in a quotation.
        inside = len(so_far) % 2 == 1 and so_far[-1] == opening
        if word not in _QUOTES:
            return inner + word if inside and last == opening else None
        at_start = bool(gap) or not last.strip() or last in "([" + _APOSTROPHES
        if not inside and at_start and (word != closing or opening == closing):
            return gap + opening
        if inside and at_start and word == opening != closing:
            return None
        if not inside and not gap and (last.isdigit() or last == "="):
            return None  # Inches, or an attribute.
        return closing if last.isspace() else inner + closing

    def _is_copied(self, before: str, step: str) -> bool:
        """Whether a mark stands in the middle of something, such as code, that the source has."""
        if step not in _SPACED_MARKS + _QUOTES or not before[-2:].strip() or before[-1].isspace():
            return False
        return re.search(re.escape(before[-2:] + step) + r"[\w/$]", self._source) is not None

    def _habit(self, choice: str) -> str | None:
        if choice not in self._settled:
            heard = (habits[choice] for habits in self._habits if choice in habits)
            votes: dict[str, float] = {}
            for age, written in enumerate(islice(heard, _SEGMENTS_HEARD)):
                votes[written] = votes.get(written, 0) + _FADING**age
            self._settled[choice] = max(votes, key=votes.__getitem__, default=None)
        return self._settled[choice]
