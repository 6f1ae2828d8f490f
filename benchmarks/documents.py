"""How long a large DOCX takes to import and to export, and whether that grows linearly."""

import os
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

from catdesk.editing.aids.pretranslate import fill, from_source
from catdesk.formats.lines import read_lines
from catdesk.project.documents import Incoming, create_project
from catdesk.project.export import export_documents
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.pseudo import pseudo
from tests.formats.office.word_samples import BOLD, ITALIC, docx, link, p, r, table
from tests.shared import DATA

WORDS = 100_000
TARGET_SECONDS = 5
TARGET_GROWTH = 12
LANGUAGES = LanguagePair("en", "de")
FONT = '<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>'
BRITISH = '<w:lang w:val="en-GB"/>'


def paragraph(words: list[str], chance: random.Random) -> str:
    """Cut into runs as Word leaves edited text. Every tenth run is bold, italic or a link."""
    runs, start = [], 0
    while start < len(words):
        end = start + chance.randint(1, 11)
        kind = chance.randrange(30)
        properties = FONT + {0: BOLD, 1: ITALIC}.get(kind, "") + BRITISH * (kind % 2)
        run = r(escape(" ".join(words[start:end])) + " ", properties)
        runs.append(link(run) if kind == 2 else run)
        start = end
    return p(*runs)


def document(words: int) -> bytes:
    """News in paragraphs of one to five sentences, every tenth of them in a table."""
    chance, body = random.Random(1), []
    lines = cycle(read_lines(DATA / "wmt/newstest2016.en-de.en"))
    while words > 0:
        own = " ".join(next(lines) for _ in range(chance.randint(1, 5))).split()[:words]
        block = paragraph(own, chance)
        body.append(block if len(body) % 10 else table(block) + p())
        words -= len(own)
    return docx("".join(body))


def timed(title: str, work: Callable[[], object]) -> float:
    wall, processor = time.perf_counter(), time.process_time()
    work()
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(f"  {title}: {wall:.2f} s ({processor:.2f} s of processor time)")
    return wall


def bring_in(original: Path, project: Path) -> None:
    create_project(project, [Incoming.from_file(original, LANGUAGES)], LANGUAGES)


def give_back(path: Path) -> None:
    with Project(path, writable=False) as project:
        export_documents(project, list(project.documents.values()), path.parent / "out")


def measure(folder: Path, words: int) -> dict[str, float]:
    original, path = folder / f"{words}.docx", folder / f"{words}.catdesk"
    original.write_bytes(document(words))
    print(f"{words:,} words")
    imported = timed("import", partial(bring_in, original, path))
    with Project(path) as project:
        fill(project, [from_source(project.segments, pseudo)])
        print(f"  {len(project.segments):,} segments")
    return {"Import": imported, "Export": timed("export", partial(give_back, path))}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CATDESK_HOME"] = folder
        # The first run loads the modules, which would flatter the ratio.
        _, small, large = (measure(Path(folder), words) for words in (1000, WORDS, 10 * WORDS))
    for step, seconds in small.items():
        print(
            f"{step}: {seconds:.2f} s (target: under {TARGET_SECONDS}); ten times the words take "
            f"{large[step] / seconds:.1f} times as long (target: at most {TARGET_GROWTH})"
        )


if __name__ == "__main__":
    main()
