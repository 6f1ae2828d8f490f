"""A blind rating as the evaluator holds it: the frozen plan, the raters, and their scores."""

import random
import re
import sqlite3
import uuid
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from catdesk.errors import CatdeskError
from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating.sample import Rater, assign, draw
from catdesk.study.judging.rating.scales import Scale, check_scales, stored_scales
from catdesk.study.judging.store import Judgements, read_setting, write_settings

DEFAULT_PER_CONDITION = 48
MAX_PER_CONDITION = 2000
MAX_RATERS = 100
# A code names a file, on any system.
_CODE = re.compile(r"[^\W_][\w-]{0,23}")


@dataclass(frozen=True, slots=True)
class RatingPlan:
    scales: tuple[Scale, ...]
    baseline: str
    per_condition: int = DEFAULT_PER_CONDITION
    raters_per_item: int | None = None
    """None: every rater rates everything but their own work."""
    seed: int = 1
    conditions: tuple[str, ...] = ()
    """Those to be rated beside the baseline; all if none is named."""


@dataclass(frozen=True, slots=True)
class RaterProgress:
    rater: Rater
    asked: int
    answered: int
    returned: bool

    @property
    def state(self) -> str:
        if not self.returned:
            return "not returned"
        return "finished" if self.answered >= self.asked else "unfinished"


@dataclass(frozen=True, slots=True)
class Rating:
    rater: str
    item: int
    translation: JudgedText
    scale: str
    score: int
    position: int = 0
    """In this rater's order, from 1."""


@dataclass(frozen=True, slots=True)
class BlindRating:
    id: str
    plan: RatingPlan
    items: dict[int, JudgedText]
    raters: tuple[RaterProgress, ...]
    ratings: tuple[Rating, ...]


def create_panel(eval_set: EvalSet, plan: RatingPlan, raters: Sequence[Rater]) -> None:
    """Draw the sample. The scales and their margins cannot be changed afterwards."""
    if eval_set.store.setting("panel"):
        raise CatdeskError(
            "A blind rating is already set up here. It can be discarded until scores come back."
        )
    check_scales(plan.scales)
    if len(raters) < 2:
        raise CatdeskError("Name two raters or more: one's taste cannot be told from quality.")
    _check_raters(eval_set, raters)
    if not 2 <= plan.per_condition <= MAX_PER_CONDITION:
        raise CatdeskError(f"Rate between 2 and {MAX_PER_CONDITION:,} segments a condition.")
    known = eval_set.conditions
    if len(known) > 1 and not {plan.baseline, *plan.conditions} <= set(known):
        wrong = "unaided work, as the baseline" if plan.baseline not in known else "to be rated"
        raise CatdeskError(
            f"Name the condition that is {wrong}. There are translations from: {', '.join(known)}."
        )
    wanted = {plan.baseline, *(plan.conditions or known)}
    available = [each for each in eval_set.corpus.translations if each.condition in wanted]
    items = draw(available, plan.per_condition, plan.seed)
    lists = assign(items, raters, plan.raters_per_item, plan.seed)
    with eval_set.store.writing() as db:
        write_settings(db, panel=uuid.uuid4().hex, plan=asdict(plan), rated_study=eval_set.identity)
        db.executemany(
            "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)",
            [
                (i, t.segment, t.source, t.text, t.translator, t.condition)
                for i, t in enumerate(items, 1)
            ],
        )
        for rater in raters:
            _enrol(db, rater, [index + 1 for index in lists[rater.code]])


def add_rater(eval_set: EvalSet, rater: Rater) -> None:
    """One more rater, such as a stand-in for one who dropped out. They get all but their own."""
    panel = require_panel(eval_set)
    _check_raters(eval_set, [*(each.rater for each in panel.raters), rater])
    numbers = [number for number, item in panel.items.items() if not rater.wrote(item)]
    if not numbers:
        raise CatdeskError(f"{rater.code} would have nothing to rate but their own work.")
    random.Random(f"{panel.plan.seed} {rater.code}").shuffle(numbers)
    with eval_set.store.writing() as db:
        _enrol(db, rater, numbers)


def _enrol(db: sqlite3.Connection, rater: Rater, items: Sequence[int]) -> None:
    db.execute("INSERT INTO raters VALUES (?, ?, NULL)", [rater.code, rater.translator])
    db.executemany(
        "INSERT INTO assignments VALUES (?, ?, ?)",
        [(rater.code, position, item) for position, item in enumerate(items, 1)],
    )


def load_panel(eval_set: EvalSet) -> BlindRating | None:
    with eval_set.store.reading() as db:
        if not (panel := read_setting(db, "panel")):
            return None
        if read_setting(db, "rated_study") != eval_set.identity:
            raise CatdeskError(
                f"{eval_set.store.path.name} holds the ratings of an earlier trial or project of "
                "the same name. Move it to that one's folder, or delete it."
            )
        fields = read_setting(db, "plan")
        fields.update(scales=stored_scales(fields["scales"]), conditions=(*fields["conditions"],))
        plan = RatingPlan(**fields)
        items = {
            number: JudgedText(segment, source, text, None, translator, condition)
            for number, segment, source, text, translator, condition in db.execute(
                "SELECT * FROM items"
            )
        }
        raters = tuple(
            RaterProgress(Rater(code, own), given * len(plan.scales), answered, changed is not None)
            for code, own, changed, given, answered in db.execute(
                "SELECT *, (SELECT count(*) FROM assignments WHERE rater = code), "
                "(SELECT count(*) FROM scores WHERE rater = code) FROM raters ORDER BY rowid"
            )
        )
        ratings = tuple(
            Rating(rater, item, items[item], scale, score, position)
            for rater, position, scale, score, item in db.execute(
                "SELECT rater, position, scale, score, item FROM scores "
                "JOIN assignments USING (rater, position) ORDER BY rater, position, scale"
            )
        )
    return BlindRating(panel, plan, items, raters, ratings)


def require_panel(eval_set: EvalSet) -> BlindRating:
    if panel := load_panel(eval_set):
        return panel
    raise CatdeskError("No blind rating is set up here. Start with “catdesk rating new”.")


def discard_panel(store: Judgements) -> None:
    with store.writing() as db:
        if read_setting(db, "scores_seen"):
            raise CatdeskError(
                "Scores have come back, so the sample and the margins stay as they are: "
                "a margin chosen after the results proves nothing."
            )
        db.execute("DELETE FROM raters")
        db.execute("DELETE FROM items")
        db.execute("DELETE FROM settings WHERE name IN ('panel', 'plan', 'rated_study')")


def _check_raters(eval_set: EvalSet, raters: Sequence[Rater]) -> None:
    if len(raters) > MAX_RATERS:
        raise CatdeskError(f"A rating can have at most {MAX_RATERS} raters.")
    if len({rater.code.casefold() for rater in raters}) < len(raters):
        raise CatdeskError("Two raters have the same code. Give each their own.")
    known = {code.casefold() for code in eval_set.translators}
    for rater in raters:
        if not _CODE.fullmatch(rater.code):
            raise CatdeskError(
                f"“{rater.code}” cannot be a rater's code. Use letters and digits, such as R1."
            )
        if rater.translator and rater.translator.casefold() not in known:
            raise CatdeskError(
                f"“{rater.translator}” is not a translator here. "
                f"They are: {', '.join(eval_set.translators) or 'not named'}."
            )
