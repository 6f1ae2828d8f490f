"""The start screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QLayout, QListWidget, QListWidgetItem, QMainWindow

from catdesk.project.sample import sample_project
from catdesk.ui.commands import Commands, Menu
from catdesk.ui.help import add_opening, add_quit_and_help, add_themes
from catdesk.ui.preferences import recent_files
from catdesk.ui.widgets.buttons import button
from catdesk.ui.widgets.labels import heading, plain_label, plain_tip
from catdesk.ui.widgets.layouts import boxed, hbox, named, vbox
from catdesk.ui.window_parts import Tools
from catdesk.ui.windows import FileDropFilter


class StartWindow(QMainWindow):
    """The window that opens files and recent projects."""

    def __init__(
        self,
        open_files: Callable[[list[Path]], None],
        choose_files: Callable[[], None],
        install_tools: Callable[[Tools], None],
    ) -> None:
        super().__init__()
        self._open_files = open_files
        self.setWindowTitle("catdesk")
        self.resize(900, 580)
        FileDropFilter(self, open_files)
        self.commands = commands = Commands(self)
        add_opening(self, commands, choose_files, lambda path: open_files([path]))
        commands.add("sample", Menu.FILE, self.tr("Open the &sample"), self._open_sample)
        commands.add("clients", Menu.FILE, self.tr("&Manage clients…"), self._show_clients)
        commands.add("align", Menu.MEMORY, self.tr("A&lign documents…"), self._align)
        install_tools(Tools(self, commands, None, lambda path: open_files([path])))
        add_themes(commands)
        add_quit_and_help(self, commands)
        halves = ((self._beginnings(choose_files), 1), (self._recent(), 1))
        self.setCentralWidget(boxed(hbox(*halves, margin=40, spacing=44)))

    def _beginnings(self, choose_files: Callable[[], None]) -> QLayout:
        icon = QLabel(pixmap=self.windowIcon().pixmap(QSize(44, 44), self.devicePixelRatio()))
        column = vbox(hbox(icon, (heading("catdesk", 2.2), 1), spacing=12), spacing=8)
        promise = self.tr("Translate with a model that finishes your sentences, on this computer.")
        column.addWidget(plain_label(promise, quiet=True))
        formats = self.tr(
            "Word, PowerPoint, Excel, XLIFF, PO, HTML, subtitles and more. You can also drop "
            "files on this window."
        )
        sample = self.tr("A short English text to put into German.")
        old = self.tr("Make a memory from a document and its translation.")
        for text, detail, run in (
            (self.tr("Open a document or project…"), formats, choose_files),
            (self.tr("Try the sample"), sample, self._open_sample),
            (self.tr("Align old translations…"), old, self._align),
        ):
            made = button(text, run)
            made.setAutoDefault(True)
            made.setFont(heading("").font())
            made.setMinimumHeight(44)
            column.addLayout(vbox(24, made, plain_label(detail, quiet=True)))
        column.addStretch(1)
        study = self.tr("To time or judge machine translation, see the Study menu.")
        column.addWidget(plain_label(study, quiet=True))
        return column

    def _recent(self) -> QLayout:
        self.recent = named(QListWidget(), self.tr("Recent projects"))
        self.recent.setSpacing(4)
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        paths = recent_files()
        for path in paths:
            item = QListWidgetItem(f"{path.name}\n{path.parent}", self.recent)
            item.setToolTip(plain_tip(str(path)))
        if not paths:
            item = QListWidgetItem(self.tr("The projects that you open appear here."), self.recent)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.recent.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.recent.itemActivated.connect(
            lambda item: self._open_files(paths[self.recent.row(item) :][:1])
        )
        return vbox(heading(self.tr("Recent projects")), (self.recent, 1), spacing=8)

    def _show_clients(self) -> None:
        from catdesk.ui.jobs.clients import show_clients

        show_clients(self)

    def _align(self) -> None:
        from catdesk.ui.memory.aligning import align_in_dialogs

        align_in_dialogs(self)

    def _open_sample(self) -> None:
        self._open_files([sample_project()])
