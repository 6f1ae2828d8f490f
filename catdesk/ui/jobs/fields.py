"""The fields that say whose job it is, and in which languages."""

from catdesk.editing.jobs.clients import all_clients, client_faults, find_client
from catdesk.errors import CatdeskError
from catdesk.text.languages import LanguagePair
from catdesk.ui.widgets.labels import plain_label
from catdesk.ui.widgets.language_box import LanguageBox
from catdesk.ui.widgets.layouts import FormRow
from catdesk.ui.widgets.typed_choice import TypedChoice
from catdesk.ui.wording import tr


class LanguageFields:
    """The boxes for a source and a target language."""

    def __init__(self, source: str | None, target: str | None) -> None:
        self.source = LanguageBox(tr("Source language"), source)
        self.target = LanguageBox(tr("Target language"), target)
        self.rows: list[FormRow] = [
            (tr("Translate &from"), self.source),
            (tr("&Into"), self.target),
        ]

    def pair(self) -> LanguagePair:
        languages = LanguagePair(self.source.code(), self.target.code())
        if languages.source == languages.target:
            raise CatdeskError(tr("Choose two different languages."))
        return languages


class ClientField(TypedChoice):
    """A client's name: one from the list, a new one, or none. `effect` says what will happen."""

    def __init__(self, name: str = "") -> None:
        super().__init__(tr("Client"), tr("None. Choose one, or type a new name"))
        self.addItems([client.name for client in all_clients()])
        self.effect = plain_label(quiet=True, wrap=False)
        self.currentTextChanged.connect(self._explain)
        self.setCurrentIndex(self.findText(name))
        self._explain()

    @property
    def client_name(self) -> str | None:
        return self.currentText().strip() or None

    def _explain(self) -> None:
        if self.client_name is None:
            self.effect.setText(tr("The job learns only from itself."))
        elif find_client(self.client_name):
            self.effect.setText(tr("The job gets this client's memory, terms, checks and rates."))
        else:
            self.effect.setText(tr("A new client, whose memory gets all that you confirm."))
        if faults := client_faults():
            self.effect.setWordWrap(True)
            self.effect.setText("\n".join([self.effect.text(), *faults]))
