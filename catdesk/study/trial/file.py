"""The trial file, which the evaluator keeps. It holds codes, and no translator's name."""

import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from catdesk.database import DamagedFileError, FileKind, creating, opened, transaction
from catdesk.errors import CatdeskError
from catdesk.folders import resource
from catdesk.study.data import Costs
from catdesk.study.trial.design import Design, standard_design
from catdesk.study.trial.schedule import Schedule, ScheduledTask, draw_schedule
from catdesk.study.trial.stored import from_json, to_json
from catdesk.text.languages import LanguagePair

SUFFIX = ".cattrial"
KIND = FileKind("trial", b"CATt", ((resource("trial", "schema.sql").read_text("utf-8"),),))

_Plan = dict[str, tuple[tuple[int, str], ...]]
"""Each translator's texts by id, with their conditions by name."""


class Trial:
    """It holds no connection, so any thread may use it. Every change is on disk at once."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.reading() as db:
            self._load(db)

    @staticmethod
    def create(path: Path, languages: LanguagePair) -> "Trial":
        if path.suffix != SUFFIX:
            raise CatdeskError(f"{path.name}: end a trial's name with {SUFFIX}.")
        if path.exists():
            raise CatdeskError(f"{path} already exists. Choose another name.")
        with creating(path, KIND) as db:
            _put(db, "uuid", str(uuid.uuid4()))
            _put(db, "design", standard_design(path.stem, languages))
        return Trial(path)

    @property
    def schedule(self) -> Schedule:
        if self._plan is None:
            return draw_schedule(self.design)
        texts = {text.id: text for text in self.design.texts}
        conditions = {condition.name: condition for condition in self.design.conditions}
        return {
            code: tuple(
                ScheduledTask(n, texts[t], conditions[c]) for n, (t, c) in enumerate(pairs, 1)
            )
            for code, pairs in self._plan.items()
        }

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with opened(self.path, KIND) as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Within it and after it, this object is as the file is."""
        with opened(self.path, KIND, writable=True) as db:
            try:
                with transaction(db):
                    self._load(db)
                    yield db
            finally:
                self._load(db)

    @contextmanager
    def designing(self) -> Iterator[sqlite3.Connection]:
        """As `writing`, for what freezing forbids. Assign to `design` in the block."""
        with self.writing() as db:
            self.require_unfrozen()
            yield db
            _put(db, "design", self.design)

    def require_unfrozen(self) -> None:
        if self.frozen:
            raise CatdeskError(
                f"The design of {self.path.name} was frozen when its files went out, on "
                f"{self.frozen.astimezone():%Y-%m-%d}. For another design, start a new trial."
            )

    def freeze(self, db: sqlite3.Connection, moment: datetime) -> None:
        """Within `designing`. The schedule is kept, so that no later release draws another."""
        plan = {
            code: [(task.text.id, task.condition.name) for task in tasks]
            for code, tasks in self.schedule.items()
        }
        _put(db, "schedule", plan)
        _put(db, "frozen", moment.isoformat())

    def set_costs(self, costs: Costs | None) -> None:
        with self.writing() as db:
            _put(db, "costs", costs)

    def _load(self, db: sqlite3.Connection) -> None:
        stored = {
            key: value for key, value in db.execute("SELECT * FROM settings") if value != "null"
        }
        try:
            self.uuid = from_json(str, stored["uuid"])
            self.design = from_json(Design, stored["design"])
            self.costs = from_json(Costs, stored["costs"]) if "costs" in stored else None
            self.frozen: datetime | None = None
            self._plan: _Plan | None = None
            if "frozen" in stored:
                self.frozen = datetime.fromisoformat(from_json(str, stored["frozen"]))
                self._plan = from_json(_Plan, stored["schedule"])
        except (KeyError, ValueError) as error:
            raise DamagedFileError(f"{self.path.name} is damaged. Use a copy of it.") from error
        self.withdrawn = frozenset(code for (code,) in db.execute("SELECT * FROM withdrawn"))


def _put(db: sqlite3.Connection, key: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, to_json(value)))
