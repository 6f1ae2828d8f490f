"""A blind rating as the evaluator holds it: the frozen plan, the raters, and their scores."""

import random
import re
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from catdesk.errors import CatdeskError
from catdesk.stored import from_plain, stored, to_plain
from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating.sample import Rater, assign, draw
from catdesk.study.judging.rating.scales import Scale, check_scales
from catdesk.study.judging.store import Judgements
from catdesk.study.store import Tables

DEFAULT_PER_CONDITION = 48
MAX_PER_CONDITION = 2000
MAX_RATERS = 100
_ITEM_COLUMNS = ("segment", "source", "text", "translator", "condition")
# A code names a file, on any system.
_CODE = re.compile(r"[^\W_][\w-]{0,23}")


@stored("scales baseline per_condition raters_per_item seed conditions")
@dataclass(frozen=True, slots=True)
class RatingPlan:
    """The scales, sample size and baseline of a blind rating."""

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
    """How many of their scores a rater has given."""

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
    """One rater's score for one translation on one scale."""

    rater: str
    item: int
    translation: JudgedText
    scale: str
    score: int
    position: int = 0
    """In this rater's order, from 1."""


@dataclass(frozen=True, slots=True)
class BlindRating:
    """A blind rating: its plan, sample, raters and the scores so far."""

    id: str
    plan: RatingPlan
    items: dict[int, JudgedText]
    raters: tuple[RaterProgress, ...]
    ratings: tuple[Rating, ...]


def create_panel(eval_set: EvalSet, plan: RatingPlan, raters: Sequence[Rater]) -> None:
    """Draw the sample. The scales and their margins cannot be changed afterwards."""
    if eval_set.store.settings.get("panel"):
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
        db.set(panel=uuid.uuid4().hex, plan=plan, rated_study=eval_set.identity)
        rows = ({key: to_plain(item)[key] for key in _ITEM_COLUMNS} for item in items)
        db.add("items", ({"id": number, **row} for number, row in enumerate(rows, 1)))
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


def _enrol(db: Tables, rater: Rater, items: Sequence[int]) -> None:
    db.add("raters", [rater])
    rows = ({"position": position, "item": item} for position, item in enumerate(items, 1))
    db.add("assignments", rows, rater=rater.code)


def load_panel(eval_set: EvalSet) -> BlindRating | None:
    with eval_set.store.reading() as db:
        if not (panel := db.settings.get("panel")):
            return None
        if db.settings.get("rated_study") != eval_set.identity:
            raise CatdeskError(
                f"{eval_set.store.path.name} holds the ratings of an earlier trial or project of "
                "the same name. Move it to that one's folder, or delete it."
            )
        plan = from_plain(db.settings["plan"], RatingPlan)
        items = {row["id"]: from_plain(row, JudgedText) for row in db.rows("items")}
        given = {(row["rater"], row["position"]): row["item"] for row in db.rows("assignments")}
        ratings = tuple(
            Rating(
                item=(item := given[row["rater"], row["position"]]), translation=items[item], **row
            )
            for row in db.query(
                "SELECT rater, position, scale, score FROM scores ORDER BY rater, position, scale"
            )
        )
        asked = Counter(rater for rater, _ in given for _ in plan.scales)
        answered = Counter(each.rater for each in ratings)
        raters = tuple(
            RaterProgress(
                from_plain(row, Rater),
                asked[row["code"]],
                answered[row["code"]],
                bool(row["changed"]),
            )
            for row in db.rows("raters")
        )
    return BlindRating(panel, plan, items, raters, ratings)


def require_panel(eval_set: EvalSet) -> BlindRating:
    if panel := load_panel(eval_set):
        return panel
    raise CatdeskError("No blind rating is set up here. Start with “catdesk rating new”.")


def discard_panel(store: Judgements) -> None:
    with store.writing() as db:
        if db.settings.get("scores_seen"):
            raise CatdeskError(
                "Scores have come back, so the sample and the margins stay as they are: "
                "a margin chosen after the results proves nothing."
            )
        db.delete("raters")
        db.delete("items")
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
