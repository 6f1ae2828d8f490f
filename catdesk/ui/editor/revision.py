"""A revised source: its preview, undoing it, and the targets that it removed."""

from pathlib import Path

from PySide6.QtWidgets import QInputDialog

from catdesk.errors import CatdeskError
from catdesk.formats.registry import SUFFIXES
from catdesk.project.arrangement import removed_targets
from catdesk.project.comparing import Fate
from catdesk.project.documents import Incoming
from catdesk.project.events import Cause
from catdesk.project.revision import (
    Revision,
    last_updated,
    preview,
    revised_documents,
    undo_update,
    update,
)
from catdesk.project.segments import Document
from catdesk.text.tagged import Text
from catdesk.ui.choosers import choose_file
from catdesk.ui.commands import Menu
from catdesk.ui.editor.preview import PreviewDialog, side_by_side
from catdesk.ui.widgets.markup import as_html, difference_html
from catdesk.ui.widgets.messages import answered, ask, inform
from catdesk.ui.widgets.rich_list import RichRow
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def install(parts: WindowParts) -> None:
    def choose() -> None:
        if path := choose_file(parts.window, tr("Revised source"), {tr("Documents"): SUFFIXES}):
            revise(parts, path)

    add = parts.commands.add
    parts.commands.separator(Menu.FILE)
    add("update", Menu.FILE, tr("&Update from a revised source…"), choose)
    add("undo_update", Menu.FILE, tr("Undo the &last update…"), lambda: _undo(parts))
    add("removed_targets", Menu.FILE, tr("Removed &targets…"), lambda: _recover(parts))


def revise(parts: WindowParts, path: Path) -> None:
    project = parts.session.project
    if (document := _replaced(parts, path)) is None:
        return
    revision = run_with_progress(
        parts.window,
        tr("Comparing {}…").format(path.name),
        lambda progress: preview(
            project, document, Incoming.from_file(path, project.languages, progress)
        ),
    )
    if revision and _wanted(parts, revision):
        with parts.session.editor.undo_steps.rearranging():
            update(project, revision)
        parts.say(tr("Updated {}.").format(path.name))


def _replaced(parts: WindowParts, path: Path) -> Document | None:
    project = parts.session.project
    candidates = revised_documents(project, path) or list(project.documents.values())
    names = [document.name for document in candidates]
    if len(names) == 1:
        return candidates[0]
    name, given = QInputDialog.getItem(
        parts.window, tr("Revised source"), tr("Which document does it replace?"), names, 0, False
    )
    return candidates[names.index(name)] if given else None


def _wanted(parts: WindowParts, revision: Revision) -> bool:
    fates = {Fate.CHANGED: tr("Changed"), Fate.NEW: tr("New"), Fate.GONE: tr("Gone")}
    changes = [pairing for pairing in revision.pairings if pairing.fate in fates]

    def row(index: int) -> RichRow:
        pairing = changes[index]
        old, new = (side.source if side else Text() for side in (pairing.old, pairing.new))
        target, fate = pairing.old.target if pairing.old else Text(), fates[pairing.fate]
        spoken = f"{fate}: {(new or old).plain}"
        return side_by_side(fate, difference_html(old, new), as_html(target), spoken)

    summary = tr(
        "{} unchanged, {} changed, {} new, {} gone. Changed segments keep their target, "
        "unconfirmed. The targets of those that are gone stay under Removed targets."
    ).format(*map(number, revision.counts.values()))
    title = tr("Update {}").format(revision.document.name)
    dialog = PreviewDialog(parts.window, title, summary, tr("Update"))
    dialog.show_rows(len(changes), row)
    return answered(dialog)


def _undo(parts: WindowParts) -> None:
    project = parts.session.project
    if (document := last_updated(project)) is None:
        raise CatdeskError(tr("No document has been updated."))
    question = tr(
        "Go back to the earlier source of {}? What you have since written for its new and changed "
        "segments stays under Removed targets."
    )
    if ask(parts.window, question.format(document.name), tr("Go back")):
        with parts.session.editor.undo_steps.rearranging():
            undo_update(project, document)


def _recover(parts: WindowParts) -> None:
    editor = parts.session.editor
    removed = removed_targets(editor.project)
    if not removed:
        inform(parts.window, tr("No target has been removed from this project."))
        return

    def row(index: int) -> RichRow:
        source, target = removed[index].source, removed[index].target
        return side_by_side(str(index + 1), as_html(source), as_html(target), target.plain)

    summary = tr("These translations lost their source. You can put one in the active segment.")
    dialog = PreviewDialog(parts.window, tr("Removed targets"), summary, tr("Insert at the cursor"))
    dialog.show_rows(len(removed), row)
    if answered(dialog) and (chosen := dialog.list.current_row) is not None:
        editor.insert(removed[chosen].target, Cause.RESTORED)
