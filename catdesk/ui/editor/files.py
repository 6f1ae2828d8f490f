"""Opening other files from the editor."""

from functools import partial

from catdesk.ui.commands import Menu
from catdesk.ui.preferences import recent_files
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    from catdesk.ui.opening import choose_and_open  # It opens windows that have this feature.

    def list_recent() -> None:
        recent.clear()
        for path in recent_files():
            recent.addAction(plain_caption(path.name), partial(parts.open_file, path))

    parts.commands.add(
        "open", Menu.FILE, tr("&Open…"), lambda: choose_and_open(parts.window), "Ctrl+O"
    )
    recent = parts.commands.menus[Menu.FILE].addMenu(tr("Open &recent"))
    recent.aboutToShow.connect(list_recent)
    parts.commands.separator(Menu.FILE)
