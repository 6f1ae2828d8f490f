"""The end of the File menu, and the Help menu."""

from PySide6.QtWidgets import QApplication

from catdesk.ui.commands import Menu
from catdesk.ui.help import add_help
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import open_windows
from catdesk.ui.wording import tr


def install(parts: WindowParts) -> None:
    from catdesk.ui.opening import show_start  # It opens windows that have this feature.

    def close() -> None:
        """The start screen comes first, since closing the last window would end the program."""
        start = show_start() if open_windows() == [parts.window] else None
        if not parts.window.close() and start:
            start.close()

    commands = parts.commands
    commands.separator(Menu.FILE)
    commands.add("close", Menu.FILE, tr("&Close"), close, "Ctrl+W")
    commands.add("quit", Menu.FILE, tr("&Quit"), QApplication.closeAllWindows, "Ctrl+Q")
    add_help(parts.window, commands)
