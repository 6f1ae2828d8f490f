"""The reports on the project that is open in the editor."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from catdesk.editing.typing.editor import Editor
from catdesk.errors import CatdeskError
from catdesk.project.phases import add_phase_time
from catdesk.study.forms.logbook import ProjectLogbook
from catdesk.study.loading.project import keep_costs
from catdesk.ui.report import actions
from catdesk.ui.report.phase_time import ask_phase_time
from catdesk.ui.wording import tr


class OwnWork:
    def __init__(self, window: QWidget, editor: Editor) -> None:
        self._window, self._editor, self._project = window, editor, editor.project

    def show_statistics(self) -> None:
        with self._away():
            actions.show_report(
                self._window, self._project.path, partial(keep_costs, self._project)
            )

    def show_forms(self) -> None:
        with self._away():
            actions.show_forms(self._window, self._project.path, ProjectLogbook(self._project))

    def show_replay(self) -> None:
        active = self._editor.active
        with self._away():
            actions.show_replay(self._window, self._project.path, active.id if active else None)

    def export_tables(self) -> None:
        with self._away():
            actions.export_tables(self._window, self._project.path)

    def time_outside_work(self) -> None:
        """For the text of the active segment. In a trial the task's clock runs on meanwhile."""
        project = self._project
        segment = self._editor.active or next(iter(self._editor.segments), None)
        if segment is None:
            raise CatdeskError(tr("There is no text to charge the time to. Open or start one."))
        if spent := ask_phase_time(
            self._window, project.clock, project.documents[segment.document].name
        ):
            add_phase_time(
                project, replace(spent, document=segment.document, task=project.log.task)
            )

    @contextmanager
    def _away(self) -> Iterator[None]:
        """Time spent reading one's statistics is not work on the active segment."""
        active, cursor = self._editor.active, self._editor.cursor
        self._editor.enter(None)
        try:
            self._project.save()
            yield
        finally:
            self._editor.enter(active.id if active else None, cursor)
