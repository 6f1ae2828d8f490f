"""A rater's file: texts in shuffled order, and nothing on who made them or how.

It has no seed, condition, translator, segment number or tag. Only the evaluator's file says
which translation stands at which position.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from catdesk.database import DamagedFileError, FileKind, creating
from catdesk.errors import CatdeskError
from catdesk.folders import resource
from catdesk.stored import from_plain, to_plain
from catdesk.study.data import grouped
from catdesk.study.judging.rating.sample import Neighbours
from catdesk.study.judging.rating.scales import Scale, check_scales
from catdesk.study.judging.rating.spans import ErrorSpan, check_spans
from catdesk.study.store import StudyFile, Tables
from catdesk.text.languages import LanguagePair

SUFFIX = ".rating"

_SCRIPTS = (resource("schema", name) for name in ("rating.sql", "rating-2.sql"))
KIND = FileKind("rater's file", b"cdRT", tuple((each.read_text("utf-8"),) for each in _SCRIPTS))


@dataclass(frozen=True, slots=True)
class RatingQuestion:
    """One translation to be scored on one scale."""

    position: int
    scale: Scale
    text: str
    source: str | None
    """None while the scale is one that is rated without it."""
    neighbours: Neighbours


def write_rater_file(
    path: Path,
    panel: str,
    rater: str,
    languages: LanguagePair,
    scales: Sequence[Scale],
    items: Iterable[dict[str, object]],
) -> None:
    """Each item has a position, a source, a text and its neighbours."""
    # A rater who knew the margin could aim at it.
    shown = [{k: v for k, v in to_plain(scale).items() if k != "margin"} for scale in scales]
    with creating(path, KIND) as connection:
        db = Tables(connection)
        db.set(panel=panel, rater=rater, scales=shown, **to_plain(languages))
        db.add("items", items)


def _question(row: dict[str, Any], scale: Scale) -> RatingQuestion:
    source, around = row["source"], from_plain(row, Neighbours)
    if not scale.with_source:
        source, around = None, replace(around, source_before="", source_after="")
    return RatingQuestion(row["position"], scale, row["text"], source, around)


class RaterFile(StudyFile):
    """A rater's file, which gives out no source before the first of two rounds is complete.

    One sentence can come up in several translations, so showing each source straight after its
    first score would give away the meaning of a later one.
    """

    KIND = KIND

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        try:
            with self.reading() as db:
                found, items, scores = db.settings, db.rows("items"), db.rows("scores")
                marked = grouped(db.rows("spans"), lambda row: row["position"])
            self.spans = {at: from_plain(rows, list[ErrorSpan]) for at, rows in marked.items()}
            """By position. They count once that position has its score."""
            self.panel, self.rater = str(found["panel"]), str(found["rater"])
            self.changed = int(found.get("changed", 0))
            """Microseconds since 1970 at the last score; it only ever rises."""
            self.languages = from_plain(found, LanguagePair)
            self.scales = from_plain(found["scales"], tuple[Scale, ...])
            self.scores = {(row["position"], row["scale"]): int(row["score"]) for row in scores}
            check_scales(self.scales)
        except (TypeError, ValueError, KeyError) as error:
            raise DamagedFileError(f"{path.name} is damaged. Ask for a new copy.") from error
        self._questions = [
            _question(row, scale)
            for with_source in (False, True)
            for row in items
            for scale in self.scales
            if scale.with_source == with_source
        ]
        self.blind_questions = sum(each.source is None for each in self._questions)
        """The first round is the questions before this index."""

    def __len__(self) -> int:
        return len(self._questions)

    def score_of(self, index: int) -> int | None:
        question = self._questions[index]
        return self.scores.get((question.position, question.scale.name))

    @property
    def next_open(self) -> int:
        """The first question without a score; the length when there is none."""
        return next((i for i in range(len(self)) if self.score_of(i) is None), len(self))

    @property
    def earliest(self) -> int:
        """The first question that may still be answered: showing a source closes round one."""
        return self.blind_questions if self.settings.get("source_shown") else 0

    def question(self, index: int) -> RatingQuestion:
        if index > self.next_open:
            raise CatdeskError("Answer the questions in order.")
        if index >= self.blind_questions > self.earliest:
            with self.writing() as db:
                db.set(source_shown=True)
        return self._questions[index]

    def answer(self, index: int, score: int) -> None:
        question = self.question(index)
        if index < self.earliest:
            raise CatdeskError("This score cannot be changed now that you have seen the source.")
        if score not in (answers := question.scale.answers):
            raise CatdeskError(f"Give a score from {answers[0]} to {answers[-1]}.")
        with self._changing() as db:
            db.add("scores", position=question.position, scale=question.scale.name, score=score)
        self.scores[question.position, question.scale.name] = score

    def mark(self, index: int, spans: Sequence[ErrorSpan]) -> None:
        """Keep all the errors that are now marked for a question of ESA or MQM."""
        question = self.question(index)
        check_spans(spans, question.scale.method, question.source or "", question.text)
        with self._changing() as db:
            db.delete("spans", position=question.position)
            db.add("spans", spans, position=question.position)
        self.spans[question.position] = list(spans)

    @contextmanager
    def _changing(self) -> Iterator[Tables]:
        changed = max(time.time_ns() // 1000, self.changed + 1)
        with self.writing() as db:
            yield db
            db.set(changed=changed)
        self.changed = changed
