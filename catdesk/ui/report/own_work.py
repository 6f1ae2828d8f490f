"""The reports on the project that is open in the editor."""

from collections.abc import Callable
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
    """The Study menu's commands on the open project."""

    def __init__(self, window: QWidget, editor: Editor) -> None:
        self._window, self._editor, self._project = window, editor, editor.project

    def show_statistics(self) -> None:
        self._show(actions.show_report, partial(keep_costs, self._project))

    def show_forms(self) -> None:
        self._show(actions.show_forms, ProjectLogbook(self._project))

    def show_replay(self) -> None:
        active = self._editor.active
        self._show(actions.show_replay, active.id if active else None)

    def export_tables(self) -> None:
        self._show(actions.export_tables)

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

    def _show(self, action: Callable[..., None], *arguments: object) -> None:
        """Time spent reading one's statistics is not work on the active segment."""
        active, cursor = self._editor.active, self._editor.cursor
        self._editor.enter(None)
        try:
            self._project.save()
            action(self._window, self._project.path, *arguments)
        finally:
            self._editor.enter(active.id if active else None, cursor)
