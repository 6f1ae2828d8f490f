"""A rater's file: texts in shuffled order, and nothing on who made them or how.

It has no seed, condition, translator, segment number or tag. Only the evaluator's file says
which translation stands at which position.
"""

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from catdesk.database import DamagedFileError, FileKind, changing, creating, opened
from catdesk.errors import CatdeskError
from catdesk.study.judging.rating.scales import Scale, check_scales, stored_scales
from catdesk.study.judging.store import read_setting, write_settings
from catdesk.text.languages import LanguagePair

SUFFIX = ".rating"

_FIRST = """
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE items (position INTEGER PRIMARY KEY, source TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE scores (
    position INTEGER NOT NULL REFERENCES items ON DELETE CASCADE, scale TEXT NOT NULL,
    score INTEGER NOT NULL,
    PRIMARY KEY (position, scale)
);
"""
KIND = FileKind("rater's file", b"cdRT", ((_FIRST,),))


@dataclass(frozen=True, slots=True)
class RatingQuestion:
    position: int
    scale: Scale
    text: str
    source: str | None
    """None while the scale is one that is rated without it."""


def write_rater_file(
    path: Path,
    panel: str,
    rater: str,
    languages: LanguagePair,
    scales: Sequence[Scale],
    items: Sequence[tuple[int, str, str]],
) -> None:
    """`items` are (position, source, translation)."""
    # A rater who knew the margin could aim at it.
    shown = [{k: v for k, v in asdict(scale).items() if k != "margin"} for scale in scales]
    with creating(path, KIND) as db:
        write_settings(db, panel=panel, rater=rater, scales=shown, **asdict(languages))
        db.executemany("INSERT INTO items VALUES (?, ?, ?)", items)


class RaterFile:
    """Rating goes in two rounds, and no source is given out before the first is complete.

    One sentence can come up in several translations, so showing each source straight after its
    first score would give away the meaning of a later one.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with opened(path, KIND) as db:
                self.panel = str(read_setting(db, "panel"))
                self.rater = str(read_setting(db, "rater"))
                self.changed = int(read_setting(db, "changed", 0))
                """Microseconds since 1970 at the last score; it only ever rises."""
                self.languages = LanguagePair(
                    read_setting(db, "source"), read_setting(db, "target")
                )
                self.scales = stored_scales(read_setting(db, "scales"))
                items = db.execute("SELECT * FROM items ORDER BY position").fetchall()
                self.scores: dict[tuple[int, str], int] = {
                    (position, scale): score
                    for position, scale, score in db.execute("SELECT * FROM scores")
                }
            check_scales(self.scales)
        except (TypeError, ValueError, KeyError) as error:
            raise DamagedFileError(f"{path.name} is damaged. Ask for a new copy.") from error
        self._questions = [
            RatingQuestion(position, scale, text, source if with_source else None)
            for with_source in (False, True)
            for position, source, text in items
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
        with opened(self.path, KIND) as db:
            return self.blind_questions if read_setting(db, "source_shown") else 0

    def question(self, index: int) -> RatingQuestion:
        if index > self.next_open:
            raise CatdeskError("Answer the questions in order.")
        if index >= self.blind_questions > self.earliest:
            with changing(self.path, KIND) as db:
                write_settings(db, source_shown=True)
        return self._questions[index]

    def answer(self, index: int, score: int) -> None:
        question = self.question(index)
        if index < self.earliest:
            raise CatdeskError("This score cannot be changed now that you have seen the source.")
        if not 1 <= score <= len(question.scale.points):
            raise CatdeskError(f"Give a score from 1 to {len(question.scale.points)}.")
        changed = max(time.time_ns() // 1000, self.changed + 1)
        key = question.position, question.scale.name
        with changing(self.path, KIND) as db:
            db.execute("INSERT OR REPLACE INTO scores VALUES (?, ?, ?)", [*key, score])
            write_settings(db, changed=changed)
        self.scores[key], self.changed = score, changed
