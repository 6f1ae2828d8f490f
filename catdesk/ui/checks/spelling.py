"""Spelling in the target: loading the dictionary, and the menu of corrections."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMenu

from catdesk.checks.findings import Finding
from catdesk.checks.registry import SPELLING
from catdesk.editing.aids.live_checks import LiveChecks
from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.project.attachments import client_folder
from catdesk.project.events import Cause
from catdesk.text.edits import Edit
from catdesk.text.languages import language_name
from catdesk.text.tagged import Text
from catdesk.ui.grid.field import SegmentField
from catdesk.ui.preferences import preference, set_preference
from catdesk.ui.widgets.buttons import popup_menu
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.widgets.messages import reporting

_UNDERLINING = "underline_spelling"
_CORRECTIONS_SHOWN = 7
# Hunspell keeps the interpreter while it loads, so a thread would not help. It loads when the
# window is up and the first sentence is being read.
_LOAD_AFTER_MS = 600


class SpellingActions(QObject):
    """The spelling dictionary's loading, and its menu of corrections."""

    said = Signal(str)
    lacking = Signal(bool)
    """Whether spelling is wanted, but there is no dictionary."""

    def __init__(
        self, editor: Editor, live_checks: LiveChecks, target: SegmentField, *, may_learn: bool
    ) -> None:
        super().__init__(target)
        self._editor, self._live_checks, self._target = editor, live_checks, target
        self._may_learn = may_learn
        self._tried = False
        live_checks.underlining = preference(_UNDERLINING, True)
        self._timer = QTimer(self, singleShot=True, interval=_LOAD_AFTER_MS)
        self._timer.timeout.connect(self.need)
        self._timer.start()
        target.menu_requested.connect(self._add_to_menu)
        if SPELLING in live_checks.checking.checks:  # The rows' flags depend on it.
            self.load()

    @property
    def underlining(self) -> bool:
        return self._live_checks.underlining

    def stop(self) -> None:
        self._timer.stop()

    def set_underlining(self, on: bool) -> None:
        set_preference(_UNDERLINING, on)
        self._live_checks.underlining = on
        self._live_checks.outdated.emit()
        self.need()

    def need(self) -> None:
        """Load the dictionary if the underlines or the chosen checks call for it."""
        wanted = self.underlining or SPELLING in self._live_checks.checking.checks
        if wanted and not self._tried:
            self.load()
        self.lacking.emit(wanted and self._live_checks.speller is None)

    def load(self) -> None:
        from catdesk.checks.spelling.dictionaries import open_speller

        self._tried = True
        project = self._editor.project
        try:
            speller = open_speller(project.languages.target, client_folder(project))
            self._live_checks.spell_with(speller)
        except CatdeskError as error:
            self.said.emit(str(error))
        self.need()

    def offer(self) -> None:
        """Open the corrections for the nearest misspelled word before the cursor, or after it."""
        if not self._tried:
            self.load()
        if self._live_checks.speller is None:
            language = language_name(self._editor.project.languages.target)
            self.said.emit(self.tr("There is no {} spelling dictionary.").format(language))
            return
        found, cursor = self._live_checks.misspellings(), self._editor.cursor
        if not found:
            self.said.emit(self.tr("No word in this target is misspelled."))
            return
        finding = next((f for f in reversed(found) if _span(f)[0] <= cursor), found[0])
        menu = popup_menu(self._target)
        menu.addAction(plain_caption(finding.message)).setEnabled(False)
        self._add_choices(menu, finding)
        menu.popup(self._target.viewport().mapToGlobal(self._target.cursorRect().bottomLeft()))
        menu.setActiveAction(next(action for action in menu.actions() if action.isEnabled()))

    def _add_to_menu(self, menu: QMenu, position: int) -> None:
        for finding in self._live_checks.misspellings() if self.underlining else ():
            start, end = _span(finding)
            if start <= position <= end:
                self._add_choices(menu, finding)
                menu.addSeparator()
                return

    def _add_choices(self, menu: QMenu, finding: Finding) -> None:
        speller, segment = self._live_checks.speller, self._editor.active
        assert speller is not None
        assert segment is not None
        corrections = speller.corrections(finding.subject)[:_CORRECTIONS_SHOWN]
        for word in corrections:
            menu.addAction(
                plain_caption(word), partial(self._correct, segment.target, finding, word)
            )
        if not corrections:
            menu.addAction(self.tr("No corrections")).setEnabled(False)
        menu.addSeparator()
        if self._may_learn:
            own = client_folder(self._editor.project) is None
            text = self.tr("A&dd to my words") if own else self.tr("A&dd to the client's words")
            menu.addAction(text, partial(self._learn, finding.subject))
        text = self.tr("I&gnore in this segment")
        menu.addAction(text, lambda: self._live_checks.ignore(segment.id, finding))

    def _correct(self, target: Text, finding: Finding, word: str) -> None:
        """Tags inside the word keep their places in it, and the cursor its place in the text."""
        editor, (start, end) = self._editor, _span(finding)
        if editor.active is None or editor.active.target != target:
            return
        cursor, inserted = editor.cursor, Text.of(word)
        for place, tag in target[start:end].placed_tags():
            inserted = inserted.spliced(place, place, Text.of(tag))
        if editor.edit(Edit(start, target[start:end], inserted), Cause.SPELLING) and cursor > end:
            editor.move_cursor(cursor + len(inserted) - (end - start))

    def _learn(self, word: str) -> None:
        if speller := self._live_checks.speller:
            with reporting(self._target.window()):
                speller.learn(word)
                self._live_checks.spell_with(speller)


def _span(finding: Finding) -> tuple[int, int]:
    assert finding.span is not None
    return finding.span
