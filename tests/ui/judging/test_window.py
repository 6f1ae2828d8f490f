import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from catdesk.errors import CatdeskError
from catdesk.study.judging.store import Judgements
from catdesk.study.loading.judged import open_eval_set
from catdesk.ui import judging
from catdesk.ui.judging.line_files import start_from_lines
from catdesk.ui.judging.window import JudgingWindow
from catdesk.ui.theme import Ink, ink
from tests.projects import make_project
from tests.study.judging.samples import PAPER, line_files, post_edited_project, post_edits
from tests.ui.driving import answering, click, press


def coloured(pane):
    fragments = (each.fragment() for each in pane.document().firstBlock().begin())
    colours = {ink(each).name(): each for each in (Ink.MARKED, Ink.REMOVED, Ink.TAG, Ink.ADDED)}
    found = {f.text(): colours.get(f.charFormat().background().color().name()) for f in fragments}
    return {text: colour for text, colour in found.items() if colour}


def test_the_papers_example_is_counted_and_shown_in_colour(judge, tmp_path):
    view = judge(post_edits(tmp_path, [PAPER])).counting
    figures = [label.text() for label in view.figures.values()]
    assert figures == ["1", "2", "1", "1", "1", "5", "83.3", "0.500"]
    assert [coloured(pane) for pane in view.sentences.panes[1:]] == [
        {"le": Ink.MARKED, "terminer": Ink.MARKED, "de": Ink.REMOVED, "semaine": Ink.TAG},
        {"la": Ink.MARKED, "semaine": Ink.TAG, "se": Ink.ADDED, "terminant": Ink.MARKED},
    ]


def test_segments_can_be_ordered_and_picked_in_the_plot_of_times(judge, eval_set):
    view = judge(eval_set).counting
    view.order.setCurrentText("Longest time first")
    assert view.sentences.panes[0].toPlainText() == "Thank you."
    QTest.mouseClick(view.plot, Qt.MouseButton.LeftButton, pos=view.plot.place_of(1).toPoint())
    assert view.sentences.panes[0].toPlainText() == "Check the spare wheel."


def test_files_get_a_report_and_tables_of_their_own(judge, eval_set, tmp_path):
    window = judge(eval_set)
    shown = []
    with answering(lambda box: (shown.append(box.paper.toPlainText()), box.reject())):
        window.report.click()
    assert "Operations against time" in shown[0]
    with answering("For publication", tmp_path, "OK"):
        window.export.click()
    table = (tmp_path / "job tables" / "post_edits.csv").read_text(encoding="utf-8")
    assert len(table.splitlines()) == 7
    assert "portes" not in table


def test_another_systems_files_are_read_once_they_match(judge, eval_set, tmp_path):
    source, machine, final = line_files(tmp_path)
    (tmp_path / "short.txt").write_text("Une ligne.")

    def fill(dialog):
        dialog.source_language.set_code("en")
        dialog.language.set_code("fr")
        dialog.source.setText(f'"{source}"')
        dialog.machine.setText(str(machine))
        for path in (tmp_path / "short.txt", final):
            dialog.translation.setText(str(path))
            click(dialog, "OK")

    window = judge(eval_set)
    with answering(fill, "OK", tmp_path / "new.judgements") as messages:
        path = start_from_lines(window)
    assert "mt.txt has 6, short.txt has 1" in messages[0]
    assert [pair.id for pair in open_eval_set(path).corpus.pairs] == [
        pair.id for pair in eval_set.corpus.pairs
    ]


def test_the_open_project_is_judged_from_the_study_menu(open_editor, qtbot, tmp_path):
    features = [lambda parts: judging.install_tools(parts.tools)]
    parts = open_editor(post_edited_project(tmp_path), features=features)
    parts.commands.by_name["judge"].action.trigger()
    window = parts.window.findChild(JudgingWindow)
    qtbot.waitUntil(lambda: window.counting.figures["operations"].text() == "12", timeout=60_000)
    window.close()


def test_a_project_without_post_edits_says_so(judge, tmp_path):
    make_project(tmp_path, "Hello.").close()
    window = judge(open_eval_set(tmp_path / "job.catdesk"))
    assert window.nothing.isVisible()
    press("Ctrl+4")
    assert "two conditions" in window.rating.setup.workload.text()
    assert not list(tmp_path.glob("*.judgements"))


def test_only_its_own_files_are_opened_and_damaged_ones_are_named(eval_set, tmp_path):
    assert isinstance(judging.window_for(eval_set.path), JudgingWindow)
    assert judging.window_for(line_files(tmp_path)[0]) is None
    for name in ("cut.rating", "cut.judgements"):
        (tmp_path / name).write_bytes(eval_set.path.read_bytes()[:40])
        with pytest.raises(CatdeskError, match=f"{name}.*damaged"):
            judging.window_for(tmp_path / name)


def test_judgements_follow_a_project_that_is_saved_under_another_name(open_editor, tmp_path):
    project = post_edited_project(tmp_path)
    project.save()
    with Judgements.beside(project.path).writing() as db:
        db.set(mark="kept")
    open_editor(project)
    with answering(tmp_path / "second"):
        press("Ctrl+Shift+S")
    assert open_eval_set(tmp_path / "second.catdesk").store.settings["mark"] == "kept"
