"""The section on post-editing operations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from scipy.stats import spearmanr

from catdesk.study.judging.corpus import Bitext, PostEdit
from catdesk.study.judging.operations.alignment import EditType
from catdesk.study.judging.operations.counts import Counts, total
from catdesk.study.judging.operations.marks import inked, marked
from catdesk.study.judging.operations.tokens import MAX_TOKENS
from catdesk.study.presentation.blocks import (
    Block,
    Chart,
    Heading,
    KeyFigure,
    KeyFigures,
    Markup,
    Section,
    Span,
    TableBlock,
    TextBlock,
    caution,
    footnote,
)
from catdesk.study.presentation.charts import Palette, chart, legend_above
from catdesk.study.presentation.wording import counted, number, share, shortened

EXAMPLES = 6
# A correlation over fewer segments says nothing.
_MIN_FOR_CORRELATION = 10
# Beyond this, points are drawn as a picture, to keep the page small.
_MAX_VECTOR_POINTS = 1000


def operations_section(
    corpus: Bitext, counts: Sequence[Counts], palette: Palette | None = None
) -> Section:
    whole = total(counts)
    rate = whole.per_100_source_words
    words = (
        "the source was not given" if rate is None else counted(whole.source_words, "source word")
    )
    untouched = share(sum(not each.operations for each in counts), len(counts))
    figures = (
        KeyFigure("Operations per 100 words", number(rate, 1), words),
        KeyFigure("HTER", number(whole.hter, 3), "mean over segments, 0 to 1"),
        KeyFigure("Segments left as they were", untouched, f"of {whole.segments:,}"),
    )
    blocks: list[Block] = [
        KeyFigures(figures),
        TextBlock(
            "Each word or punctuation mark that the post-editor modified, deleted, displaced or "
            "inserted is one operation, taken at face value. HTER ignores letter case and counts "
            "a moved phrase once."
        ),
        _count_table(corpus.pairs, counts),
        *_against_time(corpus.pairs, palette),
        *_examples(corpus.pairs),
    ]
    if corpus.too_long:
        left_out = f"Left out: {counted(corpus.too_long, 'segment')} of over {MAX_TOKENS:,} words."
        blocks.append(caution(left_out))
    return Section("Post-editing operations", tuple(blocks))


def _count_table(pairs: Sequence[PostEdit], counts: Sequence[Counts]) -> TableBlock:
    groups = {"All": list(counts)}
    for field in ("condition", "translator"):
        by_value = defaultdict(list)
        for pair, each in zip(pairs, counts, strict=True):
            by_value[f"{field.capitalize()} {getattr(pair.translation, field)}"].append(each)
        if len(by_value) > 1:
            groups.update(sorted(by_value.items()))
    rows = []
    for name, own in groups.items():
        sums = total(own)
        figures = (sums.segments, *map(sums.of, EditType), sums.operations)
        rate = number(sums.per_100_source_words, 1)
        rows.append((name, *(f"{n:,}" for n in figures), rate, number(sums.hter, 3)))
    changes = (change.capitalize() for change in EditType)
    return TableBlock(("", "Segments", *changes, "Total", "Per 100 words", "HTER"), tuple(rows))


def _against_time(pairs: Sequence[PostEdit], palette: Palette | None) -> Iterator[Block]:
    timed = [pair for pair in pairs if pair.translation.seconds is not None]
    if not timed:
        return
    operations = [len(pair.alignment.operations) for pair in timed]
    seconds = [pair.translation.seconds or 0.0 for pair in timed]
    conditions = list(dict.fromkeys(pair.translation.condition for pair in timed))
    with chart(3.0) as (figure, axes):
        for condition in conditions:
            own = [i for i, pair in enumerate(timed) if pair.translation.condition == condition]
            axes.scatter(
                [operations[i] for i in own],
                [seconds[i] for i in own],
                s=16,
                alpha=0.55 if len(timed) < 300 else 0.25,
                linewidths=0,
                label=shortened(condition),
                rasterized=len(timed) > _MAX_VECTOR_POINTS,
                **(palette or Palette(None, conditions)).style(condition),
            )
        axes.set(xlabel="Operations in the segment", ylabel="Post-editing time, seconds")
        axes.set_ylim(bottom=0)
        axes.locator_params(axis="x", integer=True)
        axes.grid(axis="y")
        if len(conditions) > 1:
            legend_above(figure)
    yield Heading("Operations against time")
    yield Chart(figure, f"Post-editing time against operations, {counted(len(timed), 'segment')}.")
    lengths = [max(pair.source_words or len(pair.alignment.machine.words), 1) for pair in timed]
    plain = _correlation(operations, seconds)
    per_word = _correlation(
        [count / words for count, words in zip(operations, lengths, strict=True)],
        [time / words for time, words in zip(seconds, lengths, strict=True)],
    )
    if plain is not None and per_word is not None:
        yield TextBlock(
            f"The rank correlation (Spearman) of operations with time is {number(plain, 2)}. Long "
            f"segments have more of both; per word it is {number(per_word, 2)}. Operations are not "
            "a measure of time: one hard word can take longer than ten easy ones."
        )


def _correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    if len(first) < _MIN_FOR_CORRELATION or len(set(first)) < 2 or len(set(second)) < 2:
        return None
    return float(spearmanr(first, second).statistic)


def _examples(pairs: Sequence[PostEdit]) -> Iterator[Block]:
    edited = sorted(
        (pair for pair in pairs if pair.alignment.operations),
        key=lambda pair: len(pair.alignment.operations),
    )
    if not edited:
        return
    places = {(2 * step + 1) * len(edited) // (2 * EXAMPLES) for step in range(EXAMPLES)}
    yield Heading("Examples, from lightly to heavily edited")
    yield footnote(
        tuple(
            part for change in EditType for part in (Span(change, Markup(change)), "\u00a0 \u00a0")
        )
    )
    yield TableBlock(
        ("Raw machine translation", "Post-edit", "Operations"),
        tuple(
            (*map(inked, marked(edited[at].alignment)), str(len(edited[at].alignment.operations)))
            for at in sorted(places)
        ),
        text_columns=2,
    )
