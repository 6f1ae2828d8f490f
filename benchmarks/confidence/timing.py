"""The time that confidence adds to a suggestion: gathering the evidence, and weighing it."""

import time
from collections import deque
from unittest.mock import patch

from rapidfuzz.distance import Prefix

from benchmarks.confidence.news import News
from catdesk.predict.completion.completer import Completer
from catdesk.predict.completion.hypothesis import DecodedWord
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.suggestion import Request

EVERY = 100


def main(news: News) -> None:
    spent = total = 0.0
    count = 0

    def timed(function):
        def call(*arguments):
            nonlocal spent
            started = time.perf_counter()
            result = function(*arguments)
            spent += time.perf_counter() - started
            return result

        return call

    completer = Completer(news.engine)
    with (
        patch.object(DecodedWord, "candidate", timed(DecodedWord.candidate)),
        patch.object(FittedEstimator, "confidence", timed(FittedEstimator.confidence)),
    ):
        for source, reference in news.test.pairs[::EVERY]:
            done = 0
            while done < len(reference):
                started = time.perf_counter()
                (answer,) = deque(completer.answer(Request(source, reference[:done])), 1)
                total += time.perf_counter() - started
                count += 1
                done += Prefix.similarity(answer.text, reference[done:]) + 1
    print(
        f"Confidence adds {spent / (total - spent):.1%} to a suggestion (target: under 5%): "
        f"{1000 * spent / count:.2f} ms of {1000 * total / count:.1f}, mean of {count}"
    )
