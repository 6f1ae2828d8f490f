"""Opening other files from the editor."""

from functools import partial

from catdesk.ui.commands import Menu
from catdesk.ui.help import add_opening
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

    choose = partial(choose_and_open, parts.window)
    add_opening(parts.window, parts.commands, choose, parts.open_file)
    recent = parts.commands.menus[Menu.FILE].addMenu(tr("Open &recent"))
    recent.aboutToShow.connect(list_recent)
    parts.commands.separator(Menu.FILE)
