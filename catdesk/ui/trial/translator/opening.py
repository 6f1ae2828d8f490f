"""Opening a translator's file. Until they consent, nothing is written to it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from catdesk.project.clock import Clock
from catdesk.study.trial.assignment import Assignment, RunStage, peek
from catdesk.study.trial.run import open_run
from catdesk.ui.features import FEATURES
from catdesk.ui.trial.translator.endings import withdrawn_page
from catdesk.ui.trial.translator.navigator import RunNavigator
from catdesk.ui.trial.translator.page import TranslatorPage, information_of, page_window, title_of
from catdesk.ui.widgets.messages import inform
from catdesk.ui.window import EditorWindow
from catdesk.ui.window_parts import WindowParts
from catdesk.ui.windows import open_windows, show_window
from catdesk.ui.wording import number, tr


def translators_window(path: Path, clock: Clock | None = None) -> QWidget:
    for window in open_windows():
        if isinstance(window, EditorWindow) and window.parts.session.project.path == path.resolve():
            return window
    assignment, record = peek(path)
    if record.stage is RunStage.WITHDRAWN:
        return page_window(assignment, withdrawn_page(path))
    if record.stage is RunStage.CONSENT:
        return page_window(assignment, _consent_page(path, assignment, clock))
    return _editor(path, clock)


def _editor(path: Path, clock: Clock | None) -> QWidget:
    run = open_run(path, clock)

    def install(parts: WindowParts) -> None:
        RunNavigator(parts, run)

    return EditorWindow(run.session, (*FEATURES, install), title_of(run.assignment))


def _consent_page(path: Path, assignment: Assignment, clock: Clock | None) -> TranslatorPage:
    def agree() -> None:
        show_window(_editor(path, clock))
        page.window().close()

    def decline() -> None:
        inform(page, tr("Nothing has been recorded. You can delete the file."))
        page.window().close()

    words = number(sum(task.text.words for task in assignment.tasks))
    above = tr("Your code is {0}. Texts to translate: {1}, with {2} words in all.")
    page = TranslatorPage(
        assignment.title, above.format(assignment.code, len(assignment.tasks), words)
    )
    page.say(information_of(assignment))
    kept = tr(
        "Your work will be saved in {0}. If you opened the file straight from an e-mail, close "
        "this window and save the file in a folder of your own first."
    )
    page.say(kept.format(path.resolve()), quiet=True)
    page.offer(tr("I agree to take part"), agree)
    page.offer(tr("I decline"), decline)
    return page
