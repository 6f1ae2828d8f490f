"""Clients. Each has a folder among catdesk's own, with its memories and glossaries."""

import re
import shutil
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from catdesk.checks.findings import SubtitleLimits
from catdesk.editing.jobs.rates import Rates
from catdesk.errors import CatdeskError, require_utf8
from catdesk.files import read_file, write_file, writing_to
from catdesk.folders import data_folder
from catdesk.formats.tmx.languages import serves
from catdesk.memory.glossary.store import GlossaryFile
from catdesk.memory.store import Memory
from catdesk.project.attachments import CLIENT, MEMORIES, AttachmentKind, File
from catdesk.project.glossary import GLOSSARIES
from catdesk.project.project import Project
from catdesk.stored import from_json, stored, to_json
from catdesk.text.languages import LanguagePair, base_language

MAX_NAME = 100

_RECORD = "client.json"
_NAME_IN_FILES = 40


@stored("id name source target checks_off subtitle_limits typography rates shared")
@dataclass(frozen=True, slots=True)
class Client:
    """Someone who gives jobs, with all that the next job starts from."""

    id: str
    name: str
    source: str
    target: str
    checks_off: tuple[str, ...] | None = None
    """None for the usual choice."""
    subtitle_limits: SubtitleLimits = field(default_factory=SubtitleLimits)
    typography: bool = True
    rates: Rates = field(default_factory=Rates)
    shared: tuple[Path, ...] = ()
    """Memories and glossaries kept elsewhere, which its jobs read."""

    @property
    def languages(self) -> LanguagePair:
        """Those of a new job that names none."""
        return LanguagePair(self.source, self.target)

    @property
    def folder(self) -> Path:
        return data_folder("clients").resolve() / self.id

    def own_files(self, kind: AttachmentKind[File]) -> list[Path]:
        return sorted(self.folder.glob("*" + kind.suffix))

    def memory(self, languages: LanguagePair) -> Path:
        """The memory that its jobs in these languages write to. It is made if need be."""
        return self._own(MEMORIES, languages) or Memory.create(*self._new(MEMORIES, languages)).path

    def glossary(self, languages: LanguagePair) -> Path:
        made = self._own(GLOSSARIES, languages)
        return made or GlossaryFile.create(*self._new(GLOSSARIES, languages)).path

    def _own(self, kind: AttachmentKind[File], languages: LanguagePair) -> Path | None:
        """One file says de and the next de-DE, and means the same; de-CH and de-DE differ."""
        own = {kind.open(path).languages: path for path in self.own_files(kind)}

        def fits(pair: LanguagePair) -> bool:
            targets = {pair.target, languages.target}
            general = len(targets) == 1 or base_language(pair.target) in targets
            return general and serves(pair, languages)

        fitting = sorted(filter(fits, own), key=lambda pair: pair.target != languages.target)
        return own.get(languages) or (own[fitting[0]] if fitting else None)

    def _new(self, kind: AttachmentKind[File], pair: LanguagePair) -> tuple[Path, LanguagePair]:
        name = f"{_label(self.name)} {pair.source}-{pair.target}{kind.suffix}"
        return self.folder / name.strip(), pair


def all_clients() -> list[Client]:
    """Those that can be read."""
    clients = (each for each in _readings() if isinstance(each, Client))
    return sorted(clients, key=lambda client: _key(client.name))


def client_faults() -> list[str]:
    """A message for each client that cannot be read."""
    return [str(each) for each in _readings() if isinstance(each, CatdeskError)]


def find_client(name: str) -> Client | None:
    """Letter case and spacing do not count."""
    return next((each for each in all_clients() if _key(each.name) == _key(name)), None)


def client_named(name: str) -> Client:
    if client := find_client(name):
        return client
    known = ", ".join(each.name for each in all_clients())
    advice = f"There are: {known}." if known else "There are none yet."
    raise CatdeskError(" ".join([f"There is no client named {name}.", advice, *client_faults()]))


def client_of(project: Project) -> Client | None:
    """None also where the project's client is another computer's, or was deleted."""
    own = project.setting(CLIENT)
    records = _records() if own else ()
    return next((_read(record) for record in records if record.parent.name == own), None)


def new_client(name: str, languages: LanguagePair) -> Client:
    """It lasts only once it is saved."""
    return Client(uuid.uuid4().hex, name, languages.source, languages.target)


def save_client(client: Client) -> Client:
    require_utf8(client.name)
    client = replace(client, name=" ".join(unicodedata.normalize("NFC", client.name).split()))
    if not 0 < len(client.name) <= MAX_NAME:
        raise CatdeskError(f"Give the client a name of at most {MAX_NAME} characters.")
    if (namesake := find_client(client.name)) and namesake.id != client.id:
        raise CatdeskError(f"There is already a client named {namesake.name}.")
    if not client.folder.exists():
        _refuse_damaged_namesake(client.name)
    if client.source == client.target:
        raise CatdeskError("Choose two different languages.")
    write_file(client.folder / _RECORD, to_json(client).encode())
    return client


@contextmanager
def client_for(name: str | None, languages: LanguagePair) -> Iterator[Client | None]:
    """The client of this name. One that is new is kept only if the block succeeds."""
    if name is None or (known := find_client(name)):
        yield None if name is None else known
        return
    client = save_client(new_client(name, languages))
    try:
        yield client
    except BaseException:
        with suppress(CatdeskError):
            delete_client(client)
        raise


def delete_client(client: Client) -> None:
    """With its own memories and glossaries. Its projects and shared files stay."""
    with writing_to(client.folder):
        shutil.rmtree(client.folder)


def _records() -> list[Path]:
    return sorted(data_folder("clients").glob(f"*/{_RECORD}"))


def _readings() -> Iterator[Client | CatdeskError]:
    for record in _records():
        try:
            yield _read(record)
        except CatdeskError as error:
            yield error


def _refuse_damaged_namesake(name: str) -> None:
    """A new client in its place would start its job on an empty memory, with nothing said."""
    sound = {client.id for client in all_clients()}
    for record in _records():
        if record.parent.name not in sound and _key(_label_at(record)) == _key(_label(name)) != "":
            _read(record)


def _label(name: str) -> str:
    return re.sub(r"[^\w&+-]+", " ", name)[:_NAME_IN_FILES].strip()


def _label_at(record: Path) -> str:
    """The client's name as its memories have it; empty if it has none."""
    memories = sorted(record.parent.glob("*" + MEMORIES.suffix))
    return memories[0].stem.rpartition(" ")[0] if memories else ""


def _read(record: Path) -> Client:
    try:
        return replace(from_json(read_file(record), Client), id=record.parent.name)
    except (ValueError, ArithmeticError, RecursionError) as error:
        client = f"The client {_label_at(record)}".rstrip()
        raise CatdeskError(
            f"{client} in {record} is damaged. Put back a copy of that file, or move it away."
        ) from error


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
