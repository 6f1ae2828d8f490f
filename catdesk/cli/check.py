"""catdesk check: the project's findings."""

from collections import Counter
from pathlib import Path

import click

from catdesk.checks.findings import CheckSettings, Severity
from catdesk.checks.registry import CHECKS
from catdesk.checks.spelling.dictionaries import open_speller
from catdesk.cli.options import json_option, project_argument
from catdesk.cli.output import print_json, progress_bar
from catdesk.editing.aids.checking import Checking, chosen_checks, subtitle_limits
from catdesk.errors import CatdeskError
from catdesk.progress import reported
from catdesk.project.attachments import client_folder
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.text.languages import language_name

_NAMES = click.Choice([check.name for check in CHECKS])


@click.command("check")
@project_argument
@click.option("--only", multiple=True, type=_NAMES, metavar="CHECK", help="Run just this check.")
@click.option("--skip", multiple=True, type=_NAMES, metavar="CHECK", help="Leave this check out.")
@click.option("--spelling", is_flag=True, help="Check spelling too.")
@click.option("--ignored", is_flag=True, help="List ignored findings too.")
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is found.")
@json_option
def command(
    project_path: Path,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    spelling: bool,
    ignored: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Check the translations: tags, numbers, terms and more."""
    with Project(project_path, writable=False) as project:
        names = set(only) or {check.name for check in chosen_checks(project)}
        names = (names | {"spelling"} if spelling else names) - set(skip)
        checks = [check for check in CHECKS if check.name in names]
        settings = _settings(project, spelling="spelling" in names)
        checking = Checking(project, project.segments, settings, checks)
        with progress_bar("Checking") as progress:
            for segment in reported(project.segments, progress):
                checking.findings(segment.id)
        found = [
            {
                "document": project.documents[segment.document].name,
                "segment": project.row_of(segment.id) + 1,
                "id": segment.id,
                "check": finding.check,
                "severity": finding.severity.value,
                "message": finding.message,
                "ignored": checking.ignored.has(segment.id, finding),
                "source": str(segment.source),
                "target": str(segment.target),
            }
            for segment, finding in checking.listed(ignored=ignored)
        ]
    counts = Counter(each["severity"] for each in found if not each["ignored"])
    errors, warnings = counts[Severity.ERROR], counts[Severity.WARNING]
    segments = len(project.segments)
    if as_json:
        print_json(
            {"segments": segments, "errors": errors, "warnings": warnings, "findings": found}
        )
    else:
        for each in found:
            state = "ignored" if each["ignored"] else each["severity"]
            place = f"{each['document']}, segment {each['segment']}"
            click.echo(f"{place}: {state}: {each['message']} [{each['check']}]")
        click.echo(f"Segments: {segments:,}. Errors: {errors:,}. Warnings: {warnings:,}.")
    if strict and counts:
        raise SystemExit(1)


def _settings(project: Project, *, spelling: bool) -> CheckSettings:
    language = project.languages.target
    speller = open_speller(language, client_folder(project)) if spelling else None
    if spelling and speller is None:
        raise CatdeskError(
            f"There is no {language_name(language)} spelling dictionary. Get one with "
            f"“catdesk dictionaries get {language}”, or use --skip spelling."
        )
    glossary = glossary_of(project).complete()
    return CheckSettings(project.languages, glossary, speller, subtitle_limits(project))
