"""The end of the File menu, and the Help menu."""

from catdesk.ui.help import add_quit_and_help
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import open_windows


def install(parts: WindowParts) -> None:
    from catdesk.ui.opening import show_start  # It opens windows that have this feature.

    def close() -> None:
        """The start screen comes first, since closing the last window would end the program."""
        start = show_start() if open_windows() == [parts.window] else None
        if not parts.window.close() and start:
            start.close()

    add_quit_and_help(parts.window, parts.commands, close)
