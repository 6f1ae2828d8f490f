"""From an empty start screen to the report, with every time scripted."""

import pytest
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QRadioButton

from catdesk.project.phases import Phase
from catdesk.study.loading.any_file import load_study
from catdesk.study.presentation.html import write_html
from catdesk.study.report.building import make_report
from catdesk.ui.opening import show_start
from tests.clock import ManualClock
from tests.models import small_model
from tests.trials import NAMES, TEXTS, write_texts
from tests.ui.driving import answering, click, press, type_text
from tests.ui.trial.driving import filling, front, open_task_file, quoted, said, start, turn_to

SECONDS_A_SEGMENT = {"unaided": 30, "post-editing": 12, "interactive": 21}
PACE = {"T01": 1, "T02": 2, "T03": 3}
REVISING_SECONDS = 6


def design(folder):
    tools = show_start()
    front()
    with answering(
        filling("Choose where to save it…", "English", "German"), folder / "study.cattrial"
    ):
        next(a for a in tools.findChildren(QAction) if a.objectName() == "new_trial").trigger()
    window = front()
    with answering(quoted(write_texts(folder)), filling("Add", "news")):
        click(window, "Add texts")
    turn_to(window, "Translators").name.setFocus()
    for name in NAMES:
        type_text(name)
        press("Return")
    conditions = turn_to(window, "Conditions")
    for row in (1, 2):
        conditions.listing.choose(row)
        model = conditions.form.model
        model.setCurrentIndex(model.findData(small_model()))
        model.activated.emit(model.currentIndex())
    turn_to(window, "Check and send")
    (folder / "out").mkdir()
    with answering("Freeze", folder / "out", "OK") as messages:
        click(window, "Freeze, and write")
    assert "Too small" in messages[0]
    return window, sorted((folder / "out").iterdir())


def tick(window, choice):
    for option in window.parts.stage.page.findChildren(QRadioButton):
        if option.text() == choice:
            option.click()
    click(window, "Continue")


def do_trial(qtbot, path, tasks, pace):
    clock = ManualClock()
    window = open_task_file(path, clock)
    parts, editor = window.parts, window.parts.session.editor
    tick(window, "most days")
    type_text("Die Fähre verlässt den Hafen um sieben Uhr, bevor die Geschäfte öffnen. An klaren ")
    clock.advance(30_000)
    type_text("Tagen sieht man vom Deck aus die Inseln, und die Überfahrt dauert eine gute Stunde.")
    type_text(" Fahrkarten gibt es an Bord.")
    press("Tab", "Return")
    for task in tasks:
        condition = task.condition.name
        assert task.condition.brief in said(window)
        clock.advance(99_000)
        start(qtbot, window)
        assert [each.source.plain for each in parts.grid.listing] == list(TEXTS[task.text.name])
        for _ in range(2):
            assert bool(editor.active.target) == (condition == "post-editing")
            if condition == "interactive":
                qtbot.waitUntil(lambda: bool(editor.completion.shown), timeout=60_000)
                press("Tab")
                assert editor.active.target
            assert condition == "interactive" or not editor.completion.shown
            press("Ctrl+P")
            assert not parts.grid.isVisible()
            clock.advance(500_000)
            press("Ctrl+P")
            clock.advance(1000 * pace * SECONDS_A_SEGMENT[condition])
            type_text(" gut")
            press("Ctrl+Return")
        clock.advance(1000 * REVISING_SECONDS)
        with answering("Finish"):
            click(window, "Finish")
        front()
        clock.advance(99_000)
        tick(window, "moderate")
    tick(window, "perhaps")
    assert path.name in said(window)
    click(window, "Close")


def scripted(code, condition):
    return 2 * PACE[code] * SECONDS_A_SEGMENT[condition] + REVISING_SECONDS


def test_the_scripted_times_reach_the_forms_and_the_report(qtbot, tmp_path):
    window, files = design(tmp_path)
    for path, (code, tasks) in zip(files, window.trial.schedule.items(), strict=True):
        do_trial(qtbot, path, tasks, PACE[code])
    returns = turn_to(front(), "Returned files")
    with answering(quoted(files)):
        click(window, "Merge files")
    assert returns.outcomes.toPlainText().count("merged.") == 3

    study = load_study(window.trial.path)
    report = make_report(study)
    assert len(report.analysis.forms) == 9
    for form in report.analysis.forms:
        assert form.phases[Phase.POST_EDITING].seconds == scripted(form.translator, form.condition)
        assert form.phases[Phase.TEXT_ENTRY].done_by == ("evaluator",)
        machine = form.phases[Phase.MACHINE_TRANSLATION].seconds
        assert (machine is not None) == (form.condition == "post-editing")
    write_html(report.document, tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    for condition in SECONDS_A_SEGMENT:
        speed = 30 * 3600 / sum(scripted(code, condition) for code in PACE)
        assert report.analysis.words_per_hour(condition) == pytest.approx(speed)
        assert f">{speed:,.1f}<" in page
    closing = [(a.condition, a.value) for a in study.answers if a.question == "q7"]
    assert sorted(closing) == sorted([(name, "perhaps") for name in SECONDS_A_SEGMENT] * 3)
    facts = dict(study.translators[0].facts)
    assert facts["Typing test"] == "384 characters a minute, 100% right"
    assert {"catdesk", "CPU", "Median delay of suggestions"} <= set(facts)
    assert not any(name in page for name in NAMES)
