"""The section on blind rating, and the verdict on quality that stands beside a trial's speed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catdesk.study.data import grouped
from catdesk.study.judging.rating.panel import BlindRating
from catdesk.study.judging.rating.scales import ESA_ANCHORS, Method, Scale
from catdesk.study.judging.rating.spans import SpanSeverity
from catdesk.study.judging.rating.statistics import (
    PanelResults,
    ScaleResult,
    Verdict,
    compared,
    judges_quality,
    overall_verdict,
)
from catdesk.study.judging.report.systems import ranking_blocks, with_range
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
from catdesk.study.presentation.wording import counted, listed, number, shortened, signed

# Krippendorff's own threshold, below which he would draw no conclusions from the data.
RELIABLE_ALPHA = 0.667


def quality_sentences(panel: BlindRating, results: Sequence[ScaleResult]) -> list[str]:
    if not panel.ratings:
        return ["Quality has not been measured yet: no rater's file has come back."]
    baseline = panel.plan.baseline
    failed = f"{listed(panel.inattentive)} failed the attention checks"
    if not panel.trusted:
        return [f"Blind rating gives no verdict on quality: {failed}. Add other raters."]
    judged = compared(panel) if judges_quality(panel) else []
    sentences = [_verdict(results, condition, baseline) for condition in judged]
    if panel.inattentive:
        sentences.append(f"{failed}, so their scores are left out.")
    if waiting := sum(each.answered < each.asked for each in panel.raters):
        sentences.append(
            f"This is provisional: {waiting} of {len(panel.raters)} raters have not finished."
        )
    return sentences


def _verdict(results: Sequence[ScaleResult], condition: str, baseline: str) -> str:
    scored = [(each.scale, score) for each in results if (score := each.of(condition))]
    verdict = overall_verdict(results, condition)
    if verdict is Verdict.NO_LOSS:
        reach = _only(
            translators=not all(s.over_translators for _, s in scored),
            texts=not all(s.over_texts for _, s in scored),
        )
        return (
            f"Blind rating shows no loss of quality with “{condition}” against “{baseline}”"
            f"{reach}: "
            "on every scale, the 95% interval rules out a drop as large as the margin set "
            "beforehand."
        )
    details = "; ".join(
        f"{_named(scale)}, {with_range(score.difference)} points "
        f"against a margin of {scale.margin:g}"
        if score.difference
        else f"{_named(scale)} has no interval, because {score.obstacle}"
        for scale, score in scored
        if score.verdict(scale.margin) is verdict
    )
    if verdict is Verdict.LOSS:
        lower = f"lower quality with “{condition}” than with “{baseline}”"
        reach = _only(texts=not all(s.over_texts for _, s in scored))
        if any(r.ranking and r.ranking.beats(baseline, condition) for r in results):
            return f"Blind rating shows {lower}{reach}: {details}."
        return (
            f"Blind rating points to {lower}{reach}: {details}. With several comparisons made, "
            "chance cannot be ruled out."
        )
    narrower = [
        replace(r, conditions=tuple(s.on_these_texts() for s in r.conditions)) for r in results
    ]
    these = overall_verdict(narrower, condition)
    aside = "" if these is Verdict.UNDECIDED else f" For these texts only, it shows {these}."
    details = details or "it has not been rated on every scale"
    return (
        f"Blind rating cannot tell whether “{condition}” keeps the quality of “{baseline}”: "
        f"{details}.{aside}"
    )


def _only(**limits: bool) -> str:
    those = listed(name for name, limited in limits.items() if limited)
    return f", for these {those} only" if those else ""


def _named(scale: Scale) -> str:
    return scale.name.lower() if scale.method is Method.SCALES else scale.name


def rating_section(panel: BlindRating, everything: PanelResults, palette: Palette) -> Section:
    results = everything.against_baseline
    blocks: list[Block] = [TextBlock(each) for each in quality_sentences(panel, results)]
    if panel.ratings:
        note = "Differences come from the model, so they can depart a little from the plain means."
        blocks += [_means(panel, results), footnote(note)]
        for each in results if len(compared(panel)) > 1 and judges_quality(panel) else ():
            if each.ranking and panel.trusted:
                blocks.append(Heading(f"Ranking: {each.scale.name}"))
                blocks += ranking_blocks(each.ranking, "Mean score")
        for method in Method:
            blocks += _chart(panel, [r for r in results if r.scale.method is method], palette)
        blocks += [*_errors(panel), *_reliability(everything)]
    return Section("Blind rating", (*blocks, *_method(panel)))


def _means(panel: BlindRating, results: Sequence[ScaleResult]) -> TableBlock:
    rows = []
    for result in results:
        margin = result.scale.margin
        for index, score in enumerate(result.conditions):
            against = [
                with_range(score.difference),
                signed(-margin),
                _ON_ONE_SCALE[score.verdict(margin)],
            ]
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


def _reliability(results: PanelResults) -> Iterator[Block]:
    alphas = {_named(each.scale): each.alpha for each in results.against_baseline}
    alphas |= {f"{_named(each.scale)} of raw output": each.alpha for each in results.of_systems}
    yield Heading("Agreement between raters")
    rows = [(name[0].upper() + name[1:], number(alpha, 2)) for name, alpha in alphas.items()]
    yield TableBlock(("Scale", "Krippendorff's alpha"), rows)
    about = "Ordinal; 1 is full agreement and 0 is chance. It needs two scores for a translation."
    yield footnote(about)
    if low := [name for name, a in alphas.items() if a is not None and a < RELIABLE_ALPHA]:
        yield caution(
            f"Alpha is below {RELIABLE_ALPHA} for {', '.join(low)}, so a single score there is "
            "not reliable. The intervals allow for this disagreement, but raters who cannot tell "
            "translations apart will also find no difference between conditions."
        )


def _errors(panel: BlindRating) -> Iterator[Block]:
    if not (scale := panel.plan.span_scale):
        return
    marked = (each for each in panel.counted if each.scale == scale.name)
    groups = dict(sorted(grouped(marked, lambda each: each.translation.condition).items()))
    counts = Counter(
        (name, kind)
        for name, own in groups.items()
        for span in (span for each in own for span in each.spans)
        for kind in (span.severity.capitalize(), span.category.rstrip("!"))
    )
    severities = [each.capitalize() for each in reversed(SpanSeverity)]
    kinds = [*severities, *sorted({kind for _, kind in counts} - {"", *severities})]
    rows = [
        (kind, *(number(100 * counts[name, kind] / len(own), 1) for name, own in groups.items()))
        for kind in kinds
    ]
    yield Heading("Errors marked")
    yield TableBlock(("Errors", *groups), rows, "For every 100 segments that a rater read")


_SPAN_METHODS = {
    Method.ESA: "In ESA (Kocmi et al. 2024), raters marked each error as minor or major, and then "
    f"gave a score: {'; '.join(f'{at}, {text}' for at, text in ESA_ANCHORS.items())}.",
    Method.MQM: "In MQM (Freitag et al. 2021), raters marked up to five errors in a segment. Its "
    "score is minus their weights, so 0 is flawless: 5 for a major error, 1 for a minor one, 0.1 "
    "for minor punctuation, and 25 for a non-translation.",
}


def _method(panel: BlindRating) -> Iterator[Block]:
    plan = panel.plan
    texts = {item.document for item in panel.items.values()} - {""}
    yield Heading("How the rating was done")
    yield TextBlock(
        f"{counted(len(panel.items), 'translation')} were drawn"
        + (f" from {counted(len(texts), 'text')}" if texts else "")
        + f" with seed {plan.seed}, balanced over conditions and translators, and shuffled for "
        "each rater. Nobody rated their own work. "
        + (
            ""
            if all(scale.with_source for scale in plan.scales)
            else "Scales without the source were all rated before any source was shown. "
        )
        + "The margins were fixed before the files went out."
        + (f" {_SPAN_METHODS[plan.span_scale.method]}" if plan.span_scale else "")
    )
    yield TextBlock(
        "Differences come from a linear mixed model with random intercepts for rater, translator, "
        "text, segment and translation, and for rater, translator and text by condition, as far "
        "as the data have more than one of each. Intervals use Student's t, with degrees of "
        "freedom from the translators or the texts, whichever are fewer, or else from the "
        "segments; they are lowered where the raters differ in taste."
    )
    yield TableBlock(
        ("Rater", "File", "Scores given", "Scores asked", "Attention checks passed"),
        tuple(
            (
                *(r.rater.code, r.state, f"{r.answered:,}", f"{r.asked:,}"),
                f"{r.passed} of {r.checks}{'' if r.attentive else ': failed'}"
                if r.checks
                else "none",
            )
            for r in panel.raters
        ),
        text_columns=2,
    )
    if any(each.checks for each in panel.raters):
        yield footnote(
            "A check is a copy of a translation with a third of its words replaced, which must "
            "score below it. A rater who passes under two thirds of three checks or more fails."
        )
    if points := [
        (scale.name if point == 1 else "", str(point), definition)
        for scale in plan.scales
        for point, definition in enumerate(scale.points, 1)
    ]:
        yield TableBlock(("Scale", "Point", "Definition"), points, text_columns=3)
