"""The commands that change a design."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from catdesk.cli.line_order import order_checked
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, guarded, languages_option
from catdesk.cli.output import progress_bar
from catdesk.cli.trial.options import trial_argument
from catdesk.editing.policy import Display
from catdesk.formats.lines import read_lines
from catdesk.outputs.guard import OutputGuard
from catdesk.study.data import DeviationKind, Role
from catdesk.study.trial import key, materials, texts
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.design import MAX_SEED, standard_brief
from catdesk.study.trial.file import SUFFIX, Trial
from catdesk.study.trial.machine import import_output
from catdesk.study.trial.questionnaire import read_questions
from catdesk.text.languages import LanguagePair

_ROLES = {"measured": Role.MEASURED, "warm-up": Role.WARM_UP, "learning": Role.LEARNING}
_DEVIATIONS = {kind.replace(" ", "-"): kind for kind in DeviationKind}


@click.command()
@click.argument("path", metavar="TRIAL", type=OUTPUT_FILE)
@languages_option
@guarded
def new(guard: OutputGuard, path: Path, languages: LanguagePair) -> None:
    """Start a trial with the conditions unaided, post-editing and interactive."""
    path = path if path.suffix == SUFFIX else path.with_name(path.name + SUFFIX)
    with guard:
        Trial.create(guard.make_way(path), languages)
    click.echo(f"Made {path}. Now add texts and translators.")


@click.command("add-texts")
@trial_argument
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--type", "text_type", default="", help="The text type, such as manual or news.")
@click.option("--role", type=click.Choice(_ROLES), default="measured", show_default=True)
@click.option("--whole-paragraphs", is_flag=True, help="Do not cut paragraphs into sentences.")
def add_texts(
    trial: Trial, files: tuple[Path, ...], text_type: str, role: str, whole_paragraphs: bool
) -> None:
    """Add documents. Warm-up and learning-period texts come first, and are not measured."""
    with progress_bar("Reading") as progress:
        texts.add_texts(trial, files, text_type, _ROLES[role], whole_paragraphs, progress)
    for text in trial.design.texts[-len(files) :]:
        click.echo(f"{text.name}: {text.words:,} words in {text.segments:,} segments")


@click.command("text")
@trial_argument
@click.argument("name")
@click.option("--type", "text_type", help="The text type.")
@click.option("--role", type=click.Choice(_ROLES))
def change_text(trial: Trial, name: str, text_type: str | None, role: str | None) -> None:
    """Change a text's type or role."""
    with trial.designing():
        changes = _given(text_type=text_type, role=role and _ROLES[role])
        trial.design = trial.design.with_text(replace(trial.design.text(name), **changes))


@click.command("add-translators")
@trial_argument
@click.argument("names", nargs=-1, required=True)
def add_translators(trial: Trial, names: tuple[str, ...]) -> None:
    """Give each translator a code. The names go into the key file only."""
    for code, name in zip(key.add_translators(trial, names), names, strict=True):
        click.echo(f"{code}\t{name}")


@click.command()
@trial_argument
@click.argument("name")
@click.option("--mode", type=click.Choice([*map(str, Mode)]), help="Needed for a new condition.")
@click.option("--rename", help="Its new name.")
@click.option("--brief", help="What translators read before each task.")
@click.option("--model", help='A model\'s name or folder; "" for the best installed one.')
@click.option("--own-model", is_flag=True, help="Post-edit the model, not another system.")
@click.option("--display", type=click.Choice([*map(str, Display)]), help="How confidence shows.")
@click.option("--mark-doubtful/--no-mark-doubtful", default=None, help="In text to post-edit.")
@click.option("--learning/--no-learning", default=None, help="Learn from confirmed segments.")
@click.option("--refitting/--no-refitting", default=None, help="Refit the confidence.")
@click.option("--memory/--no-memory", default=None, help="Show memory matches.")
@click.option("--repetitions/--no-repetitions", default=None, help="Fill in repetitions.")
@click.option("--glossary/--no-glossary", default=None, help="Show and take terms.")
@click.option("--typography/--no-typography", default=None, help="Typographic marks as typed.")
@click.option("--chain/--no-chain", default=None, help="Step through every phase of the log form.")
def condition(
    trial: Trial,
    name: str,
    mode: str | None,
    rename: str | None,
    display: str | None,
    own_model: bool,
    **settings: Any,
) -> None:
    """Add a condition, or change the one of that name."""
    changes = _given(
        name=rename and rename.strip(),
        mode=mode and Mode(mode),
        display=display and Display(display),
        system="" if own_model else None,
        **settings,
    )
    with trial.designing():
        design = trial.design
        if mode and name.strip().casefold() not in (c.name.casefold() for c in design.conditions):
            old, start = None, Condition(name.strip(), Mode(mode), standard_brief(Mode(mode)))
        else:
            old = start = design.condition(name)
        trial.design = design.with_condition(old, replace(start, **changes))


