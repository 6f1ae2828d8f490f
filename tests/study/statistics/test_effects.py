import csv
import math
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from benchmarks.simulated_trials import TRUE_RATIOS, World, simulate
from catdesk.study.statistics.effects import Observation, estimate_effects
from catdesk.study.statistics.estimate import Estimate, holm
from catdesk.study.statistics.mixed import CannotFitError, fit_mixed
from catdesk.study.statistics.power import detectable_saving
from catdesk.study.statistics.totals import TotalTimes, Work, words_per_hour
from tests.study.scripted import toral_path


def test_the_model_of_toral_and_others_gives_their_published_estimates():
    with toral_path().open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    fit = fit_mixed(
        [math.log(float(row["ev_time_ms"]) / 1000) for row in rows],
        [row["tasktype"] for row in rows],
        {name: [row[name] for row in rows] for name in ("subject", "item")},
        {
            "length": [float(row["len_sl_chr"]) for row in rows],
            "trial": [index % 330 for index in range(len(rows))],
        },
        reml=False,
    )
    for name, published in {"mt1": (-0.26981, 0.04025), "mt2": (-0.35717, 0.04003)}.items():
        effect = fit.difference(name, "ht", 5)
        assert (effect.value, effect.error) == pytest.approx(published, abs=2e-5)
    assert fit.variances == pytest.approx({"subject": 0.06074, "item": 0.15828}, abs=1e-4)


def test_speed_is_a_ratio_of_sums():
    assert words_per_hour([Work("a", "x", 100, 3600), Work("b", "x", 900, 1800)]) == 1000 / 1.5


def test_for_like_translators_the_total_interval_is_close_to_the_paired_t_tests():
    aided = np.array([790, 805, 770, 820, 812, 783])
    work = [Work(str(n), "aided", 100, seconds) for n, seconds in enumerate(aided)]
    work += [Work(str(n), "unaided", 100, 1000) for n in range(6)]
    ratio = TotalTimes(work).ratio("aided", "unaided")
    expected = np.exp(stats.ttest_1samp(np.log(aided / 1000), 0).confidence_interval())
    assert (ratio.low, ratio.high) == pytest.approx(tuple(expected), abs=0.001)


def test_one_translator_gets_a_ratio_and_no_interval():
    work = [Work("a", "unaided", 10, 100), Work("a", "aided", 20, 100)]
    rows = [Observation("a", part.condition, "s", "", 1, 10, 100) for part in work]
    effects = estimate_effects(["unaided", "aided"], TotalTimes(work), rows)
    (comparison,) = effects.comparisons
    assert comparison.total.value == pytest.approx(0.5)
    assert (comparison.total.low, comparison.typical, comparison.total_p) == (None, None, None)
    assert "two translators" in effects.not_fitted


def test_a_large_simulated_trial_finds_the_true_ratios():
    world = World(24, 12, segments=5, effect_by_translator=0.03, effect_by_text=0.03, residual=0.2)
    effects = estimate_effects(list(TRUE_RATIOS), *simulate(world, seed=0))
    for name in ("post-editing", "interactive"):
        comparison = effects.between(name, "unaided")
        found = (comparison.total.value, comparison.typical.value)
        assert found == pytest.approx((TRUE_RATIOS[name],) * 2, rel=0.08)
    assert len(effects.comparisons) == 3


def test_a_variance_at_the_boundary_is_exactly_zero():
    outcome = [0.1, -0.1, 1.2, 0.8] * 4
    fit = fit_mixed(outcome, list("aabb") * 4, {"translator": [n // 4 for n in range(16)]})
    assert fit.variances == {"translator": 0}
    assert fit.difference("b", "a", 3).value == pytest.approx(1)


def test_a_model_that_would_take_too_long_is_refused_at_once():
    rows = range(12_000)
    groupings = {"one": [n // 3 for n in rows], "other": [n % 3000 for n in rows]}
    with pytest.raises(CannotFitError, match="too large"):
        fit_mixed([n % 7 for n in rows], list("ab") * 6000, groupings)


def test_intervals_use_students_t():
    assert Estimate(0, 1, freedom=5).high == pytest.approx(2.5706, abs=1e-4)


def test_holms_adjustment_keeps_the_order():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])


def test_translators_cannot_make_up_for_too_few_texts():
    assert detectable_saving(1, 6, 2, 30) is None
    assert detectable_saving(8, 12, 2, 20) < detectable_saving(100, 4, 2, 20) < 1
    assert detectable_saving(20, 6, 2, 30) < detectable_saving(4, 6, 2, 30)


def test_the_interval_covers_the_truth_where_the_gain_differs_by_text():
    world = World(24, 4, 2, segments=5, effect_by_text=0.25)
    ratios = [simulate(world, seed)[0].ratio("post-editing", "unaided") for seed in range(60)]
    assert sum(each.low <= 0.75 <= each.high for each in ratios) >= 54
    assert sum(each.these_texts.low <= 0.75 <= each.these_texts.high for each in ratios) < 48
    assert {each.log.freedom for each in ratios} == {3}


@pytest.mark.parametrize("text", [lambda task: "", lambda task: task.text + task.condition])
def test_without_a_text_under_both_conditions_the_interval_is_for_these_texts(text):
    times = simulate(World(conditions=2), 0)[0]
    pair = ("post-editing", "unaided")
    ratio = TotalTimes(replace(task, text=text(task)) for task in times.work).ratio(*pair)
    assert ratio == times.ratio(*pair).these_texts


def test_where_no_model_can_be_fitted_texts_still_widen_the_interval():
    times = simulate(World(24, 4, 2, effect_by_text=0.25), 0)[0]
    fitted, times.fit = times.ratio("post-editing", "unaided"), None
    ratio = times.ratio("post-editing", "unaided")
    assert ratio.log.error == pytest.approx(fitted.log.error, rel=0.5)
    assert ratio.low < ratio.these_texts.low
