"""The dialog that lists a project's memories."""

from PySide6.QtWidgets import QWidget

from catdesk.editing.aids.memories import ProjectMemories
from catdesk.editing.typing.editor import Editor
from catdesk.memory.store import Memory
from catdesk.ui.attachments import AttachmentsDialog
from catdesk.ui.memory.files import MemoryFiles
from catdesk.ui.widgets.messages import answered
from catdesk.ui.wording import tr


def show_attached(parent: QWidget, editor: Editor, memories: ProjectMemories) -> None:
    memories.refresh()
    dialog = AttachmentsDialog(parent, tr("Memories"), memories, Memory.count)
    files = MemoryFiles(dialog, editor, memories, dialog.news.setText)
    about = tr(
        "Matches come from this project's confirmed segments and from these memories. "
        "One of them can also be written to: it gets each segment that you confirm."
    )
    exchange = (
        (tr("&Import…"), lambda: files.import_into(dialog.file)),
        (tr("&Export TMX…"), lambda: files.export(dialog.file)),
    )
    dialog.set_up(about, files.attach, files.create, files.write_to, exchange)
    answered(dialog)
