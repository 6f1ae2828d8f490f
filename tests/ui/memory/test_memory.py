import csv

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QTextCursor, QTextDocumentFragment
from PySide6.QtWidgets import QMenu

from catdesk.formats.tmx.reader import TmxReader
from catdesk.memory.store import Memory
from catdesk.project.events import Cause
from catdesk.project.provenance import Origin
from catdesk.text.tagged import Text
from catdesk.ui import memory as feature
from catdesk.ui.editor import typing
from catdesk.ui.memory.bars import FaultBar, RepetitionsBar
from catdesk.ui.memory.concordance import ConcordancePanel
from catdesk.ui.memory.matches import MatchesPanel
from tests.formats.trados import make_sdltm, segment
from tests.memories import make_memory, make_tmx, pairs_in, targets, translate
from tests.projects import EN_DE, make_project
from tests.ui.driving import answering, click, press, type_text

SOURCES = ("Open **valve** 7 now.", "Check the oil level.", "Press Stop.", "Press Stop.")
PAIRS = (
    ("Open <1>valve</1> 3 now.", "Jetzt <1>Ventil</1> 3 öffnen."),
    ("Check the <b>water</b> level.", "Den <b>Wasserstand</b>\u00a0prüfen."),
)
FEATURES = (typing.install, feature.install)


@pytest.fixture
def parts(open_editor, tmp_path):
    return open_editor(make_project(tmp_path, *SOURCES, name="text.md"), features=FEATURES)


@pytest.fixture
def memory(parts, tmp_path):
    memory = make_memory(tmp_path / "client.catmem", *PAIRS)
    parts.session.memories.attach(memory.path, writable=True)
    return memory


@pytest.fixture
def matches(qtbot, parts):
    panel = parts.window.findChild(MatchesPanel)

    def matches():
        qtbot.waitUntil(lambda: panel.matches is not None)
        return [str(match.target) for match in panel.matches]

    return matches


def trigger(parts, name):
    parts.commands.by_name[name].action.trigger()


def entry_menu(panel):
    panel.go_to(0)
    panel.contextMenuEvent(QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint()))
    menu = panel.findChildren(QMenu)[-1]
    menu.hide()
    return {action.text().replace("&", ""): action for action in menu.actions()}


def test_one_key_inserts_a_match_with_its_tags_and_numbers(parts, memory, matches):
    project = parts.session.project
    parts.session.memories.refresh()
    press("Ctrl+1")  # before the look-up has answered
    matches()
    assert targets(project)[0] == "Jetzt <1>Ventil</1> 7 öffnen."
    assert project.segments[0].origin is Origin.MEMORY
    assert [event.cause for event in project.events() if event.cause] == [Cause.MEMORY]
    press("Ctrl+2")
    assert parts.window.statusBar().currentMessage() == "There is no match 2."


def test_a_key_that_waits_for_the_matches_never_replaces_what_is_typed_meanwhile(
    parts, memory, matches
):
    panel = parts.window.findChild(MatchesPanel)
    parts.session.memories.refresh()
    panel.insert(0)
    parts.session.editor.insert(Text("Mein"), Cause.TYPED)
    assert matches()
    assert targets(parts.session.project)[0] == "Mein"


def test_a_match_shows_its_percentage_origin_and_text_as_text(parts, memory, matches):
    parts.grid.step(1)
    matches()
    html = parts.window.findChild(MatchesPanel).model().make(0).html
    shown = QTextDocumentFragment.fromHtml(html).toPlainText()
    assert all(part in shown for part in ("75%", "client", "<b>water</b> oil", "<b>Wasserstand"))
    assert "line-through" in html


def test_a_tmx_file_is_attached_in_one_step(parts, matches, tmp_path):
    assert matches() == []
    with answering(make_tmx(tmp_path / "given.tmx", *PAIRS)):
        trigger(parts, "attach_memory")
    assert matches() == ["Jetzt <1>Ventil</1> 7 öffnen."]
    assert "given.catmem: 2." in parts.window.statusBar().currentMessage()


def test_a_bad_tmx_file_is_named_and_leaves_nothing(parts, tmp_path):
    (tmp_path / "bad.tmx").write_text("no XML")
    with answering(tmp_path / "bad.tmx", "OK") as messages:
        trigger(parts, "attach_memory")
    assert "bad.tmx: It is not a TMX file" in messages[0]
    assert not list(tmp_path.glob("*.catmem"))


def test_a_new_memory_gets_earlier_and_later_confirmations_and_is_exported(parts, tmp_path):
    translate(parts.session.editor, 1, "Öl prüfen.")

    def manage(dialog):
        for button in ("New", "Import", "Export"):
            click(dialog, button)
        item = dialog.table.topLevelItem(0)
        assert [item.text(column) for column in range(3)] == ["new", "Reading and writing", "2"]
        dialog.reject()

    old = make_tmx(tmp_path / "old.tmx", PAIRS[0])
    with answering(manage, tmp_path / "new.catmem", "Add them", old, tmp_path / "out.tmx"):
        press("Ctrl+M")
    type_text("Stopp.")
    press("Ctrl+Return")
    parts.window.close()
    assert pairs_in(Memory(tmp_path / "new.catmem"))[2] == ("Press Stop.", "Stopp.")
    assert len(list(TmxReader(tmp_path / "out.tmx", EN_DE))) == 2


