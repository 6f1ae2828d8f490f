"""One model's view of what is known: its entries, and a guide for each source.

Entries are held in memory only. They can always be made again from the text.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import TypeVar

from catdesk.predict.adaptation.contrast import Contrast, close_matches, contrast
from catdesk.predict.adaptation.draft import read_draft
from catdesk.predict.adaptation.entries import DatastoreEntry, body_of, make_entry
from catdesk.predict.adaptation.guide import AdaptedGuide
from catdesk.predict.adaptation.knowledge import Knowledge, KnowledgeSnapshot, SentencePair, within
from catdesk.predict.adaptation.terms import TermSteering
from catdesk.predict.adaptation.vetting import Vetting
from catdesk.predict.engine import Engine
from catdesk.predict.jobs import Job, Result
from catdesk.predict.steering import Guide
from catdesk.predict.tokens.source import Source
from catdesk.predict.tokens.vocabulary import Tokens

MAX_CHARACTERS = 400_000
"""Of the latest confirmed targets, which are all studied: some 100 MB of states for a small
model. Older ones are found as matches, like a memory's entries."""
_URGENT = 2
"""How many of the latest confirmed segments a suggestion waits for."""
_MATCHES_KEPT = 64
_CONTRASTS_KEPT = 12
_Key = TypeVar("_Key")


