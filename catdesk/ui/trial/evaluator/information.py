"""The page of what translators read first."""

from PySide6.QtWidgets import QFormLayout, QLineEdit

from catdesk.study.trial.file import Trial
from catdesk.ui.trial.evaluator.page import SavedText, TrialPage
from catdesk.ui.wording import tr


class InformationPage(TrialPage):
    """The page of the information sheet and the typing test."""

    def __init__(self, trial: Trial) -> None:
        about = tr(
            "Translators read this sheet before they consent. Give a contact, and add how long "
            "the data are kept."
        )
        super().__init__(trial, tr("Information sheet"), about)
        self.name = QLineEdit()
        self.name.editingFinished.connect(
            lambda: self.save(title=self.name.text().strip() or trial.path.stem)
        )
        self.contact = QLineEdit(placeholderText=tr("who runs the trial, and how to reach them"))
        self.contact.editingFinished.connect(lambda: self.save(contact=self.contact.text().strip()))
        self.sheet = SavedText(self.title, lambda text: self.save(information=text))
        self.passage = SavedText(tr("Typing test"), lambda text: self.save(passage=text))
        self.passage.setPlaceholderText(
            tr("Two or three sentences in the target language, to be copied. Empty for no test.")
        )
        self.passage.setFixedHeight(5 * self.fontMetrics().lineSpacing())
        form = QFormLayout()
        form.addRow(tr("&Title:"), self.name)
        form.addRow(tr("&Contact:"), self.contact)
        form.addRow(tr("&Sheet:"), self.sheet)
        form.addRow(tr("T&yping test:"), self.passage)
        self.column.addLayout(form, 1)

    def refresh(self) -> None:
        design, frozen = self.trial.design, bool(self.trial.frozen)
        self.name.setText(design.title)
        self.name.setReadOnly(frozen)
        self.contact.setText(design.contact)
        self.contact.setReadOnly(frozen)
        self.sheet.show_text(design.information, frozen=frozen)
        self.passage.show_text(design.passage, frozen=frozen)
