import math
from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.study.analysis import analyse
from catdesk.study.costs import Pricing, own_discounts
from catdesk.study.data import Costs, Price, PriceUnit
from catdesk.study.statistics.totals import Ratio
from tests.study.scripted import square_study, table_study

COSTS = Costs(50, "EUR", 4000, 1000, 1000, upkeep_per_year=500, years=3, words_per_year=200_000)


@pytest.fixture(scope="module")
def analysis(tmp_path_factory):
    return analyse(square_study(tmp_path_factory.mktemp("costs")))


def test_a_system_pays_from_the_volume_whose_saving_is_its_yearly_cost(analysis):
    result = Pricing(analysis, COSTS).payoffs("mt", 500, Ratio(0.8)).likely
    assert (result.saving_per_word, result.break_even_words) == pytest.approx((0.02, 125_000))
    assert (result.cost_per_word, result.net_per_year) == pytest.approx((0.0925, 1500))


def test_a_slower_condition_never_breaks_even(analysis):
    assert Pricing(analysis, COSTS).payoffs("mt", 500, Ratio(1.05)).likely.break_even_words is None


@pytest.mark.parametrize("price", [(0.12, "word"), (0.02, "character"), (60, "hour")])
def test_at_the_fair_price_an_hour_earns_what_it_did(analysis, price):
    costs = Costs(prices=(Price(price[0], PriceUnit(price[1]), "HT"),))
    fair = replace(Pricing(analysis, costs).fair_price(500, 0.8), condition="mt")
    paid = Pricing(analysis, replace(costs, prices=(*costs.prices, fair)))
    result = paid.payoffs("mt", 500, Ratio(0.8)).likely
    assert (result.earnings_per_hour, result.saving_per_word) == pytest.approx((60, 0.024))


def test_with_prices_by_the_word_the_translator_bears_the_risk(analysis):
    prices = (Price(0.1, PriceUnit.WORD), Price(0.07, PriceUnit.WORD, "mt"))
    ratio = analysis.times.ratio("mt", "ht")
    payoffs = Pricing(analysis, Costs(prices=prices)).payoffs("mt", 500, ratio)
    assert payoffs.limits(lambda each: each.saving_per_word) == pytest.approx((0.03, 0.03))
    earned = payoffs.limits(lambda each: each.earnings_per_hour)
    assert earned == pytest.approx((35 / ratio.high, 35 / ratio.low))


def test_a_translators_own_discount_allows_for_their_texts(tmp_path):
    rows = [
        f"{who},{text},1,{'mt' if aided else 'ht'},10,{hardness * pace * (0.75 if aided else 1)}"
        for n, (who, pace) in enumerate(zip("abcd", (40, 50, 60, 70), strict=True))
        for text, hardness in enumerate((1, 2))
        for aided in [(n + text) % 2]
    ]
    header = "translator,text,segment,condition,source_words,seconds"
    analysis = analyse(table_study(tmp_path, *rows, header=header))
    assert own_discounts(analysis, "mt") == pytest.approx(dict.fromkeys("abcd", 0.25))


def test_a_price_needs_its_condition_and_its_unit_in_the_data(analysis, tmp_path):
    with pytest.raises(CatdeskError, match="no condition “pe”"):
        Pricing(analysis, Costs(prices=(Price(1, PriceUnit.WORD, "pe"),)))
    plain = analyse(table_study(tmp_path, "a,1,ht,10,100"))
    with pytest.raises(CatdeskError, match="source_characters"):
        Pricing(plain, Costs(prices=(Price(1, PriceUnit.CHARACTER),))).per_word("ht", 500)


@pytest.mark.parametrize("wrong", [{"years": 0}, {"purchase": -1}, {"training": math.nan}])
def test_impossible_costs_are_refused(wrong):
    with pytest.raises(CatdeskError, match=next(iter(wrong))):
        Costs(50, **wrong)


@pytest.mark.parametrize("hourly", ["ht", "mt"])
def test_an_hourly_price_against_one_by_the_word_has_a_range(analysis, hourly):
    prices = (Price(0.05, PriceUnit.WORD), Price(40, PriceUnit.HOUR, hourly))
    ratio = analysis.times.ratio("mt", "ht")
    payoffs = Pricing(analysis, Costs(prices=prices)).payoffs("mt", 720, ratio)
    low, high = payoffs.limits(lambda each: each.saving_per_word)
    assert low + 0.002 < payoffs.likely.saving_per_word < high - 0.002
