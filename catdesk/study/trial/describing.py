"""A condition's settings as people read them."""

from collections.abc import Callable

from catdesk.editing.policy import Display
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.design import Design, ReferenceMaterial

DISPLAY_NAMES = {
    Display.COLOURS: "in colours",
    Display.PLAIN: "not shown",
    Display.HIDE_DOUBTFUL: "doubtful words hidden",
    Display.ALTERNATIVES: "alternatives for doubtful words",
}

_Setting = Callable[[Condition], str | None]
"""None where the setting has no bearing on the condition."""


def settings_of(condition: Condition, design: Design) -> tuple[tuple[str, str], ...]:
    """A setting on which all the conditions that use it agree is no difference between them."""
    settings: dict[str, _Setting] = {
        "Mode": lambda each: each.mode.value,
        "Model, where one is used": lambda each: _model(each) if each.uses_model else None,
        "Translation to post-edit": _to_post_edit,
        "Confidence of suggestions": lambda each: (
            DISPLAY_NAMES[each.display] if each.mode is Mode.INTERACTIVE else None
        ),
        "Doubtful words marked for post-editing": lambda each: (
            _on(each.mark_doubtful) if each.post_edits else None
        ),
        "Learning": lambda each: _on(each.learning) if each.runs_model else None,
        "Refitting of confidence": lambda each: _on(each.refitting) if each.runs_model else None,
        "Memory": lambda each: _material(each.memory, design.memory),
        "Repetitions filled in": lambda each: _on(each.repetitions),
        "Glossary": lambda each: _material(each.glossary, design.glossary),
        "Typography as typed": lambda each: _on(each.typography),
        "Phases": lambda each: "the whole chain" if each.chain else "translating only",
    }
    described = []
    for label, setting in settings.items():
        used = {value for each in design.conditions if (value := setting(each))}
        if used:
            described.append(
                (label, used.pop() if len(used) == 1 else setting(condition) or "none")
            )
    return tuple(described)


def _model(condition: Condition) -> str:
    name = condition.model or "the best installed"
    return f"{name} ({condition.revision[:12]})" if condition.revision else name


def _to_post_edit(condition: Condition) -> str | None:
    if not condition.post_edits:
        return None
    if condition.translates_in_chain:
        return "made by the model during the task"
    return f"frozen, from {condition.system or condition.model or 'the model'}"


def _material(used: bool, material: ReferenceMaterial | None) -> str:
    if not used:
        return "off"
    start = f"{material.name} ({material.entries:,} entries) and " if material else ""
    return f"{start}the translator's own entries"


def _on(value: bool) -> str:
    return "on" if value else "off"
