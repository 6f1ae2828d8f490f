"""Confidence in the window: calibration, the acceptance panel, and marks on machine translation."""

from catdesk.editing.policy import Permission
from catdesk.ui.confidence.panel import AcceptancePanel
from catdesk.ui.grid.field import Underline
from catdesk.ui.theme import Ink
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.wording import tr

_NAME = "confidence"


def install(parts: WindowParts) -> None:
    calibration = parts.session.calibration

    def tell_legend() -> None:
        # While the model loads there is nothing to warn of yet.
        parts.legend.set_calibrated(calibration.current is None or calibration.calibrated)

    calibration.changed.connect(tell_legend)
    _install_marks(parts)
    if parts.allows(Permission.STUDY):
        panel = AcceptancePanel(parts.session.editor, calibration)
        parts.panels.add(_NAME, tr("Acceptance by colour"), panel, shown=False)
        parts.closing.connect(panel.stop)
    tell_legend()


def _install_marks(parts: WindowParts) -> None:
    doubts = parts.session.doubtful_words
    tip = tr("Doubtful: a translator often puts this word differently.")

    def mark() -> None:
        field, segment = parts.grid.target, parts.session.editor.active
        # The field hears of some edits only with `editor.changed`.
        if segment and field.text == segment.target:
            lines = [Underline(*span, Ink.DOUBTFUL, tip=tip, dotted=True) for span in doubts.spans]
            field.underline(_NAME, lines)

    doubts.changed.connect(mark)
    parts.session.editor.changed.connect(mark)
