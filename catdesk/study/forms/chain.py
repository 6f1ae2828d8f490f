"""Comparing whole production chains: totals, and the text length at which one overtakes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from catdesk.project.phases import Phase
from catdesk.study.forms.form import LogForm, Total
from catdesk.study.statistics.totals import Work

# With fewer lengths, or lengths closer together, a fitted line says more about chance.
_LENGTHS_FOR_A_LINE = 3
_SPREAD_FOR_A_LINE = 1.5


@dataclass(frozen=True, slots=True)
class ChainLine:
    """A chain's time for a text: `fixed_seconds` plus `seconds_per_word` for each word."""

    fixed_seconds: float
    seconds_per_word: float
    fitted: bool
    """Whether the phases around translating were split between the two by a fit. If not, they
    were all taken to be fixed."""

    def seconds(self, words: float) -> float:
        return self.fixed_seconds + self.seconds_per_word * words


@dataclass(frozen=True, slots=True)
class Crossing:
    """Where the times of two production chains meet, as texts get longer."""

    words: float | None
    """The length at which two chains take the same time; None if there is none."""
    ahead_on_long_texts: bool


def chain_work(forms: Sequence[LogForm], way: Total) -> list[Work]:
    return [
        Work(form.translator, form.condition, form.words, form.total(way) or 0, form.text)
        for form in forms
    ]


def chain_line(forms: Sequence[LogForm], way: Total) -> ChainLine:
    """Translating is taken to grow in step with the words. `forms` must hold some words."""
    words = np.array([form.words for form in forms], dtype=float)
    translating = np.array([form.phases[Phase.POST_EDITING].seconds or 0 for form in forms])
    around = np.array([form.total(way) or 0 for form in forms]) - translating
    rate = float(translating.sum() / words.sum())
    if len(set(words)) < _LENGTHS_FOR_A_LINE or words.max() < _SPREAD_FOR_A_LINE * words.min():
        return ChainLine(float(around.mean()), rate, fitted=False)
    (fixed, slope), _ = nnls(np.column_stack([np.ones(len(words)), words]), around)
    return ChainLine(float(fixed), rate + float(slope), fitted=True)


def crossing(machine: ChainLine, human: ChainLine) -> Crossing:
    gain = human.seconds_per_word - machine.seconds_per_word
    handicap = machine.fixed_seconds - human.fixed_seconds
    if gain == 0:
        return Crossing(None, handicap < 0)
    return Crossing(handicap / gain if handicap / gain >= 1 else None, gain > 0)
