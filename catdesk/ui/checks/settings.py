"""The dialog that chooses a project's checks."""

from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from catdesk.checks.findings import SubtitleLimits
from catdesk.checks.registry import CHECKS
from catdesk.editing.aids.checking import choose_checks, chosen_checks, subtitle_limits
from catdesk.editing.jobs.clients import client_of, save_client
from catdesk.editing.jobs.materials import with_checks_of
from catdesk.project.project import Project
from catdesk.ui.checks.wording import check_titles
from catdesk.ui.widgets.buttons import check_box
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_caption, plain_label
from catdesk.ui.wording import tr


class CheckSettingsDialog(Dialog):
    """The dialog that chooses checks and subtitle limits."""

    def __init__(self, parent: QWidget, project: Project) -> None:
        super().__init__(parent, tr("Choose checks"), tr("Save"))
        self._project = project
        titles, chosen = check_titles(), chosen_checks(project)
        self.boxes = {
            check.name: check_box(titles[check.name], check in chosen) for check in CHECKS
        }
        boxes = QGridLayout()
        boxes.setHorizontalSpacing(24)
        for place, check in enumerate(CHECKS):
            column, row = divmod(place, (len(CHECKS) + 1) // 2)
            boxes.addWidget(self.boxes[check.name], row, column)
        spelling = self.tr("Misspelled words are underlined even when Spelling is not ticked here.")
        self._client = client_of(project)
        for_client = self.tr("Also for the next jobs of {}")
        name = plain_caption(self._client.name) if self._client else ""
        self.for_client = check_box(for_client.format(name), True)
        self.lay_out(
            heading(self.tr("Flag and list in this project")),
            boxes,
            plain_label(spelling, quiet=True),
            heading(self.tr("Limits for subtitles")),
            self._limits_form(subtitle_limits(project)),
            self.for_client,
        )
        self.for_client.setVisible(self._client is not None)

    def _limits_form(self, limits: SubtitleLimits) -> QFormLayout:
        self.characters = QSpinBox(minimum=1, maximum=200, value=limits.line_characters)
        self.lines = QSpinBox(minimum=1, maximum=9, value=limits.lines)
        self.speed = QDoubleSpinBox(minimum=1, maximum=99, decimals=1)
        self.speed.setValue(limits.characters_per_second)
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.FieldsStayAtSizeHint)
        for name, field in (
            (self.tr("Characters in a line"), self.characters),
            (self.tr("Lines"), self.lines),
            (self.tr("Characters a second"), self.speed),
        ):
            field.setAccessibleName(name)
            field.setMinimumWidth(80)
            form.addRow(name, field)
        return form

    def apply(self) -> None:
        limits = SubtitleLimits(self.characters.value(), self.lines.value(), self.speed.value())
        ticked = [name for name, box in self.boxes.items() if box.isChecked()]
        choose_checks(self._project, ticked, limits)
        if self._client and self.for_client.isChecked():
            save_client(with_checks_of(self._project, self._client))
