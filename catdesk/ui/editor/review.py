"""Sending the project to a reviewer, and accepting or rejecting each change that comes back."""

from html import escape

from catdesk.ui.choosers import choose_file
from catdesk.ui.commands import Menu
from catdesk.ui.editor.preview import PreviewDialog, side_by_side
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.markup import as_html, difference_html
from catdesk.ui.widgets.messages import answered, inform
from catdesk.ui.widgets.rich_list import RichRow
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_UNPLACED_SHOWN = 5


def install(parts: WindowParts) -> None:
    add = parts.commands.add
    add("send_for_review", Menu.FILE, tr("Export for revie&w…"), lambda: _send(parts))
    add("take_review", Menu.FILE, tr("&Import a review…"), lambda: _take_back(parts))


def _send(parts: WindowParts) -> None:
    from catdesk.project.review import TABLE_SUFFIXES, XLIFF_SUFFIXES, send_for_review

    project = parts.session.project
    kinds = {tr("Two-column Word table"): TABLE_SUFFIXES, tr("XLIFF"): XLIFF_SUFFIXES[:2]}
    proposed = project.path.with_name(tr("{} for review").format(project.path.stem))
    if saved := save_output(
        parts.window,
        tr("Export for review"),
        kinds,
        proposed,
        "review",
        lambda draft, _: send_for_review(project, draft),
        project.path,
    ):
        parts.say(tr("Wrote {}.").format(saved.path))


def _take_back(parts: WindowParts) -> None:
    from catdesk.project.review import (
        TABLE_SUFFIXES,
        XLIFF_SUFFIXES,
        accept_corrections,
        read_returned,
    )

    project, window = parts.session.project, parts.window
    kinds = {tr("Reviewed files"): (*TABLE_SUFFIXES, *XLIFF_SUFFIXES)}
    if (path := choose_file(window, tr("Import a review"), kinds)) is None:
        return
    returned = run_with_progress(window, tr("Reading…"), lambda _: read_returned(project, path))
    if returned is None:
        return
    if returned.unplaced:
        lost = "\n".join(str(target)[:200] for _, target in returned.unplaced[:_UNPLACED_SHOWN])
        text = tr("Changes to segments that are now gone or locked cannot be taken: {}.\n\n{}")
        inform(window, text.format(number(len(returned.unplaced)), lost))
    corrections = returned.corrections
    if not corrections:
        if not returned.unplaced:
            inform(window, tr("The reviewer has changed nothing."))
        return

    def row(index: int) -> RichRow:
        each = corrections[index]
        lines = [difference_html(each.segment.target, each.target)]
        if each.edited_since:
            lines.append(f"<i>{tr('You have edited this target since you sent it.')}</i>")
        if each.comment:
            lines.append(f"<i>{tr('Comment:')}</i> {escape(each.comment)}")
        place = str(project.row_of(each.segment.id) + 1)
        return side_by_side(
            place, as_html(each.segment.source), "<br>".join(lines), each.target.plain
        )

    summary = tr("Tick the reviewer's changes that you accept; Space ticks the selected one.")
    dialog = PreviewDialog(window, path.name, summary, tr("Accept the ticked changes"))
    outdated = {index for index, each in enumerate(corrections) if each.edited_since}
    dialog.show_rows(len(corrections), row, outdated)
    if answered(dialog):
        ticked = [each for i, each in enumerate(corrections) if i not in dialog.list.unticked]
        accept_corrections(project, ticked)
        parts.say(tr("Accepted {} of {}.").format(number(len(ticked)), number(len(corrections))))
