"""The commands for a trial under way."""

from pathlib import Path

import click

from catdesk.cli.options import EXISTING_FILE, FOLDER, guarded, json_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.cli.trial.options import trial_argument
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.project.phases import Phase, Timing
from catdesk.study.forms.logbook import MAX_PHASE_MINUTES
from catdesk.study.trial import key, merging, preparation, withdrawal
from catdesk.study.trial.advice import advise
from catdesk.study.trial.design import MAX_TRANSLATORS
from catdesk.study.trial.file import Trial
from catdesk.study.trial.pilot import discard_pilot, pilot_path, start_pilot
from catdesk.study.trial.progress import read_progress
from catdesk.study.trial.sending import send_out

_PHASES = {phase.replace("_", "-"): phase for phase in Phase}


@click.command()
@trial_argument
@click.argument("folder", type=FOLDER)
@guarded
def send(guard: OutputGuard, trial: Trial, folder: Path) -> None:
    """Freeze the design, and write each translator's file. Files already in FOLDER are kept."""
    warnings = () if trial.frozen else advise(trial).warnings
    with progress_bar("Preparing") as progress:
        written = send_out(trial, folder, progress, guard)
    for warning in warnings:
        click.echo(warning, err=True)
    click.echo("\n".join(map(str, written)) or f"Every translator's file is already in {folder}.")


@click.command()
@trial_argument
@click.argument("folder", type=FOLDER)
@click.option(
    "--translators", type=click.IntRange(1, MAX_TRANSLATORS), help="Else one for each condition."
)
@guarded
def pilot(guard: OutputGuard, trial: Trial, folder: Path, translators: int | None) -> None:
    """Try the design out on a copy, and write that copy's files. The design stays open."""
    with progress_bar("Preparing") as progress:
        written = start_pilot(trial, folder, translators, progress, guard)
    click.echo("\n".join(map(str, written)))
    click.echo(f"Merge these into {pilot_path(trial)}, and report on that.", err=True)


@click.command("discard-pilot")
@trial_argument
@click.confirmation_option(prompt="Erase the pilot and its translators' files for good?")
def discard(trial: Trial) -> None:
    """Throw the pilot away, with its translators' files, backups and judgements."""
    for path in discard_pilot(trial):
        click.echo(f"Deleted {path}")


@click.command("replace")
@trial_argument
@click.argument("dropout")
@click.argument("name")
def replace_dropout(trial: Trial, dropout: str, name: str) -> None:
    """Give a dropout's schedule to a new translator. "trial send" then writes their file."""
    click.echo(f"{key.replace_translator(trial, key.code_of(trial, dropout), name)}\t{name}")


@click.command()
@trial_argument
@click.argument("files", nargs=-1, required=True, type=EXISTING_FILE)
@click.option("--replace", is_flag=True, help="Use these copies even if others have more work.")
def merge(trial: Trial, files: tuple[Path, ...], replace: bool) -> None:
    """Merge returned files. One that is refused does not hold up the others."""
    refused = []
    for path in files:
        try:
            code, outcome = merging.merge(trial, path, replace=replace)
            click.echo(f"{path.name} ({code}): {outcome}")
        except merging.DivergedError as error:
            refused.append(f"{error} To use this one instead, add --replace.")
        except CatdeskError as error:
            refused.append(str(error))
    if refused:
        raise CatdeskError("\n".join(refused))


@click.command()
@trial_argument
@json_option
def status(trial: Trial, as_json: bool) -> None:
    """Show how far each translator has got."""
    everyone = read_progress(trial)
    if as_json:
        print_json(
            [
                {"code": s.code, "state": s.state, "finished": s.finished, "tasks": s.tasks}
                for s in everyone
            ]
        )
        return
    names = key.read_names(trial)
    for each in everyone:
        tasks = f"{each.finished} of {each.tasks} tasks"
        click.echo("\t".join((each.code, names.get(each.code, ""), each.state, tasks)))


@click.command("add-time")
@trial_argument
@click.argument("text")
@click.argument("phase", type=click.Choice(_PHASES))
@click.argument("minutes", type=click.FloatRange(0, MAX_PHASE_MINUTES, min_open=True))
@click.option("--entries", type=click.IntRange(0), help="Of a dictionary update.")
@click.option(
    "--chains",
    type=click.Choice([*map(str, preparation.Chains)]),
    default="both",
    show_default=True,
    help="Whose log forms it is charged to.",
)
@click.option("--translator", help="Charge it to this translator's form alone.")
def add_time(
    trial: Trial,
    text: str,
    phase: str,
    minutes: float,
    entries: int | None,
    chains: str,
    translator: str | None,
) -> None:
    """Type in time spent on a text outside catdesk."""
    duration = round(minutes * 60_000) if minutes > 0 else 0  # not so for "nan"
    spent = preparation.evaluator_time(_PHASES[phase], duration, entries, Timing.TYPED_IN)
    code = key.code_of(trial, translator) if translator else None
    work = preparation.OutsideWork(
        trial.design.text(text).id, spent, preparation.Chains(chains), code
    )
    preparation.add_outside_work(trial, work)


@click.command()
@trial_argument
@click.option("--remove", type=int, metavar="NUMBER", help="Remove a time that was added.")
def times(trial: Trial, remove: int | None) -> None:
    """List the preparation times that are charged to the texts."""
    if remove is not None:
        preparation.remove_outside_work(trial, remove)
    names = {text.id: text.name for text in trial.design.texts}
    for number, work in preparation.outside_work(trial).items():
        spent, whose = work.spent, work.translator or work.chains
        time = f"{spent.duration_ms / 60_000:.2f} min"
        click.echo(f"{number}\t{names[work.text]}\t{spent.phase}\t{time}\t{spent.timing}\t{whose}")


@click.command()
@trial_argument
@click.argument("translator")
@click.confirmation_option(prompt="Erase this translator's data for good?")
def withdraw(trial: Trial, translator: str) -> None:
    """Erase the data of a translator, given by code or name, with their files and backups."""
    code = key.code_of(trial, translator)
    for path in withdrawal.withdraw(trial, code):
        click.echo(f"Deleted {path}")
    click.echo(f"{code} is withdrawn. {withdrawal.beyond_reach(trial)}")


COMMANDS = (pilot, discard, send, merge, status, replace_dropout, add_time, times, withdraw)
