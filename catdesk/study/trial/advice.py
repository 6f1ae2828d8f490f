"""What the designer says of a design: what it lacks, how it is skewed, and what it can detect."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from math import ceil
from statistics import fmean

from catdesk.study.data import ENOUGH_TEXTS, Role
from catdesk.study.presentation.wording import counted, listed, quoted
from catdesk.study.trial.blinding import named_systems, secrets_in
from catdesk.study.trial.describing import settings_of
from catdesk.study.trial.design import Design, TrialText
from catdesk.study.trial.file import Trial
from catdesk.study.trial.machine import read_outputs
from catdesk.study.trial.texts import read_texts, sources_of
from catdesk.text.words import count_words

_UNEVEN_WORDS = 1.25
_SHARED_WORDS = 0.1
_USUAL_SEGMENTS = 20


@dataclass(frozen=True, slots=True)
class Advice:
    """What the designer says of a trial's design."""

    obstacles: tuple[str, ...]
    """The files cannot go out while there are any."""
    warnings: tuple[str, ...]
    detectable_saving: float | None
    """The smallest share of time saved that the trial would show four times in five."""
    saving_that_matters: float
    enough: tuple[tuple[int, int], ...] = ()
    """Numbers of translators and of measured texts that would show the saving that matters."""

    @property
    def size(self) -> str:
        saving = f"a saving of {100 * self.saving_that_matters:g}%"
        if self.detectable_saving and self.detectable_saving <= self.saving_that_matters:
            return f"This design is large enough for {saving}."
        if not self.enough:
            return f"No trial of these conditions, on texts of this length, would detect {saving}."
        sizes = (f"{people} translators on {texts} texts" for people, texts in self.enough)
        return f"With texts of this length, detecting {saving} takes {', or '.join(sizes)}."

    @property
    def power(self) -> str:
        if self.detectable_saving is None:
            return "This design cannot tell a difference between conditions from chance."
        return (
            f"This design would detect a saving of {_percent(self.detectable_saving)} of the time, "
            "or more, in four trials out of five."
        )


def advise(trial: Trial) -> Advice:
    design = trial.design
    measured = [text for text in design.texts if text.role is Role.MEASURED]
    obstacles = tuple(_obstacles(trial, measured))
    wanted, enough = design.saving_that_matters, _enough(design, measured)
    if not (measured and design.conditions and design.translators):
        return Advice(obstacles, (), None, wanted, enough)
    saving = _detectable_saving(design, measured)
    warnings = (*_size(design, len(measured), saving), *_balance(trial, measured), *_others(trial))
    return Advice(obstacles, warnings, saving, wanted, enough)


def _percent(saving: float) -> str:
    """Rounded up, so that the design does detect the saving that is named."""
    return f"{ceil(100 * saving)}%"


def _obstacles(trial: Trial, measured: list[TrialText]) -> Iterator[str]:
    design = trial.design
    if not measured:
        yield "Add texts to be measured."
    if not design.translators:
        yield "Add translators."
    if not design.conditions:
        yield "Add conditions."
    if not design.information.strip():
        yield "Write the information sheet: translators must know what they consent to."
    outputs = read_outputs(trial)
    for each in design.conditions:
        lacking = [text.name for text in design.texts if (each.system, text.id) not in outputs]
        if each.system and each.frozen_system and lacking:
            yield f"Import the translation by {each.system} of {listed(lacking)} for “{each.name}”."
    for name, secret in () if trial.frozen else named_systems(design):
        yield f"Take “{secret}” out of the brief of “{name}”: translators must not know the system."


def _detectable_saving(design: Design, measured: list[TrialText]) -> float | None:
    from catdesk.study.statistics.power import detectable_saving  # scipy takes a second to load

    segments = sum(text.segments for text in measured) / len(measured)
    return detectable_saving(len(design.active), len(measured), len(design.conditions), segments)


def _enough(design: Design, measured: list[TrialText]) -> tuple[tuple[int, int], ...]:
    from catdesk.study.trial.size import enough

    if len(design.conditions) < 2:
        return ()
    segments = fmean(text.segments for text in measured) if measured else _USUAL_SEGMENTS
    sizes = (len(design.active), len(measured), len(design.conditions), segments)
    return tuple(enough(design.saving_that_matters, *sizes))


