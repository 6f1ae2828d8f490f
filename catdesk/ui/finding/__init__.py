"""Finding things in the editor: search and replace, the row filter, and earlier versions."""

from functools import partial

from catdesk.ui.commands import Menu
from catdesk.ui.finding.filter_bar import FilterBar
from catdesk.ui.finding.search import SearchPanel
from catdesk.ui.panels import DockArea
from catdesk.ui.widgets.messages import answered
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import number, tr


def install(parts: WindowParts) -> None:
    parts.commands.separator(Menu.EDIT)
    _install_search(parts)
    _install_filter(parts)

    def show_versions() -> None:
        from catdesk.ui.finding.versions import VersionsDialog

        if segment := parts.session.editor.active:
            answered(VersionsDialog(parts.window, parts.session.editor, segment))

    parts.commands.add(
        "earlier_versions", Menu.SEGMENT, tr("Earlier &versions…"), show_versions, "Ctrl+Shift+H"
    )


def _install_search(parts: WindowParts) -> None:
    panel = SearchPanel(parts.session.editor)
    parts.panels.add("search", tr("Find and replace"), panel, DockArea.BOTTOM, shown=False)
    parts.closing.connect(panel.stop)
    panel.finished.connect(parts.grid.setFocus)
    panel.replaced.connect(
        lambda count: parts.say(
            tr("Segments changed: {}. Undo takes it back.").format(number(count))
        )
    )

    def start(*, replacing: bool) -> None:
        field = parts.grid.source if parts.grid.source.hasFocus() else parts.grid.target
        selected = field.selection().plain if field.hasFocus() else ""
        parts.panels.reveal("search")
        panel.form.start(selected, replacing=replacing)

    add = partial(parts.commands.add, menu=Menu.EDIT)
    add("find", text=tr("&Find…"), run=partial(start, replacing=False), keys="Ctrl+F")
    add("replace", text=tr("Re&place…"), run=partial(start, replacing=True), keys="Ctrl+H")


def _install_filter(parts: WindowParts) -> None:
    grid = parts.grid
    bar = FilterBar(
        parts.session.editor, grid.set_filter, lambda segment: bool(grid.flag_of(segment))
    )
    bar.finished.connect(grid.setFocus)
    grid.filter_wanted.connect(bar.show_only)
    parts.stage.add_bar(bar)
    parts.stage.covered.connect(lambda covered: bar.dismiss() if covered else None)
    parts.closing.connect(bar.stop)
    parts.commands.add("filter", Menu.EDIT, tr("F&ilter the rows"), bar.start, "Ctrl+Shift+F")
