"""Whether it pays: cost per word and the break-even volume. Verdict and table share their words."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter

from catdesk.study.analysis import Analysis
from catdesk.study.costs import Payoff, PayoffRange, Pricing, system_per_year
from catdesk.study.data import Price, PriceUnit, StudyKind, grouped
from catdesk.study.forms.chain import chain_work
from catdesk.study.forms.form import Total
from catdesk.study.presentation.blocks import (
    Block,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.wording import (
    counted,
    listed,
    money,
    number,
    quoted,
    roughly,
)
from catdesk.study.statistics.totals import Ratio, words_per_hour

_PER_WORD = 4
"""Decimals of an amount per word."""
_WORKING = "For the time in the tasks"
_PREPARED = "With the preparation that was measured"


@dataclass(frozen=True, slots=True)
class _Figure:
    """One figure of a payoff, and how it is written."""

    of: Callable[[Payoff], float | None]
    written: Callable[[float], str]

    def value(self, payoffs: PayoffRange) -> str:
        value = self.of(payoffs.likely)
        return self.written(math.inf if value is None else value)

    def span(self, payoffs: PayoffRange) -> str:
        """Such as " (1 to 3)"; empty for a figure that is certain or has no interval."""
        low, high = map(self.written, payoffs.limits(self.of) or (0, 0))
        return "" if low == high else f" ({low} to {high})"

    def cell(self, payoffs: PayoffRange) -> str:
        return self.value(payoffs) + self.span(payoffs)


_SAVING = _Figure(attrgetter("saving_per_word"), lambda value: number(value, _PER_WORD))
_VOLUME = _Figure(
    attrgetter("break_even_words"), lambda value: "never" if value == math.inf else roughly(value)
)
_GAIN = _Figure(attrgetter("net_per_year"), roughly)
EARNINGS = _Figure(attrgetter("earnings_per_hour"), lambda value: number(value, 2))


def price_words(price: Price, currency: str) -> str:
    decimals = {PriceUnit.HOUR: 2, PriceUnit.WORD: _PER_WORD, PriceUnit.CHARACTER: 5}[price.unit]
    article = "an" if price.unit is PriceUnit.HOUR else "a"
    return f"{money(price.amount, currency, decimals)} {article} {price.unit}"


def cost_section(analysis: Analysis) -> Section:
    costs = analysis.costs
    if costs is None:
        text = (
            "No costs were given. With prices by the word, character or hour, and the system's "
            "costs, the report gives the cost per word and the volume at which the system pays "
            "for itself."
        )
        return Section("Cost", (TextBlock(text),))

    def amount(value: float) -> str:
        return money(value, costs.currency)

    pricing = Pricing(analysis, costs)
    paid = grouped(
        analysis.conditions, lambda name: price_words(pricing.price(name), costs.currency)
    )
    prices = (
        f"{price} under {listed(map(quoted, names))}" if len(paid) > 1 else price
        for price, names in paid.items()
    )
    summary = f"Labour costs {'; '.join(prices)}."
    if system_per_year(costs):
        summary += (
            f" The system costs {amount(system_per_year(costs))} a year: purchase "
            f"({amount(costs.purchase)}), hardware ({amount(costs.hardware)}) and training "
            f"({amount(costs.training)}) spread over {costs.years:g} "
            f"year{'s' * (costs.years != 1)}, and upkeep of {amount(costs.upkeep_per_year)} a year."
        )
    if costs.words_per_year:
        summary += f" The volume is {counted(costs.words_per_year, 'word')} a year."
    blocks: list[Block] = [TextBlock(summary), _table(analysis, *_working(analysis), _WORKING)]
    if prepared := _prepared(analysis):
        blocks.append(_table(analysis, *prepared, _PREPARED))
    if (plausible := analysis.without_implausible()) and plausible.conditions:
        blocks.append(_table(plausible, *_working(plausible), "Without the implausible times"))
    if analysis.conditions[1:]:
        note = (
            "At the break-even volume, the labour saved in a year equals the system's yearly cost. "
            "Ranges come from the total-time ratio's 95% interval or, if only one of two "
            "conditions is paid by the hour, from that one's speed. Where both are paid by the "
            "word or character the saving is certain, and the translator bears the risk."
        )
        if prepared:
            note += " Preparation is every phase but machine translation and dictionary update 2."
        blocks.append(footnote(note))
    return Section("Cost", blocks)


def cost_verdicts(analysis: Analysis) -> Iterator[str]:
    """For the opening answer, of each condition that has work enough."""
    costs = analysis.costs
    if costs is None or analysis.study.origin is StudyKind.PROJECT or not analysis.conditions:
        return
    pricing, prepared = Pricing(analysis, costs), _prepared(analysis)
    speed, ratios = _working(analysis)
    unit = f" {costs.currency}".rstrip()
    for name, ratio in ratios.items():
        if analysis.too_small(name):
            continue
        payoffs = pricing.payoffs(name, speed, ratio)
        pays = _pays(payoffs)
        verdict = {
            True: f"“{name}” pays" if costs.words_per_year else f"“{name}” saves labour",
            False: f"“{name}” does not pay",
            None: f"The data cannot tell whether “{name}” pays",
        }[pays]
        verdict += " on these texts" * (bool(_SAVING.span(payoffs)) and not ratio.these_texts)
        verdict += f": the saving is {_SAVING.value(payoffs)}{unit} a word{_SAVING.span(payoffs)}"
        if costs.words_per_year:
            verdict += f", and the yearly gain {_GAIN.value(payoffs)}{unit}{_GAIN.span(payoffs)}"
        verdict += "."
        if payoffs.likely.break_even_words:
            volume = f"{_VOLUME.value(payoffs)} words a year{_VOLUME.span(payoffs)}"
            verdict += f" It pays for the system from {volume}."
        if prepared and name in prepared[1]:
            whole = pricing.payoffs(name, prepared[0], prepared[1][name])
            if _pays(whole) is not pays or not _alike(whole.likely, payoffs.likely):
                gain = f" and the gain {_GAIN.cell(whole)}" if costs.words_per_year else ""
                verdict += f" With preparation, the saving is {_SAVING.cell(whole)}{gain}."
        yield verdict


def _alike(one: Payoff, other: Payoff) -> bool:
    return math.isclose(one.saving_per_word, other.saving_per_word, rel_tol=0.1)


def _pays(payoffs: PayoffRange) -> bool | None:
    """At the volume, if that is given. None if the ends of the range disagree."""
    figure = _SAVING if payoffs.likely.net_per_year is None else _GAIN
    low, high = payoffs.limits(figure.of) or (-math.inf, math.inf)
    return True if low > 0 else False if high <= 0 else None


def _working(analysis: Analysis) -> tuple[float, dict[str, Ratio]]:
    """The baseline's words per hour, and the others' ratios."""
    ratios = {each.condition: each.total for each in analysis.against_baseline if each.total}
    return analysis.words_per_hour(analysis.baseline) or 0, ratios


def _prepared(analysis: Analysis) -> tuple[float, dict[str, Ratio]] | None:
    """The same with preparation, if any was measured."""
    forms = [form for form in analysis.counted_forms if form.condition == analysis.baseline]
    speed = words_per_hour(chain_work(forms, Total.ATTENDED))
    if not (speed and analysis.has_other_phases):
        return None
    ratios = {name: analysis.chain_ratio(name, Total.ATTENDED) for name in analysis.conditions[1:]}
    return speed, {name: ratio for name, ratio in ratios.items() if ratio}


def _table(analysis: Analysis, speed: float, ratios: Mapping[str, Ratio], title: str) -> TableBlock:
    assert analysis.costs
    pricing, currency = Pricing(analysis, analysis.costs), analysis.costs.currency
    before = number(pricing.per_word(analysis.baseline, speed), _PER_WORD)
    header = ["Condition", "Labour per word", "Saving per word", "Break-even, words a year"]
    header += ["Per word with the system", "Gain a year"]
    rows: list[tuple[str, ...]] = [(analysis.baseline, before, "baseline", "", before, "")]
    volume = analysis.costs.words_per_year
    for name, ratio in ratios.items():
        own = pricing.payoffs(name, speed, ratio)
        labour, cost = (
            number(x, _PER_WORD) for x in (own.likely.labour_per_word, own.likely.cost_per_word)
        )
        gain = _GAIN.cell(own) if volume else ""
        cells = (labour, _SAVING.cell(own), _VOLUME.cell(own), cost, gain)
        rows.append((name, *(cell.replace(" to ", "\u00a0to\u00a0") for cell in cells)))
    width = 2 if not ratios else 6 if volume else 4
    caption = f"{title}, in {currency}" if currency else title
    return TableBlock(header[:width], [row[:width] for row in rows], caption)
