"""What reading a job gives."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from catdesk.project.documents import Incoming
from catdesk.text.languages import LanguagePair

PACKAGE_SUFFIXES = (".sdlppx", ".sdlrpx")
_NAMED = 12
_ASK_FOR_TERMS = "Ask for its terms as MultiTerm XML, TBX or Excel, and import that."
ASK_FOR_MEMORY = "Ask for it as a TMX or .sdltm file, and attach that."


@dataclass(frozen=True, slots=True)
class Resource:
    """A memory or termbase that came with a job."""

    name: str
    fetch: Callable[[Path], Path]
    """Gives the file. It may be unpacked into the empty folder that this is called with."""
    penalty: int = 0
    """What comes off the percentage of each of its matches."""
    omegat_glossary: bool = False


@dataclass(frozen=True, slots=True)
class PackageShell:
    """What a package's return needs besides the translations."""

    name: str
    sha256: str
    member: str
    project_file: bytes
    files: list[tuple[str, bytes]]
    """Members that go back as they came."""


@dataclass(frozen=True, slots=True)
class JobDocument:
    """A job's document, and its place in the package that it came in, if it did."""

    incoming: Incoming
    package: PackageShell | None = None
    files: tuple[tuple[str, bytes | None], ...] = ()
    """The members that go back with it. None stands for its translation."""


@dataclass(slots=True)
class Job:
    """All that was read from what the client sent. It is in no project yet."""

    languages: LanguagePair
    documents: list[JobDocument] = field(default_factory=list)
    memories: list[Resource] = field(default_factory=list)
    termbases: list[Resource] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What the translator must be told: above all what was left out, and what to ask for."""
    folder: Path | None = None
    """The client's folder, which is to stay as it is."""

    @property
    def segment_count(self) -> int:
        return sum(document.incoming.segment_count for document in self.documents)

    def take_material(self, resource: Resource, head: Callable[[], bytes]) -> bool:
        """False if it is neither a memory nor a termbase. `head` gives its first bytes."""
        suffix = PurePath(resource.name).suffix.lower()
        from catdesk.memory.exchange import IMPORT_SUFFIXES

        if suffix in IMPORT_SUFFIXES:
            self.memories.append(resource)
        elif suffix == ".tbx" or (suffix == ".xml" and _is_termbase(head())):
            self.termbases.append(resource)
        elif suffix in (".sdltb", ".ttb"):
            self.lacks_termbase(resource.name, "is in a form that only Trados reads")
        else:
            return False
        return True

    def lacks_termbase(self, name: str, why: str) -> None:
        self.remarks.append(f"The termbase {name} {why}. {_ASK_FOR_TERMS}")


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if len(names) > _NAMED else ""
    return ", ".join(names[:_NAMED]) + more


def _is_termbase(head: bytes) -> bool:
    return any(root in head.replace(b"\0", b"") for root in (b"<mtf", b"<martif", b"<tbx"))
