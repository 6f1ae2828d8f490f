"""A project's word count by match band, for a quote."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.editing.aids.entries import query_for
from catdesk.formats.tables.writing import Table, Value, write_table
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
_HEADER = ("document", "band", "segments", "words", "characters")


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
    return WordCount(
        BandCounts(ALL_DOCUMENTS, whole),
        [BandCounts(project.documents[number].name, each) for number, each in counts.items()],
    )


def write_word_count(path: Path, count: WordCount) -> None:
    """As a CSV or XLSX table, with a row for each document and band."""
    rows: list[list[Value]] = [
        [tally.name, BAND_TITLES[band], each.segments, each.words, each.characters]
        for tally in count.documents
        for band, each in tally.bands.items()
    ]
    write_table(path, Table("Word count", _HEADER, rows))
