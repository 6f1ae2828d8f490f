"""Memory over an hour's keys, and processor time when idle.

An hour is 12,000 keys, 200 a minute, with Tab wherever the next word is right. They are pressed at
fifteen times that pace, which leaves no time for the catch-up of learning and for refitting, since
those run between keys. The first sixth is the warm-up that memory is measured from.
"""

import time
from pathlib import Path
from statistics import fmean

import psutil

from benchmarks.window.editor import application, news, open_editor, project_of, wait, wait_until
from tests.ui.driving import press, type_text

KEYS = 12_000
KEY_MS = 20
SETTLING_SECONDS = 12
IDLE_SECONDS = 30
KEYS_A_SAMPLE = 20


def main(folder: Path) -> None:
    _application = application()
    pairs = news(4)
    parts = open_editor(project_of(folder, [source for source, _ in pairs]), aided=True)
    wait_until(parts.grid.target.hasFocus)
    editor, process, megabytes = parts.session.editor, psutil.Process(), []
    for key in range(1, KEYS + 1):
        row = editor.project.row_of(editor.active.id)
        rest = pairs[row][1].removeprefix(editor.active.target.plain)
        shown = editor.completion.shown
        if not pairs[row][1].startswith(editor.active.target.plain):
            press("Backspace")  # The references have straight quotation marks.
        elif not rest:
            press("Return")
        elif shown and rest.startswith(shown[0].text):
            press("Tab")
        else:
            type_text(rest[0])
        wait(KEY_MS)
        if key % KEYS_A_SAMPLE == 0:
            megabytes.append(process.memory_info().rss / 1e6)
    size = len(megabytes) // 6
    assert row > KEYS // 300, "the typist got stuck in a segment"
    sixths = [megabytes[start : start + size] for start in range(0, len(megabytes), size)]
    print(f"{row} segments. Memory after each sixth, MB:", *(f"{s[-1]:.0f}" for s in sixths))
    print("Its mean in each:", *(f"{fmean(s):.0f}" for s in sixths))
    print("Its peak in each:", *(f"{max(s):.0f}" for s in sixths))
    print(f"Growth: {sixths[-1][-1] / sixths[0][-1] - 1:+.1%} (target: within 5%)")
    print(f"Mean, second to last sixth: {fmean(sixths[-1]) / fmean(sixths[1]) - 1:+.1%}")
    wait_until(lambda: parts.session.predictor.wait_idle(0))
    wait(SETTLING_SECONDS * 1000)
    before = time.process_time()
    wait(IDLE_SECONDS * 1000)
    print(f"Idle: {(time.process_time() - before) / IDLE_SECONDS:.2%} of one core (target: none)")
    parts.window.close()
