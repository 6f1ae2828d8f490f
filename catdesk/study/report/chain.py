"""The whole production chain, from the log forms, as in Macklovitch (1991), section 1.2."""

from collections.abc import Iterator, Mapping, Sequence

from catdesk.project.phases import Phase, Timing
from catdesk.study.analysis import Analysis
from catdesk.study.data import grouped
from catdesk.study.forms.chain import Crossing, chain_line, chain_work, crossing
from catdesk.study.forms.form import DICTIONARY_UPDATES, PHASE_NAMES, LogForm, Total
from catdesk.study.forms.presenting import NOT_MEASURED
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
from catdesk.study.presentation.charts import Palette, chart, from_zero, legend_above
from catdesk.study.presentation.wording import (
    clock,
    counted,
    listed,
    number,
    percent,
    roughly,
    shortened,
    with_interval,
)
from catdesk.study.statistics.totals import words_per_hour

Chains = Mapping[str, Sequence[LogForm]]
"""The forms that count, by condition."""


def chain_section(analysis: Analysis) -> Section:
    by_condition = grouped(analysis.counted_forms, lambda form: form.condition)
    chains = {name: by_condition[name] for name in analysis.conditions if name in by_condition}
    blocks: list[Block] = [
        TextBlock(
            "Translating is one of seven phases on a text's log form. The others can eat up what "
            "the machine saves, so those that were measured are counted here, for the human chain "
            "as for the machine's."
        ),
        *_phases(chains),
        Heading("Three ways of totalling"),
        _totals(analysis, chains),
        *_overtaking(analysis, chains),
        *_dictionary(analysis, chains),
    ]
    return Section("The whole production chain", tuple(blocks))


def _phases(chains: Chains) -> Iterator[Block]:
    marks = {"*": False, "†": False}

    def cell(forms: Sequence[LogForm], phase: Phase) -> str:
        entries = [form.phases[phase] for form in forms if form.phases[phase].seconds is not None]
        if not entries:
            return NOT_MEASURED
        seconds = sum(entry.seconds or 0 for entry in entries)
        share = seconds / sum(form.total(Total.ALL) or 0 for form in forms)
        outside = any(timing is not Timing.MEASURED for e in entries for timing in e.timings)
        own = "*" * (len(entries) < len(forms)) + "†" * outside
        marks.update(dict.fromkeys(own, True))
        return f"{own} {clock(seconds)} ({percent(share, 1)})".strip()

    rows = tuple(
        (f"{index}. {PHASE_NAMES[phase]}", *(cell(forms, phase) for forms in chains.values()))
        for index, phase in enumerate(Phase, 1)
    )
    yield TableBlock(("Phase", *chains), rows, "Time in each phase, and its share of the chain")
    note = "A phase that was not measured is missing from the totals, which are then too low."
    note += " * Measured for only some of the texts." * marks["*"]
    note += " † Includes time from a stopwatch, or typed in." * marks["†"]
    yield footnote(note)


def _totals(analysis: Analysis, chains: Chains) -> TableBlock:
    rows = []
    for way in Total:
        for index, (name, forms) in enumerate(chains.items()):
            speed = words_per_hour(chain_work(forms, way)) or 0
            ratio = with_interval(analysis.chain_ratio(name, way))
            row = ["" if index else str(way), name, number(speed, 1), number(speed / 60, 2)]
            rows.append([*row, "baseline" if name == analysis.baseline else ratio])
    header = ("Total", "Condition", "Words per hour", "Words per minute", "Total-time ratio")
    return TableBlock(header, tuple(rows), text_columns=2)


