"""Blinding, size, pilots and dropouts."""

import json
from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.study.report.building import make_report
from catdesk.study.report.summary import sentences
from catdesk.study.statistics.power import detectable_saving
from catdesk.study.trial.advice import advise
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import add_translators, replace_translator
from catdesk.study.trial.loading import load_trial
from catdesk.study.trial.machine import import_output, read_outputs
from catdesk.study.trial.merging import merge
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.size import enough
from catdesk.study.trial.texts import add_texts
from tests.trials import (
    SYSTEMS,
    design_trial,
    play,
    playing,
    sent_trial,
    systems_trial,
    write_texts,
)


def test_a_translators_file_names_no_system_and_the_trial_gets_the_names_back(tmp_path):
    trial = systems_trial(tmp_path)
    for path in send_out(trial, tmp_path / "out"):
        play(path)
        for name in SYSTEMS:
            assert name.lower().encode() not in (path.name.encode() + path.read_bytes()).lower()
        merge(trial, path)
    study = load_trial(trial.path)
    given = {(t.condition, t.segments[0].machine.plain) for t in study.tasks}
    assert given == {("Gryphon", "Grob gesagt."), ("Basilisk", "Fein gesagt.")}
    conditions = {(task.translator, task.id): task.condition for task in study.tasks}
    assert all(a.condition == conditions[a.translator, a.task] for a in study.answers if a.task)
    assert {a.condition for a in study.answers if a.question == "q7"} == set(SYSTEMS)


def test_a_brief_that_names_its_system_holds_the_files_back(tmp_path):
    trial = systems_trial(tmp_path)
    with trial.designing():
        old = trial.design.conditions[0]
        trial.design = trial.design.with_condition(old, replace(old, brief="Correct GRYPHON's."))
    with pytest.raises(CatdeskError, match="Take “Gryphon” out of the brief"):
        send_out(trial, tmp_path / "out")


def test_importing_into_a_copied_condition_leaves_the_original_its_output(tmp_path):
    trial = design_trial(tmp_path)
    with trial.designing():
        copy = replace(trial.design.conditions[1], name="second")
        trial.design = trial.design.with_condition(None, copy)
    (tmp_path / "other.txt").write_text("Neu.\n" * 4)
    import_output(trial, "second", tmp_path / "other.txt")
    outputs = read_outputs(trial)
    firsts = [outputs[each.system, 1].targets[0].plain for each in trial.design.conditions[1:]]
    assert firsts == ["Roh eins.", "Neu."]


@pytest.mark.parametrize(("saving", "conditions"), [(0.25, 2), (0.15, 3), (0.4, 4)])
def test_the_sizes_called_enough_are_enough_and_one_round_of_texts_less_is_not(saving, conditions):
    sizes = enough(saving, 6, 12, conditions, 20)
    assert sizes
    for people, texts in sizes:
        assert people % conditions == texts % conditions == 0
        assert detectable_saving(people, texts, conditions, 20) <= saving
        fewer = texts - conditions
        assert fewer < 6 or detectable_saving(people, fewer, conditions, 20) > saving


def test_a_smaller_difference_takes_a_larger_trial(tmp_path, run):
    trial = design_trial(tmp_path)
    usual = min(map(sum, advise(trial).enough))
    run("trial", "set", trial.path, "--saving", 15)
    shown = json.loads(run("trial", "show", trial.path, "--json").stdout)
    assert min(each["translators"] + each["texts"] for each in shown["enough"]) > usual
    run("trial", "set", trial.path, "--saving", 1)
    assert "No trial" in run("trial", "show", trial.path).stdout


def test_a_pilot_is_run_and_thrown_away_and_leaves_the_trial_as_it_was(tmp_path, run):
    trial = design_trial(tmp_path)
    before, files = trial.path.read_bytes(), set(tmp_path.rglob("*.*"))
    run("trial", "pilot", trial.path, tmp_path / "pilot")
    first, _ = sorted((tmp_path / "pilot").iterdir())
    play(first)
    with pytest.raises(CatdeskError, match="from a pilot"):
        merge(trial, first)
    merge(Trial(tmp_path / "study-pilot.cattrial"), first)
    assert load_trial(tmp_path / "study-pilot.cattrial").title == "study (pilot)"
    run("trial", "discard-pilot", trial.path, "--yes")
    left = {path for path in tmp_path.rglob("*.*") if "home" not in path.parts}
    assert left <= files
    assert trial.path.read_bytes() == before


def test_a_dropouts_slot_is_counted_once(tmp_path):
    trial, (first, second) = sent_trial(tmp_path)
    play(first)
    play(second, tasks=1)
    merge(trial, first)
    merge(trial, second)
    with pytest.raises(CatdeskError, match="finished every task"):
        replace_translator(trial, "T01", "Another")
    assert replace_translator(trial, "T02", "Another") == "T03"
    with pytest.raises(CatdeskError, match="already been replaced"):
        replace_translator(trial, "T02", "Yet another")
    assert trial.schedule["T03"] == trial.schedule["T02"]
    (third,) = send_out(trial, first.parent)
    play(third)
    merge(trial, third)
    study = load_trial(trial.path)
    assert [(each.code, each.absence) for each in study.translators] == [("T01", ""), ("T03", "")]
    assert {task.translator for task in study.tasks} == {"T01", "T03"}
    assert "T02's 1 finished task: not counted" in study.unread[0]
    assert not any("Unbalanced" in warning for warning in advise(trial).warnings)


def test_trial_sources_and_compare_source_are_one_file(tmp_path, run):
    trial = design_trial(tmp_path)
    run("trial", "sources", trial.path, tmp_path / "before.txt")
    for path in send_out(trial, tmp_path / "out")[::-1]:
        play(path)
        merge(trial, path)
        run("compare", "source", trial.path, tmp_path / "after.txt")
        assert (tmp_path / "after.txt").read_bytes() == (tmp_path / "before.txt").read_bytes()
    run("compare", "add", trial.path, "--output", tmp_path / "other.txt")
    findings = json.loads(run("compare", "list", trial.path, "--json").stdout)
    assert {each["automatic"] for each in findings} == {"persists"}


def test_the_first_page_sets_two_systems_against_each_other(tmp_path):
    trial = systems_trial(tmp_path)
    texts = {f"t{t}": [f"Line {n} of text {t}." for n in range(5)] for t in range(4)}
    add_texts(trial, write_texts(tmp_path, texts))
    add_translators(trial, ["Third"])
    with trial.designing():
        trial.design = trial.design.with_condition(None, Condition("unaided", Mode.UNAIDED))
    for name in SYSTEMS:
        (output := tmp_path / f"{name}.txt").write_text(f"Roh {len(name)}.\n" * 24)
        import_output(trial, name, output)
    seconds = {"unaided": 30, "Gryphon": 20, "Basilisk": 10}
    files = send_out(trial, tmp_path / "out")
    for pace, (path, tasks) in enumerate(zip(files, trial.schedule.values(), strict=True)):
        with playing(path) as player:
            for task in tasks:
                player.do_task(seconds=seconds[task.condition.name] + pace)
        merge(trial, path)
    said = sentences(make_report(load_trial(trial.path)).document.sections[0])
    (which,) = (each for each in said if each.startswith("Which system?"))
    assert "faster with “Basilisk”" in which
    assert "than with “Gryphon”" in which
    assert "By chrF, which no person has checked" in which
    assert any("Quality was not measured" in each for each in said)
