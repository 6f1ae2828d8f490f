import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.errors.taxonomies import load_taxonomy
from catdesk.study.loading.judged import open_eval_set
from catdesk.ui.judging import JudgingTab
from tests.study.judging.samples import post_edits
from tests.ui.driving import answering, click, press, type_text

TO_THE_POWER_PLANT = ["Down"] * 6


@pytest.fixture
def view(judge, eval_set):
    return judge(eval_set, JudgingTab.ERRORS).classifying


def saved(eval_set, typed):
    return Classifier(eval_set).find(typed).label


def column(listing, index):
    return [listing.model().index(row, index).data() for row in range(len(listing))]


def test_source_output_and_post_edit_stand_side_by_side(view):
    press("Down", "Down")
    assert [pane.toPlainText() for pane in view.sentences.panes] == [
        "Check the spare wheel.",
        "Vérifiez la roue de réserve.",
        "Vérifiez la roue de secours.",
    ]


def test_a_letter_and_a_digit_label_a_correction_and_move_on(view, eval_set):
    press("Down", "Down", "P", "Ctrl+D")
    assert view.listing.current == 2
    assert "several senses" in view.categories.explanation.text()
    press("2")
    assert saved(eval_set, "2.1") == Label("polysemy", Impact.MAJOR, True)
    assert view.listing.current == 3
    assert view.bar.progress.text() == "1 of 12 corrections classified"


def test_a_proposal_is_shown_and_counts_only_after_enter(view, eval_set):
    assert column(view.listing, 2)[1] == "Proposed: I.2 Upper/lower case"
    press("Down", "1")
    assert saved(eval_set, "1.2").category is None
    press("Return")
    assert saved(eval_set, "1.2") == Label("case", Impact.MINOR, proposed="case")
    assert view.listing.current == 2


def test_a_joined_error_is_offered_again_where_it_repeats(view, eval_set):
    press(*TO_THE_POWER_PLANT, "Shift+Down", "Shift+Down", "Ctrl+J", "P", "3")
    assert column(view.listing, 2)[7] == "Proposed: III.2 Polysemy, joining 3"
    press("Return")
    assert column(view.listing, 1)[6:] == ["plante de pouvoir → centrale"] * 2
    assert saved(eval_set, "5.3").impact is Impact.CRITICAL
    press("Ctrl+Shift+J")
    assert len(view.listing) == 10
    press("Ctrl+Z", "Ctrl+Z")
    assert saved(eval_set, "5.1") == Label()


def test_joining_across_segments_is_refused(view):
    press("Down", "Shift+Down")
    with answering("OK") as messages:
        press("Ctrl+J")
    assert "same segment" in messages[0]


def test_a_selection_is_labelled_at_once_and_can_be_cleared(view, eval_set):
    press("Shift+Down", "S", "1")
    assert all(saved(eval_set, typed).complete for typed in ("1.1", "1.2"))
    press("Home", "Del")
    assert (saved(eval_set, "1.1").category, saved(eval_set, "1.2").category) == (None, "style")


def test_typing_a_note_labels_nothing_and_the_note_stays_text(view, eval_set):
    press("F2")
    type_text("<b>a 1</b>")
    press("Return")
    assert saved(eval_set, "1.1") == Label(note="<b>a 1</b>")
    assert view.listing.hasFocus()


def test_a_note_stays_with_its_correction_after_a_click_elsewhere_or_closing(view, eval_set):
    press("F2")
    type_text("first")
    place = view.listing.visualRect(view.listing.model().index(4, 1)).center()
    QTest.mouseClick(view.listing.viewport(), Qt.MouseButton.LeftButton, pos=place)
    press("F2")
    type_text("fifth")
    view.window().close()
    notes = [each.label.note for each in Classifier(eval_set).corrections]
    assert notes[:6] == ["first", "", "", "", "fifth", ""]


def test_work_resumes_at_the_first_unfinished_correction(view, judge, eval_set):
    press("A", "1", "B", "1", "Down", "M", "1", "Home", "Right")
    assert view.listing.current == 2
    view.window().close()
    assert judge(eval_set, JudgingTab.ERRORS).classifying.listing.current == 2


def test_keys_do_no_harm_where_nothing_was_corrected(judge, tmp_path):
    untouched = post_edits(tmp_path, [("Yes.", "Oui.", "Oui.")], "same.judgements")
    view = judge(untouched, JudgingTab.ERRORS).classifying
    press("A", "1", "Return", "Right", "Del", "Ctrl+D", "Ctrl+Z", "Ctrl+Shift+J", "Down")
    assert view.bar.progress.text() == "0 of 0 corrections classified"


def test_the_editor_renames_adds_and_removes_categories_without_losing_labels(view, eval_set, pick):
    press("A", "1", "B", "1")

    def edit(editor):
        editor.fields["name"].selectAll()
        QTest.keyClicks(editor.fields["name"], "Endings and such")
        editor.listing.go_to(1)
        click(editor, "Remove")
        click(editor, "Add")
        QTest.keyClicks(editor.fields["name"], "Spelling")
        click(editor, "Letter case")
        click(editor, "Move up")
        click(editor, "Save")

    with answering(edit, "OK"):
        pick(view.bar.taxonomy_menu, "Edit")
    names = [each.name for each in load_taxonomy(eval_set.store).categories]
    assert names[:3] == ["Endings and such", "Spelling", "Hyphens, slashes & quotes"]
    assert column(view.listing, 2)[:2] == ["I.1 Endings and such"] * 2


def test_a_taxonomy_is_exported_switched_and_imported(view, eval_set, pick, tmp_path):
    press("A", "1")
    with answering(tmp_path / "ours.xlsx"):
        pick(view.bar.taxonomy_menu, "Export")
    QTest.keyClick(view.bar.taxonomy, Qt.Key.Key_Down)
    assert column(view.listing, 2)[0] == "Proposed: 3 Linguistic conventions"
    with answering(tmp_path / "ours.xlsx"):
        pick(view.bar.taxonomy_menu, "Import")
    assert view.bar.taxonomy.currentText() == "Macklovitch 1991"
    assert column(view.listing, 2)[0] == "I.1 Number, inflection & agreement"


def test_two_analysts_work_without_proposals_and_see_their_agreement(view, judge, pick, tmp_path):
    copy = tmp_path / "second.judgements"
    with answering(copy, "OK"):
        pick(view.bar.second_menu, "Save a copy")
    assert not any(column(view.listing, 2))
    press("A", "1", "B", "1")
    second = judge(open_eval_set(copy), JudgingTab.ERRORS)
    assert not any(column(second.classifying.listing, 2))
    press("A", "1", "C", "1")
    second.close()
    shown = []
    with answering(copy, "OK", lambda box: (shown.append(box.paper.toPlainText()), box.reject())):
        pick(view.bar.second_menu, "Merge")
        view.bar.results.click()
    assert "chose the same category for 50%" in shown[0]
