import random

import pytest

from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.rating.panel import Rating
from catdesk.study.judging.rating.scales import Scale
from catdesk.study.judging.rating.statistics import (
    ConditionScore,
    ScaleResult,
    Verdict,
    analyse,
    overall_verdict,
)
from catdesk.study.statistics.estimate import Estimate

SCALE = Scale("Fidelity", "", tuple("123456789"), True, margin=0.3)


def aided(effect=lambda rater, translator, segment: 0, raters=3, translators=4, texts=1):
    """The result for the aided condition, whose scores differ by `effect` and by noise."""
    generator = random.Random(1)
    ratings = []
    cells = [(t, s) for t in range(translators) for s in range(12)]
    for item, (translator, segment) in enumerate(cells):
        condition = ("unaided", "aided")[(translator + segment // 6) % 2]
        translation = JudgedText(
            f"{segment % texts}:{segment}",
            f"source {segment}",
            "",
            None,
            f"T{translator}",
            condition,
        )
        for rater in range(raters):
            score = 4 + rater % 2 + segment % 3 + (generator.random() < 0.05)
            score += effect(rater, translator, segment) * (condition == "aided")
            ratings.append(Rating(f"R{rater}", item, translation, SCALE.name, score))
    return analyse(ratings, [SCALE], "unaided")[0].of("aided")


def test_equal_quality_clears_the_margin_however_raters_and_segments_differ():
    assert aided().verdict(SCALE.margin) is Verdict.NO_LOSS


def test_a_drop_is_recovered():
    score = aided(lambda *_: -1)
    assert score.difference.low < -1 < score.difference.high < -0.7
    assert score.verdict(SCALE.margin) is Verdict.LOSS


@pytest.mark.parametrize(
    "effect",
    [
        lambda rater, translator, segment: rater - 1,
        lambda rater, translator, segment: (1, 1, -1, -1)[translator],
        lambda rater, translator, segment: (2, -2)[segment % 2],
    ],
    ids=["rater", "translator", "segment"],
)
def test_an_effect_that_varies_leaves_the_question_open(effect):
    score = aided(effect)
    assert abs(score.difference.value) < 0.1
    assert score.verdict(SCALE.margin) is Verdict.UNDECIDED


def test_many_translators_do_not_make_up_for_few_raters():
    score = aided(lambda rater, *_: rater - 1, translators=10)
    assert score.difference.freedom == pytest.approx(2, abs=0.1)


def test_one_rater_gives_a_mean_and_no_interval():
    score = aided(raters=1)
    assert (round(score.mean), score.difference) == (5, None)
    assert "one rater" in score.obstacle


@pytest.mark.parametrize(
    ("differences", "verdict"),
    [
        ((0, -0.09), Verdict.NO_LOSS),
        ((0, -0.11), Verdict.UNDECIDED),
        ((0, None), Verdict.UNDECIDED),
        ((0.5, -0.21), Verdict.LOSS),
    ],
)
def test_no_loss_needs_the_whole_interval_above_the_margin_on_every_scale(differences, verdict):
    # Each interval reaches 0.2 either way.
    estimates = [None if value is None else Estimate(value, 0.102, 10**6) for value in differences]
    results = [ScaleResult(SCALE, None, (ConditionScore("aided", 4, 9, e),)) for e in estimates]
    assert overall_verdict(results, "aided") is verdict


def test_many_translators_do_not_make_up_for_an_effect_that_varies_by_text():
    def by_text(rater, translator, segment):
        return (-1, 0, 1, 1)[segment % 4]

    score = aided(by_text, translators=12, texts=4)
    assert score.over_texts
    assert score.difference.freedom <= 3
    assert score.difference.margin > 2 * score.these_texts.margin
    assert score.verdict(SCALE.margin) is Verdict.UNDECIDED
