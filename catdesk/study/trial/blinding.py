"""Keeping from translators which condition they work in, and whose output they post-edit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from catdesk.study.trial.assignment import RunState
from catdesk.study.trial.conditions import Mode
from catdesk.study.trial.design import Design, standard_design
from catdesk.study.trial.schedule import ScheduledTask

SOME_SYSTEM = "machine translation"
NEUTRAL_TITLE = "Translation trial"
NEUTRAL_STEM = "trial"


def blinded(tasks: Sequence[ScheduledTask]) -> tuple[ScheduledTask, ...]:
    """The tasks as a translator's file has them.

    Conditions are numbered as this translator meets them, so that two files cannot be matched by
    it. A model is named only where the translator's computer has to run it.
    """
    met = list(dict.fromkeys(task.condition.name for task in tasks))
    hidden = []
    for task in tasks:
        condition = replace(
            task.condition,
            name=str(met.index(task.condition.name) + 1),
            system=SOME_SYSTEM if task.condition.frozen_system else "",
        )
        if not condition.runs_model:
            condition = replace(condition, model="", revision="")
        hidden.append(replace(task, condition=condition))
    return tuple(hidden)


def unblinded(
    record: RunState, given: Sequence[ScheduledTask], real: Sequence[ScheduledTask]
) -> RunState:
    """A returned file's record, with the conditions under their own names."""
    names = {a.condition.name: b.condition.name for a, b in zip(given, real, strict=True)}
    return replace(
        record,
        answers=tuple(replace(a, condition=names.get(a.condition, "")) for a in record.answers),
        own_terms=tuple((names[name], term) for name, term in record.own_terms),
    )


def secrets_in(text: str, design: Design) -> list[str]:
    """The names of conditions and systems that a text gives away.

    Letters, and words such as "unaided" or "machine" that any trial uses, give nothing away.
    """
    standard = standard_design("", design.languages)
    usual = " ".join((*Mode, standard.information, *(each.brief for each in standard.conditions)))
    names = dict.fromkeys(name for each in design.conditions for name in (each.name, each.system))
    return [n for n in names if len(n) > 2 and _mentions(text, n) and not _mentions(usual, n)]


def named_systems(design: Design) -> Iterator[tuple[str, str]]:
    """Each condition whose brief says whose output is post-edited, with the name that it gives."""
    machines = [each for each in design.conditions if each.frozen_system]
    names = {each.system for each in machines}
    if len({(each.system, each.model) for each in machines}) > 1:
        names |= {each.name for each in machines}
    for condition in machines:
        if found := [name for name in secrets_in(condition.brief, design) if name in names]:
            yield condition.name, found[0]


def _mentions(text: str, name: str) -> bool:
    words = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", name)))
    return bool(words and re.search(rf"(?<![^\W_]){words}(?![^\W_])", text, re.IGNORECASE))
