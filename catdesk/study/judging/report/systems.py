"""The section that ranks systems, by their raters' scores and by chrF."""

from collections.abc import Iterator, Mapping, Sequence

from catdesk.study.judging.chrf import ChrfResult
from catdesk.study.judging.ranking import Ranking
from catdesk.study.presentation.blocks import (
    Block,
    Chart,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.charts import INK, chart
from catdesk.study.presentation.wording import (
    DASH,
    counted,
    listed,
    number,
    p_value,
    quoted,
    shortened,
    signed,
)
from catdesk.study.statistics.estimate import Estimate

_PAIRS_SHOWN = 15


def with_range(found: Estimate | None, places: int = 2) -> str:
    if found is None:
        return DASH
    value, low, high = (signed(each, places) for each in (found.value, found.low, found.high))
    return f"{value} ({low} to {high})"


def systems_sentences(rated: Mapping[str, Ranking], chrf: ChrfResult | None) -> list[str]:
    """`rated` is by scale. People's judgement comes first; chrF speaks only where there is none."""
    if rated:
        return [f"By blind rating ({scale}), {_finding(each)}" for scale, each in rated.items()]
    if chrf and len(chrf.ranking.scores) > 1:
        return [f"By chrF, which no person has checked, {_finding(chrf.ranking)}"]
    return []


def _finding(ranking: Ranking) -> str:
    first, second, *rest = ranking.order
    reach = "on texts like these" if ranking.new_texts else "on these texts"
    if (gap := ranking.difference(first, second)) is None:
        return f"{quoted(first)} scored highest, but there are too few data to call it better."
    value, low, high = (number(each, _places(ranking)) for each in (gap.value, gap.low, gap.high))
    lead = f"{value} points (95% interval: {low} to {high})"
    level = [name for name in (second, *rest) if not ranking.beats(first, name)]
    if not level:
        best = f"the best {reach}, ahead of" if rest else "better than"
        return (
            f"{quoted(first)} is {best} {quoted(second)}{'' if rest else f' {reach}'}, by {lead}."
        )
    worse = [name for name in (second, *rest) if name not in level]
    beaten = f" It is better than {listed(map(quoted, worse))}." if worse else ""
    return (
        f"the data cannot tell which of {listed(map(quoted, (first, *level)))} is better {reach}. "
        f"{quoted(first)} differs from {quoted(second)} by {lead}.{beaten}"
    )


def systems_section(rated: Mapping[str, Ranking], chrf: ChrfResult | None) -> Section | None:
    if not (rated or chrf):
        return None
    blocks: list[Block] = [TextBlock(each) for each in systems_sentences(rated, chrf)]
    for scale, ranking in rated.items():
        blocks.append(Heading(f"Blind rating: {scale}"))
        blocks += ranking_blocks(ranking, "Mean score", drawn=True)
    if chrf:
        goal = "the reference" if chrf.given_reference else "an unaided translation of each"
        blocks += [Heading("chrF"), *ranking_blocks(chrf.ranking, "chrF")]
        reach = "texts" if chrf.ranking.new_texts else "runs of lines, so for these texts only"
        blocks.append(
            footnote(
                f"On {counted(chrf.segments, 'segment')}, against {goal}. chrF, from 0 to 100, "
                "measures likeness to that one translation, so a good but different wording loses "
                f"points. Intervals are from a jackknife over {reach}. sacrebleu: {chrf.signature}."
            )
        )
    blocks.append(
        footnote(
            "“Raw” is a system's output before post-editing. A rank is the range of places that "
            "the data leave open: one system is above another only if their difference is "
            "significant at 5%, after Holm's adjustment for all pairs."
        )
    )
    return Section("Which system is better?", tuple(blocks))


def ranking_blocks(ranking: Ranking, score: str, *, drawn: bool = False) -> Iterator[Block]:
    order, places = ranking.order, _places(ranking)
    rows = []
    for name in order:
        best, worst = ranking.ranks(name)
        gap = ranking.difference(name, order[0])
        against = "highest" if name == order[0] else with_range(gap, places)
        rank = str(best) if best == worst else f"{best} to {worst}"
        rows.append((rank, name, number(ranking.scores[name], places), against))
    header = ("Rank", "Translation by", score, "Against the highest (95% interval)")
    yield TableBlock(header, rows, text_columns=2)
    pairs = [
        (a, b, found)
        for place, a in enumerate(order)
        for b in order[place + 1 :]
        if (found := ranking.difference(a, b))
    ]
    if pairs[1:]:
        adjusted = ranking.p_values
        yield TableBlock(
            ("Higher", "Lower", "Difference (95% interval)", "p (Holm)"),
            [
                (a, b, with_range(e, places), p_value(adjusted[frozenset((a, b))]))
                for a, b, e in pairs
            ],
            text_columns=2,
        )
    if drawn and pairs:
        yield _chart(pairs[:_PAIRS_SHOWN])


def _chart(pairs: Sequence[tuple[str, str, Estimate]]) -> Chart:
    with chart(0.75 + 0.4 * len(pairs)) as (figure, axes):
        axes.axvline(0, color=INK, linewidth=0.8)
        values, margins = zip(*((each.value, each.margin) for _, _, each in pairs), strict=True)
        axes.errorbar(values, range(len(pairs)), xerr=margins, fmt="o", color=INK, capsize=3)
        labels = [f"{shortened(a)}\nagainst {shortened(b)}" for a, b, _ in pairs]
        axes.set_yticks(range(len(pairs)), labels)
        axes.set(ylim=(len(pairs) - 0.5, -0.5), xlabel="Difference, in points")
        axes.grid(axis="x")
    return Chart(figure, "A bar is the 95% interval; one that crosses zero cannot tell.")


def _places(ranking: Ranking) -> int:
    return 1 if max(map(abs, ranking.scores.values())) >= 10 else 2
