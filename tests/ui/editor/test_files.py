import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from catdesk.editing.aids.entries import export_project_tmx
from catdesk.editing.policy import Aids
from catdesk.project.project import Project
from catdesk.project.provenance import Origin
from tests.models import small_model
from tests.projects import make_project, sources, targets, translate
from tests.ui.driving import answering, click, drop, press


@pytest.fixture
def project(tmp_path):
    project = make_project(tmp_path, "Good morning.", "Cats sleep all day.", "The house is small.")
    translate(project, "Moin.", "Katzen schlafen.")
    return project


def command(parts, name):
    parts.commands.by_name[name].action.trigger()


def test_export_first_says_what_is_not_ready_and_asks_before_replacing(
    open_editor, project, tmp_path
):
    def export(dialog):
        assert "source language: 1" in dialog.remarks.text()
        dialog.folder.setText(str(tmp_path / "done"))
        click(dialog, "Export")

    open_editor(project)
    with answering(export, "Close"):
        press("Ctrl+E")
    assert (tmp_path / "done/text.txt").read_text("utf-8-sig").startswith("Moin.\n\nKatzen")
    with answering(export, "Close"):
        press("Ctrl+E")
    delivery = tmp_path / "done/text.txt"
    delivery.write_text("Polished.")
    with answering(export, "Keep both", "Close") as messages:
        press("Ctrl+E")
    assert "already has text.txt" in messages[0]
    assert "Exported text 2.txt" in messages[1]
    assert delivery.read_text() == "Polished."
    with answering(export, "Replace", "Close"):
        press("Ctrl+E")
    assert delivery.read_bytes() == delivery.with_name("text 2.txt").read_bytes()


def test_a_dropped_document_is_added(open_editor, project, tmp_path, qtbot):
    parts = open_editor(project)
    (tmp_path / "more.md").write_text("# A title")
    drop(parts.window, tmp_path / "more.md")
    qtbot.waitUntil(lambda: parts.session.editor.active.source.plain == "A title")
    with answering("Remove"):
        command(parts, "remove_document")
    assert len(project.documents) == 1
    press("Ctrl+Z")
    assert sources(project)[-1] == "A title"


def test_a_dropped_tmx_is_attached(open_editor, project, tmp_path, qtbot):
    parts = open_editor(project)
    export_project_tmx(project, project.segments, tmp_path / "client.tmx")
    drop(parts.window, tmp_path / "client.tmx")
    qtbot.waitUntil(lambda: bool(parts.session.memories.attachments), timeout=60_000)
    assert len(project.documents) == 1


def test_a_revised_source_is_previewed_and_its_removed_target_recovered(
    open_editor, project, tmp_path
):
    def update(dialog):
        assert dialog.list.model().rowCount() == 2
        click(dialog, "Update")

    parts = open_editor(project)
    (tmp_path / "text.txt").write_text("Good morning, all.\n\nThe house is small.")
    with answering(tmp_path / "text.txt", update):
        command(parts, "update")
    with answering("Insert"):
        command(parts, "removed_targets")
    assert targets(project) == ["Moin.", "Katzen schlafen."]
    press("Ctrl+Up")
    assert "Source changed" in parts.grid.active_row.about.text()
    press("Ctrl+Z", "Ctrl+Z")
    assert targets(project) == ["Moin.", "Katzen schlafen.", ""]


def test_a_reviewers_changes_are_ticked_one_by_one(open_editor, project, tmp_path, qtbot):
    def reject_the_first(dialog):
        qtbot.keyClick(dialog.list, Qt.Key.Key_Space)
        click(dialog, "Accept")

    parts, sent = open_editor(project), tmp_path / "sent.xlf"
    with answering(sent):
        command(parts, "send_for_review")
    reviewed = sent.read_text("utf-8").replace("Moin", "Hallo").replace("schlafen", "dösen")
    sent.write_text(reviewed, "utf-8")
    with answering(sent, reject_the_first):
        command(parts, "take_review")
    assert targets(project) == ["Moin.", "Katzen dösen.", ""]


def test_pretranslation_fills_the_empty_targets_as_one_undo_step(open_editor, project):
    open_editor(project, Aids(suggestions=False, model=small_model()))
    with answering("Fill"):
        press("Ctrl+Shift+P")
    assert targets(project) == ["Moin.", "Katzen schlafen.", "Das Haus ist klein."]
    assert project.segments[2].origin is Origin.MACHINE
    press("Ctrl+Z")
    assert targets(project)[2] == ""


def test_the_log_is_erased_from_the_menu(open_editor, project):
    parts = open_editor(project)
    with answering("Erase"):
        command(parts, "erase_log")
    assert not any(event.text for event in project.events())


@pytest.mark.parametrize("at_once", [True, False])
def test_a_document_is_purged_from_the_menu(open_editor, project, tmp_path, qtbot, at_once):
    def for_good(dialog):
        click(dialog, "I understand")
        click(dialog, "Purge")

    parts = open_editor(project)
    (tmp_path / "more.md").write_text("# A secret")
    drop(parts.window, tmp_path / "more.md")
    qtbot.waitUntil(lambda: parts.session.editor.active.source.plain == "A secret")
    if not at_once:
        with answering("Remove"):
            command(parts, "remove_document")
    with answering("Purge", for_good):
        command(parts, "remove_document" if at_once else "purge")
    press("Ctrl+Z")
    project.save()
    assert len(project.documents) == 1
    assert b"secret" not in project.path.read_bytes()


def test_the_red_bar_saves_an_overwritten_project_elsewhere(open_editor, project, tmp_path, qtbot):
    parts = open_editor(project)
    project.save()
    project.path.write_bytes(b"from a sync client")
    bar = next(b for b in parts.window.findChildren(QPushButton) if "another place" in b.text())
    qtbot.waitUntil(bar.isVisible, timeout=30_000)
    with answering(tmp_path / "rescued.catdesk"):
        bar.click()
    assert not bar.isVisible()
    with Project(tmp_path / "rescued.catdesk", writable=False) as rescued:
        assert targets(rescued) == ["Moin.", "Katzen schlafen.", ""]
