"""The glossary in the editor: the segment's terms, adding one, and the glossary's upkeep."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction

from catdesk.editing.policy import Permission
from catdesk.memory.glossary.terms import Term
from catdesk.project.glossary import glossary_of
from catdesk.ui.commands import Menu
from catdesk.ui.glossary.adding import SelectedPair
from catdesk.ui.glossary.panel import TermsPanel
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.messages import answered
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr

_REFRESH_MS = 3000
"""How often to look whether another window has changed a shared glossary."""


def install(parts: WindowParts) -> None:
    editor = parts.session.editor
    actions = _install_terms(parts)
    if parts.allows(Permission.FILES):
        actions += _install_upkeep(parts)

    def follow_aids() -> None:
        for action in actions:
            action.setEnabled(editor.aids.glossary)

    editor.aids_changed.connect(follow_aids)
    follow_aids()


def _install_terms(parts: WindowParts) -> list[QAction]:
    editor, grid = parts.session.editor, parts.grid
    panel = TermsPanel(editor, grid.source)
    pair = SelectedPair(parts.window, editor, grid.source)
    parts.panels.add("terms", tr("Terms"), panel, filled=panel.filled)
    panel.inserted.connect(grid.setFocus)
    panel.said.connect(parts.say)

    def add_pair() -> None:
        if said := pair.add():
            parts.say(said)
        grid.setFocus()

    def go_to_terms() -> None:
        parts.panels.reveal("terms")
        panel.setFocus()

    def edit_term(term: Term) -> None:
        from catdesk.ui.glossary.term_form import ask_for_term

        ask_for_term(parts.window, editor, term, correcting=True)

    def show_glossary() -> None:
        from catdesk.ui.glossary.editor import GlossaryDialog

        answered(GlossaryDialog(parts.window, editor, with_files=parts.allows(Permission.FILES)))

    def name_key() -> None:
        panel.name_adding_key(parts.commands.key_of("add_term"))

    add = partial(parts.commands.add, menu=Menu.GLOSSARY)
    actions = [
        add("insert_term", text=tr("&Insert the next term"), run=panel.insert_next, keys="Ctrl+T"),
        add("terms", text=tr("Go to the &terms"), run=go_to_terms, keys="Ctrl+Shift+T"),
        adding := add("add_term", text=tr("&Add a term"), run=add_pair, keys="Ctrl+G"),
        add("glossary", text=tr("&Glossary…"), run=show_glossary, keys="Ctrl+Shift+G"),
    ]
    for field in (grid.source, grid.target):
        field.menu_requested.connect(lambda menu, _position: menu.addAction(adding))
    panel.edit_wanted.connect(edit_term)
    parts.commands.keys_changed.connect(name_key)
    name_key()
    return actions


def _install_upkeep(parts: WindowParts) -> list[QAction]:
    window, editor = parts.window, parts.session.editor

    def import_terms() -> None:
        from catdesk.ui.glossary.files import choose_and_import

        parts.say(choose_and_import(window, editor))

    def export_terms() -> None:
        from catdesk.ui.glossary.files import choose_and_export

        parts.say(choose_and_export(window, editor.project))

    def show_files() -> None:
        from catdesk.ui.glossary.attached import show_glossaries

        show_glossaries(window, editor.project)

    def show_faults() -> None:
        bar.label.setText("\n".join(glossary.faults))
        bar.setVisible(bool(glossary.faults))

    def search() -> None:
        from catdesk.ui.glossary.vocabulary import search_and_settle

        parts.say(search_and_settle(window, parts.session))

    glossary, bar = glossary_of(editor.project), Bar(background=Ink.MARKED)
    bar.add_button(tr("Glossary files…"), show_files)
    parts.stage.add_bar(bar)
    glossary.changed.connect(show_faults)
    show_faults()
    timer = QTimer(window, interval=_REFRESH_MS)
    timer.timeout.connect(lambda: glossary.refresh())
    timer.start()
    parts.closing.connect(timer.stop)
    add = partial(parts.commands.add, menu=Menu.GLOSSARY)
    parts.commands.separator(Menu.GLOSSARY)
    return [
        add("vocabulary", text=tr("&Vocabulary search…"), run=search),
        add("glossaries", text=tr("Glossary &files…"), run=show_files),
        add("import_terms", text=tr("I&mport terms…"), run=import_terms),
        add("export_terms", text=tr("&Export terms…"), run=export_terms),
    ]
