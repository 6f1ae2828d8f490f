"""Fetching a model's files from the Hugging Face hub, whole or not at all. Needs no torch."""

import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import filelock
import huggingface_hub as hub
from huggingface_hub import constants, errors
from tqdm import tqdm

from catdesk.errors import CatdeskError
from catdesk.files import digest_of, move, write_advice
from catdesk.network import downloading
from catdesk.predict.models.families import family_of
from catdesk.predict.models.store import WEIGHT_FILES, Model, ModelError, home_of, record
from catdesk.progress import Progress, unwatched

# A Xet transfer cannot be cancelled from a progress callback, and the default chunk of 10 MB
# would make Cancel wait for a minute on a slow line.
constants.HF_HUB_DISABLE_XET = True
constants.DOWNLOAD_CHUNK_SIZE = 256 * 1024
constants.HF_HUB_DISABLE_TELEMETRY = True

_ATTEMPTS = 3
_SHA256 = re.compile("[0-9a-f]{64}")


@dataclass(frozen=True, slots=True)
class _Remote:
    """A file on the hub. For a large one, `etag` is its SHA-256."""

    name: str
    size: int
    etag: str


def download(
    name: str, progress: Progress = unwatched, check: Callable[[Model], object] | None = None
) -> Model:
    """Install the hub's model `name`; progress is in bytes.

    The model is listed, and replaces an earlier copy, only once it is complete and `check` has
    not raised.
    """
    home = home_of(name)
    staging, earlier = (home.with_name(f".{home.name}.{end}") for end in ("part", "old"))
    with _explained(name), filelock.FileLock(home.with_name(f".{home.name}.lock"), timeout=0):
        try:
            _remove(staging, earlier)
            digests = _fetch_all(name, staging, progress)
            staged = Model(name, staging, (), digests)
            if check:
                check(staged)
            record(staged, home=staging)
            # Windows refuses this while the earlier copy is in use, which then stays whole.
            if home.exists():
                move(home, earlier)
            move(staging, home)
        finally:
            if earlier.exists() and not home.exists():
                move(earlier, home)
            _remove(staging, earlier)
    return Model(name, home, (), digests)


def _remove(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


def _fetch_all(name: str, folder: Path, progress: Progress) -> dict[str, str]:
    """Fetch the files that the model's family needs, and return their digests."""
    progress(0, 0)
    _fetch(name, _first_present(name, "config.json").name, folder, lambda _: progress(0, 0))
    config = json.loads((folder / "config.json").read_bytes())
    files = [_first_present(name, file) for file in family_of(name, config).files(config)]
    files.append(_first_present(name, *WEIGHT_FILES))
    done, received, total = 0, 0, sum(file.size for file in files)

    def advance(count: int) -> None:
        nonlocal done, received
        done, received = done + count, received + max(count, 0)
        # Behind a proxy that cannot resume, the hub library would start again without end.
        if received > _ATTEMPTS * total > 0:
            raise ConnectionError
        progress(min(done, total), total)

    for file in files:
        _fetch(name, file.name, folder, advance)
    shutil.rmtree(folder / ".cache", ignore_errors=True)
    digests = {path.name: digest_of(path) for path in folder.iterdir()}
    if any(_SHA256.fullmatch(file.etag) and digests[file.name] != file.etag for file in files):
        raise ModelError(f"The model {name} was damaged on the way. Try again.")
    return digests


def _first_present(name: str, *files: str) -> _Remote:
    for file in files:
        url = hub.hf_hub_url(name, file, endpoint=_endpoint())
        try:
            found = hub.get_hf_file_metadata(url, token=False, endpoint=_endpoint())
        except errors.RemoteEntryNotFoundError:
            continue
        return _Remote(file, found.size or 0, found.etag or "")
    raise ModelError(f"The model {name} has no {' or '.join(files)}. Choose another model.")


def _fetch(name: str, file: str, folder: Path, advance: Callable[[int], None]) -> None:
    class Reporter(tqdm):  # type: ignore[type-arg]
        """A progress bar that only passes on the count of bytes."""

        def __init__(self, *_args: Any, **_options: Any) -> None:
            super().__init__(disable=True)

        def update(self, n: float | None = 1) -> None:
            advance(int(n or 0))

    hub.hf_hub_download(
        name, file, local_dir=folder, token=False, endpoint=_endpoint(), tqdm_class=Reporter
    )


def _endpoint() -> str | None:
    return os.environ.get("HF_ENDPOINT")


@contextmanager
def _explained(name: str) -> Iterator[None]:
    def failed(reason: str) -> CatdeskError:
        return ModelError(f"The model {name} could not be downloaded: {reason}.")

    try:
        with downloading(f"The model {name}", ModelError):
            yield
    except filelock.Timeout as error:
        raise failed("another catdesk is downloading it. Wait until that has finished") from error
    except errors.HFValidationError as error:
        raise failed("that is neither a folder nor a name such as google-t5/t5-small") from error
    except (json.JSONDecodeError, UnicodeDecodeError) as error:
        raise failed("its config.json is damaged. Choose another model") from error
    except OSError as error:
        raise failed(
            f"{write_advice(error, home_of(name))}. Its place is {home_of(name).parent}"
        ) from error
