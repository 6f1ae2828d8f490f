from dataclasses import replace

import pytest

from catdesk.project.phases import Phase, PhaseTime, Timing, add_phase_time, record_phase
from catdesk.project.splitting import split
from catdesk.study.forms.chain import ChainLine, Crossing, chain_line, crossing
from catdesk.study.forms.form import LogForm, PhaseEntry, Total, read_forms
from catdesk.study.forms.pre_editing import PreEditingTimer
from catdesk.study.forms.presenting import phase_row
from tests.study.scripted import Script


@pytest.fixture
def script(tmp_path):
    return Script(tmp_path / "job.catdesk", {"a.txt": ["One two three.", "Four five."]})


def form_of(script):
    (form,) = read_forms(script.finish())
    return form


def seconds(form):
    return [entry.seconds for entry in form.phases.values()]


def test_a_phase_that_was_not_measured_is_never_zero(script):
    form = form_of(script)
    assert seconds(form) == [2, None, None, None, None, None, None]
    assert phase_row(form, form.phases[Phase.PRE_EDITING])[-1] == "not measured"
    assert form.total(Total.READABLE) is None


def test_the_three_totals_are_the_papers(script):
    for power, phase in enumerate(list(Phase)[1:], 2):
        spent = PhaseTime(phase, 1, None, 0, 1000 * 2**power, timing=Timing.TYPED_IN)
        add_phase_time(script.project, spent)
    form = form_of(script)
    assert seconds(form) == [2, 4, 8, 16, 32, 64, 128]
    assert [form.total(way) for way in Total] == [254, 254 - 32 - 128, 254 - 32 - 128 - 2]
    assert phase_row(form, form.phases[Phase.PRE_EDITING])[-2:] == ("typed in", "0:00:04")


def test_a_term_added_inside_a_segment_is_counted_once(script):
    script.enter(0)
    script.type("a", after=10_000)
    started = script.clock.now_ms()
    script.clock.advance(30_000)
    record_phase(script.project, Phase.SECOND_DICTIONARY_UPDATE, 1, started, entries=2)
    script.confirm(5000)
    form = form_of(script)
    assert seconds(form)[-2:] == [15, 30]
    assert form.phases[Phase.SECOND_DICTIONARY_UPDATE].entries == 2


def test_machine_translation_behind_the_translators_work_is_deferred(script):
    script.enter(0)
    started = script.clock.now_ms()
    script.type("a", after=10_000)
    record_phase(script.project, Phase.MACHINE_TRANSLATION, 1, started)
    form = form_of(script)
    assert seconds(form)[4:6] == [10, 10]
    assert form.phases[Phase.MACHINE_TRANSLATION].deferred


def test_marking_a_segment_before_typing_is_pre_editing(script):
    PreEditingTimer(script.editor)
    script.enter(0)
    script.clock.advance(4000)
    script.editor.mark(translatable=False)
    script.enter(1, after=500)
    script.type("a", after=7000)
    script.editor.mark(translatable=False)
    script.editor.mark(translatable=True)
    form = form_of(script)
    assert (seconds(form)[1], seconds(form)[5], form.words) == (4, 7, 2)


def test_splitting_before_typing_is_pre_editing_and_no_time_is_lost(script):
    PreEditingTimer(script.editor)
    script.enter(0)
    script.clock.advance(4000)
    split(script.project, script.editor.active.id, len("One "))
    script.type("a", after=7000)
    form = form_of(script)
    assert (seconds(form)[1], seconds(form)[5]) == (4, 7)


def chain(fixed, per_word, translating, lengths):
    def form(words):
        phases = {phase: PhaseEntry(phase) for phase in Phase}
        for phase, time in (
            (Phase.PRE_EDITING, fixed + per_word * words),
            (Phase.POST_EDITING, translating * words),
        ):
            phases[phase] = replace(phases[phase], seconds=time)
        return LogForm(1, "T1", "text", "any", words, 1, phases, "")

    return chain_line([form(words) for words in lengths], Total.ALL)


def test_the_hare_overtakes_where_the_lines_cross():
    machine, human = chain(900, 1, 3, (200, 500, 900)), chain(100, 0, 6, (300, 310))
    assert (machine.fitted, human.fitted) == (True, False)
    assert crossing(machine, human).words == pytest.approx((900 - 100) / (6 - 4))


def test_a_chain_that_is_slower_in_every_way_never_overtakes():
    assert crossing(ChainLine(50, 7, True), ChainLine(0, 6, True)) == Crossing(None, False)
