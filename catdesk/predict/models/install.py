"""Making a model ready for use: fetch it if need be, check it, and list it.

Importing this loads neither torch nor the hub library. The self-check does use torch, so a window
calls `install` off its interface thread.
"""

from contextlib import suppress

from catdesk.predict.models.catalogue import (
    CatalogueEntry,
    hub_name,
    next_offer,
    none_on_offer,
    offers,
)
from catdesk.predict.models.store import (
    Model,
    ModelAbsentError,
    ModelError,
    best_installed,
    find_model,
    record,
)
from catdesk.progress import Progress, unwatched
from catdesk.text.languages import LanguagePair


class InstallError(ModelError):
    """The model could not be fetched or failed its self-check."""

    def __init__(self, reason: str, instead: CatalogueEntry | None) -> None:
        self.reason = reason
        self.instead = instead
        """The catalogue's next model for the pair, to be offered."""
        offer = instead and f" The next model for these languages is {instead.name}."
        super().__init__(reason + (offer or ""))


def install(name: str, languages: LanguagePair, progress: Progress = unwatched) -> Model:
    """Install a hub model or a local folder for a pair. A sound copy is not fetched again.

    Progress is in bytes, and may cancel. Whatever fails, nothing new is left installed.
    """

    def check(model: Model) -> None:
        from catdesk.predict.models.selfcheck import checked_engine

        progress(0, 0)
        checked_engine(model, languages)

    try:
        if model := _sound_copy(name):
            check(model)
        else:
            from catdesk.predict.models.download import download

            model = download(hub_name(name), progress, check)
    except ModelError as error:
        raise InstallError(str(error), next_offer(languages, hub_name(name))) from error
    return record(model, languages)


def chosen_model(
    name: str | None, languages: LanguagePair, progress: Progress = unwatched
) -> Model:
    """The model for a command: the one named, fetched if need be, or else the best installed."""
    if name:
        with suppress(ModelAbsentError):
            return find_model(name)
        return install(name, languages, progress)
    if model := best_installed(languages):
        return model
    if not (ranked := offers(languages)):
        raise ModelAbsentError(none_on_offer(languages))
    raise ModelAbsentError(
        f"No model for {languages} is installed. Name one to fetch, as in --model {ranked[0].name}."
    )


def _sound_copy(name: str) -> Model | None:
    """A local folder, or a download that is whole."""
    with suppress(ModelAbsentError):
        model = find_model(name)
        if model.is_local or model.is_intact():
            return model
    return None
