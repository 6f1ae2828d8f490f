"""Whether the confidences in the real window's log are true.

A typist produces references with key events: Tab where the reference goes on with the next word,
and else its next character. Every default is on, learning and refitting included.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.window.editor import application, news, open_editor, project_of
from catdesk.predict.confidence.scores import Chances, Labels, auc, calibration_error
from catdesk.project.project import Project
from catdesk.study.measures.suggestions import ShownWord, WordOutcome, shown_words
from catdesk.ui.window_parts import WindowParts

WORDS = 3000
EVERY = 18
_DRAWS = 2000
_TAKEN = (WordOutcome.ACCEPTED, WordOutcome.TYPED_THROUGH)


def type_segment(parts: WindowParts, reference: str) -> None:
    session, field = parts.session, parts.grid.target
    completion, done = session.editor.completion, 0
    while done < len(reference):
        while completion.awaited:
            session.predictor.wait_idle(0.01)
            session.deliver()
        if completion.shown and reference.startswith(word := completion.shown[0].text, done):
            QTest.keyClick(field, Qt.Key.Key_Tab)
            done += len(word)
        else:
            action, plain = QTest.KeyAction.Click, Qt.KeyboardModifier.NoModifier
            QTest.sendKeyEvent(action, field, Qt.Key.Key_unknown, reference[done], plain)
            done += 1
    QTest.keyClick(field, Qt.Key.Key_Return)
    QApplication.processEvents()
    if session.calibration.busy:
        session.settle()


def logged_words(folder: Path, pairs: Sequence[tuple[str, str]]) -> list[ShownWord]:
    """The words at a word boundary that were accepted or rejected."""
    path = project_of(folder, [source for source, _ in pairs])
    parts = open_editor(path, aided=True)
    for _, reference in pairs:
        type_segment(parts, reference)
    parts.window.close()
    with Project(path) as project:
        words = [word for word in shown_words(project.events()) if not word.mid_word]
    return [word for word in words if word.outcome in (*_TAKEN, WordOutcome.REJECTED)]


def report(title: str, chances: Chances, labels: Labels, segments: Sequence[int]) -> None:
    """With an interval over segments, and the error that true confidences would show by chance."""
    generator = np.random.default_rng(0)
    groups = [np.flatnonzero(np.equal(segments, segment)) for segment in set(segments)]
    resampled, by_chance = [], []
    for _ in range(_DRAWS):
        drawn = np.concatenate([groups[at] for at in generator.choice(len(groups), len(groups))])
        resampled.append(calibration_error(chances[drawn], labels[drawn]))
        by_chance.append(calibration_error(chances, generator.random(len(chances)) < chances))
    print(
        f"{title}: {len(labels):,} words, {labels.mean():.1%} accepted, mean confidence "
        f"{chances.mean():.1%}, AUC {auc(chances, labels):.3f}\n"
        f"  Calibration error {calibration_error(chances, labels):.3f}, standard error "
        f"{np.std(resampled):.3f}; by chance alone {np.mean(by_chance):.3f}, "
        f"and under {np.percentile(by_chance, 95):.3f} in 95% of runs"
    )


def main(folder: Path) -> None:
    _application = application()
    words = logged_words(folder, news(EVERY))
    chances = np.array([word.confidence for word in words])
    labels = np.array([word.outcome in _TAKEN for word in words])
    report("The window's log", chances, labels, [word.event.segment for word in words])
    print(f"Target: at most 0.025, on {WORDS:,} words or more")
