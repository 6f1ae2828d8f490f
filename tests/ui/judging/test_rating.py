import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTextEdit

from catdesk.study.judging.rating.panel import load_panel
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.scales import SPAN_SCALES, Method
from catdesk.ui.judging import JudgingTab, window_for
from catdesk.ui.windows import show_window
from tests.study.judging.samples import LINES, rate, send_out, trial_material, write_lines
from tests.ui.driving import answering, click, press


@pytest.fixture
def trial(tmp_path):
    return trial_material(tmp_path)


@pytest.fixture
def file(trial, tmp_path):
    """Four translations, on three scales."""
    return send_out(trial, tmp_path, per_condition=2)[0]


@pytest.fixture
def open_rater(qtbot, file):
    def open_rater():
        window = window_for(file)
        with qtbot.waitActive(window):
            show_window(window)
        return window

    return open_rater


def texts(window):
    return " ".join(pane.toPlainText() for pane in window.findChildren(QTextEdit))


def test_a_rater_gives_all_scores_by_key_and_sees_no_source_in_the_first_part(open_rater, file):
    window = open_rater()
    press("5", "Return")
    for score in "1234":
        assert "Vérifiez" in texts(window)
        press("9", score)
        assert "Check" not in texts(window)
    press("Left", "5", "Return")
    assert "Check" in texts(window)
    assert not window.back.isEnabled()
    press(*"43434343")
    assert window.title.text().startswith("Finished")
    rated = RaterFile(file)
    assert "".join(str(rated.score_of(index)) for index in range(12)) == "123543434343"


def test_a_rater_resumes_and_cannot_skip_or_hold_a_key_down(open_rater, file):
    rate(file, lambda _: 3, limit=2)
    window = open_rater()
    press("Right", "Return")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_4, Qt.KeyboardModifier.NoModifier, "4", True)
    QApplication.sendEvent(window, held)
    assert window.place.text() == "2 of 12 scores given"
    window.form.points[0].button.click()
    assert RaterFile(file).score_of(2) == 1


def test_the_evaluator_edits_scales_sends_files_and_reads_the_verdict(judge, trial, tmp_path):
    view = judge(trial, JudgingTab.RATING).rating
    setup = view.setup
    assert setup.baseline.currentText() == "by hand"
    setup.segments.setValue(4)
    setup.checks.setValue(0)
    setup.outsiders.setText("A; B")
    setup.translators.item(0).setCheckState(Qt.CheckState.Checked)
    setup.scales.tabs.setCurrentIndex(2)
    setup.scales.remove.click()
    setup.scales.forms[1].margin.setValue(0.5)
    assert "up to 16 scores" in setup.workload.text()
    (tmp_path / "out").mkdir()
    with answering(tmp_path / "out", "OK"):
        setup.start.click()
    assert [scale.margin for scale in load_panel(trial).plan.scales] == [0.3, 0.5]
    files = sorted((tmp_path / "out").iterdir())
    assert [len(RaterFile(path)) for path in files] == [16, 16, 12]
    for path in files:
        rate(path, lambda q: (1 if "rapide" in q.text else 4) + q.position % 2)
        with answering(path, "OK") as messages:
            view.merge.click()
        assert messages == [f"{path.name}: merged"]
    assert "lower quality" in view.paper.toPlainText()
    assert not view.discard.isEnabled()


def test_a_scale_without_points_is_refused_and_the_form_keeps_its_entries(judge, trial):
    setup = judge(trial, JudgingTab.RATING).rating.setup
    setup.scales.add.click()
    with answering("OK") as messages:
        setup.start.click()
    assert "“New scale” must have 2 to 9 points" in messages[0]
    assert setup.isVisible()
    assert load_panel(trial) is None


def test_a_rater_is_added_and_an_unused_sample_discarded(judge, trial, file):
    view = judge(trial, JudgingTab.RATING).rating
    with answering(lambda box: (box.setTextValue("R9"), box.accept()), file.parent, "OK"):
        view.add.click()
    assert len(RaterFile(file.with_name("R9.rating"))) == 12
    with answering("Discard"):
        view.discard.click()
    assert view.setup.isVisible()


def test_another_translation_is_added_to_be_rated_beside_the_post_edit(judge, eval_set, tmp_path):
    setup = judge(eval_set, JudgingTab.RATING).rating.setup
    assert not setup.start.isEnabled()

    def fill(dialog):
        dialog.source.setText(str(write_lines(tmp_path / "en.txt", [line[0] for line in LINES])))
        dialog.translation.setText(str(write_lines(tmp_path / "fr.txt", "abcdef")))
        dialog.condition.setText("unaided")
        click(dialog, "OK")

    with answering(fill):
        setup.add.click()
    assert (setup.plan.baseline, setup.plan.conditions) == ("unaided", ("post-editing",))
    assert setup.start.isEnabled()


def marked(path):
    file = RaterFile(path)
    question = file.question(0)
    spans = file.spans.get(question.position, ())
    return [(s.words(question.source, question.text), s.severity, s.category) for s in spans]


def open_spans(qtbot, trial, folder, method):
    path = send_out(trial, folder, per_condition=2, scales=(SPAN_SCALES[method],))[0]
    window = window_for(path)
    with qtbot.waitActive(window):
        show_window(window)
    press("Return")
    return window, path


def test_esa_is_done_by_keyboard_between_the_neighbouring_sentences(qtbot, trial, tmp_path):
    window, path = open_spans(qtbot, trial, tmp_path, Method.ESA)
    assert window.marking.translation.toPlainText().count("Vérifiez") > 1
    press("M", "Right", "Shift+Right", "Shift+M", "End", "M", "Home", "Del")
    assert marked(path) == [("la pièce", "major", ""), ("[MISSING]", "minor", "")]
    with answering("OK") as messages:
        press("Return")
    assert messages == ["Type a score from 0 to 100 first."]
    window.activateWindow()
    qtbot.waitUntil(window.marking.translation.hasFocus)
    press("6", "7", "Backspace", "5", "Return", "1", "0", "0", "Return", "PgUp", "PgUp")
    assert [RaterFile(path).score_of(index) for index in range(3)] == [65, 100, None]
    assert (window.marking.score.value(), window.marking.marks.count()) == (65, 2)


def test_mqm_is_done_by_keyboard_with_an_omission_in_the_source(qtbot, trial, tmp_path):
    window, path = open_spans(qtbot, trial, tmp_path, Method.MQM)
    press("Shift+M")
    for key in "f1":
        qtbot.keyClick(QApplication.activePopupWidget(), key)
    press("Up", "Right", "M", "Return")
    assert marked(path) == [
        ("Vérifiez", "major", "Fluency/Grammar"),
        ("part", "minor", "Accuracy/Omission"),
    ]
    assert window.place.text() == "1 of 4 scores given"
