"""The trial file, which the evaluator keeps. It holds codes, and no translator's name."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from catdesk.database import DamagedFileError, FileKind, creating, opened, transaction
from catdesk.errors import CatdeskError
from catdesk.folders import resource
from catdesk.stored import from_plain
from catdesk.study.data import Costs
from catdesk.study.store import StudyFile, Tables
from catdesk.study.trial.design import Design, standard_design
from catdesk.study.trial.schedule import Schedule, ScheduledTask, draw_schedule
from catdesk.text.languages import LanguagePair

SUFFIX = ".cattrial"
_FIRST = resource("schema", "trial.sql").read_text("utf-8")
# Version 2 has fields in its JSON that the first release would take for damage.
KIND = FileKind("trial", b"CATt", ((_FIRST,), ()))

_Plan = dict[str, tuple[tuple[int, str], ...]]
"""Each translator's texts by id, with their conditions by name."""


class Trial(StudyFile):
    """A trial file, with its design as last read. Every change is on disk at once."""

    KIND = KIND

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        with self.reading() as db:
            self._load(db)

    @staticmethod
    def create(path: Path, languages: LanguagePair) -> "Trial":
        if path.suffix != SUFFIX:
            raise CatdeskError(f"{path.name}: end a trial's name with {SUFFIX}.")
        if path.exists():
            raise CatdeskError(f"{path} already exists. Choose another name.")
        with creating(path, KIND) as db:
            Tables(db).set(uuid=str(uuid.uuid4()), design=standard_design(path.stem, languages))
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
    def writing(self) -> Iterator[Tables]:
        """One transaction. Within it and after it, this object is as the file is."""
        with opened(self.path, KIND, writable=True) as connection:
            db = Tables(connection)
            try:
                with transaction(connection):
                    self._load(db)
                    yield db
            finally:
                self._load(db)

    @contextmanager
    def designing(self) -> Iterator[Tables]:
        """As `writing`, for what freezing forbids. Assign to `design` in the block."""
        with self.writing() as db:
            self.require_unfrozen()
            yield db
            db.set(design=self.design)

    def require_unfrozen(self) -> None:
        if self.frozen:
            raise CatdeskError(
                f"The design of {self.path.name} was frozen when its files went out, on "
                f"{self.frozen.astimezone():%Y-%m-%d}. For another design, start a new trial."
            )

    def freeze(self, db: Tables, moment: datetime) -> None:
        """Within `designing`. The schedule is kept, so that no later release draws another."""
        plan = {
            code: [(task.text.id, task.condition.name) for task in tasks]
            for code, tasks in self.schedule.items()
        }
        db.set(schedule=plan, frozen=moment, blind=True)

    def hand_over(self, db: Tables, old: str, new: str) -> None:
        """Within `writing`, once frozen: a new translator gets an earlier one's schedule."""
        assert self._plan is not None
        design = replace(
            self.design,
            translators=(*self.design.translators, new),
            replaced=(*self.design.replaced, (old, new)),
        )
        db.set(design=design, schedule=self._plan | {new: self._plan[old]})

    def set_costs(self, costs: Costs | None) -> None:
        with self.writing() as db:
            db.set(costs=costs)

    def _load(self, db: Tables) -> None:
        try:
            found = db.settings
            self.uuid = from_plain(found["uuid"], str)
            self.design = from_plain(found["design"], Design)
            self.costs = from_plain(found["costs"], Costs) if found.get("costs") else None
            self.frozen = from_plain(found["frozen"], datetime) if "frozen" in found else None
            self.blind = bool(found.get("blind"))
            """The first release showed translators the conditions' names."""
            self._plan = from_plain(found["schedule"], _Plan) if self.frozen else None
        except (KeyError, ValueError) as error:
            raise DamagedFileError(f"{self.path.name} is damaged. Use a copy of it.") from error
        self.withdrawn = frozenset(row["translator"] for row in db.rows("withdrawn"))
