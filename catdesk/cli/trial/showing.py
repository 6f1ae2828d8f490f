"""The commands that show or save parts of a design."""

from dataclasses import asdict
from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, guarded, json_option
from catdesk.cli.output import print_json
from catdesk.cli.trial.options import trial_argument
from catdesk.outputs.guard import OutputGuard
from catdesk.study.trial.advice import advise
from catdesk.study.trial.describing import settings_of
from catdesk.study.trial.file import Trial
from catdesk.study.trial.questionnaire import write_questions
from catdesk.study.trial.texts import write_sources


@click.command()
@trial_argument
@json_option
def show(trial: Trial, as_json: bool) -> None:
    """Show the design, who does what, its faults, and what difference it could detect."""
    design, advice = trial.design, advise(trial)
    settings = {each.name: dict(settings_of(each, design)) for each in design.conditions}
    schedule = {
        code: [{"text": task.text.name, "condition": task.condition.name} for task in tasks]
        for code, tasks in trial.schedule.items()
    }
    if as_json:
        print_json(
            {
                "title": design.title,
                "frozen": trial.frozen and trial.frozen.isoformat(),
                "seed": design.seed,
                "texts": [asdict(text) for text in design.texts],
                "conditions": settings,
                "rules": asdict(design.rules) | {"leave_out": sorted(design.rules.leave_out)},
                "schedule": schedule,
                "contact": design.contact,
                **asdict(advice),
                "enough": [{"translators": people, "texts": n} for people, n in advice.enough],
            }
        )
        return
    state = "frozen" if trial.frozen else "not yet frozen"
    click.echo(f"{design.title}: {design.languages}, seed {design.seed}, {state}\n\nTexts")
    for text in design.texts:
        about = filter(None, (f"{text.words:,} words", text.text_type, text.role))
        click.echo(f"  {text.name}: {', '.join(about)}")
    click.echo("\nHow the conditions differ")
    for name, own in settings.items():
        apart = (k for k in own if any(other[k] != own[k] for other in settings.values()))
        click.echo(f"  {name}. " + "; ".join(f"{label}: {own[label]}" for label in apart))
    click.echo("\nSchedule")
    for code, tasks in schedule.items():
        click.echo(f"  {code}: " + ", ".join(f"{t['text']} ({t['condition']})" for t in tasks))
    click.echo(
        "\n".join(("", *(advice.obstacles or [advice.power]), advice.size, *advice.warnings))
    )


@click.command()
@trial_argument
@click.argument("file", type=OUTPUT_FILE)
@guarded
def sources(guard: OutputGuard, trial: Trial, file: Path) -> None:
    """Save all segments, one on each line, for another system to translate."""
    with guard:
        lines = write_sources(trial, guard.draft(file, "source lines"))
    click.echo(f"Lines written to {file}: {lines:,}.")


@click.command()
@trial_argument
@click.argument("file", type=OUTPUT_FILE)
@guarded
def questions(guard: OutputGuard, trial: Trial, file: Path) -> None:
    """Save the questionnaires as CSV, to be edited and given to "trial set --questions"."""
    with guard:
        write_questions(guard.draft(file, "questions"), trial.design.questions)


COMMANDS = (show, sources, questions)
