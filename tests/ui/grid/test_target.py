import random

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QInputMethodEvent
from PySide6.QtWidgets import QApplication

from catdesk.editing.policy import Aids
from catdesk.project.events import Cause, Kind
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.models import small_model
from tests.projects import make_project, targets
from tests.replay import replay
from tests.ui.driving import press, type_text

PAGE = "<p>The <b>house</b> is small.<br>We <i>like</i> it.</p><p>Good <img src=a> morning.</p>"


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, PAGE, name="page.html")


@pytest.fixture
def aided(open_editor, project, qtbot):
    parts = open_editor(project, Aids(model=small_model(), learning=False))
    await_suggestion(qtbot, parts)
    return parts


def await_suggestion(qtbot, parts):
    completion = parts.session.editor.completion
    parts.session.predictor.wait_idle()
    qtbot.waitUntil(lambda: bool(completion.shown), timeout=60_000)
    return "".join(word.text for word in completion.shown)


def compose(field, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(field, event)


def edits(project):
    return [(e.cause, str(e.text)) for e in project.events() if e.kind is Kind.EDIT]


def test_tab_takes_a_word_and_the_suggestion_is_never_in_the_text(aided, project, qtbot):
    assert aided.grid.target.toPlainText() == ""
    press("Tab")
    type_text(" Geb")
    assert await_suggestion(qtbot, aided).startswith("äude")
    assert aided.grid.target.toPlainText() == "Das Geb"
    press("Shift+Tab")
    qtbot.waitUntil(lambda: not aided.session.editor.completion.has_more, timeout=60_000)
    press("Shift+Tab")
    press("Ctrl+Return")
    assert targets(project)[0].startswith("Das <1>Gebäude</1> ist klein")
    qtbot.waitUntil(lambda: aided.grid.status_of(project.segments[0]).confirmed)
    assert aided.session.editor.active is project.segments[1]
    shown = next(event for event in project.events() if event.kind is Kind.SUGGEST)
    assert shown.words[0] == "Das"
    assert len(shown.data["confidence"]) == len(shown.words)


def test_the_forward_arrow_takes_the_likely_run_only_at_the_end_of_the_text(aided, project, qtbot):
    completion = aided.session.editor.completion
    type_text("Das Haus")
    qtbot.waitUntil(lambda: completion.likely_run > 1, timeout=60_000)
    press("Left", "Right")
    assert targets(project)[0] == "Das Haus"
    qtbot.waitUntil(lambda: completion.likely_run > 1, timeout=60_000)
    run = "".join(word.text for word in completion.shown[: completion.likely_run])
    press("Right")
    assert project.segments[0].target.plain == f"Das Haus{run}"


def test_a_tab_right_after_a_key_takes_the_word_that_comes(aided, project, qtbot):
    type_text("Das Geb")
    press("Tab")
    qtbot.waitUntil(lambda: project.segments[0].target.plain == "Das Gebäude")


def test_the_suggestion_is_painted_until_escape(aided, project):
    with_suggestion = aided.grid.target.grab().toImage()
    press("Esc")
    assert aided.grid.target.grab().toImage() != with_suggestion
    press("Tab")
    assert (targets(project)[0], aided.grid.target.hasFocus()) == ("", True)


def test_composing_hides_the_suggestion_and_logs_only_what_is_committed(aided, project):
    compose(aided.grid.target, preedit="にほ")
    assert (aided.session.editor.completion.shown, targets(project)[0]) == ((), "")
    compose(aided.grid.target, commit="日本")
    assert edits(project) == [(Cause.TYPED, "日本")]


def test_emoji_no_break_spaces_and_line_breaks_are_stored_as_typed(open_editor, project):
    open_editor(project)
    type_text("😀a")
    press("Ctrl+Shift+Space", "Shift+Return")
    type_text("b")
    press("Ctrl+Home", "Right")
    type_text("é")
    assert targets(project)[0] == "😀éa\u00a0\nb"


def test_a_tag_is_one_character_and_survives_the_clipboard(open_editor, project):
    open_editor(project)
    press("Ctrl+Ins")
    source = str(project.segments[0].source)
    press("Ctrl+A", "Ctrl+X")
    assert (targets(project)[0], QGuiApplication.clipboard().text()[:9]) == ("", "The house")
    press("Ctrl+V")
    assert targets(project)[0] == source
    press("Ctrl+Home", *["Right"] * 4, "Del")
    type_text("x")
    assert targets(project)[0] == source.replace("<1>", "x")
    assert [cause for cause, _ in edits(project)[:3]] == [Cause.SOURCE, Cause.CUT, Cause.PASTED]


def test_text_from_outside_is_pasted_or_dropped_as_plain_text(open_editor, project):
    parts = open_editor(project)
    data = QMimeData()
    data.setHtml("<b>a</b>")
    data.setText("<1>a\u00a0b\r\nc")
    anyhow = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    parts.grid.target.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.MoveAction, data, *anyhow))
    QGuiApplication.clipboard().setText("d")
    press("Ctrl+V")
    assert project.segments[0].target == Text("<1>a\u00a0b\ncd")
    assert all(event.data["outside"] for event in project.events() if event.kind is Kind.EDIT)


