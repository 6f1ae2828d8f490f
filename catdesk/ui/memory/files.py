"""Attaching, making, filling and exporting memories, with the dialogs that this takes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.editing.aids.entries import export_project_tmx, is_entry
from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.exchange import IMPORT_SUFFIXES, export_tmx, import_memory, is_importable
from catdesk.memory.schema import SUFFIX
from catdesk.memory.store import Memory
from catdesk.progress import Progress
from catdesk.project.attachments import MEMORIES
from catdesk.ui.choosers import choose_file, choose_files, choose_name
from catdesk.ui.outputs import save_output
from catdesk.ui.widgets.messages import choose, inform
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_DAMAGE_SHOWN = 10


class MemoryFiles:
    """The commands that create, attach, import and export memories."""

    def __init__(
        self, parent: QWidget, editor: Editor, memories: ProjectMemories, say: Callable[[str], None]
    ) -> None:
        self._parent, self._editor, self._memories, self._say = parent, editor, memories, say
        self._project = editor.project

    def attach(self) -> None:
        kinds = {tr("Memories of catdesk and Trados, and TMX"): [SUFFIX, *IMPORT_SUFFIXES]}
        for path in choose_files(self._parent, tr("Attach a memory"), kinds):
            self.attach_file(path)

    def attach_file(self, file: Path) -> None:
        """Another tool's file first becomes a memory beside the project."""
        path = MEMORIES.path_for(self._project, file) if is_importable(file) else file
        if is_importable(file) and not self._import(path, file):
            return
        writable = self._memories.writable
        self._memories.attach(path, writable=bool(writable and writable.path == path.resolve()))
        if not is_importable(file):
            self._say(tr("{} is attached.").format(path.name))

    def create(self) -> None:
        proposed = self._project.path.with_suffix(SUFFIX)
        if path := choose_name(self._parent, tr("New memory"), {tr("Memory"): [SUFFIX]}, proposed):
            if path.exists():
                self._say(tr("{} was already there, and keeps its entries.").format(path.name))
            Memory.create(path, self._project.languages)
            self.write_to(path)

    def write_to(self, path: Path) -> None:
        self._memories.attach(path, writable=True)
        if confirmed := sum(map(is_entry, self._editor.segments)):
            question = tr("Also add the segments that are already confirmed ({}) to {}?")
            question = question.format(number(confirmed), path.stem)
            if choose(self._parent, question, tr("Add them"), cancel=tr("Only new ones")) == 0:
                self._memories.write_confirmed()
                run_with_progress(self._parent, tr("Adding…"), lambda _: self._memories.flush())
                self._memories.refresh()

    def import_into(self, memory: Memory) -> None:
        kinds = {tr("TMX files and Trados memories"): IMPORT_SUFFIXES}
        if tmx := choose_file(self._parent, tr("Import a memory"), kinds):
            self._import(memory.path, tmx)
            self._memories.refresh()

    def export(self, memory: Memory) -> None:
        self._export(memory.path, partial(export_tmx, memory))

    def export_project(self) -> None:
        segments = list(self._editor.segments)
        self._export(self._project.path, partial(export_project_tmx, self._project, segments))

    def _import(self, path: Path, tmx: Path) -> bool:
        work = partial(import_memory, path, tmx, self._project.languages)
        result = run_with_progress(self._parent, tr("Importing {}…").format(tmx.name), work)
        if result:
            text = tr("Imported into {}: {}. Skipped, as known already or lacking a language: {}.")
            self._say(text.format(path.name, number(result.imported), number(result.skipped)))
        if result and result.damaged:
            text = tr("Damaged units in {} were left out: {}. The others were imported.")
            places = "\n".join(map(str, result.damaged[:_DAMAGE_SHOWN]))
            inform(
                self._parent, f"{text.format(tmx.name, number(len(result.damaged)))}\n\n{places}"
            )
        return result is not None

    def _export(self, source: Path, write: Callable[[Path, Progress], int]) -> None:
        # The plain name may be that of the TMX file that the memory was made from.
        proposed = source.with_name(tr("{} export").format(source.stem) + ".tmx")
        title, kinds = tr("Export as TMX"), {"TMX": [".tmx"]}
        if saved := save_output(self._parent, title, kinds, proposed, "TMX", write, source):
            self._say(tr("Units written to {}: {}.").format(saved.path.name, number(saved.result)))
