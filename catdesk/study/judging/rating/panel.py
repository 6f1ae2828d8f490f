"""A blind rating as the evaluator holds it: the frozen plan, the raters, and their scores."""

import random
import re
import uuid
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from catdesk.errors import CatdeskError
from catdesk.stored import from_plain, stored, to_plain
from catdesk.study.data import StudyKind, grouped
from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating.attention import damaged, is_attentive, usual_checks
from catdesk.study.judging.rating.sample import Neighbours, Rater, assign, draw, neighbours_of
from catdesk.study.judging.rating.scales import Method, Scale, check_scales
from catdesk.study.judging.rating.spans import ErrorSpan, mqm_score
from catdesk.study.judging.store import Judgements
from catdesk.study.judging.systems import raw_outputs, system_outputs
from catdesk.study.store import Tables

DEFAULT_PER_CONDITION = 48
MAX_PER_CONDITION = 2000
MAX_RATERS = 100
_ITEM_COLUMNS = ("segment", "source", "text", "translator", "condition")
# A code names a file, on any system.
_CODE = re.compile(r"[^\W_][\w-]{0,23}")


@stored("scales baseline per_condition raters_per_item seed conditions checks systems raw")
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
    """Those to be rated beside the baseline; all with finished translations if none is named."""
    checks: int | None = None
    """Attention checks for each rater; None for the usual number."""
    systems: tuple[str, ...] = ()
    """The rated conditions that are systems' own output. Drawing the sample fills it in."""
    raw: tuple[str, ...] = ()
    """Those among them that are output before post-editing, or other versions of it."""

    @property
    def of_systems(self) -> bool:
        return len(self.systems) > 1

    @property
    def span_scale(self) -> Scale | None:
        return next((each for each in self.scales if each.method is not Method.SCALES), None)


@dataclass(frozen=True, slots=True)
class RaterProgress:
    """How many of their scores a rater has given."""

    rater: Rater
    asked: int
    answered: int
    returned: bool
    checks: int = 0
    """The attention checks that they have answered, and that could be passed."""
    passed: int = 0

    @property
    def attentive(self) -> bool:
        return is_attentive(self.passed, self.checks)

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
    score: float
    position: int = 0
    """In this rater's order, from 1."""
    spans: tuple[ErrorSpan, ...] = ()


@dataclass(frozen=True, slots=True)
class BlindRating:
    """A blind rating: its plan, sample, raters and the scores so far."""

    id: str
    plan: RatingPlan
    items: dict[int, JudgedText]
    raters: tuple[RaterProgress, ...]
    ratings: tuple[Rating, ...]
    """Without the attention checks."""

    @property
    def inattentive(self) -> list[str]:
        return [each.rater.code for each in self.raters if not each.attentive]

    @property
    def trusted(self) -> bool:
        """False if so many failed the attention checks that fewer than two raters are left."""
        left = {each.rater for each in self.ratings} - set(self.inattentive)
        return not self.inattentive or len(left) > 1

    @property
    def counted(self) -> list[Rating]:
        """Those of attentive raters. Where these are too few, all, which then give no verdict."""
        out = self.inattentive if self.trusted else ()
        return [each for each in self.ratings if each.rater not in out]


def usual_conditions(eval_set: EvalSet, *, spans: bool) -> list[str]:
    """Those to rate unless told, the baseline first: error spans also compare the systems."""
    raw = list(raw_outputs(eval_set)) if spans else []
    return [*eval_set.conditions, *(raw if raw[1:] else ())]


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
    raw = raw_outputs(eval_set)
    known = [*eval_set.conditions, *raw]
    if len(known) > 1 and not {plan.baseline, *plan.conditions} <= set(known):
        wrong = "unaided work, as the baseline" if plan.baseline not in known else "to be rated"
        raise CatdeskError(
            f"Name the condition that is {wrong}. There are translations from: {', '.join(known)}."
        )
    wanted = {plan.baseline, *(plan.conditions or eval_set.conditions)}
    systems = tuple(name for name in system_outputs(eval_set) if name in wanted)
    plan = replace(plan, systems=systems, raw=tuple(name for name in systems if name in raw))
    everything = [*eval_set.corpus.translations, *(each for own in raw.values() for each in own)]
    available = [each for each in everything if each.condition in wanted]
    items = draw(available, plan.per_condition, plan.seed)
    lists = assign(items, raters, plan.raters_per_item, plan.seed)
    in_project = bool(eval_set.study and eval_set.study.origin is StudyKind.PROJECT)
    around = neighbours_of(items, everything, one_text=in_project)
    # Lines that were added without the names of their texts get them from those that have them.
    named = {each.source: each.segment for each in everything if each.document}
    items = [t if t.document else replace(t, segment=named.get(t.source, t.segment)) for t in items]
    with eval_set.store.writing() as db:
        db.set(panel=uuid.uuid4().hex, plan=plan, rated_study=eval_set.identity)
        db.add("items", map(_item_row, range(1, len(items) + 1), items, around))
        for rater in raters:
            _enrol(db, rater, [index + 1 for index in lists[rater.code]], plan)


