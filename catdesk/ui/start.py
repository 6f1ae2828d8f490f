"""The start screen."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QMainWindow,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from catdesk.project.sample import sample_project
from catdesk.ui.commands import Commands, Menu
from catdesk.ui.help import add_help, add_themes
from catdesk.ui.recent import recent_files
from catdesk.ui.widgets.labels import heading, plain_label, plain_tip
from catdesk.ui.widgets.messages import reporting
from catdesk.ui.window_parts import Tools
from catdesk.ui.windows import FileDropFilter


class StartWindow(QMainWindow):
    def __init__(
        self,
        open_files: Callable[[list[Path]], None],
        choose_files: Callable[[], None],
        install_tools: Callable[[Tools], None],
    ) -> None:
        super().__init__()
        self._open_files = open_files
        self.setWindowTitle("catdesk")
        self.resize(900, 500)
        FileDropFilter(self, open_files)
        self.commands = commands = Commands(self)
        commands.add("open", Menu.FILE, self.tr("&Open…"), choose_files, "Ctrl+O")
        commands.add("sample", Menu.FILE, self.tr("Open the &sample"), self._open_sample)
        install_tools(Tools(self, commands, None, lambda path: open_files([path])))
        commands.separator(Menu.FILE)
        commands.add("quit", Menu.FILE, self.tr("&Quit"), QApplication.closeAllWindows, "Ctrl+Q")
        add_themes(commands)
        add_help(self, commands)
        page = QWidget()
        self.setCentralWidget(page)
        columns = QHBoxLayout(page)
        columns.setContentsMargins(44, 36, 44, 36)
        columns.setSpacing(44)
        columns.addLayout(self._beginnings(choose_files), 1)
        columns.addLayout(self._recent(), 1)

    def _beginnings(self, choose_files: Callable[[], None]) -> QVBoxLayout:
        icon = QLabel(pixmap=self.windowIcon().pixmap(QSize(44, 44), self.devicePixelRatio()))
        title = QHBoxLayout()
        title.setSpacing(12)
        title.addWidget(icon)
        title.addWidget(heading("catdesk", 2.2), 1)
        column = QVBoxLayout()
        column.setSpacing(8)
        column.addLayout(title)
        promise = self.tr("Translate with a model that finishes your sentences, on this computer.")
        column.addWidget(plain_label(promise, quiet=True))
        formats = self.tr(
            "Word, PowerPoint, Excel, XLIFF, PO, HTML, subtitles and more. You can also drop "
            "files on this window."
        )
        sample = self.tr("A short English text to put into German.")
        for text, detail, run in (
            (self.tr("Open a document or project…"), formats, choose_files),
            (self.tr("Try the sample"), sample, self._open_sample),
        ):
            button = QPushButton(text, autoDefault=True)
            button.setFont(heading("").font())
            button.setMinimumHeight(44)
            button.clicked.connect(lambda _checked=False, run=run: run())
            column.addSpacing(24)
            column.addWidget(button)
            column.addWidget(plain_label(detail, quiet=True))
        column.addStretch(1)
        study = self.tr("To time or judge machine translation, see the Study menu.")
        column.addWidget(plain_label(study, quiet=True))
        return column

    def _recent(self) -> QVBoxLayout:
        self.recent = QListWidget()
        self.recent.setSpacing(4)
        self.recent.setAccessibleName(self.tr("Recent projects"))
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
        column = QVBoxLayout()
        column.setSpacing(8)
        column.addWidget(heading(self.tr("Recent projects")))
        column.addWidget(self.recent, 1)
        return column

    def _open_sample(self) -> None:
        with reporting(self):
            self._open_files([sample_project()])
