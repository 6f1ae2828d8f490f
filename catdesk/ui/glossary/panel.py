"""The panel of the active segment's terms, which also underlines them in the source."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QMenu

from catdesk.editing.aids.terms import insert_term, next_term
from catdesk.editing.typing.editor import Editor
from catdesk.memory.glossary.lookup import TermMatch
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.project.glossary import glossary_of
from catdesk.text.tagged import Text
from catdesk.ui.grid.field import SegmentField, Underline
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.widgets.markup import as_html, inked_html
from catdesk.ui.widgets.rich_list import RichList, RichRow
from catdesk.ui.wording import tr

_NOTE_SHOWN = 200


class TermsPanel(RichList):
    """The panel of the glossary's terms in the active source."""

    inserted = Signal()
    filled = Signal(bool)
    said = Signal(str)
    edit_wanted = Signal(object)

    def __init__(self, editor: Editor, source: SegmentField) -> None:
        super().__init__(tr("Terms"))
        self.terms: list[Term] = []
        self._matches: list[TermMatch] = []
        self._editor, self._source = editor, source
        self._glossary = glossary_of(editor.project)
        self._adding_key = ""
        self.menu_requested.connect(self._fill_menu)
        self.chosen.connect(lambda row: self.insert(self.terms[row]))
        source.menu_requested.connect(self._add_to_source_menu)
        for signal in (editor.entered, editor.aids_changed, self._glossary.changed):
            signal.connect(self._look_up)

    def sizeHint(self) -> QSize:
        return QSize(330, 190)

    def name_adding_key(self, key: str) -> None:
        self._adding_key = key
        self._look_up()

    def insert(self, term: Term) -> None:
        if term.kind is TermKind.FORBIDDEN:
            self.said.emit(self.tr("“{}” is a forbidden term.").format(term.target))
        elif insert_term(self._editor, term):
            self.inserted.emit()
        else:
            self.said.emit(self.tr("This segment is locked."))

    def insert_next(self) -> None:
        if term := next_term(self._editor, self._glossary.current, self._matches):
            self.insert(term)
        else:
            self.said.emit(self.tr("No term is missing from the target."))

    def _look_up(self) -> None:
        segment, on = self._editor.active, self._editor.aids.glossary
        source = segment.source if segment and on else Text()
        self._matches = self._glossary.current.find(source.plain)
        self.terms = list(dict.fromkeys(t for match in self._matches for t in _in_order(match)))
        self.show_rows(
            len(self.terms), self._row, self._nothing() if on else self.tr("The glossary is off.")
        )
        underlines = [
            Underline(*source.span_of_plain(match.start, match.end), Ink.TERM, tip=tip)
            for match in self._matches
            for tip in ["\n".join(map(_spoken, _in_order(match)))]
        ]
        self._source.underline("terms", underlines)
        self.filled.emit(bool(self.terms))

    def _nothing(self) -> str:
        if self._glossary.current or not self._adding_key:
            return self.tr("No terms in this segment.")
        advice = self.tr("To add a term, select it in the source and the target, and press {}.")
        return advice.format(self._adding_key)

    def _row(self, row: int) -> RichRow:
        term = self.terms[row]
        target = as_html(Text.of(term.target), struck=term.kind is TermKind.FORBIDDEN)
        said = {
            TermKind.APPROVED: f"<b>{target}</b>",
            TermKind.FORBIDDEN: f"{target}&nbsp; {inked_html(self.tr('forbidden'), Ink.ERROR)}",
            TermKind.DO_NOT_TRANSLATE: inked_html(self.tr("do not translate"), Ink.WARNING),
        }[term.kind]
        html = f"<div>{inked_html(term.source, Ink.TERM)}&nbsp;&nbsp; {said}</div>"
        if term.note:
            note = term.note[:_NOTE_SHOWN] + "…" * (len(term.note) > _NOTE_SHOWN)
            html += f'<div style="margin-top: 2px">{inked_html(note)}</div>'
        return RichRow(html, _spoken(term), term.note)

    def _fill_menu(self, menu: QMenu, row: int) -> None:
        term = self.terms[row]
        inserting = menu.addAction(self.tr("&Insert"), partial(self.insert, term))
        inserting.setEnabled(term.kind is not TermKind.FORBIDDEN)
        menu.addAction(self.tr("&Edit…"), partial(self.edit_wanted.emit, term))

    def _add_to_source_menu(self, menu: QMenu, position: int) -> None:
        place = len(self._source.text[:position].plain)
        here = (t for m in self._matches if m.start <= place <= m.end for t in m.terms)
        for term in here:
            if term.kind is not TermKind.FORBIDDEN:
                text = self.tr("Insert “{}”").format(plain_caption(term.target))
                menu.addAction(text, partial(self.insert, term))


def _in_order(match: TermMatch) -> list[Term]:
    return sorted(match.terms, key=lambda term: term.kind is TermKind.FORBIDDEN)


def _spoken(term: Term) -> str:
    text = {
        TermKind.APPROVED: tr("{0}: {1}"),
        TermKind.FORBIDDEN: tr("{0}: never {1}"),
        TermKind.DO_NOT_TRANSLATE: tr("{0}: do not translate"),
    }[term.kind].format(term.source, term.target)
    return f"{text} ({term.note[:_NOTE_SHOWN]})" if term.note else text
