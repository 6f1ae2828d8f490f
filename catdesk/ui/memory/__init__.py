"""Translation memory in the editor: matches, concordance, repetitions and the memories' upkeep."""

from functools import partial

from catdesk.editing.policy import Permission
from catdesk.memory.concordance import Side as TextSide
from catdesk.ui.commands import Menu
from catdesk.ui.memory.bars import FaultBar, RepetitionsBar
from catdesk.ui.memory.concordance import ConcordancePanel
from catdesk.ui.memory.entries import EntryActions
from catdesk.ui.memory.files import MemoryFiles
from catdesk.ui.memory.matches import MatchesPanel
from catdesk.ui.panels import DockArea
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr

_MATCH_KEYS = 9


def install(parts: WindowParts) -> None:
    editor, memories = parts.session.editor, parts.session.memories
    may_change = parts.allows(Permission.MEMORIES)
    entries = EntryActions(parts.window, editor, memories, may_change=may_change)
    _install_matches(parts, entries)
    _install_concordance(parts, entries)
    _install_repetitions(parts)
    if may_change:
        _install_upkeep(parts)


def _install_matches(parts: WindowParts, entries: EntryActions) -> None:
    panel = MatchesPanel(parts.session.editor, parts.session.memories, entries)
    parts.panels.add("matches", tr("Memory matches"), panel, filled=panel.filled)
    parts.session.starting.connect(panel.start)
    parts.closing.connect(panel.stop)
    panel.inserted.connect(parts.grid.setFocus)
    panel.said.connect(parts.say)
    submenu = parts.commands.menus[Menu.MEMORY].addMenu(tr("&Insert match"))
    for place in range(1, _MATCH_KEYS + 1):
        parts.commands.add(
            f"insert_match_{place}",
            Menu.MEMORY,
            tr("Insert match {}").format(place),
            partial(panel.insert, place - 1),
            f"Ctrl+{place}",
            submenu=submenu,
        )

    def go_to_matches() -> None:
        parts.panels.reveal("matches")
        panel.setFocus()

    parts.commands.add("matches", Menu.MEMORY, tr("&Go to the matches"), go_to_matches)


def _install_concordance(parts: WindowParts, entries: EntryActions) -> None:
    panel = ConcordancePanel(parts.session.editor, parts.session.memories, entries)
    parts.panels.add("concordance", tr("Concordance"), panel, DockArea.BOTTOM, shown=False)
    parts.closing.connect(panel.stop)
    panel.finished.connect(parts.grid.setFocus)

    def search() -> None:
        fields = [(parts.grid.source, TextSide.SOURCE), (parts.grid.target, TextSide.TARGET)]
        fields.sort(key=lambda pair: not pair[0].hasFocus())
        selections = ((field.selection().plain.strip(), side) for field, side in fields)
        parts.panels.reveal("concordance")
        panel.start(*next((pair for pair in selections if pair[0]), ("", TextSide.BOTH)))

    parts.commands.add("concordance", Menu.MEMORY, tr("&Concordance"), search, "F3")


def _install_repetitions(parts: WindowParts) -> None:
    editor, repetitions = parts.session.editor, parts.session.repetitions
    repetitions.filled.connect(
        lambda count: parts.say(tr("Repetitions filled: {}.").format(number(count)))
    )
    bar = RepetitionsBar(editor, repetitions)
    bar.said.connect(parts.say)
    bar.answered.connect(parts.grid.setFocus)
    parts.stage.add_bar(bar)
    parts.commands.separator(Menu.MEMORY)
    correct = parts.commands.add(
        "correct_repetitions", Menu.MEMORY, tr("Correct the &repetitions"), bar.take, "Ctrl+Shift+R"
    )
    correct.setEnabled(False)
    bar.offering.connect(correct.setEnabled)
    bar.offering.connect(lambda: bar.show_key(parts.commands.key_of("correct_repetitions")))
    if parts.allows(Permission.SETTINGS):
        parts.commands.add(
            "fill_repetitions",
            Menu.MEMORY,
            tr("&Fill repetitions on confirm"),
            lambda on: parts.session.choose_aids(repetitions=on),
            checked=editor.aids.repetitions,
        )


def _install_upkeep(parts: WindowParts) -> None:
    editor, memories = parts.session.editor, parts.session.memories
    files = MemoryFiles(parts.window, editor, memories, parts.say)

    def show_memories() -> None:
        from catdesk.ui.memory.attached import show_attached

        show_attached(parts.window, editor, memories)

    def show_count() -> None:
        from catdesk.ui.memory.word_count import show_word_count

        show_word_count(parts.window, editor, memories)

    def align() -> None:
        from catdesk.ui.memory.aligning import align_in_dialogs

        align_in_dialogs(parts.window, parts.session)

    parts.stage.add_bar(FaultBar(memories, show_memories))
    add = partial(parts.commands.add, menu=Menu.MEMORY)
    parts.commands.separator(Menu.MEMORY)
    add("attach_memory", text=tr("&Attach a memory or TMX file…"), run=files.attach)
    add("memories", text=tr("&Memories…"), run=show_memories, keys="Ctrl+M")
    add("align", text=tr("A&lign documents…"), run=align)
    parts.commands.separator(Menu.MEMORY)
    add("word_count", text=tr("&Word count…"), run=show_count)
    add("export_tmx", text=tr("&Export the project as TMX…"), run=files.export_project)
