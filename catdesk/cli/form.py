"""catdesk form: the log forms of a project or a trial."""

from collections.abc import Sequence
from pathlib import Path

import click

from catdesk.cli.options import OUTPUT_FILE, file_argument, guarded, json_option
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.session import open_session
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.study.data import Study, StudyKind
from catdesk.study.forms import presenting
from catdesk.study.forms.form import DICTIONARY_UPDATES, LogForm, Total, read_forms
from catdesk.study.forms.logbook import MAX_PHASE_MINUTES, ProjectLogbook
from catdesk.study.forms.presenting import write_forms_table
from catdesk.study.loading.any_file import load_study

_PHASES = {phase.replace("_", "-"): phase for phase in Phase}
_SUFFIXES = (".pdf", ".xlsx", ".csv")


@click.command("form")
@file_argument
@click.option("--text", metavar="NAME", help="Only this text's forms.")
@click.option(
    "-o", "--output", "outputs", multiple=True, type=OUTPUT_FILE, help="A .pdf, .xlsx or .csv file."
)
@json_option
@click.option(
    "--add",
    "phase",
    type=click.Choice(_PHASES),
    help="First add the time of work done outside catdesk to this phase of a project's form.",
)
@click.option("--minutes", type=float, help="With --add: how long it took, ending now.")
@click.option("--entries", type=click.IntRange(0, 10**6), help="With --add: dictionary entries.")
@guarded
def command(
    guard: OutputGuard,
    path: Path,
    text: str | None,
    outputs: tuple[Path, ...],
    as_json: bool,
    phase: str | None,
    minutes: float | None,
    entries: int | None,
) -> None:
    """Show or export the log forms of a project or a trial: each text's time in seven phases."""
    for output in outputs:
        if output.suffix.lower() not in _SUFFIXES:
            raise CatdeskError(f"{output.name}: end the name with .pdf, .xlsx or .csv.")
    with guard:
        drafts = guard.drafts(outputs, "log forms")
        study = load_study(path)
        forms = _forms(study, text)
        if phase and minutes is not None:
            _add(study, forms, _PHASES[phase], minutes, entries)
            forms = _forms(load_study(path), text)
        elif (phase, minutes, entries) != (None, None, None):
            raise click.UsageError("Give --add and --minutes together.")
        for draft in drafts:
            if draft.suffix.lower() == ".pdf":
                from catdesk.ui.report.pdf import write_pdf

                write_pdf(presenting.forms_document(study.title, forms), draft)
            else:
                write_forms_table(forms, draft)
    if as_json:
        print_json({"forms": [presenting.form_json(form) for form in forms]})
    elif outputs:
        click.echo("\n".join(f"Wrote {output}" for output in outputs))
    else:
        click.echo("\n\n".join(map(_printed, forms)))


def _forms(study: Study, text: str | None) -> list[LogForm]:
    with progress_bar("Reading the log") as progress:
        forms = read_forms(study, progress)
    chosen = [form for form in forms if text is None or form.text.casefold() == text.casefold()]
    if not chosen:
        names = ", ".join(dict.fromkeys(form.text for form in forms))
        raise CatdeskError(f"{study.path.name} has no form for “{text}”. Choose one of: {names}.")
    return chosen


def _add(
    study: Study, forms: Sequence[LogForm], phase: Phase, minutes: float, entries: int | None
) -> None:
    if study.origin is not StudyKind.PROJECT:
        raise CatdeskError("Add outside work to a trial with “catdesk trial add-time”.")
    if forms[1:]:
        raise CatdeskError(f"{study.path.name} has several documents. Name one with --text.")
    if entries is not None and phase not in DICTIONARY_UPDATES:
        raise click.UsageError("Only a dictionary update has --entries.")
    if not 0 < minutes <= MAX_PHASE_MINUTES:
        raise click.UsageError(f"--minutes must be above 0 and at most {MAX_PHASE_MINUTES:,}.")
    with open_session(study.path) as session:
        project = session.project
        duration = round(minutes * 60_000)
        started = project.clock.now_ms() - duration
        spent = PhaseTime(phase, None, None, started, duration, entries, Timing.TYPED_IN)
        ProjectLogbook(project).add(forms[0], spent)


def _printed(form: LogForm) -> str:
    lines = [
        f"{form.number}. {form.text}: {form.translator}, {form.condition}, {form.words:,} words"
    ]
    for entry in form.phases.values():
        name, *_, details, timing, time = presenting.phase_row(form, entry)
        notes = "" if time == presenting.NOT_MEASURED else f"{timing:<18}{details}"
        lines.append(f"  {name:<53}{time:>12}  {notes}".rstrip())
    for way, time, speed in (presenting.total_row(form, way) for way in Total):
        lines.append(f"  {way:<53}{time:>12}  {speed} words per minute")
    return "\n".join(lines)
