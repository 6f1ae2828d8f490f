import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.outputs import find_version, versions
from catdesk.ui.judging import JudgingTab
from tests.models import small_model
from tests.study.judging.samples import LATER, write_lines
from tests.ui.driving import answering, press


@pytest.fixture
def view(judge, eval_set, pick, tmp_path):
    view = judge(eval_set, JudgingTab.VERSIONS).comparing
    assert view.invitation.isVisible()
    with answering(write_lines(tmp_path / "5.3.txt", LATER), "OK"):
        pick(view.bar.add_menu, "Import")
    return view


def saved(eval_set, typed):
    comparison = Comparison(Classifier(eval_set), find_version(eval_set.store, "5.3"))
    return comparison.findings[comparison.find(typed)]


def test_an_imported_version_is_shown_beside_the_first_output(view):
    assert "Only proposed: 4 fixed, 7 persisting, 1 other wording" in view.summary.text()
    assert [pane.toPlainText() for pane in view.sentences.panes[1:3]] == [
        "Les portes ferme le Lundi.",
        "Les portes ferment le Lundi.",
    ]


def test_a_key_overrules_a_finding_and_delete_withdraws_that(view, eval_set):
    press("E", "P")
    assert (saved(eval_set, "1.1").outcome, view.listing.current) == ("persists", 1)
    press("Up", "Del")
    assert saved(eval_set, "1.1").outcome == "fixed"


def test_a_new_difference_becomes_an_error_with_a_label(view, eval_set):
    QTest.keyClick(view.filter, Qt.Key.Key_End)
    assert len(view.listing) == 1
    press("E", "2")
    QTest.keyClick(view.category, Qt.Key.Key_End)
    finding = saved(eval_set, "2.n1")
    assert (finding.outcome, finding.label) == ("new error", Label("style", Impact.MAJOR))
    assert "0 other wording, 1 new errors" in view.summary.text()


def test_labels_given_meanwhile_reach_the_table_and_the_bug_list(view, tmp_path):
    with answering():
        press("Ctrl+2")
    press("Down", "B", "3")
    shown = []
    with answering(lambda box: (shown.append(box.paper.toPlainText()), box.reject())):
        press("Ctrl+3")
        view.bar.results.click()
    assert "I.2 Upper/lower case\n1\n0 / 0 / 1\n0\n1\n0 / 0 / 1" in shown[0]
    assert "(biased)" in shown[0]
    with answering(tmp_path / "bugs.csv", "OK"):
        view.bar.bugs.click()
    first_bug = (tmp_path / "bugs.csv").read_text(encoding="utf-8").splitlines()[1]
    assert "Lundi → lundi" in first_bug


def test_a_model_translates_again_and_becomes_the_version_on_show(view, pick):
    with answering(lambda box: (box.setTextValue(small_model()), box.accept())):
        pick(view.bar.add_menu, "Translate again")
    assert view.bar.versions.currentText() == small_model()
    assert "portes" in view.sentences.panes[2].toPlainText()


def test_the_source_is_saved_and_a_version_removed(view, eval_set, pick, tmp_path):
    with answering(tmp_path / "out.txt", "Remove"):
        pick(view.bar.add_menu, "Save the source")
        view.bar.remove.click()
    assert (tmp_path / "out.txt").read_text().startswith("The doors close on Monday.\nCheck")
    assert not versions(eval_set.store)
    assert view.invitation.isVisible()
