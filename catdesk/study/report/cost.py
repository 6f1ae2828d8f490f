"""Whether it pays: cost per word and the break-even volume."""

from collections.abc import Iterator
from dataclasses import replace

from catdesk.study.analysis import Analysis
from catdesk.study.costs import Payoff, labour_per_word, payoff, system_per_year
from catdesk.study.data import Costs, StudyKind
from catdesk.study.forms.chain import chain_work
from catdesk.study.forms.form import Total
from catdesk.study.presentation.blocks import Block, Section, TableBlock, TextBlock, footnote
from catdesk.study.presentation.wording import counted, money, number, roughly
from catdesk.study.statistics.totals import Ratio, words_per_hour

_PER_WORD = 4
"""Decimals of an amount per word."""


def cost_section(analysis: Analysis) -> Section:
    costs = analysis.costs
    if costs is None:
        text = (
            "No costs were given. With an hourly rate and the system's costs, the report gives the "
            "cost per word and the volume at which the system pays for itself."
        )
        return Section("Cost", (TextBlock(text),))

    def amount(value: float, decimals: int = 0) -> str:
        return money(value, costs.currency, decimals)

    summary = f"Labour costs {amount(costs.hourly_rate, 2)} an hour."
    if system_per_year(costs):
        summary += (
            f" The system costs {amount(system_per_year(costs))} a year: purchase "
            f"({amount(costs.purchase)}), hardware ({amount(costs.hardware)}) and training "
            f"({amount(costs.training)}) spread over {costs.years:g} "
            f"year{'s' * (costs.years != 1)}, and upkeep of {amount(costs.upkeep_per_year)} a year."
        )
    if costs.words_per_year:
        summary += f" The volume is {counted(costs.words_per_year, 'word')} a year."
    speed = analysis.words_per_hour(analysis.baseline) or 0
    ratios = {each.condition: each.total for each in analysis.against_baseline}
    blocks: list[Block] = [
        TextBlock(summary),
        _table(analysis, costs, speed, ratios, "Translating alone"),
    ]
    if chain_speed := _chain_speed(analysis):
        ratios = {name: analysis.chain_ratio(name, Total.ATTENDED) for name in ratios}
        caption = "With preparation: all phases but machine translation and dictionary update 2"
        blocks.append(_table(analysis, costs, chain_speed, ratios, caption))
    if ratios:
        note = (
            "At the break-even volume, the labour saved in a year equals the system's yearly cost. "
            "Ranges come from the total time ratio's 95% interval. Savings are real only if "
            "translators are paid by the hour, or the time saved is put to use."
        )
        blocks.append(footnote(note))
    return Section("Cost", tuple(blocks))


def cost_verdicts(analysis: Analysis) -> Iterator[str]:
    """A sentence or two for each condition, for the opening answer."""
    costs = analysis.costs
    if costs is None or analysis.study.origin is StudyKind.PROJECT:
        return
    speed = analysis.words_per_hour(analysis.baseline) or 0
    chain_speed = _chain_speed(analysis)
    for each in analysis.against_baseline:
        if each.total is None:
            continue
        own = costs_for(analysis, each.condition, costs)
        verdict = _verdict(each.condition, own, speed, each.total)
        whole = analysis.chain_ratio(each.condition, Total.ATTENDED)
        if chain_speed and whole and each.total.value < 1 <= whole.value:
            verdict += " Once preparation is counted, however, the saving is gone."
        yield verdict


def costs_for(analysis: Analysis, condition: str, costs: Costs) -> Costs:
    """A condition that uses no machine is not charged for one."""
    if next(each.aided for each in analysis.study.conditions if each.name == condition):
        return costs
    return replace(costs, purchase=0, hardware=0, training=0, upkeep_per_year=0)


def _verdict(name: str, costs: Costs, speed: float, ratio: Ratio) -> str:
    likely, best, worst = _payoffs(costs, speed, ratio)
    per_word = money(abs(likely.saving_per_word), costs.currency, _PER_WORD)
    if likely.break_even_words is None:
        hope = (
            " A saving cannot be ruled out." if best and best.break_even_words is not None else ""
        )
        return f"On these figures “{name}” does not pay: it adds {per_word} of labour a word.{hope}"
    verdict = f"“{name}” saves about {per_word} of labour a word"
    if likely.break_even_words:
        verdict += f", and pays for the system from {roughly(likely.break_even_words)} words a year"
    if worst and worst.break_even_words is None:
        verdict += "; but it may save nothing, and then never pays"
    elif best and worst and likely.break_even_words:
        verdict += f" (likely {_volume(best)} to {_volume(worst)})"
    if likely.net_per_year is not None:
        outcome = "gain" if likely.net_per_year >= 0 else "loss"
        net = f"{roughly(abs(likely.net_per_year))} {costs.currency}".strip()
        verdict += f". At your volume that is a {outcome} of about {net} a year"
    return verdict + "."


def _chain_speed(analysis: Analysis) -> float | None:
    """The baseline's words per hour with preparation, if any was measured."""
    forms = [form for form in analysis.counted_forms if form.condition == analysis.baseline]
    return words_per_hour(chain_work(forms, Total.ATTENDED)) if analysis.has_other_phases else None


def _payoffs(
    costs: Costs, speed: float, ratio: Ratio
) -> tuple[Payoff, Payoff | None, Payoff | None]:
    """At the estimate, and at the best and the worst end of its interval."""
    best, worst = (payoff(costs, speed, end) if end else None for end in (ratio.low, ratio.high))
    return payoff(costs, speed, ratio.value), best, worst


def _volume(at: Payoff) -> str:
    return "never" if at.break_even_words is None else roughly(at.break_even_words)


def _table(
    analysis: Analysis, costs: Costs, speed: float, ratios: dict[str, Ratio | None], caption: str
) -> TableBlock:
    unit = f" ({costs.currency})" if costs.currency else ""
    header = ["Condition", f"Labour per word{unit}", f"Saving per word{unit}"]
    header += [
        "Break-even, words a year",
        f"Cost per word with the system{unit}",
        f"Gain a year{unit}",
    ]
    before = number(labour_per_word(costs, speed), _PER_WORD)
    rows = [(analysis.baseline, before, "baseline", "", before, "")]
    for name, ratio in ratios.items():
        if ratio:
            likely, best, worst = _payoffs(costs_for(analysis, name, costs), speed, ratio)
            volume = _volume(likely)
            if best and worst and _volume(best) != _volume(worst):
                volume += f" ({_volume(best)} to {_volume(worst)})"
            rows.append(
                (
                    name,
                    number(likely.labour_per_word, _PER_WORD),
                    number(likely.saving_per_word, _PER_WORD),
                    volume,
                    number(likely.cost_per_word, _PER_WORD),
                    number(likely.net_per_year),
                )
            )
    width = 2 if not ratios else 6 if costs.words_per_year else 4
    return TableBlock(tuple(header[:width]), tuple(row[:width] for row in rows), caption)
