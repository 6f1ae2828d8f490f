"""Looking things up in several memories and a project's confirmed segments at once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice

from catdesk.errors import CatdeskError
from catdesk.memory.concordance import Hit, Side, hits
from catdesk.memory.confirmed import ConfirmedSegments
from catdesk.memory.entry import MAX_CHARACTERS, Entry, EntryStore
from catdesk.memory.matches import Match, MatchFinder, Query, context_key
from catdesk.memory.phrase import Phrase
from catdesk.memory.similarity import Wording
from catdesk.memory.store import Memory
from catdesk.signals import Signal
from catdesk.text.languages import LanguagePair, is_other_region
from catdesk.text.tagged import Text

MINIMUM_PERCENT = 50
MATCHES_SHOWN = 5
HITS_SHOWN = 200
# How many sketches of each block of 65,536 are compared.
_THOROUGH = 1000
_QUICK = 100
_ROUGH = 24


class Memories:
    """Any thread may look things up while another records confirmed segments.

    A memory that cannot be read is left out of the answer, and named in `faults`.
    """

    def __init__(
        self,
        languages: LanguagePair,
        files: Iterable[Memory] = (),
        confirmed: ConfirmedSegments | None = None,
        missing: Iterable[str] = (),
        penalties: Mapping[str, int] | None = None,
    ) -> None:
        """`missing` has a message for each memory that could not even be opened.

        `penalties` come off the percentages of matches, by their memory's UUID.
        """
        self.languages = languages
        self.files = tuple(files)
        """Of equal matches, the one from an earlier file comes first."""
        self.confirmed = confirmed or ConfirmedSegments()
        self.troubled: Signal[()] = Signal()
        """`faults` has changed; on the thread of the look-up."""
        self._missing = tuple(missing)
        self._penalties: dict[EntryStore, int] = {
            file: (penalties or {}).get(file.uuid, 0) for file in self.files
        }
        self._faults: dict[EntryStore, str] = {}

    @property
    def faults(self) -> list[str]:
        """A message for each memory that failed when it was last used."""
        return [*self._missing, *filter(None, map(self._faults.get, self.files))]

    def require_no_faults(self) -> None:
        """For work whose result would be wrong without every memory."""
        if self.faults:
            raise CatdeskError(" ".join(self.faults))

    def matches(
        self, query: Query, limit: int = MATCHES_SHOWN, minimum: int = MINIMUM_PERCENT
    ) -> list[Match]:
        """The best matches, best first. Exact matches that disagree are all given."""
        return self._look_up(query, limit, minimum, _THOROUGH)

    def rough_match(self, source: Text, steps: Sequence[int]) -> Match | None:
        """A match in the best of the bands that start at `steps`. Few entries are read."""
        return next(iter(self._look_up(Query(source), 1, min(steps), _ROUGH, steps)), None)

    def contexts(self, source: Text) -> set[tuple[str | None, ...]]:
        """The `context_key` of each exact match."""
        wording, found = Wording.of(source), set()
        for memory in self._searched():
            with self._noting_faults(memory):
                found |= {
                    context_key(entry.unit.context)
                    for entry in memory.exact(wording)
                    if not self.confirmed.supersedes(entry)
                    and not is_other_region(entry.target_language, self.languages.target)
                }
        return found

    def similar(self, source: Text, limit: int) -> list[Match]:
        """At most `limit` entries most like `source`, however little; quick, but not exhaustive."""
        return self._look_up(Query(source), limit, 1, max(_QUICK, 4 * limit))[:limit]

    def concordance(self, text: str, side: Side = Side.BOTH, limit: int = HITS_SHOWN) -> list[Hit]:
        """Entries that have the text: the project's own first, then each memory's, newest first."""
        phrase = Phrase(text)
        return list(islice(self._hits(phrase, side), limit)) if phrase.text else []

    def _hits(self, phrase: Phrase, side: Side) -> Iterator[Hit]:
        seen: set[tuple[Text, Text]] = set()
        for memory in self._searched():
            with self._noting_faults(memory):
                for hit in hits(memory, phrase, side):
                    texts = (hit.entry.unit.source, hit.entry.unit.target)
                    if texts not in seen and not self.confirmed.supersedes(hit.entry):
                        seen.add(texts)
                        yield hit

    def _look_up(
        self, query: Query, limit: int, minimum: int, effort: int, steps: Sequence[int] = ()
    ) -> list[Match]:
        if len(query.source) > MAX_CHARACTERS:
            return []
        finder = MatchFinder(query, self.languages, limit, minimum, steps)

        def skip(entry: Entry) -> bool:
            own = bool(query.segment) and entry.segment == query.segment
            return own or self.confirmed.supersedes(entry)

        for memory in self._searched():
            with self._noting_faults(memory):
                finder.search(memory, skip, effort, self._penalties.get(memory, 0))
        return finder.matches()

    def _searched(self) -> list[EntryStore]:
        return [self.confirmed, *self.files]

    @contextmanager
    def _noting_faults(self, memory: EntryStore) -> Iterator[None]:
        fault = ""
        try:
            yield
        except CatdeskError as error:
            fault = str(error)
        if fault != self._faults.get(memory, ""):
            self._faults[memory] = fault
            self.troubled.emit()
