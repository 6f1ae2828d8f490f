"""`keys`, in the middle of 50,000 segments and with the preview open."""

from pathlib import Path

from benchmarks.window import keys


def main(folder: Path) -> None:
    keys.main(folder, large=True)
