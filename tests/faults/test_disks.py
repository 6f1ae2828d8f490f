import gc
import sys
from contextlib import ExitStack

import pytest
from PySide6.QtWidgets import QLabel

from catdesk.errors import CatdeskError
from catdesk.formats.tables.writing import Table, write_xlsx
from catdesk.project.project import Project
from tests.memories import make_memory, make_tmx, pairs_in
from tests.projects import make_project, targets
from tests.ui.driving import answering, click, press, type_text

if sys.platform != "linux":
    pytest.skip("The faults are made with Linux's own means.", allow_module_level=True)

from tests.faults.disks import full, permissions_obeyed, read_only

REFUSALS = pytest.mark.parametrize(
    ("refusal", "cause"), [(full, "disk is full"), (read_only, "read-only")]
)
# openpyxl's writers complain again when they are collected.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
# Too long to fit on the full disk.
PARAGRAPHS = [f"Please open the valve with the number {number}." for number in range(100)]


@pytest.fixture
def disk(tmp_path):
    (tmp_path / "disk").mkdir()
    with permissions_obeyed():
        yield tmp_path / "disk"
    gc.collect()  # So that those writers do not complain in another module's test.


def unsaved_notice(window):
    shown = [label.text() for label in window.findChildren(QLabel) if label.isVisible()]
    return "".join(text for text in shown if "not saved" in text)


def ticked(parts):
    return parts.grid.status_of(parts.session.project.segments[0]).confirmed


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@REFUSALS
def test_work_that_cannot_be_saved_is_reported_and_saved_elsewhere(
    disk, open_editor, qtbot, tmp_path, refusal, cause
):
    parts = open_editor(make_project(disk, *PARAGRAPHS))
    parts.session.project.save()
    with ExitStack() as trouble:
        trouble.enter_context(refusal(disk))
        type_text("Eins.")
        press("Ctrl+Return")
        qtbot.waitUntil(lambda: cause in unsaved_notice(parts.window), timeout=30_000)
        assert not ticked(parts)
        type_text("Zwei")
        if refusal is full:  # The limit holds for every file, and another disk would have room.
            trouble.close()
        with answering(tmp_path / "rescued"):
            click(parts.window, "Save in another place")
        assert (unsaved_notice(parts.window), ticked(parts)) == ("", True)
        type_text(".")
        assert parts.window.close()
    with Project(tmp_path / "rescued.catdesk") as rescued, Project(disk / "job.catdesk") as old:
        assert (targets(rescued)[:2], rescued.segments[0].confirmed) == (["Eins.", "Zwei."], True)
        assert len(old.segments) == len(PARAGRAPHS)


@REFUSALS
def test_saving_goes_on_by_itself_once_the_disk_allows(disk, open_editor, qtbot, refusal, cause):
    parts = open_editor(make_project(disk, "One."))
    parts.session.project.save()
    with refusal(disk):
        type_text("Eins.")
        press("Ctrl+Return")
        with answering("OK") as messages:
            press("Ctrl+S")
        assert cause in messages[0]
    qtbot.waitUntil(lambda: ticked(parts) and not unsaved_notice(parts.window), timeout=30_000)
    with Project(disk / "job.catdesk", writable=False) as stored:
        assert targets(stored) == ["Eins."]


@pytest.mark.parametrize("refusal", [full, read_only])
def test_a_failed_export_keeps_the_earlier_one_and_can_go_elsewhere(
    disk, open_editor, tmp_path, refusal
):
    def export(dialog):
        dialog.folder.setText(str(disk))
        with refusal(disk):
            click(dialog, "Export")
        dialog.folder.setText(str(tmp_path / "elsewhere"))
        click(dialog, "Export")

    (disk / "text.txt").write_text("Last week's translation.")
    open_editor(make_project(tmp_path, *PARAGRAPHS))
    type_text("Eins.")
    with answering(export, "Replace", "OK", "Close") as messages:
        press("Ctrl+E")
    assert "text.txt could not be written" in messages[1]
    assert contents(disk) == {"text.txt": b"Last week's translation."}
    assert (tmp_path / "elsewhere/text.txt").read_text("utf-8-sig").startswith("Eins.")


@pytest.mark.parametrize("refusal", [full, read_only])
@pytest.mark.parametrize(
    "command",
    [
        "new disk/new.catdesk text.txt --from en --to de",
        "export job.catdesk --into disk",
        "review export job.catdesk disk/review.xlf",
        "review export job.catdesk disk/review.docx",
        "count job.catdesk -o disk/quote.xlsx",
        "tables job.catdesk disk/tables --format xlsx",
        "memory import disk/new.catmem big.tmx --from en --to de",
        "memory import disk/old.catmem big.tmx",
        "memory export big.catmem disk/all.tmx",
        "trial new disk/new.cattrial --from en --to de",
    ],
)
def test_a_command_that_cannot_write_says_so_and_leaves_no_file(
    disk, run, tmp_path, monkeypatch, refusal, command
):
    monkeypatch.chdir(tmp_path)
    make_project(tmp_path, *PARAGRAPHS).close()
    (tmp_path / "text.txt").write_text("One.")
    pairs = [(source, "Auf.") for source in PARAGRAPHS]
    make_tmx(tmp_path / "big.tmx", *pairs)
    make_memory(tmp_path / "big.catmem", *pairs)
    old = make_memory(disk / "old.catmem", ("One.", "Eins."))
    with refusal(disk):
        said = run(*command.split(), code=1).output
    assert ("Error: " in said, ".part" in said) == (True, False), said
    assert (pairs_in(old), list(contents(disk))) == ([("One.", "Eins.")], ["old.catmem"])


def test_a_long_sheet_that_fills_the_disk_is_explained(disk):
    table = Table("times", ["row"], [[row] for row in range(5000)])
    with full(disk), pytest.raises(CatdeskError, match="could not be written"):
        write_xlsx(disk / "times.xlsx", [table])
    assert contents(disk) == {}
