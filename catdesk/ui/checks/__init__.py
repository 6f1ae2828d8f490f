"""Checks in the editor: the active segment's findings, the project's list, and spelling."""

from functools import partial

from PySide6.QtCore import Qt

from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.policy import Permission
from catdesk.editing.search.filtering import row_number
from catdesk.project.attachments import client_folder
from catdesk.project.segments import Segment
from catdesk.ui.checks.background import BackgroundCheck
from catdesk.ui.checks.live import FindingsPanel
from catdesk.ui.checks.project_list import ProjectFindingsPanel
from catdesk.ui.checks.spelling import SpellingActions
from catdesk.ui.commands import Menu
from catdesk.ui.panels import DockArea
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.messages import answered
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    live_checks = parts.session.checks
    may_choose = parts.allows(Permission.SETTINGS)
    spelling = SpellingActions(
        parts.session.editor, live_checks, parts.grid.target, may_learn=may_choose
    )
    panel = FindingsPanel(parts.session.editor, live_checks, parts.grid.target)
    _install_live(parts, live_checks, panel)
    _install_list(parts, live_checks)
    _install_spelling(parts, spelling)
    if may_choose:
        _install_choices(parts, live_checks, spelling)


def _install_live(parts: WindowParts, live_checks: LiveChecks, panel: FindingsPanel) -> None:
    editor, grid = parts.session.editor, parts.grid
    parts.panels.add("findings", tr("Findings"), panel, filled=panel.filled)
    parts.closing.connect(panel.stop)
    grid.show_checks(live_checks)
    panel.reviewed.connect(grid.refresh)
    panel.finished.connect(grid.setFocus)
    panel.said.connect(parts.say)

    def tell(segment: Segment, _before: Segment) -> None:
        """The translator is already in the next segment, and may never have seen these."""
        if flag := live_checks.flag_of(segment):
            text = tr("Segment {}: {}").format(row_number(editor, segment.id), flag)
            parts.say(text.replace("\n", " "))

    def go_to_next() -> None:
        row = -1 if editor.active is None else editor.project.row_of(editor.active.id)
        segments = editor.project.segments
        ring = filter(editor.in_scope, (*segments[row + 1 :], *segments[: row + 1]))
        if following := next(filter(live_checks.flag_of, ring), None):
            editor.enter(following.id)
            live_checks.finish_writing()
        else:
            parts.say(tr("No target has a finding."))
        grid.setFocus()

    def go_to_findings() -> None:
        parts.panels.reveal("findings")
        live_checks.finish_writing()
        panel.setFocus()

    editor.confirming.connect(tell)
    add = partial(parts.commands.add, menu=Menu.CHECK)
    add("next_finding", text=tr("&Next segment with a finding"), run=go_to_next, keys="F8")
    add("findings", text=tr("Go to this segment's &findings"), run=go_to_findings)
    add("ignore_finding", text=tr("&Ignore the finding"), run=panel.ignore, keys="Ctrl+Shift+I")


def _install_list(parts: WindowParts, live_checks: LiveChecks) -> None:
    sweep = BackgroundCheck(parts.window, parts.session, live_checks)
    panel = ProjectFindingsPanel(parts.session.editor, live_checks, sweep)
    parts.panels.add("checks", tr("Project check"), panel, DockArea.BOTTOM, shown=False)
    parts.closing.connect(sweep.stop)
    panel.finished.connect(parts.grid.setFocus)

    def check() -> None:
        parts.panels.reveal("checks")
        panel.start()

    parts.commands.add("check_project", Menu.CHECK, tr("Check the &project"), check, "Shift+F8")


def _install_spelling(parts: WindowParts, spelling: SpellingActions) -> None:
    parts.closing.connect(spelling.stop)
    spelling.said.connect(parts.say)
    add = partial(parts.commands.add, menu=Menu.CHECK)
    parts.commands.separator(Menu.CHECK)
    add("correct_spelling", text=tr("Correct the &spelling"), run=spelling.offer, keys="F7")


def _install_choices(
    parts: WindowParts, live_checks: LiveChecks, spelling: SpellingActions
) -> None:
    project = parts.session.project

    def show_dictionary() -> None:
        from catdesk.ui.checks.dictionary import DictionaryDialog

        answered(DictionaryDialog(parts.window, project.languages.target, client_folder(project)))
        spelling.load()

    def choose() -> None:
        from catdesk.ui.checks.settings import CheckSettingsDialog

        if answered(CheckSettingsDialog(parts.window, project)):
            live_checks.follow_settings()
            spelling.need()

    add = partial(parts.commands.add, menu=Menu.CHECK)
    text = tr("&Underline misspelled words")
    add("underline_spelling", text=text, run=spelling.set_underlining, checked=spelling.underlining)
    getting = add("dictionary", text=tr("&Dictionary and own words…"), run=show_dictionary)
    parts.commands.separator(Menu.CHECK)
    add("choose_checks", text=tr("&Choose checks…"), run=choose)
    offer = button(tr("Get a spelling dictionary…"), getting.trigger)
    offer.setFlat(True)
    offer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    parts.window.statusBar().addPermanentWidget(offer)
    offer.hide()
    spelling.lacking.connect(offer.setVisible)
