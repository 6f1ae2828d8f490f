import getpass
import socket
from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.glossary.terms import Term
from catdesk.project.backups import back_up
from catdesk.project.events import Cause
from catdesk.project.glossary import glossary_of
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.project.project import Project
from catdesk.study.data import Costs, DeviationKind, TaskStatus
from catdesk.study.forms.form import log_forms
from catdesk.study.measures.results import measure
from catdesk.study.measures.timeline import Interruptions
from catdesk.study.trial import materials
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.loading import load_trial
from catdesk.study.trial.merging import merge
from catdesk.study.trial.preparation import (
    Chains,
    OutsideWork,
    TrialLogbook,
    add_outside_work,
    evaluator_time,
)
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts
from catdesk.text.tagged import Text
from tests.clock import ManualClock
from tests.projects import EN_DE
from tests.trials import NAMES, design_trial, play, playing, sent_trial, write_texts

DAY = 86_400_000


def results(trial, *files):
    for path in files:
        merge(trial, path)
    return measure(load_trial(trial.path))


def test_a_task_does_not_finish_until_every_segment_is_confirmed(tmp_path):
    _, (path, _) = sent_trial(tmp_path)
    with playing(path) as player:
        player.start()
        player.translate()
        player.editor.mark(locked=True, translatable=False)
        with pytest.raises(CatdeskError, match="1 segment still"):
            player.work.finish_step()
        assert player.work.running


def test_pauses_sleep_crashes_and_other_days_add_no_time(tmp_path):
    trial, (path, _) = sent_trial(tmp_path)
    clock = ManualClock()
    with playing(path, clock, crash=True) as player:
        player.start()
        clock.advance(3000)
        player.work.pause()
        clock.advance(DAY)
        player.work.start()
        clock.sleep(DAY)
        player.translate(seconds=4)
    clock.advance(DAY)
    with playing(path, clock) as player:
        assert not player.work.running
        clock.advance(DAY)
    assert results(trial, path).tasks[0].task.completion is TaskStatus.UNFINISHED
    with playing(path, clock) as player:
        clock.advance(DAY)
        player.do_task(seconds=5)
    first, second = results(trial, path).tasks
    assert (first.seconds, first.left_out) == (12, "")
    assert second.left_out == "not started"
    assert first.interruptions == Interruptions(pauses=1, paused_ms=DAY, crashes=1)


def test_resuming_keeps_the_post_edits(tmp_path):
    trial, files = sent_trial(tmp_path)
    path = next(
        p for p, t in zip(files, trial.schedule.values(), strict=True) if t[0].condition.aided
    )
    with playing(path) as player:
        player.start()
        assert player.editor.active.target.plain.startswith("Roh")
        player.editor.insert(Text.of("!"), Cause.TYPED)
    with playing(path) as player:
        player.start()
        assert player.editor.active.target.plain.endswith(".!")


def test_nothing_leaks_between_conditions(tmp_path):
    trial = design_trial(tmp_path)
    twin = Condition("twin", Mode.UNAIDED, memory=False)
    write_tmx(tmp_path / "m.tmx", EN_DE, [TranslationUnit(Text("Pump."), Text("Pumpe."))])
    (tmp_path / "g.csv").write_text("en,de\nvalve,Ventil")
    add_texts(trial, write_texts(tmp_path, {"c": ["Sea."], "d": ["Sky."]}))
    with trial.designing() as db:
        trial.design = replace(trial.design, conditions=(trial.design.conditions[0], twin))
        materials.put_material(trial, db, materials.memory_from(tmp_path / "m.tmx", EN_DE))
        materials.put_material(trial, db, materials.glossary_from(tmp_path / "g.csv", EN_DE))
    own = {"unaided": set(), "twin": set()}
    with playing(send_out(trial, tmp_path / "out")[0]) as player:
        glossary, memories = glossary_of(player.run.project), player.run.session.memories
        for task in trial.schedule["T01"]:
            player.start()
            name = task.condition.name
            assert {s.document for s in player.editor.segments} == {task.number}
            assert {term.source for term in glossary.current.terms} == {"valve", *own[name]}
            assert not memories.known.concordance("Wolpertinger")
            assert bool(memories.known.concordance("Pumpe")) == (name == "unaided")
            own[name].add(f"term{task.number}")
            glossary.add([Term(f"term{task.number}", "Wort")])
            player.do_task()
            assert player.editor.segments == []


def test_a_task_does_not_start_without_its_pinned_model(tmp_path):
    _, (path, _) = sent_trial(tmp_path)
    with playing(path) as player:
        player.reach_brief()
        run = player.run
        pinned = Condition("x", Mode.INTERACTIVE, model="google-t5/t5-small", revision="0" * 64)
        run.assignment = replace(run.assignment, tasks=(replace(run.task, condition=pinned),))
        assert not run.resources.set_up(pinned)
        with pytest.raises(CatdeskError, match="not ready"):
            player.work.start()