def _item_row(number: int, item: JudgedText, around: Neighbours) -> dict[str, object]:
    return {"id": number, **{key: to_plain(item)[key] for key in _ITEM_COLUMNS}, **to_plain(around)}


def add_rater(eval_set: EvalSet, rater: Rater) -> None:
    """One more rater, such as a stand-in for one who dropped out. They get all but their own."""
    panel = require_panel(eval_set)
    _check_raters(eval_set, [*(each.rater for each in panel.raters), rater])
    numbers = [number for number, item in panel.items.items() if not rater.wrote(item)]
    if not numbers:
        raise CatdeskError(f"{rater.code} would have nothing to rate but their own work.")
    random.Random(f"{panel.plan.seed} {rater.code}").shuffle(numbers)
    with eval_set.store.writing() as db:
        _enrol(db, rater, numbers, panel.plan)


def _enrol(db: Tables, rater: Rater, items: Sequence[int], plan: RatingPlan) -> None:
    """Each attention check goes about half the rater's list away from its original."""
    rows = {row["id"]: row for row in db.rows("items")}
    texts = {n: from_plain(row, JudgedText) for n, row in rows.items() if not row["original"]}
    chance = random.Random(f"{plan.seed} {rater.code} checks")
    places = {item: float(place) for place, item in enumerate(items)}
    wanted = usual_checks(len(items)) if plan.checks is None else plan.checks
    for item in chance.sample(items, len(items)):
        if len(places) - len(items) < wanted and (
            text := damaged(texts[item], list(texts.values()), chance)
        ):
            number = max(rows) + len(places) - len(items) + 1
            db.add("items", [rows[item] | {"id": number, "text": text, "original": item}])
            places[number] = (places[item] + chance.uniform(0.35, 0.65) * len(items)) % len(items)
    db.add("raters", [rater])
    order = enumerate(sorted(places, key=places.__getitem__), 1)
    db.add("assignments", ({"position": n, "item": item} for n, item in order), rater=rater.code)


def load_panel(eval_set: EvalSet) -> BlindRating | None:
    with eval_set.store.reading() as db:
        if not (panel := db.settings.get("panel")):
            return None
        if db.settings.get("rated_study") != eval_set.identity:
            raise CatdeskError(
                f"{eval_set.store.path.name} holds the ratings of an earlier trial or project of "
                "the same name. Move it to that one's folder, or delete it."
            )
        plan, rows = from_plain(db.settings["plan"], RatingPlan), db.rows("items")
        items = {row["id"]: from_plain(row, JudgedText) for row in rows}
        originals = {row["id"]: row["original"] for row in rows if row["original"]}
        ratings = _ratings(db, plan, items)
        by_rater = grouped(ratings, lambda each: each.rater)
        asked = Counter(row["rater"] for row in db.rows("assignments") for _ in plan.scales)
        raters = tuple(
            RaterProgress(
                from_plain(row, Rater),
                asked[row["code"]],
                len(by_rater.get(row["code"], [])),
                bool(row["changed"]),
                *_checks(by_rater.get(row["code"], []), originals, plan.scales),
            )
            for row in db.rows("raters")
        )
    real = {number: item for number, item in items.items() if number not in originals}
    return BlindRating(panel, plan, real, raters, tuple(r for r in ratings if r.item in real))


def _ratings(db: Tables, plan: RatingPlan, items: dict[int, JudgedText]) -> list[Rating]:
    given = {(row["rater"], row["position"]): row["item"] for row in db.rows("assignments")}
    marked = grouped(db.rows("spans"), lambda row: (row["rater"], row["position"]))
    methods = {scale.name: scale.method for scale in plan.scales}
    ratings = []
    for rater, position, scale, score in db.execute(
        "SELECT rater, position, scale, score FROM scores ORDER BY rater, position, scale"
    ):
        rows = () if methods[scale] is Method.SCALES else marked.get((rater, position), ())
        spans, item = tuple(from_plain(row, ErrorSpan) for row in rows), given[rater, position]
        value = mqm_score(spans) if methods[scale] is Method.MQM else score
        ratings.append(Rating(rater, item, items[item], scale, value, position, spans))
    return ratings


def _checks(
    ratings: Sequence[Rating], originals: dict[int, int], scales: Sequence[Scale]
) -> tuple[int, int]:
    """How many count and how many were passed. Nothing scores below the bottom of every scale."""
    bottom = sum(-25 if each.method is Method.MQM else each.answers[0] for each in scales)
    totals = {
        item: sum(each.score for each in own)
        for item, own in grouped(ratings, lambda each: each.item).items()
        if len(own) == len(scales)
    }
    pairs = [
        (totals[copy], totals[item])
        for copy, item in originals.items()
        if copy in totals and totals.get(item, bottom) > bottom
    ]
    return len(pairs), sum(copy < original for copy, original in pairs)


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
