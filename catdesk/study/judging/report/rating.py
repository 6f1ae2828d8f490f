"""The section on blind rating, and the verdict on quality that stands beside a trial's speed."""

from collections.abc import Iterator, Sequence

from catdesk.study.judging.rating.panel import BlindRating
from catdesk.study.judging.rating.statistics import (
    ConditionScore,
    ScaleResult,
    Verdict,
    overall_verdict,
)
from catdesk.study.presentation.blocks import (
    Block,
    Chart,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.charts import INK, Palette, chart, legend_above
from catdesk.study.presentation.wording import DASH, counted, number, shortened, signed

# Krippendorff's own threshold, below which he would draw no conclusions from the data.
RELIABLE_ALPHA = 0.667


def quality_sentences(panel: BlindRating, results: Sequence[ScaleResult]) -> list[str]:
    if not panel.ratings:
        return ["Quality has not been measured yet: no rater's file has come back."]
    baseline = panel.plan.baseline
    sentences = [_verdict(results, condition, baseline) for condition in compared(panel)]
    if waiting := sum(each.answered < each.asked for each in panel.raters):
        sentences.append(
            f"This is provisional: {waiting} of {len(panel.raters)} raters have not finished."
        )
    return sentences


def compared(panel: BlindRating) -> list[str]:
    return sorted({item.condition for item in panel.items.values()} - {panel.plan.baseline})


def _verdict(results: Sequence[ScaleResult], condition: str, baseline: str) -> str:
    scored = [(each.scale, score) for each in results if (score := each.of(condition))]
    verdict = overall_verdict(results, condition)
    if verdict is Verdict.NO_LOSS:
        reach = "" if all(s.over_translators for _, s in scored) else ", for these translators only"
        return (
            f"Blind rating shows no loss of quality with “{condition}” against “{baseline}”"
            f"{reach}: "
            "on every scale, the 95% interval rules out a drop as large as the margin set "
            "beforehand."
        )
    details = "; ".join(
        f"{scale.name.lower()}, {_difference(score)} points against a margin of {scale.margin:g}"
        if score.difference
        else f"{scale.name.lower()} has no interval, because {score.obstacle}"
        for scale, score in scored
        if score.verdict(scale.margin) is verdict
    )
    if verdict is Verdict.LOSS:
        lower = f"lower quality with “{condition}” than with “{baseline}”"
        return f"Blind rating shows {lower}: {details}."
    return (
        f"Blind rating cannot tell whether “{condition}” keeps the quality of “{baseline}”: "
        f"{details or 'it has not been rated on every scale'}."
    )


def _difference(score: ConditionScore) -> str:
    if not (found := score.difference):
        return DASH
    return f"{signed(found.value)} ({signed(found.low)} to {signed(found.high)})"


def rating_section(panel: BlindRating, results: Sequence[ScaleResult], palette: Palette) -> Section:
    blocks: list[Block] = [TextBlock(each) for each in quality_sentences(panel, results)]
    if panel.ratings:
        note = "Differences come from the model, so they can depart a little from the plain means."
        blocks += [_means(panel, results), footnote(note)]
        blocks += [*_chart(panel, results, palette), *_reliability(results)]
    return Section("Blind rating", (*blocks, *_method(panel)))


def _means(panel: BlindRating, results: Sequence[ScaleResult]) -> TableBlock:
    rows = []
    for result in results:
        margin = result.scale.margin
        for index, score in enumerate(result.conditions):
            against = [_difference(score), signed(-margin), _ON_ONE_SCALE[score.verdict(margin)]]
            if score.condition == panel.plan.baseline:
                against = ["baseline", "", ""]
            row = ["" if index else result.scale.name, score.condition, f"{score.ratings:,}"]
            rows.append([*row, number(score.mean, 2), *against])
    header = ("Scale", "Condition", "Scores", "Mean", "Difference (95% interval)", "Margin")
    caption = "Mean scores, and differences from the baseline"
    return TableBlock((*header, "Verdict"), rows, caption, text_columns=2)


# "No loss of quality" is kept for a condition that clears every scale.
_ON_ONE_SCALE = {
    Verdict.NO_LOSS: "clears the margin",
    Verdict.LOSS: "lower",
    Verdict.UNDECIDED: "cannot tell",
}


def _chart(panel: BlindRating, results: Sequence[ScaleResult], palette: Palette) -> Iterator[Block]:
    conditions = compared(panel)
    if not any(score.difference for result in results for score in result.conditions):
        return
    with chart(1.1 + 0.25 * len(results) * (len(conditions) + 0.5)) as (figure, axes):
        axes.axvline(0, color=INK, linewidth=0.8)
        rows = range(len(results))
        axes.vlines(
            [-each.scale.margin for each in results],
            [row - 0.45 for row in rows],
            [row + 0.45 for row in rows],
            color=INK,
            linestyles="dashed",
            label="margin",
        )
        for index, condition in enumerate(conditions, 1):
            found = [
                (row - 0.5 + index / (len(conditions) + 1), score.difference)
                for row, result in enumerate(results)
                if (score := result.of(condition)) and score.difference
            ]
            axes.errorbar(
                [each.value for _, each in found],
                [height for height, _ in found],
                xerr=[each.margin for _, each in found],
                linestyle="none",
                label=shortened(condition),
                **palette.style(condition),
            )
        axes.set_yticks(rows, [each.scale.name for each in results])
        axes.invert_yaxis()
        axes.set_xlabel(f"Difference from “{shortened(panel.plan.baseline)}”, in points")
        legend_above(figure)
    yield Chart(figure, "A condition clears the margin when its whole interval is right of it.")


def _reliability(results: Sequence[ScaleResult]) -> Iterator[Block]:
    yield Heading("Agreement between raters")
    yield TableBlock(
        ("Scale", "Krippendorff's alpha"),
        tuple((each.scale.name, number(each.alpha, 2)) for each in results),
    )
    about = "Ordinal; 1 is full agreement and 0 is chance. It needs two scores for a translation."
    yield footnote(about)
    if low := [
        r.scale.name.lower() for r in results if r.alpha is not None and r.alpha < RELIABLE_ALPHA
    ]:
        yield caution(
            f"Alpha is below {RELIABLE_ALPHA} for {', '.join(low)}, so a single score there is "
            "not reliable. The intervals allow for this disagreement, but raters who cannot tell "
            "translations apart will also find no difference between conditions."
        )


def _method(panel: BlindRating) -> Iterator[Block]:
    plan = panel.plan
    yield Heading("How the rating was done")
    yield TextBlock(
        f"{counted(len(panel.items), 'translation')} were drawn with seed {plan.seed}, balanced "
        "over conditions and translators, and shuffled for each rater. Nobody rated their own "
        "work. Scales without the source were all rated before any source was shown. The margins "
        "were fixed before the files went out. Differences come from a linear mixed model with "
        "random intercepts for rater, translator, segment, translation, and rater and translator "
        "by condition, as far as the data have more than one of each. Intervals use Student's t, "
        "with degrees of freedom from the number of translators, or of segments where each "
        "condition has one translator; they are lowered where the raters differ in taste."
    )
    yield TableBlock(
        ("Rater", "File", "Scores given", "Scores asked"),
        tuple((r.rater.code, r.state, f"{r.answered:,}", f"{r.asked:,}") for r in panel.raters),
        text_columns=2,
    )
    yield TableBlock(
        ("Scale", "Point", "Definition"),
        tuple(
            (scale.name if point == 1 else "", str(point), definition)
            for scale in plan.scales
            for point, definition in enumerate(scale.points, 1)
        ),
        text_columns=3,
    )
