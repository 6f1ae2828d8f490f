"""Choosing two documents to align, and the memory for their pairs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from catdesk.editing.jobs.clients import all_clients
from catdesk.editing.session import Session
from catdesk.errors import Cancelled, CatdeskError
from catdesk.formats.registry import SUFFIXES
from catdesk.formats.tmx.languages import serves
from catdesk.memory.alignment.documents import add_sure_pairs, align_documents, require_memory
from catdesk.memory.alignment.pairs import AlignedPair
from catdesk.memory.schema import SUFFIX
from catdesk.memory.store import Memory
from catdesk.project.attachments import CLIENT, client_owning
from catdesk.ui.choosers import choose_file, choose_name, last_folder
from catdesk.ui.jobs.fields import LanguageFields
from catdesk.ui.memory.aligned_pairs import AlignedPairsDialog
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.choice import Choice
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import boxed, form_of, hbox, named
from catdesk.ui.widgets.messages import answered, ask, inform
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress


def align_in_dialogs(parent: QWidget, session: Session | None = None) -> None:
    setup = AlignDialog(parent, session)
    if not answered(setup):
        return
    languages, source, memory_path = setup.pair, setup.source.path, setup.memory_path
    done: list[tuple[Path, int, int]] = []

    def add(pairs: list[AlignedPair]) -> None:
        path = memory_path()
        counts = run_with_progress(
            review, tr("Adding…"), lambda _: add_sure_pairs(path, pairs, languages, source)
        )
        done.append((path, *(counts or (0, 0))))

    review = AlignedPairsDialog(parent, setup.pairs, add)
    if answered(review):
        path, added, known = done[-1]
        news = tr("Pairs added to {}: {}. There already: {}.")
        _tell(parent, news.format(path.stem, number(added), number(known)), path, session)


def _tell(parent: QWidget, news: str, path: Path, session: Session | None) -> None:
    """And offer the memory to the open job, if that may use it."""
    if session:
        session.memories.refresh()
    if not (
        session
        and path.resolve() not in (each.path for each in session.memories.attachments)
        and client_owning(path) in (None, session.project.setting(CLIENT))
        and serves(Memory(path).languages, session.project.languages)
    ):
        inform(parent, news)
    elif ask(parent, f"{news}\n\n{tr('Use this memory in the open job?')}", tr("Attach it")):
        session.memories.attach(path)


class _PathField(QLineEdit):
    """A field for a file's path, with a button that opens a chooser."""

    def __init__(self, name: str, choose: Callable[[], Path | None]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        browse = button(tr("Choose…"), lambda: self.setText(str(choose() or self.text())))
        self.box = boxed(hbox((self, 1), named(browse, tr("Choose: {}").format(name)), margin=0))
        self.box.setFocusProxy(self)

    @property
    def path(self) -> Path:
        if not (typed := self.text().strip()):
            raise CatdeskError(tr("Choose a file for: {}.").format(self.accessibleName()))
        return last_folder() / Path(typed).expanduser()


class AlignDialog(Dialog):
    """The dialog that asks what to align and into which memory, and then aligns it."""

    def __init__(self, parent: QWidget, session: Session | None) -> None:
        super().__init__(parent, tr("Align documents"), tr("Align"), (620, 0))
        kinds = {tr("Documents"): SUFFIXES}
        self.source, self.target = (
            _PathField(name, partial(choose_file, self, name, kinds))
            for name in (tr("Original"), tr("Translation"))
        )
        self.memory = _PathField(tr("Memory file"), self._choose_memory)
        self.memory.setPlaceholderText(tr("Beside the original, unless you choose one"))
        job = session.project.languages if session else None
        self.languages = LanguageFields(job.source if job else "en", job.target if job else None)
        self._clients = {client.id: client for client in all_clients()}
        names = {key: tr("The memory of {}").format(c.name) for key, c in self._clients.items()}
        self.into = Choice({"": tr("A memory file"), **names}, tr("Add to"))
        self.into.currentIndexChanged.connect(self._follow_client)
        if session and (own := session.project.setting(CLIENT)) in self._clients:
            self.into.set_value(own)
        about = tr(
            "catdesk pairs the sentences of a document and its translation. You see the doubtful "
            "pairs before anything is added."
        )
        form = form_of(
            (tr("&Original"), self.source.box),
            (tr("&Translation"), self.target.box),
            (tr("&Add to"), self.into),
            (tr("&Memory file"), self.memory.box),
            *self.languages.rows,
        )
        self.lay_out(plain_label(about), 4, form, None)

    def apply(self) -> None:
        self.pair = pair = self.languages.pair()
        work = partial(align_documents, self.source.path, self.target.path, pair)
        self.memory_path: Callable[[], Path]
        if client := self._clients.get(self.into.value):
            self.memory_path = partial(client.memory, pair)
        else:
            path = self.memory.path if self.memory.text().strip() else self._proposed()
            path = path if path.suffix else path.with_suffix(SUFFIX)
            require_memory(path, pair)
            self.memory_path = lambda: path
        if (pairs := run_with_progress(self, tr("Aligning…"), work)) is None:
            raise Cancelled
        self.pairs = pairs

    def _choose_memory(self) -> Path | None:
        proposed = self._proposed() if self.source.text().strip() else ""
        return choose_name(self, tr("Memory file"), {tr("Memory"): [SUFFIX]}, proposed)

    def _follow_client(self) -> None:
        client = self._clients.get(self.into.value)
        self.memory.box.setEnabled(client is None)
        if client and not self.languages.target.currentText():
            self.languages.source.set_code(client.source)
            self.languages.target.set_code(client.target)

    def _proposed(self) -> Path:
        return self.source.path.with_suffix(SUFFIX)
