"""The dialog that gets a spelling dictionary, and holds the user's own words."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from catdesk.checks.spelling.dictionaries import dictionary_for
from catdesk.checks.spelling.installing import add_dictionary, can_download, download_dictionary
from catdesk.checks.spelling.own_words import own_words, save_own_words
from catdesk.text.languages import language_name
from catdesk.ui.choosers import choose_file
from catdesk.ui.theme import Ink
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.dialogs import Dialog
from catdesk.ui.widgets.labels import heading, plain_label, plain_tip
from catdesk.ui.widgets.messages import inform, reporting
from catdesk.ui.wording import tr
from catdesk.ui.work import run_with_progress


class DictionaryDialog(Dialog):
    """The dialog of the dictionary and own words, which are saved however it is closed."""

    def __init__(self, parent: QWidget, language: str, client: Path | None) -> None:
        """With a client's folder, the words are that client's."""
        self._client = client
        self._words = own_words(language, client)
        super().__init__(parent, tr("Dictionary and own words"), size=(580, 440))
        self._language = language
        self.state = Bar(background=Ink.PAPER)
        self.state.add_button(self.tr("Download"), self._download).setEnabled(
            can_download(language)
        )
        self.state.add_button(self.tr("Add a file…"), self._add)
        self.words = QPlainTextEdit("\n".join(self._words), tabChangesFocus=True)
        title = self.tr("This client's words") if client else self.tr("My words")
        self.words.setAccessibleName(title)
        sources = self.tr(
            "Downloads come from LibreOffice's collection on GitHub; none of your text is sent. "
            "A file can be a LibreOffice or Firefox extension, or a .dic file beside its .aff."
        )
        own = self.tr("One a line. They count as right in all your {} translations.")
        if client:
            own = self.tr("One a line. They count as right in this client's {} jobs alone.")
        self.lay_out(
            *(heading(self.tr("Dictionary")), self.state, plain_label(sources, quiet=True), 8),
            heading(title),
            plain_label(own.format(language_name(language)), quiet=True),
            (self.words, 1),
        )
        self._describe()

    def reject(self) -> None:
        with reporting(self):
            if (words := self.words.toPlainText().split()) != self._words:
                # Other windows may have added some.
                kept = set(own_words(self._language, self._client)) - set(self._words)
                self._words = words  # If they cannot be saved, closing again gives them up.
                save_own_words(self._language, [*words, *kept], self._client)
            super().reject()

    def _describe(self) -> None:
        found = dictionary_for(self._language)
        text = self.tr("In use: {}") if found else self.tr("There is none for {} yet.")
        self.state.label.setText(
            text.format(language_name(found.language if found else self._language))
        )
        self.state.label.setToolTip(plain_tip(str(found.words_file) if found else ""))

    def _download(self) -> None:
        run_with_progress(
            self, self.tr("Downloading…"), partial(download_dictionary, self._language)
        )
        self._describe()

    def _add(self) -> None:
        kinds = {self.tr("Hunspell dictionaries"): (".oxt", ".xpi", ".zip", ".dic", ".aff")}
        if (path := choose_file(self, self.tr("Add a dictionary"), kinds)) is None:
            return
        added = run_with_progress(
            self, self.tr("Adding…"), lambda _: add_dictionary(path, self._language)
        )
        self._describe()
        if added and dictionary_for(self._language) not in added:
            text = self.tr(
                "The dictionary for {} was added, but it is not the one for this project."
            )
            inform(self, text.format(language_name(added[0].language)))