class Adapter:
    """The `Steering` that learns from a `Knowledge`. It belongs to its engine's thread."""

    def __init__(self, engine: Engine, knowledge: Knowledge) -> None:
        self._engine, self._knowledge = engine, knowledge
        self._known = KnowledgeSnapshot(-1, (), None, None, {})
        self._latest: dict[SentencePair, None] = {}
        """The confirmed pairs to study, the latest first."""
        self._entries: dict[SentencePair, DatastoreEntry | None] = {}
        self._begun: dict[SentencePair, Job[DatastoreEntry | None]] = {}
        self._matched: dict[SentencePair, None] = {}
        """The matches whose entries are kept, the one last used last."""
        self._looked_up: tuple[str, list[SentencePair]] | None = None
        self._contrasts: dict[tuple[str, SentencePair], Contrast] = {}
        self._vetted: dict[tuple[str, SentencePair], bool] = {}
        self._decoded: dict[str, tuple[Tokens, bool]] = {}
        """All three are kept, since confirming a segment renews the guide prepared for the next."""
        self._catch_ups, self._behind = 0, False

    @property
    def version(self) -> int:
        return self._knowledge.version + self._catch_ups

    def catch_up(self) -> Job[None]:
        """Study all the confirmed segments, as after a restart or a change of model."""
        self._refresh()
        for pair in self._latest:
            if (yield from self._add_entry(pair)):
                self._behind = True
        # Only now, since a new version makes the completer start its segment again.
        self._catch_ups += self._behind
        self._behind = False

    def guide(self, source: Source, held_out: bool) -> Job[Guide]:
        self._refresh()
        matches = self._matches(source.text)
        for pair in matches:
            self._matched.pop(pair, None)
            self._matched[pair] = None
        for pair in (*islice(self._latest, _URGENT), *matches):
            if (yield from self._add_entry(pair)):
                yield
        self._refresh()  # Something may have been withdrawn between two slices.
        if not len(body_of(source, self._engine.vocabulary)):
            return Guide()
        text, matches = source.text.strip(), self._matches(source.text)
        unknown, glossary = text if held_out else None, self._known.glossary

        def entries(pairs: Iterable[SentencePair]) -> list[DatastoreEntry]:
            found = (self._entries.get(pair) for pair in pairs if pair.source != unknown)
            return list(filter(None, found))

        pairs = () if held_out else (*reversed(self._known.confirmed), *matches)
        exact = list(dict.fromkeys(pair.target for pair in pairs if pair.source == text))
        matched = entries(pair for pair in matches if pair not in self._latest)
        latest, drafted = entries(self._latest), self._known.drafts.get(text)
        close, contrasts = close_matches(text, [*latest, *matched]), []
        for entry in close:
            contrasts.append((yield from self._contrast(source, entry)))
        draft = (yield from read_draft(self._engine, source, drafted)) if drafted else None
        terms = self._terms.for_source(glossary, source) if glossary else None
        make = partial(AdaptedGuide, self._engine, source, exact, draft=draft, terms=terms)
        guide = make(matched, latest[::-1], contrasts)
        vetting = Vetting(self._engine, source)
        if close and not exact and (yield from self._misleads(vetting, guide, close[0])):
            like = close_matches(text, [*latest, *matched], None)
            others = [entry for entry in reversed(latest) if entry not in like]
            matched = [entry for entry in matched if entry not in like]
            guide, close = make(matched, others, ()), []
        in_pieces = guide.needs_pieces(source)  # Each has a guide of its own.
        if (matched or latest) and not (exact or draft or held_out or in_pieces):
            yield from self._vet_length(vetting, guide, close)
        return guide

    def _vet_length(
        self, vetting: Vetting, guide: AdaptedGuide, close: Sequence[DatastoreEntry]
    ) -> Job[None]:
        """A verdict stands while the translation opens as it did, since decoding it all again would
        double the wait after each confirmation."""
        text = vetting.source.text
        guide.expected, strayed = self._decoded.get(text, ((), False))
        if not (yield from vetting.opens_with(guide, guide.expected)):
            guide.expected = yield from vetting.translation(guide)
            strayed = yield from vetting.strays(guide.expected, close)
            _keep(self._decoded, text, (guide.expected, strayed))
        if strayed:
            guide.set_wording_aside()

    def _misleads(self, vetting: Vetting, guide: Guide, match: DatastoreEntry) -> Job[bool]:
        key = vetting.source.text, match.pair
        if key not in self._vetted:
            _keep(self._vetted, key, (yield from vetting.misleads(guide, match)))
        return self._vetted[key]

    def _contrast(self, source: Source, entry: DatastoreEntry) -> Job[Contrast]:
        key = source.text, entry.pair
        if key not in self._contrasts:
            _keep(self._contrasts, key, (yield from contrast(self._engine, source, entry)))
        return self._contrasts[key]

    @cached_property
    def _terms(self) -> TermSteering:
        return TermSteering(self._engine)

    def _add_entry(self, pair: SentencePair) -> Job[bool]:
        """Whether that finished a new entry. A job takes over what another has begun."""
        # Between two slices the pair may be withdrawn.
        while pair not in self._entries and (pair in self._latest or pair in self._matched):
            job = self._begun.pop(pair, None) or make_entry(self._engine, pair)
            try:
                next(job)
            except StopIteration as stop:
                self._entries[pair] = stop.value
                return True
            self._begun[pair] = job
            yield
        return False

    def _matches(self, text: str) -> list[SentencePair]:
        if self._looked_up is None or self._looked_up[0] != text:
            look_up = self._known.look_up
            self._looked_up = text, look_up(text) if look_up else []
        return self._looked_up[1]

    def _refresh(self) -> None:
        if self._known.version != self._knowledge.version:
            self._known, self._looked_up = self._knowledge.now(), None
            self._latest = dict.fromkeys(within(reversed(self._known.confirmed), MAX_CHARACTERS))
        elif len(self._matched) <= 2 * _MATCHES_KEPT:
            return
        self._matched = dict.fromkeys(list(self._matched)[-_MATCHES_KEPT:])
        for cache in (self._entries, self._begun):
            for pair in cache.keys() - self._latest.keys() - self._matched.keys():
                del cache[pair]


def _keep(cache: dict[_Key, Result], key: _Key, value: Result) -> None:
    cache[key] = value
    if len(cache) > _CONTRASTS_KEPT:
        del cache[next(iter(cache))]
