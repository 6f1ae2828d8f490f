"""The systems whose unedited output can be compared, and the reference to compare it with."""

from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.eval_set import EvalSet

REFERENCE = "reference"
_OUTPUTS = "SELECT version, pair, text FROM outputs JOIN versions ON name = version"


def raw_outputs(eval_set: EvalSet) -> dict[str, list[JudgedText]]:
    """What each condition gave its post-editors, and each other version, by a name of its own."""
    found: dict[str, dict[str, JudgedText]] = {}

    def keep(name: str, like: JudgedText, text: str) -> None:
        output = JudgedText(like.segment, like.source, text, None, "", f"{name} (raw)")
        found.setdefault(output.condition, {}).setdefault(like.segment, output)

    for each in eval_set.corpus.translations:
        if each.machine is not None:
            keep(each.condition, each, each.machine)
    pairs = {pair.id: pair.translation for pair in eval_set.corpus.pairs}
    with eval_set.store.reading() as db:
        for row in db.query(f"{_OUTPUTS} ORDER BY versions.rowid"):
            if row["pair"] in pairs:
                keep(row["version"], pairs[row["pair"]], row["text"])
    return {name: list(own.values()) for name, own in found.items()}


def system_outputs(eval_set: EvalSet) -> dict[str, list[JudgedText]]:
    """The raw outputs, and the lines that were added without a translator."""
    found = raw_outputs(eval_set)
    with eval_set.store.reading() as db:
        for each in db.load("translations", JudgedText, translator=""):
            if each.machine is None and not _is_human(eval_set, each.condition):
                found.setdefault(each.condition, []).append(each)
    return found


def references(eval_set: EvalSet) -> tuple[dict[str, str], bool]:
    """By source, and whether they were given as such. Failing those, unaided work serves.

    A post-edit never does, since it favours the output that it was made from.
    """
    human = [t for t in eval_set.corpus.translations if _is_human(eval_set, t.condition)]
    given = [each for each in human if each.condition.casefold() == REFERENCE]
    return {t.source: t.text for t in reversed(given or human) if t.source and t.text}, bool(given)


def _is_human(eval_set: EvalSet, condition: str) -> bool:
    return condition.casefold() == REFERENCE or eval_set.is_unaided(condition)
