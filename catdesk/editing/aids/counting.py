"""A project's word count by match band, for a quote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.editing.aids.entries import query_for
from catdesk.editing.jobs.clients import client_of
from catdesk.editing.jobs.rates import Rates
from catdesk.formats.tables.writing import Table, Value, write_table, write_xlsx
from catdesk.memory.memories import Memories
from catdesk.memory.wordcount import Band, Count, bands
from catdesk.progress import Progress, unwatched
from catdesk.project.project import Project
from catdesk.project.segments import Segment

BAND_TITLES = {
    Band.LOCKED: "Locked or left as it is",
    Band.CONFIRMED: "Already confirmed",
    Band.CONTEXT: "Context match",
    Band.EXACT: "100%",
    Band.REPETITION: "Repetitions",
    Band.FROM_95: "95–99%",
    Band.FROM_85: "85–94%",
    Band.FROM_75: "75–84%",
    Band.FROM_50: "50–74%",
    Band.NO_MATCH: "No match",
}
ALL_DOCUMENTS = "All documents"
_HEADER = (
    "document",
    "band",
    "segments",
    "words",
    "characters",
    "weight",
    "weighted_words",
    "price",
)


@dataclass(frozen=True, slots=True)
class BandCounts:
    """The segments, words and characters of a document in each match band."""

    name: str
    bands: Mapping[Band, Count]

    @property
    def total(self) -> Count:
        return sum(self.bands.values(), Count())


@dataclass(frozen=True, slots=True)
class WordCount:
    """A project's counts, in all and by document."""

    whole: BandCounts
    documents: list[BandCounts]
    rates: Rates
    """The client's, or else the usual weights with no price."""


def word_count(
    project: Project,
    memories: Memories,
    segments: Sequence[Segment],
    progress: Progress = unwatched,
) -> WordCount:
    """Repetitions are counted across documents, in their order."""
    to_do = [segment for segment in segments if segment.editable and not segment.confirmed]
    found = bands([query_for(project, segment) for segment in to_do], memories, progress)
    band_of = {segment.id: band for segment, band in zip(to_do, found, strict=True)}
    counts: dict[int, dict[Band, Count]] = {}
    for segment in segments:
        band = band_of.get(segment.id, Band.CONFIRMED if segment.editable else Band.LOCKED)
        if segment.document not in counts:
            counts[segment.document] = dict.fromkeys(Band, Count())
        counts[segment.document][band] += Count(1, segment.words, len(segment.source.plain))
    whole = {band: sum((each[band] for each in counts.values()), Count()) for band in Band}
    client = client_of(project)
    return WordCount(
        BandCounts(ALL_DOCUMENTS, whole),
        [BandCounts(project.documents[number].name, each) for number, each in counts.items()],
        client.rates if client else Rates(),
    )


def write_word_count(path: Path, count: WordCount) -> None:
    """A CSV or XLSX table with a row for each document and band; XLSX also gets the totals."""
    rates = count.rates
    rows: list[list[Value]] = []
    for tally in count.documents:
        for band, each in tally.bands.items():
            words = rates.weighted_words({band: each})
            price = None if rates.per_word is None else float(words * rates.per_word)
            figures = (each.segments, each.words, each.characters, rates.weight(band), float(words))
            rows.append([tally.name, BAND_TITLES[band], *figures, price])
    table = Table("Word count", _HEADER, rows)
    if path.suffix.lower() == ".xlsx":
        write_xlsx(path, [table, _quote(count)])
    else:
        write_table(path, table)


def _quote(count: WordCount) -> Table:
    rates = count.rates

    def row(tally: BandCounts) -> list[Value]:
        amounts = (rates.weighted_words(tally.bands), rates.per_word, rates.price(tally.bands))
        figures = (None if each is None else float(each) for each in amounts)
        return [tally.name, tally.total.words, *figures, rates.currency]

    header = ("document", "words", "weighted_words", "per_word", "price", "currency")
    return Table("Quote", header, map(row, (*count.documents, count.whole)))
