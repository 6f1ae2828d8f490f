"""How often words of each colour were really accepted, beside the simulated rate."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHideEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from catdesk.editing.model.calibration import Calibration
from catdesk.editing.typing.editor import Editor
from catdesk.predict.confidence.levels import Level
from catdesk.project.events import verdicts_after
from catdesk.project.project import Project
from catdesk.study.measures.acceptance import Acceptance, Outcomes, acceptance_in
from catdesk.ui.grid.ghost import suggested_look
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.layouts import vbox
from catdesk.ui.wording import number
from catdesk.ui.work import LatestLookup

_FEWEST_WORDS = 10
"""Fewer give no rate worth showing."""


class AcceptancePanel(QWidget):
    """The panel of acceptance rates. It reads the log's new events while it is on show."""

    def __init__(self, editor: Editor, calibration: Calibration) -> None:
        super().__init__()
        self._editor, self._calibration = editor, calibration
        self._acceptance = Acceptance()
        self._read_to = 0
        self._reading = LatestLookup(self)
        self._stopped = False
        self._headings = (self.tr("Words"), self.tr("Accepted"), self.tr("Simulated"))
        self._names = (self.tr("likely"), self.tr("uncertain"), self.tr("doubtful"))
        self.rows = {
            level: [plain_label(name, wrap=False), *(_figure() for _ in self._headings)]
            for level, name in zip(Level, self._names, strict=True)
        }
        self.note = plain_label(quiet=True)
        table = QGridLayout()
        table.setColumnStretch(0, 1)
        table.setHorizontalSpacing(14)
        for column, heading in enumerate(self._headings, 1):
            table.addWidget(_figure(heading, quiet=True), 0, column)
        for row, labels in enumerate(self.rows.values(), 1):
            for column, label in enumerate(labels):
                table.addWidget(label, row, column)
        self.setLayout(vbox(table, 4, self.note, None))
        self.setAccessibleName(self.tr("Acceptance by colour"))
        self._colour_names()
        editor.entered.connect(self._read)
        editor.confirming.connect(lambda *_: self._read())
        editor.aids_changed.connect(self._show)
        calibration.changed.connect(self._show)

    def stop(self) -> None:
        """Before the project is closed."""
        self._stopped = True
        self._reading.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._show()
        self._read()

    def hideEvent(self, event: QHideEvent) -> None:
        self._reading.cancel()
        self._acceptance, self._read_to = Acceptance(), 0

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._colour_names()

    def _read(self) -> None:
        if self.isVisible() and not self._stopped:
            self._reading.run(partial(_page, self._editor.project, self._read_to), self._take)

    def _take(self, page: tuple[Acceptance, int]) -> None:
        acceptance, last = page
        if last == self._read_to:
            self._show()
        else:
            self._acceptance.absorb(acceptance)
            self._read_to = last
            self._read()

    def _show(self) -> None:
        current = self._calibration.current
        simulated = current.fit.simulated if current else {}
        for level, (name, *figures) in self.rows.items():
            outcomes = self._acceptance.by_level.get(level, Outcomes())
            real = outcomes.acceptance if outcomes.decided >= _FEWEST_WORDS else None
            texts = (number(outcomes.decided), _percent(real), _percent(simulated.get(level)))
            for label, heading, text in zip(figures, self._headings, texts, strict=True):
                label.setText(text)
                label.setAccessibleName(f"{name.text()}, {heading}: {text}")
        self.note.setText(" ".join(filter(None, (self._about_log(), self._about_estimator()))))

    def _about_log(self) -> str:
        if self._editor.project.log.keystrokes:
            return self.tr("A word counts as accepted when you take it or type it.")
        return self.tr("Keystrokes are not logged, so no more words are counted.")

    def _about_estimator(self) -> str:
        current = self._calibration.current
        if current is None:
            return ""
        if current.fit.calibrated and current.refitted:
            return self.tr("The colours are fitted to this project’s translations.")
        if current.fit.calibrated:
            return self.tr("The simulated typist reproduced a known translation.")
        if not self._editor.aids.refitting:
            return self.tr("The colours are not calibrated for this model.")
        return self.tr(
            "The colours are not yet calibrated: type and confirm more segments, "
            "or attach a memory."
        )

    def _colour_names(self) -> None:
        for level, (name, *_) in self.rows.items():
            look, palette, font = suggested_look(level), name.palette(), name.font()
            palette.setBrush(QPalette.ColorRole.WindowText, look.foreground())
            font.setItalic(look.fontItalic())
            name.setPalette(palette)
            name.setFont(font)


def _page(project: Project, after: int) -> tuple[Acceptance, int]:
    with project.reading() as db:
        events, last = verdicts_after(db, after)
    return acceptance_in(events), last


def _figure(text: str = "", *, quiet: bool = False) -> QLabel:
    label = plain_label(text, quiet=quiet, wrap=False)
    label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    return label


def _percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"
