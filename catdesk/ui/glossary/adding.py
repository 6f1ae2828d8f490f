"""Adding what is selected in the source and the target to the glossary."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from catdesk.editing.aids.terms import TermWork
from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.terms import Term
from catdesk.project.glossary import glossary_of
from catdesk.text.tagged import Text
from catdesk.ui.grid.field import SegmentField


class SelectedPair(QObject):
    """The selections in the source and the target, as a term to add."""

    def __init__(self, window: QWidget, editor: Editor, source: SegmentField) -> None:
        super().__init__(window)
        self._window, self._editor, self._source = window, editor, source
        self._selected_ms = 0
        source.selectionChanged.connect(self._note_selection)

    def add(self) -> str:
        """With both halves at once; otherwise a form asks for the rest. Returns what to say."""
        editor, glossary = self._editor, glossary_of(self._editor.project)
        start, end = sorted((editor.cursor, editor.anchor))
        selections = (
            self._source.selection(),
            editor.active.target[start:end] if editor.active else Text(),
        )
        source, target = (selection.plain.strip() for selection in selections)
        # What is typed next must not replace the word.
        editor.move_cursor(end)
        if source and target:
            term = Term.typed(source, target)
            if any(term.pair == each.pair for each in glossary.current.terms):
                return self.tr("The glossary already has “{}” with “{}”.").format(*term.pair)
            TermWork(editor.project, editor.segments, self._selected_ms).updated(
                glossary.add([term])
            )
        else:
            from catdesk.ui.glossary.term_form import ask_for_term

            if not (asked := ask_for_term(self._window, editor, Term(source, target))):
                return ""
            term = asked
        self._source.select(0, 0)
        return self.tr("Added to the glossary: {}").format(" → ".join(filter(None, term.pair)))

    def _note_selection(self) -> None:
        self._selected_ms = self._editor.now_ms()