def _size(design: Design, texts: int, saving: float | None) -> Iterator[str]:
    if len(design.conditions) < 2:
        yield "With one condition there is nothing to compare."
    elif len(design.active) < 2:
        yield "Too small: with one translator the report can only describe, with no intervals."
    elif saving is not None and saving > design.saving_that_matters:
        yield (
            f"Too small: a saving of under {_percent(saving)} would probably go unnoticed. More "
            + ("translators" if len(design.active) < texts / 2 else "texts, even short ones,")
            + " help most."
        )
    if texts < ENOUGH_TEXTS and len(design.conditions) > 1:
        yield f"Few texts: the gain differs by text, so measure {ENOUGH_TEXTS} or more."


def _balance(trial: Trial, measured: list[TrialText]) -> Iterator[str]:
    design = trial.design
    size = len(design.conditions)
    if spare := len(design.active) % size:
        yield (
            f"Unbalanced: with {counted(len(design.active), 'translator')}, the texts do not "
            f"fall equally under the {size} conditions. Add {size - spare} more."
        )
    if spare := len(measured) % size:
        yield (
            f"Unbalanced: with {counted(len(measured), 'measured text')}, a translator does not "
            f"work equally under the {size} conditions. Add {size - spare} more."
        )
        return
    types = Counter(text.text_type.casefold() for text in measured)
    if odd := [f"“{name or 'no type'}”" for name, count in types.items() if count % size]:
        yield (
            f"Unbalanced: a translator meets texts of {listed(odd)} under some conditions more "
            f"than under others. Use a multiple of {size} texts of each type."
        )
    for tasks in trial.schedule.values():
        words = Counter[str]()
        for task in tasks:
            words[task.condition.name] += task.text.words * (task.text.role is Role.MEASURED)
        if max(words.values()) > _UNEVEN_WORDS * min(words.values()):
            yield (
                f"Unbalanced: a translator has {max(words.values()):,} words under one condition "
                f"and {min(words.values()):,} under another. Use texts of more equal length."
            )
            return


def _others(trial: Trial) -> Iterator[str]:
    design = trial.design
    practice = sum(text.role is not Role.MEASURED for text in design.texts)
    if practice < len(design.conditions):
        yield (
            "Translators will meet a condition for the first time while being measured, which "
            "counts against the unfamiliar one. Add "
            f"{counted(len(design.conditions) - practice, 'short warm-up text')}."
        )
    if all(condition.aided for condition in design.conditions):
        yield "No condition is unaided, so the report cannot say whether the machine pays."
    settings = {each.name: settings_of(each, design) for each in design.conditions}
    alike = Counter(settings.values())
    if twins := [f"“{name}”" for name, own in settings.items() if alike[own] > 1]:
        yield f"The conditions {listed(twins)} have the same settings."
    yield from _shared_sentences(trial)
    yield from _same_outputs(trial)
    if not trial.frozen:
        read = (design.information, *(q.wording for q in design.questions))
        if named := secrets_in(" ".join((*read, *(t.name for t in design.texts))), design):
            yield (
                f"Translators would read {listed(map(quoted, named))} in the information sheet, a "
                "question or a text's name, and may favour what they know."
            )
        if not design.contact.strip():
            yield "The consent has no contact. Say whom translators can ask, and how."


def _same_outputs(trial: Trial) -> Iterator[str]:
    outputs, texts = read_outputs(trial), trial.design.texts
    systems = dict.fromkeys(c.system for c in trial.design.conditions if c.system and c.post_edits)
    for pair in combinations(systems, 2):
        first, second = ([outputs.get((name, text.id)) for text in texts] for name in pair)
        if all(first) and first == second:
            yield f"{listed(map(quoted, pair))} have the very same output. Check the imports."


def _shared_sentences(trial: Trial) -> Iterator[str]:
    texts = {name: {s.plain for s in sources_of(own)} for name, own in read_texts(trial).items()}
    holders = Counter(sentence for sentences in texts.values() for sentence in sentences)
    repeating = [
        f"“{text.name}”"
        for text in trial.design.texts
        if sum(count_words(each) for each in texts[text.name] if holders[each] > 1)
        > _SHARED_WORDS * text.words
    ]
    if repeating:
        yield (
            f"Over a tenth of {listed(repeating)} also stands in another text, and translators "
            "will remember it. Use texts that share fewer sentences."
        )