def test_a_very_large_paste_is_refused_and_a_long_one_is_taken(open_editor, project):
    parts = open_editor(project)
    QGuiApplication.clipboard().setText("word " * 1_000_000)
    press("Ctrl+V")
    assert (targets(project)[0], "Not inserted" in parts.window.statusBar().currentMessage()) == (
        "",
        True,
    )
    QGuiApplication.clipboard().setText("word " * 10_000)
    press("Ctrl+V")
    type_text("!")
    assert targets(project)[0] == "word " * 10_000 + "!"
    assert parts.grid.active_row.height() < parts.grid.height()


def test_a_right_to_left_target_starts_at_the_right(open_editor, tmp_path):
    project = make_project(tmp_path, "Hello.", languages=LanguagePair("en", "he"))
    field = open_editor(project).grid.target
    start = field.cursorRect().x()
    type_text("שלום")
    assert field.width() / 2 < field.cursorRect().x() < start
    assert targets(project) == ["שלום"]


KEYS = (
    *("Left", "Right", "Home", "End", "Up", "Down", "Ctrl+Left", "Shift+Left", "Shift+Right"),
    *("Shift+Home", "Ctrl+A", "Backspace", "Del", "Ctrl+Backspace", "Shift+Return"),
    *("Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Ins", "Ctrl+,", "Ctrl+,"),
    *(
        "Tab",
        "Tab",
        "Tab",
        "Right",
        "Shift+Tab",
        "Esc",
        "Ctrl+Space",
        "Ctrl+R",
        "Ctrl+Return",
        "Ctrl+Up",
    ),
)


@pytest.mark.parametrize("seed", range(3))
def test_replaying_the_log_of_random_actions_gives_the_stored_text(aided, project, seed):
    chance, field, editor = random.Random(seed), aided.grid.target, aided.session.editor
    press("Ctrl+Ins", "Ctrl+Shift+Left", "Ctrl+C", "Ctrl+V", "Ctrl+V")
    for _ in range(300):
        roll = chance.random()
        if roll < 0.03:
            press("Ctrl+End", "Ctrl+R")
            aided.session.predictor.wait_idle()
            QApplication.processEvents()
            press("Tab")
        elif roll < 0.6:
            press(chance.choice(KEYS))
        elif roll < 0.92:
            type_text(chance.choice(["a", "ll", " ", "Das ", "é", "😀", "\u00a0", "ש", "<1>"]))
        else:
            compose(field, preedit="か")
            compose(field, commit=chance.choice(["", "火"]))
        QApplication.processEvents()
        shown = "".join(p if isinstance(p, str) else "\ufffc" for p in editor.active.target.parts())
        assert field.document().toRawText() == shown.replace("\n", "\u2028")
        assert field.cursor_and_anchor() == (editor.cursor, editor.anchor)
    aided.window.close()
    with Project(project.path) as stored:
        replayed = replay(stored.events())
        assert [replayed.get(s.id, Text()) for s in stored.segments] == [
            s.target for s in stored.segments
        ]
        assert stored.segments == project.segments
        causes = {cause for cause, _ in edits(stored)}
    assert causes >= {Cause.TYPED, Cause.ACCEPTED, Cause.PASTED, Cause.UNDONE, Cause.TAG}
