"""The models on this machine. This module needs neither torch nor the network."""

import hashlib
import json
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import digest_of, write_file
from catdesk.folders import cache_folder, models_folder
from catdesk.predict.models.catalogue import hub_name, offers
from catdesk.text.languages import LanguagePair, base_language

WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
"""In order of preference."""
_RECORD = "catdesk.json"


class ModelError(CatdeskError):
    """A model cannot be fetched, read or used."""


class ModelAbsentError(ModelError):
    """There is no such model on this machine."""


@dataclass(frozen=True, slots=True)
class Model:
    """A model on this machine. `name` is its hub name or, for a local folder, the absolute path."""

    name: str
    folder: Path
    pairs: tuple[LanguagePair, ...] = ()
    """The pairs that it was installed for, beside those that the catalogue lists."""
    digests: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The SHA-256 that each file had when it arrived; empty for a local folder."""

    @property
    def is_local(self) -> bool:
        return not self.digests

    @property
    def label(self) -> str:
        """The name for files that may be passed on: a path would tell on its owner."""
        return self.folder.name if self.is_local else self.name

    @property
    def weights(self) -> Path:
        for name in WEIGHT_FILES:
            if (self.folder / name).is_file():
                return self.folder / name
        raise self.damaged(f"it has no {' or '.join(WEIGHT_FILES)}")

    @property
    def megabytes(self) -> int:
        return round(sum(path.stat().st_size for path in self.folder.glob("*.*")) / 1e6)

    def revision(self) -> str:
        """The model's identity: the SHA-256 of its weights."""
        return _remembered_digest(self.weights)

    def is_intact(self) -> bool:
        """Whether every downloaded file is still as it arrived."""
        try:
            return all(_remembered_digest(self.folder / n) == d for n, d in self.digests.items())
        except OSError:
            return False

    def damaged(self, reason: str) -> ModelError:
        cure = "Choose another folder." if self.is_local else "Download it again."
        return ModelError(f"The model {self.name} cannot be used: {reason}. {cure}")


def installed_models() -> list[Model]:
    """Downloaded models, and the local folders that were added and still exist."""
    folders = (path for path in sorted(models_folder().iterdir()) if path.name[0] != ".")
    return [model for model in map(_recorded, folders) if model and model.folder.is_dir()]


def installed_for(languages: LanguagePair) -> list[Model]:
    """The installed models for a pair: the user's own choices, then the catalogue's by merit."""
    ranked = [offer.name for offer in offers(languages)]
    models = {model.name: model for model in installed_models()}
    own = [m for m in models.values() if m.name not in ranked and _base(languages) in m.pairs]
    return own + [models[name] for name in ranked if name in models]


def best_installed(languages: LanguagePair) -> Model | None:
    return next(iter(installed_for(languages)), None)


def find_model(name: str) -> Model:
    """The model for an installed name, with or without its publisher, or for a local folder."""
    downloaded = _recorded(home_of(hub_name(name)))
    if downloaded and not downloaded.is_local:
        return downloaded
    with suppress(OSError, ValueError, RuntimeError):
        folder = Path(name).expanduser().resolve()
        if name and folder.is_dir():
            return _recorded(home_of(str(folder))) or Model(str(folder), folder)
    raise ModelAbsentError(
        f"The model {name} is not on this computer. Download it, or choose a folder that holds it."
    )


def record(model: Model, languages: LanguagePair | None = None, home: Path | None = None) -> Model:
    """List the model as installed, and as one for `languages`."""
    pairs = dict.fromkeys(model.pairs + ((_base(languages),) if languages else ()))
    fields = {
        "name": model.name,
        "pairs": [[pair.source, pair.target] for pair in pairs],
        "digests": model.digests,
    }
    write_file((home or home_of(model.name)) / _RECORD, json.dumps(fields).encode())
    return Model(model.name, model.folder, tuple(pairs), model.digests)


def remove_model(name: str) -> None:
    """Delete a downloaded model. A local folder is only taken off the list."""
    home = home_of(hub_name(name))
    if not home.is_dir():
        home = home_of(str(Path(name).expanduser().resolve()))
    if not home.is_dir():
        raise ModelAbsentError(f"The model {name} is not installed.")
    try:
        # The record goes first, so that a half-deleted model is not listed.
        (home / _RECORD).unlink(missing_ok=True)
        shutil.rmtree(home)
    except OSError as error:
        raise ModelError(
            f"{home} could not be deleted: {error.strerror}. Close what uses it and try again."
        ) from error


def home_of(name: str) -> Path:
    """Catdesk's own folder for a model. Whatever the name, it is directly in the models folder."""
    readable = "".join(c if c.isalnum() else "-" for c in name.replace("\\", "/").split("/")[-1])
    return models_folder() / f"{readable[:60]}-{_short_hash(name)}"


def _recorded(home: Path) -> Model | None:
    try:
        fields = json.loads((home / _RECORD).read_bytes())
        name, digests = fields["name"], dict(fields["digests"])
        pairs = tuple(LanguagePair(*pair) for pair in fields["pairs"])
        return Model(name, home if digests else Path(name), pairs, digests)
    except (OSError, ValueError, KeyError, TypeError):
        return None


def _remembered_digest(path: Path) -> str:
    """Reading a gigabyte takes seconds, so the digest is kept until the file changes."""
    status = path.stat()
    stamp = f"{status.st_size} {status.st_mtime_ns} "
    note = cache_folder("digests") / _short_hash(str(path))
    with suppress(OSError, ValueError):
        if (noted := note.read_text("ascii")).startswith(stamp):
            return noted.removeprefix(stamp)
    found = digest_of(path)
    with suppress(CatdeskError):
        write_file(note, (stamp + found).encode())
    return found


def _short_hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def _base(languages: LanguagePair) -> LanguagePair:
    return LanguagePair(base_language(languages.source), base_language(languages.target))
