"""The real model that tests use. It is fetched once, into the user's models folder."""

from functools import cache

from filelock import FileLock

from catdesk.folders import models_folder
from catdesk.predict.models.install import chosen_model
from catdesk.text.languages import LanguagePair

SMALL = "google-t5/t5-small"
EN_DE = LanguagePair("en", "de")


@cache
def small_model() -> str:
    """The name of t5-small, which is then installed."""
    with FileLock(models_folder() / ".tests.lock"):
        return chosen_model(SMALL, EN_DE).name


@cache
def small_engine(languages: LanguagePair = EN_DE):
    """One engine for all tests of a process. Put back any estimator or steering that you set."""
    from catdesk.predict.engine import Engine
    from catdesk.predict.models.store import find_model

    return Engine(find_model(small_model()), languages)