def test_an_entry_is_corrected_and_deleted_from_the_matches(parts, memory, matches):
    panel = parts.window.findChild(MatchesPanel)
    parts.grid.step(1)
    matches()

    def correct(dialog):
        dialog.target.insertPlainText("<1> ")
        click(dialog, "Save")

    with answering(correct):
        entry_menu(panel)["Correct the entry…"].trigger()
    assert matches() == [f"<1> {PAIRS[1][1]}"]
    assert not panel.matches[0].entry.unit.target.has_tags
    with answering("Delete"):
        entry_menu(panel)["Delete the entry…"].trigger()
    assert (matches(), pairs_in(memory)) == ([], [PAIRS[0]])


def test_the_concordance_looks_up_the_selection_and_inserts_chosen_words(qtbot, parts, memory):
    panel = parts.window.findChild(ConcordancePanel)
    type_text("Das ")
    parts.grid.source.setFocus()
    parts.grid.source.select(6, 11)
    press("F3")
    qtbot.waitUntil(lambda: len(panel.hits) == 1)
    assert panel.phrase.text() == "valve"
    cursor = panel.translation.document().find("Ventil", QTextCursor())
    panel.translation.setTextCursor(cursor)
    press("Return", "Return")
    segment = parts.session.editor.active
    assert (str(segment.target), segment.origin) == ("Das Ventil", "typed")
    press("Ctrl+Z")
    assert targets(parts.session.project)[0] == "Das "


def test_a_correction_is_offered_to_its_repetitions(parts):
    editor, bar = parts.session.editor, parts.window.findChild(RepetitionsBar)
    parts.grid.step(2)
    type_text("Stop")
    press("Ctrl+Return", "Ctrl+Return")
    assert targets(editor.project)[2:] == ["Stop", "Stop"]
    assert not bar.isVisible()
    editor.enter(editor.segments[2].id)
    type_text("p")
    press("Ctrl+Return")
    assert "segment 3" in bar.label.text()
    press("Ctrl+Shift+R")
    assert targets(editor.project)[2:] == ["Stopp", "Stopp"]
    assert not bar.isVisible()


def test_a_memory_that_goes_missing_is_reported_until_it_is_back(qtbot, parts, memory, matches):
    bar = parts.window.findChild(FaultBar)
    matches()
    away = memory.path.rename(memory.path.with_name("away"))
    translate(parts.session.editor, 2, "Stopp.")
    qtbot.waitUntil(lambda: "will be added" in bar.label.text())
    away.rename(memory.path)
    click(bar, "Try again")
    qtbot.waitUntil(bar.isHidden)
    assert memory.count() == 3


def test_with_the_aid_off_no_panel_shows_or_inserts_anything(qtbot, parts, memory, matches):
    concordance = parts.window.findChild(ConcordancePanel)
    press("F3")
    type_text("valve")
    qtbot.waitUntil(lambda: bool(concordance.hits))
    parts.session.choose_aids(memory=False)
    press("Ctrl+1")
    assert (matches(), concordance.hits, targets(parts.session.project)[0]) == ([], [], "")


def test_a_trial_has_no_command_that_changes_or_exports_memories(open_editor, tmp_path):
    project = make_project(tmp_path, "Press Stop.")
    names = set(open_editor(project, features=FEATURES, in_trial=True).commands.by_name)
    assert "concordance" in names
    assert not names & {"attach_memory", "memories", "export_tmx", "fill_repetitions"}


def test_the_word_count_and_the_projects_tmx_are_saved(parts, memory, tmp_path):
    def save(dialog):
        assert dialog.table.topLevelItem(10).text(2) == "12"
        click(dialog, "Save as")
        dialog.reject()

    with answering(save, tmp_path / "count.csv"):
        trigger(parts, "word_count")
    with (tmp_path / "count.csv").open(encoding="utf-8-sig") as file:
        words = {row["band"]: row["words"] for row in csv.DictReader(file)}
    assert (words["95–99%"], words["Repetitions"]) == ("4", "2")
    translate(parts.session.editor, 1, "Öl prüfen.")
    with answering(tmp_path / "job.tmx"):
        trigger(parts, "export_tmx")
    assert [unit.target for unit in TmxReader(tmp_path / "job.tmx", EN_DE)] == [Text("Öl prüfen.")]


def test_a_trados_memory_is_attached_and_its_damaged_unit_named(parts, matches, tmp_path):
    rows = [[segment(Text.from_markup(side)) for side in pair] for pair in PAIRS]
    given = make_sdltm(tmp_path / "given.sdltm", [*rows, ("<Segment>", "")])
    with answering(given, "OK") as messages:
        trigger(parts, "attach_memory")
    assert matches() == ["Jetzt <1>Ventil</1> 7 öffnen."]
    assert "left out: 1" in messages[0]
    assert "unit 3" in messages[0]