def _overtaking(analysis: Analysis, chains: Chains) -> Iterator[Block]:
    baseline = analysis.baseline
    if baseline not in chains or len(chains) < 2:
        return
    lines = {way: {name: chain_line(own, way) for name, own in chains.items()} for way in Total}
    others = [name for name in chains if name != baseline]
    meetings = {
        way: [crossing(lines[way][name], lines[way][baseline]) for name in others] for way in Total
    }
    yield Heading("The tortoise and the hare")
    yield TextBlock(
        "A chain that needs preparation starts behind, and wins only on a text long enough to "
        "make that up."
    )
    unsure = {
        name
        for name in others
        if not (ratio := analysis.chain_ratio(name, Total.ALL)) or not ratio.excludes_one
    }
    rows = tuple((str(way), *map(_ahead, meetings[way])) for way in Total)
    yield TableBlock(
        ("Total", *others), rows, f"The text length at which a chain overtakes “{baseline}”"
    )

    if unsure:
        names = listed(f"“{name}”" for name in others if name in unsure)
        yield caution(
            f"On these texts the data cannot tell {names} from “{baseline}” over these phases, so "
            "another trial could well give a very different length."
        )

    lengths = [form.words for forms in chains.values() for form in forms]
    near = [m.words for m in meetings[Total.ALL] if m.words and m.words < 5 * max(lengths)]
    longest = 1.15 * max(lengths + near)
    with chart(3.0) as (figure, axes):
        for name, forms in chains.items():
            palette, line = Palette(analysis.study), lines[Total.ALL][name]
            minutes = [(form.total(Total.ALL) or 0) / 60 for form in forms]
            words = [form.words for form in forms]
            axes.scatter(words, minutes, s=16, alpha=0.6, **palette.style(name))
            ends = [line.seconds(0) / 60, line.seconds(longest) / 60]
            axes.plot([0, longest], ends, color=palette.colour(name), label=shortened(name))
        axes.set(xlim=(0, longest), ylim=(0, None), xlabel="Source words", ylabel="Minutes")
        axes.grid()
        legend_above(figure)
    yield Chart(
        figure, "Time in the measured phases against the length of the text. Each mark is a form."
    )
    fitted = all(line.fitted for line in lines[Total.ALL].values())
    yield footnote(
        "These are estimates without an interval. Translating is taken to grow in step with the "
        "words. "
        + (
            "A fitted line splits the other phases into a fixed part and a part for each word."
            if fitted
            else "Where a chain's texts were of much the same length, its other phases are "
            "taken to cost the same for any text, which favours long texts."
        )
        + f" The texts had {number(min(lengths))} to {counted(max(lengths), 'word')}; a length "
        "outside that range is an extrapolation."
    )


def _ahead(meeting: Crossing) -> str:
    if meeting.words is None:
        return "ahead at any length" if meeting.ahead_on_long_texts else "never"
    side = "from" if meeting.ahead_on_long_texts else "ahead only below"
    return f"{side} {roughly(meeting.words)} words"


def _entries(form: LogForm) -> int | None:
    counts = [form.phases[phase].entries for phase in DICTIONARY_UPDATES]
    return None if counts == [None, None] else sum(count or 0 for count in counts)


def _dictionary(analysis: Analysis, chains: Chains) -> Iterator[Block]:
    yield Heading("Dictionary entries against speed")
    known = {name: [f for f in own if _entries(f) is not None] for name, own in chains.items()}
    if not any(known.values()):
        yield TextBlock("No dictionary update was measured.")
        return
    types = {text.name: text.text_type or "(none)" for text in analysis.study.texts}
    updated = (form for forms in known.values() for form in forms)
    groups = grouped(updated, lambda form: (types.get(form.text, "(none)"), form.condition))
    rows = []
    for (text_type, name), forms in sorted(groups.items(), key=lambda group: group[0][0]):
        entries = sum(_entries(form) or 0 for form in forms)
        rate = 1000 * entries / sum(form.words for form in forms)
        speed = words_per_hour(chain_work(forms, Total.ALL))
        rows.append((text_type, name, number(entries), number(rate, 1), number(speed, 1)))
    header = (
        "Text type",
        "Condition",
        "Entries",
        "Per 1,000 words",
        "Words per hour, measured phases",
    )
    yield TableBlock(header, tuple(rows), text_columns=2)
    if sum(map(len, known.values())) < 3:
        return
    with chart(2.6) as (figure, axes):
        for name, forms in known.items():
            if forms:
                axes.scatter(
                    [_entries(form) or 0 for form in forms],
                    [words_per_hour(chain_work([form], Total.ALL)) or 0 for form in forms],
                    s=22,
                    label=shortened(name),
                    **Palette(analysis.study).style(name),
                )
        from_zero(axes)
        axes.set(xlabel="Dictionary entries for the text", ylabel="Words per hour")
        axes.locator_params(axis="x", integer=True)
        axes.grid()
        legend_above(figure)
    yield Chart(figure, "Each mark is a form. More entries need not mean more speed.")
