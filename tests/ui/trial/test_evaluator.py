from PySide6.QtWidgets import QLineEdit, QPushButton, QSpinBox

from catdesk.project.phases import Timing
from catdesk.study.data import Role
from catdesk.study.trial.file import Trial
from catdesk.study.trial.preparation import Chains, outside_work
from catdesk.ui.opening import open_file
from tests.trials import NAMES, design_trial, play, sent_trial
from tests.ui.driving import answering, click, press, type_text
from tests.ui.trial.driving import erasing, filling, front, quoted, said, turn_to


def opened(trial):
    open_file(None, trial.path)
    return front()


def test_every_edit_is_in_the_file_when_the_window_closes(tmp_path):
    trial = design_trial(tmp_path)
    window = opened(trial)
    turn_to(window, "Texts").listing.choose(1)
    with answering(filling("Change", "news", "warm-up")):
        click(window, "Change type")
    conditions = turn_to(window, "Conditions")
    click(window, "Add")
    type_text("no memory")
    press("Return")
    click(window, "Memory matches")
    conditions.form.brief.setFocus()
    type_text("Hurry. ")
    conditions.listing.setFocus()
    press("Up")
    turn_to(window, "Rules")
    click(window, "Leave out a task with much pasted text")
    turn_to(window, "Questionnaires")

    def write_question(dialog):
        wording, choices = dialog.findChildren(QLineEdit)
        wording.setText("Tea?")
        choices.setText("yes; no")
        click(dialog, "Save")

    with answering(write_question):
        click(window, "Add a question")
    (tmp_path / "terms.csv").write_text("en,de\nvalve,Ventil")
    turn_to(window, "Memory and glossary")
    with answering(tmp_path / "terms.csv"):
        next(
            b for b in window.findChildren(QPushButton) if "Glossary: Ch" in b.accessibleName()
        ).click()
    turn_to(window, "Information sheet").sheet.setFocus()
    type_text("Ask me. ")
    window.close()

    design = Trial(trial.path).design
    assert (design.texts[1].text_type, design.texts[1].role) == ("news", Role.WARM_UP)
    assert [(c.name, c.memory, c.brief[:6]) for c in design.conditions] == [
        ("unaided", True, "Transl"),
        ("post-editing", True, "Each s"),
        ("no memory", False, "Hurry."),
    ]
    assert design.rules.leave_out == {"large paste"}
    assert (design.questions[3].wording, design.questions[3].choices) == ("Tea?", ("yes", "no"))
    assert design.glossary.entries == 1
    assert design.information.startswith("Ask me. You are invited")


def test_a_taken_name_is_refused_and_put_back(tmp_path):
    window = opened(design_trial(tmp_path))
    name = turn_to(window, "Conditions").form.name
    name.setFocus()
    name.selectAll()
    type_text("Post-editing")
    with answering("OK") as messages:
        press("Return")
    assert "already has a condition" in messages[0]
    assert name.text() == "unaided"


def test_the_advice_follows_the_design(qtbot, tmp_path):
    window = opened(design_trial(tmp_path))
    turn_to(window, "Translators").name.setFocus()
    type_text("third")
    press("Return")
    turn_to(window, "Check and send")
    qtbot.waitUntil(lambda: "Unbalanced: with 3 translators" in said(window), timeout=60_000)
    assert "would detect a saving of" in said(window)


def test_a_frozen_trial_takes_times_files_and_withdrawals_but_no_changes(tmp_path):
    trial, files = sent_trial(tmp_path)
    play(files[0], tasks=1)
    window = opened(trial)
    with answering(quoted([files[0], tmp_path / "pump.txt"])):
        click(window, "Merge files")
    assert "pump.txt is not a translator's file" in window.returns.outcomes.toPlainText()
    row = window.returns.listing.topLevelItem(0)
    assert [row.text(column) for column in range(4)] == ["T01", NAMES[0], "unfinished", "1 of 2"]
    window.returns.listing.choose(0)
    with answering(erasing, "OK"):
        click(window, "Withdraw")
    assert not files[0].exists()

    def ten_minutes(dialog):
        dialog.findChildren(QSpinBox)[0].setValue(10)
        click(dialog, "Add")

    turn_to(window, "Preparation time")
    with answering(filling("Next…", "train", "the unaided conditions"), ten_minutes):
        click(window, "Add a time")
    work = list(outside_work(trial).values())[-1]
    assert (work.spent.duration_ms, work.spent.timing) == (600_000, Timing.TYPED_IN)
    assert work.chains is Chains.HUMAN
    for title in ("Texts", "Translators", "Conditions", "Memory and glossary", "Questionnaires"):
        assert not any(b.isEnabled() for b in turn_to(window, title).findChildren(QPushButton))


def test_a_pilot_opens_in_its_own_window_and_is_thrown_away(tmp_path):
    trial = design_trial(tmp_path)
    open_file(None, trial.path)
    window = front()
    turn_to(window, "Check and send")
    (tmp_path / "pilot").mkdir()
    with answering(tmp_path / "pilot", "OK"):
        click(window, "Run a pilot")
    assert front().windowTitle().startswith("study (pilot)")
    assert not window.trial.frozen
    with answering(erasing):
        click(window, "Throw the pilot away")
    assert front() is window
    assert not [*tmp_path.glob("*-pilot*"), *tmp_path.glob("pilot/*")]
