import pytest
from PySide6.QtWidgets import QDockWidget

from catdesk.editing.aids.pretranslate import Batch, fill
from catdesk.editing.model.status import ModelState
from catdesk.editing.policy import Aids
from catdesk.predict.confidence import stored
from catdesk.predict.confidence.levels import Level
from catdesk.project import events
from catdesk.project.events import Cause, Kind
from catdesk.project.history import RawTranslation
from catdesk.text.tagged import Text
from catdesk.ui import confidence
from catdesk.ui.editor import suggestions, typing
from tests.models import small_model
from tests.projects import make_project
from tests.ui.driving import press, type_text

FEATURES = (typing.install, suggestions.install, confidence.install)
PATIENCE = 120_000


def shown_panel(parts):
    parts.panels.reveal("confidence")
    return parts.panels.docks["confidence"].widget()


def row(panel, level):
    return [label.text() for label in panel.rows[level][1:]]


def test_the_panel_counts_each_colours_decided_words_and_keeps_up(
    qtbot, open_editor, tmp_path, monkeypatch
):
    monkeypatch.setattr(events, "_PAGE_IDS", 7)
    project = make_project(tmp_path, "One.", "Two.")
    first, second = (segment.id for segment in project.segments)

    def record(count, kind, level, mid_word=False):
        for _ in range(count):
            project.log.record(kind, first, text=Text.of("a"), level=level, mid_word=mid_word)

    record(10, Kind.ACCEPT, Level.LIKELY)
    record(5, Kind.TYPE_THROUGH, Level.LIKELY)
    record(5, Kind.REJECT, Level.LIKELY)
    record(4, Kind.DISMISS, Level.LIKELY)
    record(4, Kind.REJECT, Level.LIKELY, mid_word=True)
    record(3, Kind.REJECT, Level.DOUBTFUL)
    parts = open_editor(project, features=FEATURES)
    panel = shown_panel(parts)
    qtbot.waitUntil(lambda: row(panel, Level.LIKELY) == ["20", "75%", "–"])
    assert row(panel, Level.DOUBTFUL) == ["3", "–", "–"]
    record(5, Kind.REJECT, Level.LIKELY)
    parts.session.editor.enter(second)
    qtbot.waitUntil(lambda: row(panel, Level.LIKELY) == ["25", "60%", "–"])


def test_a_trials_translator_has_no_panel(open_editor, tmp_path):
    project = make_project(tmp_path, "One.")
    assert not open_editor(project, features=FEATURES, in_trial=True).window.findChildren(
        QDockWidget
    )


@pytest.mark.parametrize("shipped", [True, False])
def test_the_legend_and_the_panel_say_whether_the_colours_are_calibrated(
    qtbot, open_editor, tmp_path, monkeypatch, shipped
):
    if not shipped:
        monkeypatch.setattr(stored, "resource", tmp_path.joinpath)
    project = make_project(tmp_path, "The house is small.", "Two.")
    parts = open_editor(project, Aids(model=small_model()), FEATURES)
    qtbot.waitUntil(lambda: bool(parts.session.editor.completion.shown), timeout=PATIENCE)
    press("Tab", "Ctrl+Return")
    panel = shown_panel(parts)
    said = "simulated typist" if shipped else "not yet calibrated"
    qtbot.waitUntil(lambda: said in panel.note.text(), timeout=PATIENCE)
    qtbot.waitUntil(lambda: [row(panel, level)[0] for level in Level].count("1") == 1)
    assert ("not yet calibrated" in parts.legend.text) is not shipped
    assert row(panel, Level.LIKELY)[2].endswith("%") is shipped


def test_doubtful_words_are_marked_until_they_are_edited_or_confirmed(qtbot, open_editor, tmp_path):
    project = make_project(tmp_path, "The <b>house</b> is small.", name="text.html")
    number, raw = project.segments[0].id, Text.from_markup("Das <1>Pferd</1> ist grün.")
    fill(
        project, [Batch(Cause.MACHINE, {number: raw}, {number: RawTranslation(raw, "m", "r", {})})]
    )
    aids = Aids(suggestions=False, mark_doubtful=True, model=small_model())
    parts = open_editor(project, aids, FEATURES)
    session, editor, field = parts.session, parts.session.editor, parts.grid.target

    def marked():
        session.predictor.wait_idle()
        qtbot.wait(10)
        return [field.text[line.start : line.end].plain for line in field.underlines]

    qtbot.waitUntil(lambda: session.model.state is ModelState.READY, timeout=PATIENCE)
    assert marked() == ["Pferd", "grün"]
    press("End", "Left")
    type_text("lich")
    press("Home")
    type_text("Ja. ")
    assert marked() == ["Pferd"]
    parts.session.choose_aids(mark_doubtful=False)
    assert marked() == []
    parts.session.choose_aids(mark_doubtful=True)
    assert marked() == ["Pferd"]
    press("Ctrl+Return")
    assert marked() == []
    type_text("!")
    assert not editor.active.confirmed and marked() == []
