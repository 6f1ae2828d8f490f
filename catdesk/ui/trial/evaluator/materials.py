"""The page of the memory and the glossary."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel

from catdesk.formats.tables.reading import TABLE_SUFFIXES
from catdesk.memory import schema
from catdesk.progress import Progress
from catdesk.study.trial import materials
from catdesk.study.trial.file import Trial
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_file
from catdesk.ui.trial.evaluator.page import TrialPage
from catdesk.ui.widgets.labels import heading, plain_label
from catdesk.ui.widgets.layouts import hbox
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_Read = Callable[[Path, LanguagePair, Progress], materials.MaterialFile]


class MaterialsPage(TrialPage):
    """The page of a trial's memory and glossary."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Both are optional. They go out in the translators' files, and serve the conditions "
            "that have them switched on. What a translator adds never reaches another condition."
        )
        super().__init__(trial, tr("Memory and glossary"), about)
        self._memory = self._section(
            materials.MEMORY, tr("Memory"), (".tmx", schema.SUFFIX), materials.memory_from
        )
        self._glossary = self._section(
            materials.GLOSSARY, tr("Glossary"), (".tbx", *TABLE_SUFFIXES), materials.glossary_from
        )
        self.column.addStretch()

    def refresh(self) -> None:
        design = self.trial.design
        for label, material in ((self._memory, design.memory), (self._glossary, design.glossary)):
            label.setText(
                tr("{0}. Entries: {1}").format(material.name, number(material.entries))
                if material
                else tr("None")
            )
        super().refresh()

    def _section(self, kind: str, title: str, suffixes: tuple[str, ...], read: _Read) -> QLabel:
        def choose() -> None:
            if path := choose_file(self, title, {title: suffixes}):
                work = partial(read, path, self.trial.design.languages)
                if contents := run_with_progress(self, tr("Importing…"), work):
                    self._put(contents)

        label = plain_label()
        choosing = self.action(tr("Choose a file…"), choose)
        removing = self.action(tr("Use none"), lambda: self._put(materials.MaterialFile(kind)))
        for each in (choosing, removing):
            each.setAccessibleName(f"{title}: {each.text()}")
        self.column.addSpacing(10)
        self.column.addWidget(heading(title))
        self.column.addWidget(label)
        self.column.addLayout(hbox(choosing, removing, None))
        return label

    def _put(self, contents: materials.MaterialFile) -> None:
        with self.trial.designing() as db:
            materials.put_material(self.trial, db, contents)
