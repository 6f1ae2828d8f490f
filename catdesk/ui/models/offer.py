"""The bar that says why there are no suggestions, and fetches a model while typing goes on."""

from concurrent.futures import Future
from pathlib import PurePath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from catdesk.editing.model.status import ModelStatus
from catdesk.errors import Cancelled
from catdesk.predict.models.catalogue import CatalogueEntry, none_on_offer, offers
from catdesk.predict.models.install import InstallError, install
from catdesk.predict.models.store import Model
from catdesk.text.languages import LanguagePair
from catdesk.ui.widgets.bar import Bar
from catdesk.ui.widgets.labels import plain_caption
from catdesk.ui.widgets.layouts import named
from catdesk.ui.wording import number, tr
from catdesk.ui.work import BackgroundTask, on_ui_thread


def terms_of(offer: CatalogueEntry) -> str:
    return tr("{} MB, licence {}").format(number(offer.megabytes), offer.licence)


class ModelOffer(Bar):
    """The bar that offers to download a model."""

    installed = Signal(str)
    others_wanted = Signal()

    def __init__(self, languages: LanguagePair) -> None:
        super().__init__()
        self._languages = languages
        self._offer: CatalogueEntry | None = None
        self._reason = ""
        self._task: BackgroundTask[Model] | None = None
        self._ended = on_ui_thread(self, self._finish)
        self._progress = named(QProgressBar(textVisible=False), self.tr("Download"))
        self._progress.setMaximumWidth(220)
        self.row.addWidget(self._progress)
        self.download = self.add_button("", self._start)
        self._others = self.add_button(self.tr("Other models…"), self.others_wanted.emit)
        self._later = self.add_button(self.tr("Not now"), self.hide)
        self.cancel = self.add_button(self.tr("Cancel"), self.stop)

    def follow(self, missing: ModelStatus | None) -> None:
        """Show the predictor's reason for having no model, or with None go away."""
        if self._task is None:
            self.setVisible(missing is not None)
            if missing is not None:
                ranked = offers(self._languages)
                same = (offer for offer in ranked if offer.name == missing.name)
                why = missing.message if ranked or missing.name else none_on_offer(self._languages)
                reason = self.tr("There are no suggestions. {}").format(why)
                self._propose(reason, next(same, next(iter(ranked), None)))

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _propose(self, reason: str, offer: CatalogueEntry | None) -> None:
        self._reason, self._offer = reason, offer
        if offer is not None:
            how = self.tr("{} is a download from huggingface.co ({}), and then works offline.")
            reason += " " + how.format(PurePath(offer.name).name, terms_of(offer))
            self.download.setText(
                plain_caption(self.tr("Download {}").format(PurePath(offer.name).name))
            )
        self.label.setText(reason)
        self._show_controls()

    def _start(self) -> None:
        if self._offer is not None:
            name = self._offer.name
            self._task = BackgroundTask(lambda progress: install(name, self._languages, progress))
            self._task.show_on(self._progress)
            self._task.outcome.add_done_callback(self._ended)
            self.label.setText(self.tr("Downloading {}. You can go on typing.").format(name))
            self._show_controls()

    def _finish(self, outcome: Future[Model]) -> None:
        self._task = None
        self._propose(self._reason, self._offer)
        error = outcome.exception()
        if isinstance(error, InstallError):
            self._propose(error.reason, error.instead or self._offer)
        elif not isinstance(error, Cancelled):
            self.installed.emit(outcome.result().name)

    def _show_controls(self) -> None:
        busy = self._task is not None
        self.download.setVisible(not busy and self._offer is not None)
        for widget in (self._others, self._later):
            widget.setVisible(not busy)
        for each in (self._progress, self.cancel):
            each.setVisible(busy)
