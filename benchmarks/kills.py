"""kill -9 the editor at random moments, and check what it leaves: python -m benchmarks.kills"""

import multiprocessing
import os
import random
import sys
import time
import warnings
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks import trial_faults
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.errors import CatdeskError
from catdesk.memory.store import Memory
from catdesk.project.export import export_documents
from catdesk.project.project import Project
from catdesk.ui.features import FEATURES
from catdesk.ui.memory.files import MemoryFiles
from catdesk.ui.window import EditorWindow
from catdesk.ui.windows import show_window
from tests.memories import make_memory, make_tmx
from tests.projects import make_project
from tests.ui.driving import answering, press, type_text

KILLS = {"typing": 80, "documents": 40, "tmx": 40}
MERGE_KILLS = 40
MAX_LOST_SECONDS = 1.0

_SEGMENTS = 200
_IMPORTED = 150
"""Paragraphs in each document, and units in each TMX file."""
_KEY_MS = 15
_JITTER_SECONDS = 0.5

# Each editor's process runs this module again as its main one, after it has been preloaded.
warnings.filterwarnings("ignore", "'benchmarks.kills' found in sys.modules")


class Shown(NamedTuple):
    row: int
    text: str
    confirmed: bool
    moment: float


@dataclass
class Tally:
    mid_transaction: int = 0
    confirmed: int = 0
    imports: int = 0
    longest_loss: float = 0.0
    """Seconds from the oldest key that was lost to the kill."""
    faults: list[str] = field(default_factory=list)


def survive_kills(folder: Path, activity: str, kills: int) -> Tally:
    """Of every three kills, one waits for a row's tick and one for a transaction to begin, since
    those moments could do the most harm."""
    processes = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
    # Where a process can be forked, these are imported once, and not again by each editor.
    processes.set_forkserver_preload(["benchmarks.kills", "language_data.names"])
    tally, chance = Tally(), random.Random(activity)
    for kill in range(kills):
        place = folder / f"{activity}-{kill}"
        place.mkdir()
        make_project(place, *(f"Open valve {row}." for row in range(_SEGMENTS))).close()
        make_memory(place / "own.catmem")
        heard, told = processes.Pipe(duplex=False)
        editor = processes.Process(target=_work, args=(place, activity, told), daemon=True)
        editor.start()
        told.close()
        # Counted in keys, so that a busy machine gets as far as a quiet one.
        seen = [heard.recv() for _ in range(chance.randint(3, 90 if activity == "typing" else 12))]
        if kill % 3 == 0:
            while not seen[-1].confirmed:
                seen.append(heard.recv())
        else:
            time.sleep(chance.uniform(0, _JITTER_SECONDS))
        while kill % 3 == 1 and not any(place.glob("*-journal")) and editor.is_alive():
            time.sleep(0.0005)
        faults = [] if editor.is_alive() else ["the editor had ended by itself"]
        killed = time.monotonic()
        editor.kill()
        editor.join()
        with heard, suppress(EOFError):
            while True:
                seen.append(heard.recv())
        tally.mid_transaction += any(place.glob("*-journal"))
        try:
            faults += _check_project(place, seen, killed, tally) + _check_memories(place, tally)
        except CatdeskError as error:
            faults.append(str(error))
        tally.faults += [f"{place.name}: {fault}" for fault in faults]
    return tally


