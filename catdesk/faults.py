"""The file that unexpected errors go to. It says where they happened, and quotes no text."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from catdesk.folders import data_folder


class _WithoutMessages(logging.Formatter):
    """A formatter that leaves out exceptions' messages, which can quote a segment or a name."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        error: BaseException | None = ei[1]
        lines = []
        while error is not None:
            lines += [*traceback.format_tb(error.__traceback__), type(error).__name__, "\n"]
            error = error.__context__
        return "".join(lines)


def fault_log() -> Path:
    return data_folder() / "errors.log"


def start_fault_log() -> logging.Handler:
    handler = RotatingFileHandler(
        fault_log(), maxBytes=500_000, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(_WithoutMessages("%(asctime)s %(name)s: %(message)s"))
    logging.getLogger("catdesk").addHandler(handler)
    return handler