@click.command()
@trial_argument
@click.argument(
    "kind", type=click.Choice(["text", "translator", "condition", "memory", "glossary"])
)
@click.argument("name", default="")
def remove(trial: Trial, kind: str, name: str) -> None:
    """Take something out of the design."""
    if kind == "text":
        texts.remove_text(trial, trial.design.text(name))
    elif kind == "translator":
        key.remove_translator(trial, key.code_of(trial, name))
    elif kind == "condition":
        with trial.designing():
            trial.design = trial.design.with_condition(trial.design.condition(name), None)
    else:
        with trial.designing() as db:
            materials.put_material(trial, db, materials.MaterialFile(kind))


@click.command("import-mt")
@trial_argument
@click.argument("file", type=EXISTING_FILE)
@click.option("--condition", "name", default=Mode.POST_EDITING.value, show_default=True)
@click.option("--system", default="", help="The system's name, for the report.")
@click.option("--text", help="The one text that FILE translates. Without it, all in their order.")
@order_checked
def import_mt(
    trial: Trial, file: Path, name: str, system: str, text: str | None, trust_order: bool
) -> None:
    """Post-edit another system's output, from a line-aligned text, XLIFF or TMX file."""
    covered = import_output(trial, name, file, system, text, trust_order=trust_order)
    click.echo(f"Imported the translation of: {', '.join(each.name for each in covered)}.")


@click.command("set")
@trial_argument
@click.option("--title", help="Shown to translators, and on the report.")
@click.option("--seed", type=click.IntRange(0, MAX_SEED), help="Of the Latin square.")
@click.option("--information", type=EXISTING_FILE, help="A text file: the information sheet.")
@click.option("--contact", help="Who runs the trial and how to reach them, for the consent.")
@click.option(
    "--saving",
    type=click.IntRange(1, 90),
    metavar="PERCENT",
    help="The smallest saving of time that matters; 25 at first.",
)
@click.option("--questions", type=EXISTING_FILE, help='A table, as "trial questions" writes it.')
@click.option("--passage", help='What is copied in the typing test; "" for no test.')
@click.option("--memory", type=EXISTING_FILE, help="A TMX file or a memory.")
@click.option("--glossary", type=EXISTING_FILE, help="A TBX, CSV, TSV or XLSX file.")
@click.option("--slow-suggestion-ms", type=click.IntRange(1), help="Slower ones are a deviation.")
@click.option("--large-paste-characters", type=click.IntRange(1), help="So is pasting this much.")
@click.option(
    "--leave-out",
    multiple=True,
    type=click.Choice([*_DEVIATIONS, "none"]),
    help="Leave out the tasks with this deviation. May be repeated.",
)
@click.option(
    "--max-seconds-per-word",
    type=click.FloatRange(0),
    help="Leave out slower segments; 0 for none.",
)
def set_design(
    trial: Trial,
    title: str | None,
    seed: int | None,
    information: Path | None,
    contact: str | None,
    saving: int | None,
    questions: Path | None,
    passage: str | None,
    memory: Path | None,
    glossary: Path | None,
    leave_out: tuple[str, ...],
    **limits: Any,
) -> None:
    """Change what translators read and are asked, the shared aids, and the rules."""
    spoken = trial.design.languages.source, trial.design.languages.target
    changes = _given(
        title=title,
        seed=seed,
        passage=passage,
        contact=contact,
        saving_that_matters=saving and saving / 100,
        information=information and "\n".join(read_lines(information, *spoken)),
        questions=questions and read_questions(questions),
    )
    rules = _given(**limits)
    if not 0 < rules.get("max_seconds_per_word", 1) < math.inf:
        rules["max_seconds_per_word"] = None
    if leave_out:
        rules["leave_out"] = frozenset(_DEVIATIONS[each] for each in leave_out if each != "none")
    trial.require_unfrozen()
    with progress_bar("Importing") as progress:
        chosen = []
        if memory:
            chosen.append(materials.memory_from(memory, trial.design.languages, progress))
        if glossary:
            chosen.append(materials.glossary_from(glossary, trial.design.languages, progress))
    with trial.designing() as db:
        trial.design = replace(trial.design, rules=replace(trial.design.rules, **rules), **changes)
        for each in chosen:
            materials.put_material(trial, db, each)


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


COMMANDS = (new, add_texts, change_text, add_translators, condition, remove, import_mt, set_design)