def _work(place: Path, activity: str, told: Connection) -> None:
    """Translate without end. Tell each row's text, and whether the row shows it as confirmed."""
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "CATDESK_HOME": str(place / "home")}
    QApplication([])
    project = Project(place / "job.catdesk")
    window = EditorWindow(Session(project, Policy(Aids(suggestions=False))), FEATURES)
    show_window(window)
    QTest.qWaitForWindowActive(window)
    parts, editor = window.parts, window.parts.session.editor
    parts.session.memories.attach(place / "own.catmem", writable=True)
    memory_files = MemoryFiles(window, editor, parts.session.memories, parts.say)
    chance, unticked = random.Random(place.name), set()

    def pause() -> None:
        for _ in range(_KEY_MS):  # QTest.qWait would keep the other threads from running.
            QApplication.processEvents()
            time.sleep(0.001)
            for row in [r for r in unticked if parts.grid.status_of(project.segments[r]).confirmed]:
                told.send(Shown(row, project.segments[row].target.plain, True, time.monotonic()))
                unticked.remove(row)

    for row in count():
        editor.enter(project.segments[row].id)
        parts.grid.target.setFocus()
        words = chance.choice((0, 0, 1, 12)) if activity == "typing" else 0
        target = f"V{row}" + " öffnen" * words
        for typed, key in enumerate(target, 1):
            type_text(key)
            told.send(Shown(row, target[:typed], False, time.monotonic()))
            pause()
        press("Ctrl+Return")
        unticked.add(row)
        pause()
        lines = [f"Close tap {row}-{line}." for line in range(_IMPORTED)]
        if activity == "documents":
            (place / f"{row}.txt").write_text("\n\n".join(lines), "utf-8")
            with answering(place / f"{row}.txt"):
                press("Ctrl+Shift+O")
        elif activity == "tmx":
            tmx = make_tmx(place / f"{row}.tmx", *((s, "Zu.") for s in lines))
            with answering():  # It gives the focus back after a progress dialog.
                memory_files.attach_file(tmx)


def _check_project(place: Path, seen: list[Shown], killed: float, tally: Tally) -> list[str]:
    faults = []
    with Project(place / "job.catdesk") as project:
        for row, text, confirmed, moment in seen:
            segment = project.segments[row]
            tally.confirmed += confirmed
            if confirmed and not (segment.confirmed and segment.target.plain == text):
                faults.append(f"row {row} was shown as confirmed, and is lost")
            elif not segment.target.plain.startswith(text):
                tally.longest_loss = max(tally.longest_loss, killed - moment)
                if not text.startswith(segment.target.plain):
                    faults.append(f"row {row} holds what was never typed")
        tally.imports += (added := len(project.documents) - 1)
        if len(project.segments) != _SEGMENTS + added * _IMPORTED:
            faults.append("a document is there in part")
        with project.reading() as db:
            if db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                faults.append("the project is damaged")
        export_documents(project, list(project.documents.values()), place / "out")
    return faults


def _check_memories(place: Path, tally: Tally) -> list[str]:
    sizes = {path.name: len(list(Memory(path).entries())) for path in place.glob("*.catmem")}
    del sizes["own.catmem"]
    tally.imports += list(sizes.values()).count(_IMPORTED)
    return [f"{name} is there in part" for name in sizes if sizes[name] not in (0, _IMPORTED)]


def main() -> None:
    with TemporaryDirectory() as folder:
        os.environ["CATDESK_HOME"] = folder
        tallies = {name: survive_kills(Path(folder), name, KILLS[name]) for name in KILLS}
        merges = trial_faults.survive_kills(Path(folder, "trial"), MERGE_KILLS)
    for name, tally in tallies.items():
        print(
            f"{name}: {KILLS[name]} kills, {tally.mid_transaction} inside a transaction; "
            f"{tally.confirmed} segments shown as confirmed, {tally.imports} imports whole"
        )
    print(f"merging: {MERGE_KILLS} kills, {merges.mid_transaction} inside a transaction")
    loss = max(tally.longest_loss for tally in tallies.values())
    faults = [fault for tally in (*tallies.values(), merges) for fault in tally.faults]
    print(f"Longest stretch of typing lost: {loss:.2f} s (target at most {MAX_LOST_SECONDS} s)")
    print(f"Faults: {len(faults)} (target 0)", *faults, sep="\n")
    sys.exit(bool(faults) or loss > MAX_LOST_SECONDS)


if __name__ == "__main__":
    main()
