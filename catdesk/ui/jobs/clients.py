"""The list of clients, and the form for one."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from catdesk.editing.aids.counting import BAND_TITLES
from catdesk.editing.jobs.clients import (
    Client,
    all_clients,
    client_faults,
    client_named,
    delete_client,
    new_client,
    save_client,
)
from catdesk.editing.jobs.materials import add_material, files_to_read
from catdesk.editing.jobs.rates import MAX_WEIGHT, Rates, word_price
from catdesk.editing.session import Session
from catdesk.memory.wordcount import Band
from catdesk.project.attachments import CLIENT, MEMORIES
from catdesk.project.glossary import GLOSSARIES, glossary_of
from catdesk.text.languages import LanguagePair
from catdesk.ui.choosers import choose_files
from catdesk.ui.glossary.files import TERM_SUFFIXES
from catdesk.ui.jobs.fields import LanguageFields
from catdesk.ui.widgets.buttons import button, check_box
from catdesk.ui.widgets.dialogs import Dialog, confirm_erasure
from catdesk.ui.widgets.labels import heading, plain_caption, plain_label
from catdesk.ui.widgets.layouts import form_of, hbox, named, vbox
from catdesk.ui.widgets.messages import answered
from catdesk.ui.widgets.tree import ItemList
from catdesk.ui.wording import number, tr
from catdesk.ui.work import run_with_progress

_REMARKS_SHOWN = 5


def show_clients(parent: QWidget, session: Session | None = None) -> None:
    answered(ClientsDialog(parent, session))


class ClientsDialog(Dialog):
    """The list of clients. Files added to the open job's client serve that job at once."""

    def __init__(self, parent: QWidget, session: Session | None) -> None:
        super().__init__(parent, tr("Clients"), size=(720, 400))
        self._session = session
        self.table = ItemList(tr("Clients"), (tr("Client"), tr("Languages"), tr("Price of a word")))
        self.news = plain_label(quiet=True)
        self._needing_client = [
            button(tr("&Edit…"), lambda: self._edit(self._chosen)),
            button(tr("&Add files…"), self._add_files),
            button(tr("&Delete…"), self._delete),
        ]
        self.table.itemActivated.connect(lambda: self._needing_client[0].click())
        about = tr(
            "A client's jobs share one memory and glossary, which no other client's job sees. "
            "Add files to bring in the client's old translations and terms."
        )
        new = button(tr("&New…"), lambda: self._edit(new_client("", LanguagePair("en", ""))))
        buttons = vbox(new, 12, *self._needing_client, None)
        self.faults = plain_label("\n".join(client_faults()))
        table = hbox((self.table, 1), buttons)
        self.lay_out(plain_label(about), (table, 1), self.faults, self.news)
        self.faults.setVisible(bool(self.faults.text()))
        self._own = session.project.setting(CLIENT) if session else None
        self._fill(self._own)
        (self.table if self._clients else new).setFocus()

    @property
    def _chosen(self) -> Client:
        return self._clients[self.table.currentIndex().row()]

    def _edit(self, client: Client) -> None:
        form = ClientForm(self, client)
        if answered(form):
            self._fill(form.client.id)

    def _add_files(self) -> None:
        client, session = self._chosen, self._session
        job = session if client.id == self._own else None
        languages = job.project.languages if job else client.languages
        suffixes = (".tmx", ".sdltm", MEMORIES.suffix, GLOSSARIES.suffix, *TERM_SUFFIXES)
        news = []
        try:
            for path in choose_files(self, tr("Add files"), {tr("Memories and terms"): suffixes}):
                work = partial(add_material, client_named(client.name), path, languages)
                added = run_with_progress(self, tr("Importing {}…").format(path.name), work)
                if added is not None:
                    told = tr("New entries from {}: {}. Left out: {}.")
                    news.append(told.format(path.name, number(added.new), number(added.left_out)))
                    news += added.remarks[:_REMARKS_SHOWN]
                elif path.resolve() in client_named(client.name).shared:
                    news.append(tr("{} is attached.").format(path.name))
        finally:
            self.news.setText(" ".join(news))
            self._fill(client.id)
            if job and news:
                _catch_up(job, self._chosen)

    def _delete(self) -> None:
        question = tr(
            "Delete {} for good, with its memories and glossaries? Its projects stay, with their "
            "own translations."
        )
        if confirm_erasure(self, question.format(self._chosen.name), tr("Delete")):
            delete_client(self._chosen)
            self._fill(None)

    def _fill(self, chosen: str | None) -> None:
        """`chosen` is a client's id."""

        def price(rates: Rates) -> str:
            return "" if rates.per_word is None else f"{rates.per_word} {rates.currency}"

        self._clients = all_clients()
        self.table.show_rows((c.name, str(c.languages), price(c.rates)) for c in self._clients)
        ids = [client.id for client in self._clients]
        self.table.choose(ids.index(chosen) if chosen and chosen in ids else 0)
        for each in self._needing_client:
            each.setEnabled(bool(ids))


def _catch_up(session: Session, client: Client) -> None:
    memories, glossary = session.memories, glossary_of(session.project)
    used = [e.path for e in memories.attachments] + [e.path for e in glossary.attachments]
    languages = session.project.languages
    for holder, paths in (
        (memories, files_to_read(client, MEMORIES, languages)),
        (glossary, files_to_read(client, GLOSSARIES, languages)),
    ):
        for path in paths:
            if path not in used:
                holder.attach(path)
        holder.refresh()


class ClientForm(Dialog):
    """A dialog for a client's name, languages, typography and rates."""

    def __init__(self, parent: QWidget, client: Client) -> None:
        super().__init__(parent, client.name or tr("New client"), tr("Save"), (580, 0))
        self.client = client
        rates = client.rates
        self.name = QLineEdit(client.name)
        self.languages = LanguageFields(client.source, client.target)
        self.typography = check_box(tr("&Typography as you type"), client.typography)
        self.rate = QLineEdit("" if rates.per_word is None else str(rates.per_word))
        self.currency = QLineEdit(rates.currency, placeholderText="EUR", maxLength=10)
        self.weights = {
            band: QSpinBox(suffix="%", maximum=MAX_WEIGHT, value=rates.weight(band))
            for band in Band
        }
        self.shared = {path: check_box(plain_caption(path.name), True) for path in client.shared}
        self.lay_out(
            form_of(
                (tr("&Name"), self.name),
                *self.languages.rows,
                ("", self.typography),
                *(
                    (tr("Also reads") * (not at), box)
                    for at, box in enumerate(self.shared.values())
                ),
                (tr("&Price of a word"), self.rate),
                (tr("C&urrency"), self.currency),
            ),
            heading(tr("Share of the price for each match")),
            self._weight_grid(),
        )

    def _weight_grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        for place, (band, box) in enumerate(self.weights.items()):
            column, row = divmod(place, len(Band) // 2)
            grid.addWidget(QLabel(title := tr(BAND_TITLES[band])), row, 3 * column)
            grid.addWidget(named(box, title), row, 3 * column + 1)
        grid.setColumnStretch(2, 1)
        return grid

    def apply(self) -> None:
        languages = self.languages.pair()
        weights = {band: box.value() for band, box in self.weights.items()}
        changed = replace(
            self.client,
            name=self.name.text(),
            source=languages.source,
            target=languages.target,
            typography=self.typography.isChecked(),
            rates=Rates(word_price(self.rate.text()), self.currency.text().strip(), weights),
            shared=tuple(path for path, box in self.shared.items() if box.isChecked()),
        )
        self.client = save_client(changed)
