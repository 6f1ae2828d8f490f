"""From starting the command to a painted window with an active segment."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

RUNS = 7
# The window starts its session in the turn of the event loop after its first paint.
CHILD = """
import os
from catdesk.cli.main import main
from catdesk.editing.session import Session
Session.start = lambda session: os._exit(0 if session.editor.active else 1)
main()
"""


def main(folder: Path) -> None:
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        subprocess.run([sys.executable, "-c", CHILD, "--sample"], check=True)
        times.append(time.perf_counter() - started)
    print(
        f"Start: median {statistics.median(times):.2f} s, longest {max(times):.2f} s, of {RUNS} "
        "(target: under 1.5 s)"
    )