def test_a_large_paste_is_a_deviation_that_the_rules_can_leave_out(tmp_path):
    trial = design_trial(tmp_path)
    with trial.designing():
        rules = replace(trial.design.rules, leave_out=frozenset([DeviationKind.LARGE_PASTE]))
        trial.design = replace(trial.design, rules=rules)
    path = send_out(trial, tmp_path / "out")[0]
    with playing(path) as player:
        player.start()
        player.editor.insert(Text.of("x" * 100), Cause.PASTED, outside=True)
        player.do_task()
        player.do_task()
    assert [task.left_out for task in results(trial, path).tasks] == ["large paste", ""]


def test_preparation_is_charged_to_the_chains_that_it_was_for(tmp_path):
    trial, files = sent_trial(tmp_path)
    for phase, chains in (
        (Phase.PRE_EDITING, Chains.MACHINE),
        (Phase.VOCABULARY_SEARCH, Chains.HUMAN),
        (Phase.MACHINE_TRANSLATION, Chains.BOTH),
    ):
        spent = evaluator_time(phase, 60_000, timing=Timing.TYPED_IN)
        add_outside_work(trial, OutsideWork(trial.design.text("pump").id, spent, chains))
    for path in files:
        play(path)
    measured = {
        (form.text, form.condition): {p for p, e in form.phases.items() if e.seconds is not None}
        for form in log_forms(results(trial, *files))
    }
    always = {Phase.TEXT_ENTRY, Phase.POST_EDITING}
    assert measured == {
        ("pump", "unaided"): always | {Phase.VOCABULARY_SEARCH},
        ("pump", "post-editing"): always | {Phase.PRE_EDITING, Phase.MACHINE_TRANSLATION},
        ("train", "unaided"): always,
        ("train", "post-editing"): always,
    }


def test_costs_and_a_time_added_to_one_form_outlast_a_later_copy(tmp_path):
    trial, files = sent_trial(tmp_path)
    play(files[0], tasks=1)
    play(files[1])
    form = log_forms(results(trial, *files))[0]
    logbook = TrialLogbook(trial, ManualClock())
    logbook.add(form, PhaseTime(Phase.PRE_EDITING, None, None, 0, 9000, timing=Timing.STOPWATCH))
    trial.set_costs(Costs(60, "EUR"))
    play(files[0])
    later = results(trial, *files)
    seconds = [each.phases[Phase.PRE_EDITING].seconds for each in log_forms(later)]
    assert (seconds, later.study.costs) == ([9, None, None, None], Costs(60, "EUR"))
    logbook.remove(*logbook.times(form))
    assert log_forms(results(trial))[0].phases[Phase.PRE_EDITING].seconds is None


def test_a_step_of_the_chain_survives_a_pause_and_a_crash(tmp_path):
    trial, (path, _) = sent_trial(tmp_path, chain=True)
    clock = ManualClock()
    with playing(path, clock, crash=True) as player:
        player.start()
        while player.work.step is not Phase.FIRST_DICTIONARY_UPDATE:
            player.work.finish_step()
        clock.advance(7000)
        player.work.want_terms([("pump", "Pumpe")])
    clock.advance(DAY)
    with playing(path, clock) as player:
        player.start()
        clock.advance(2000)
        player.work.pause()
        clock.advance(DAY)
        player.work.start()
        clock.advance(1000)
        player.work.update_dictionary(Term(*pair) for pair in player.run.record.wanted)
        player.do_task()
    phases = log_forms(results(trial, path))[0].phases
    update = phases[Phase.FIRST_DICTIONARY_UPDATE]
    assert (update.seconds, update.entries, phases[Phase.POST_EDITING].seconds) == (10, 1, 20)


def test_a_returned_file_names_no_person_host_or_path(tmp_path, home):
    _, (path, _) = sent_trial(tmp_path)
    with playing(path) as player:
        player.do_task()
        back_up(player.run.project)
    data = path.read_bytes()
    assert b"T01" in data
    # A short user name, such as "root", would also be found in ordinary words.
    user = [f"{mark}{getpass.getuser()}" for mark in '"/\\']
    for secret in (*NAMES, *user, f'"{socket.gethostname()}', tmp_path.name, str(home), "catdesk-"):
        assert secret.encode() not in data


def test_a_translators_file_is_no_ordinary_project(tmp_path):
    _, (path, _) = sent_trial(tmp_path)
    with pytest.raises(CatdeskError, match="translator's file"):
        Project(path)


def test_half_a_typing_test_is_not_taken(tmp_path):
    _, (path, _) = sent_trial(tmp_path)
    with playing(path) as player:
        player.run.answer({})
        with pytest.raises(CatdeskError, match="whole passage"):
            player.run.finish_typing_test(player.run.assignment.passage[:50], 1000)
