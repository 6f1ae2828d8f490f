"""The fair rate: the discount at which a translator earns the same in an hour."""

from collections.abc import Iterator
from statistics import median

from catdesk.study.analysis import Analysis
from catdesk.study.costs import Pricing, own_discounts
from catdesk.study.presentation.blocks import (
    Block,
    Section,
    TableBlock,
    TextBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.wording import (
    DASH,
    change,
    listed,
    quoted,
)
from catdesk.study.report.cost import EARNINGS, price_words
from catdesk.study.statistics.totals import Ratio

_MOST_ROWS = 100


def discount(ratio: Ratio) -> str:
    if ratio.low is None or ratio.high is None:
        return change(1 - ratio.value)
    return f"{change(1 - ratio.value)} ({change(1 - ratio.high)} to {change(1 - ratio.low)})"


def rate_verdicts(analysis: Analysis) -> Iterator[str]:
    """For the opening answer."""
    parts = []
    for each in analysis.against_baseline:
        if each.total and each.total.log and not analysis.too_small(each.condition):
            own = own_discounts(analysis, each.condition).values()
            parts.append(f"For “{each.condition}” it is {discount(each.total)}")
            if own:
                parts[-1] += f"; translators' own run from {change(min(own))} to {change(max(own))}"
    if parts:
        yield f"At a fair discount, translators earn the same in an hour. {'. '.join(parts)}."


def rates_section(analysis: Analysis) -> Section:
    ratios = {each.condition: each.total for each in analysis.against_baseline if each.total}
    own = {name: own_discounts(analysis, name) for name in ratios}
    rows = []
    for name, ratio in ratios.items():
        values = list(own[name].values())
        spread = [change(pick(values)) if values else DASH for pick in (min, median, max)]
        losing = f"{sum(value < 1 - ratio.value - 1e-9 for value in values)} of {len(values)}"
        rows.append((name, discount(ratio), *spread, losing if values else DASH))
    header = ("Condition", "Fair discount (95% interval)", "Lowest translator", "Median", "Highest")
    blocks: list[Block] = [
        TextBlock(
            f"The fair discount is the cut in the word or character price of “{analysis.baseline}” "
            "at which translators, taken together, earn the same in an hour. It is the share of "
            "time saved; below zero it is a surcharge. The whole gain then goes to the buyer, and "
            "nothing is paid for any difference in strain or quality."
        ),
        TableBlock((*header, "Would earn less at it"), rows),
    ]
    if small := [quoted(name) for name in ratios if analysis.too_small(name)]:
        blocks.append(caution(f"There is too little work to set a rate for {listed(small)}."))
    if analysis.plausibility.doubts:
        blocks.append(caution("These figures include the implausible times: see the answer."))
    blocks += _earnings(analysis, ratios)
    people = [code for code in analysis.translators if any(code in each for each in own.values())]
    if people:
        cells = [
            (code, *(change(each[code]) if code in each else DASH for each in own.values()))
            for code in people[:_MOST_ROWS]
        ]
        blocks.append(TableBlock(("Translator", *own), cells, "Each translator's fair discount"))
        allowed = all(ratio.these_texts for ratio in ratios.values())
        blocks.append(
            footnote(
                ("These allow" if allowed else "Not all of these can allow")
                + " for how hard each translator's texts were. Each rests on a few tasks, so "
                "chance makes the spread wider than the people really differ."
            )
        )
    return Section("A fair rate", blocks)


def _earnings(analysis: Analysis, ratios: dict[str, Ratio]) -> Iterator[Block]:
    if analysis.costs is None:
        return
    pricing, currency = Pricing(analysis, analysis.costs), analysis.costs.currency
    speed = analysis.words_per_hour(analysis.baseline) or 0
    rows = []
    for name, ratio in {analysis.baseline: Ratio(1), **ratios}.items():
        fair = price_words(pricing.fair_price(speed, ratio.value), "")
        ends = [pricing.fair_price(speed, end) for end in (ratio.low, ratio.high) if end]
        if ends:
            fair += f" ({' to '.join(price_words(end, '').split()[0] for end in ends)})"
        earned = EARNINGS.cell(pricing.payoffs(name, speed, ratio))
        rows.append((name, price_words(pricing.price(name), ""), earned, fair))
    caption = "What translators earn" + (f", in {currency}" if currency else "")
    yield TableBlock(("Condition", "Price", "Earned in an hour", "Fair price"), rows, caption)
