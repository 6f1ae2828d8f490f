"""Stopping early: choosing the threshold on the training set, and what it saves on the test set."""

from dataclasses import replace
from itertools import accumulate, takewhile

import numpy as np

from benchmarks.confidence.news import News
from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.predict.suggestion import Extent, Suggestion

THRESHOLDS = (0.3, 0.2, 0.15, 0.1, 0.08, 0.06, 0.05, 0.04, 0.03, 0.02)
EVERY = 40


def choose(news: News) -> None:
    """A word is shown if the chances of those before it, since the last departure, allow it."""
    reached = []
    for sample in news.words(news.training):
        chance = 1.0
        for confidence, accepted in zip(sample.chances(news.fit), sample.labels, strict=True):
            reached += [chance] * int(accepted)
            chance = chance * confidence if accepted else 1.0
    print(f"Threshold  Of {len(reached):,} words accepted in a row, shown")
    for threshold in THRESHOLDS:
        print(f"{threshold:9}{(np.array(reached) >= threshold).mean():10.1%}")


def measure(news: News) -> None:
    """As `catdesk simulate` counts them, without its timed runs."""
    steps, words = np.zeros((2, 2))
    with Typist(news.model.name, news.languages) as typist:
        for source, reference in news.test.pairs[::EVERY]:
            typist.forget()
            answers = typist.patient(source, reference, Display.COLOURS).answers
            steps[0] += sum(answer.steps for answer in answers)
            for stopped in (answer for answer in answers if not answer.request.kept):
                whole = typist.answer(replace(stopped.request, extent=Extent.ALL))
                steps[1] += whole.steps
                words += (in_a_row(stopped, reference), in_a_row(whole, reference))
    print(f"Steps saved: {1 - steps[0] / steps[1]:.1%} of {steps[1]:,.0f} (target: at least 50%)")
    print(f"Accepted words shown: {words[0] / words[1]:.1%} of {words[1]:,.0f} (at least 95%)")


def in_a_row(answer: Suggestion, reference: str) -> int:
    texts = accumulate((word.text for word in answer.words), initial=answer.request.prefix)
    return len(list(takewhile(reference.startswith, texts))) - 1
