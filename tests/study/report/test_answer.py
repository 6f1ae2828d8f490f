import re
from dataclasses import replace

import pytest
from matplotlib.colors import to_hex

from catdesk.project.events import Cause, Kind
from catdesk.project.phases import Phase, PhaseTime
from catdesk.study.data import Costs, Translator
from catdesk.study.presentation.blocks import Chart, TableBlock, TextBlock
from catdesk.study.report.building import make_report
from catdesk.study.report.summary import as_json, sentences
from catdesk.text.tagged import Text
from tests.study.scripted import Script, as_trial, shared_trial, square_study, table_study


def answer_of(study):
    return " ".join(sentences(make_report(study).document.sections[0]))


def blocks(report, title, kind):
    (section,) = (each for each in report.document.sections if each.title == title)
    return [block for block in section.blocks if isinstance(block, kind)]


def test_a_sound_study_gets_a_short_verdict_for_new_texts_and_one_chart(tmp_path):
    report = make_report(square_study(tmp_path))
    answer = sentences(report.document.sections[0])
    assert answer[0].startswith("Translators were faster with “mt”.")
    assert "fair discount" in answer[1]
    assert len(answer) == 3 and len(" ".join(answer).split()) < 100
    assert len(blocks(report, "The answer", Chart)) == 1


def test_two_texts_cannot_tell_and_get_the_interval_for_these_texts_too(tmp_path):
    answer = answer_of(square_study(tmp_path, 8, 2, ratio=0.85))
    assert answer.startswith("The data cannot tell")
    assert "For these texts only, it is anything from" in answer and "six or more" in answer


def test_without_names_of_texts_the_verdict_is_for_these_texts(tmp_path):
    study = square_study(tmp_path, changed=lambda r: [r[0], "", f"{r[1]}.{r[2]}", *r[3:]])
    assert answer_of(study).startswith("Translators were faster with “mt” on these texts.")


@pytest.mark.parametrize(("translators", "texts"), [(2, 8), (3, 2), (1, 2)])
def test_a_tiny_study_gets_no_verdict_on_time_money_or_rates(tmp_path, translators, texts):
    report = make_report(replace(square_study(tmp_path, translators, texts), costs=Costs(40)))
    lead, *rest = blocks(report, "The answer", TextBlock)
    assert all(isinstance(part, str) for part in lead.text)
    assert "too small to tell" in "".join(lead.text)
    assert not re.search("saving|discount", str(rest))


def test_conditions_on_different_segments_are_flagged(tmp_path):
    study = table_study(tmp_path, "a,1,ht,10,100", "a,2,$mt$,10,50")
    assert "the texts may explain a difference" in answer_of(study)


@pytest.mark.parametrize(
    ("chosen", "factor", "named"),
    [
        (lambda r: r[:3] == ["T2", "text-1", 3], 300, "line 40 (T2, text-1, segment 3: "),
        (lambda r: r[0] == "T4", 1000, "all times of T4 (0.9 words per hour, as if in millisec"),
        (lambda r: r[0] in ("T1", "T2", "T3"), 1000, "all times of T3"),
        (lambda r: r[0] == "T5", 1 / 60, "as if in minutes"),
        (lambda r: r[:2] == ["T6", "text-2"], 1000, "T6's times on text-2"),
    ],
)
def test_absurd_times_are_named_and_the_result_given_without_them(tmp_path, chosen, factor, named):
    study = square_study(tmp_path, changed=lambda r: [*r[:5], r[5] * factor, 1] if chosen(r) else r)
    report = make_report(study)
    found = as_json(report.analysis, report.document.sections[0])
    assert named in found["answer"][0]
    assert found["without_implausible"]["mt"]["total_time_ratio"] == pytest.approx(0.7, abs=0.04)
    assert sum(each["segments"] for each in found["conditions"].values()) == 216


@pytest.mark.parametrize(
    ("factor", "hint"), [(1000, "milliseconds=seconds"), (60, "as hours"), (1 / 60, "minutes=")]
)
def test_a_table_in_the_wrong_unit_is_told_so_and_gets_no_verdict_on_money(tmp_path, factor, hint):
    study = square_study(tmp_path, changed=lambda row: [*row[:5], row[5] * factor, 1])
    answer = answer_of(replace(study, costs=Costs(40)))
    assert hint in answer and "saves labour" not in answer
    assert re.search(r"then 7\d\d with “ht”", answer)


