"""Confidence in the window: calibration, the acceptance panel, and marks on machine translation."""

from catdesk.editing.model.calibration import Calibration
from catdesk.editing.model.doubtful_words import DoubtfulWords
from catdesk.ui.confidence.panel import AcceptancePanel
from catdesk.ui.grid.field import Underline
from catdesk.ui.theme import Ink
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr
from catdesk.ui.work import on_ui_thread

_NAME = "confidence"


def install(parts: WindowParts) -> None:
    calibration = Calibration(parts.session)
    calibration.finished.connect(on_ui_thread(parts.window, calibration.take))

    def tell_legend() -> None:
        # While the model loads there is nothing to warn of yet.
        parts.legend.set_calibrated(calibration.current is None or calibration.calibrated)

    calibration.changed.connect(tell_legend)
    parts.closing.connect(calibration.close)
    _install_marks(parts)
    # Seeing their own figures might change how a trial's translators work.
    if not parts.session.project.setting("trial"):
        panel = AcceptancePanel(parts.session.editor, calibration)
        parts.panels.add(_NAME, tr("Acceptance by colour"), panel, shown=False)
        parts.closing.connect(panel.stop)
    tell_legend()
    calibration.follow()


def _install_marks(parts: WindowParts) -> None:
    doubts = DoubtfulWords(parts.session)
    tip = tr("Doubtful: a translator often puts this word differently.")

    def mark() -> None:
        field, segment = parts.grid.target, parts.session.editor.active
        # The field hears of some edits only with `editor.changed`.
        if segment and field.text == segment.target:
            lines = [Underline(*span, Ink.DOUBTFUL, tip=tip, dotted=True) for span in doubts.spans]
            field.underline(_NAME, lines)

    doubts.finished.connect(on_ui_thread(parts.window, doubts.take))
    doubts.changed.connect(mark)
    parts.session.editor.changed.connect(mark)
    parts.closing.connect(doubts.close)
    doubts.follow()
