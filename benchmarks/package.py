"""How long a Trados package of 100,000 words takes to open."""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from catdesk.formats.lines import read_lines
from catdesk.project.project import Project
from tests.packages import trados_package
from tests.shared import DATA

WORDS = 100_000
DOCUMENTS = 10
RUNS = 3
TARGET_SECONDS = 3


def package() -> bytes:
    sentences, words = [], 0
    for line in cycle(read_lines(DATA / "wmt/newstest2016.en-de.en")):
        first, _, rest = escape(line).partition(" ")
        sentences.append(escape(line) if len(sentences) % 4 else f'<g id="1">{first}</g> {rest}')
        words += len(line.split())
        if words >= WORDS:
            break
    return trados_package({f"{n}.docx.sdlxliff": sentences[n::DOCUMENTS] for n in range(DOCUMENTS)})


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CATDESK_HOME"] = folder
        sent = Path(folder, "job.sdlppx")
        sent.write_bytes(package())
        times = []
        for run in range(RUNS):
            path, wall, used = Path(folder, f"{run}.catdesk"), time.perf_counter(), processor_time()
            command = [sys.executable, "-m", "catdesk", "new", path, sent, "--to", "de"]
            subprocess.run(command, check=True, capture_output=True)
            with Project(path) as project:
                times.append((time.perf_counter() - wall, processor_time() - used))
                words = sum(segment.words for segment in project.segments)
    wall, used = map(statistics.median, zip(*times, strict=True))
    print(
        f"{words:,} words in {len(project.segments):,} segments: {wall:.2f} s (target: under "
        f"{TARGET_SECONDS}), {used:.2f} s of processor time; median of {RUNS}"
    )


if __name__ == "__main__":
    main()