@pytest.mark.parametrize(
    ("ratio", "purchase", "verdict"),
    [
        (0.7, 300, "“mt” pays"),
        (0.7, 5000, "cannot tell whether “mt” pays"),
        (1.4, 0, "does not pay"),
    ],
)
def test_the_verdict_on_money_has_the_ranges_of_its_table(tmp_path, ratio, purchase, verdict):
    costs = Costs(40, purchase=purchase, words_per_year=100_000)
    report = make_report(replace(square_study(tmp_path, ratio=ratio), costs=costs))
    money = sentences(report.document.sections[0])[1]
    row = blocks(report, "Cost", TableBlock)[0].rows[1]
    saving, gain = (" ".join(row[column].split()) for column in (2, 5))
    assert verdict in money and " to " in gain
    assert saving.replace(" (", " a word (") in money and gain in money


def test_every_phase_is_claimed_only_when_every_phase_was_measured():
    assert "every phase" not in answer_of(shared_trial())
    assert "Not measured for every text: pre-editing" in answer_of(shared_trial())
    rest = tuple(PhaseTime(phase, None, None, 0, 1000, done_by="evaluator") for phase in Phase)
    tasks = tuple(replace(task, phases=task.phases + rest) for task in shared_trial().tasks)
    assert "With every phase counted" in answer_of(replace(shared_trial(), tasks=tasks))


def test_a_condition_keeps_its_colour_in_every_chart_for_any_baseline():
    colours = {}
    report = make_report(shared_trial())
    for each in (report, report.revised("interactive", None)):
        charts = [b for s in each.document.sections for b in s.blocks if isinstance(b, Chart)]
        for axes in (chart.figure.axes[0] for chart in charts):
            for drawn, label in zip(*axes.get_legend_handles_labels(), strict=True):
                colour = drawn.get_color() if hasattr(drawn, "get_color") else drawn.get_facecolor()
                colours.setdefault(label, []).append(to_hex(colour))
    for name in report.analysis.conditions:
        assert len(colours[name]) > 2 and len(set(colours[name])) == 1


def test_a_change_of_costs_fits_nothing_again():
    report = make_report(shared_trial())
    revised = report.revised(report.analysis.baseline, Costs(40))
    assert revised.analysis.effects is report.analysis.effects
    assert blocks(revised, "Cost", TableBlock) and not blocks(report, "Cost", TableBlock)


def test_a_withdrawal_is_in_the_integrity_table_and_unbalances_the_design():
    study = shared_trial()
    missed = tuple((t.text, t.condition) for t in study.tasks[1:4])
    whole = replace(study, translators=study.translators[:3], tasks=study.tasks[:12])
    gone = (Translator("T1", absence="withdrew", missed=missed), *whole.translators[1:])
    report = make_report(replace(whole, translators=gone, tasks=whole.tasks[4:]))
    assert "unbalanced" not in answer_of(whole)
    assert "T1 (withdrew). The design is unbalanced" in str(report.document.sections[0])
    assert blocks(report, "Integrity", TableBlock)[0].rows[0][:4] == ["T1", *missed[0], "withdrew"]


def test_pastes_in_pieces_pauses_and_time_unfocused_are_shown(tmp_path):
    script = Script(tmp_path / "a.catdesk", {"a.txt": ["One two three four five."]})
    script.start_task(1)
    script.enter(0)
    script.type("x" * 40)
    for _ in range(2):
        script.editor.insert(Text.of("y" * 60), Cause.PASTED, outside=True)
    for kind, after in ((Kind.PAUSE, 0), (Kind.RESUME, 90_000), (Kind.BLUR, 0), (Kind.FOCUS, 7000)):
        script.note(kind, after)
    script.confirm()
    script.note(Kind.TASK_FINISH)
    report = make_report(as_trial(script.finish()))
    (row,) = blocks(report, "Integrity", TableBlock)[0].rows
    assert row[3:] == ["counted", "75%", "1 (0:01:30)", "0", "0:00:07"]
    assert "pasted from another program" in str(report.document.sections[0])


@pytest.mark.parametrize("condition", ["ht", "mt"])
def test_a_whole_condition_in_milliseconds_is_named_and_gets_no_verdict(tmp_path, condition):
    study = square_study(
        tmp_path, changed=lambda r: [*r[:5], r[5] * 1000, 1] if r[3] == condition else r
    )
    answer = answer_of(replace(study, costs=Costs(40)))
    assert f"all times of {condition}" in answer and "Translators were" not in answer


def test_post_editing_at_reading_speed_is_not_doubted(tmp_path):
    assert "cannot be right" not in answer_of(square_study(tmp_path, ratio=0.1))
