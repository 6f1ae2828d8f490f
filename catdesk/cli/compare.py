"""catdesk compare: set another version or system against the post-editor's corrections."""

from dataclasses import asdict
from pathlib import Path

import click

from catdesk.cli.edits import load_eval_set
from catdesk.cli.errors import impact_option
from catdesk.cli.line_order import order_checked
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, file_argument, guarded, json_option
from catdesk.cli.output import print_json, print_rows, progress_bar
from catdesk.outputs.guard import OutputGuard
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.versions import outputs
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.outcomes import Outcome

_VERDICTS = {
    "fixed": Outcome.FIXED,
    "persists": Outcome.PERSISTS,
    "wording": Outcome.REWORDED,
    "error": Outcome.NEW_ERROR,
    "automatic": None,
}

version_option = click.option("--version", "name", metavar="NAME", help="The latest unless told.")


@click.group()
def command() -> None:
    """Compare versions. FILE is a project, a trial, or made by "catdesk edits --save"."""


def _comparison(path: Path, name: str | None) -> Comparison:
    eval_set = load_eval_set(path)
    version = outputs.find_version(eval_set.store, name)
    with progress_bar("Comparing") as progress:
        return Comparison(Classifier(eval_set), version, progress)


@command.command()
@file_argument
@click.argument("output", metavar="OUT", type=OUTPUT_FILE)
@guarded
def source(guard: OutputGuard, path: Path, output: Path) -> None:
    """Save the source as lines, for another system to translate."""
    with guard:
        outputs.write_source(load_eval_set(path), guard.draft(output, "source lines"))


@command.command()
@file_argument
@click.option("--model", help="Translate with this model, without learning, memory or glossary.")
@click.option("--output", type=EXISTING_FILE, help="Import another system's translation.")
@click.option("--name", default="", help="What to call the version in tables.")
@order_checked
def add(path: Path, model: str | None, output: Path | None, name: str, trust_order: bool) -> None:
    """Add a version: the same source, translated again."""
    if bool(model) == bool(output):
        raise click.UsageError("Give either --model or --output.")
    eval_set = load_eval_set(path)
    if output:
        version = outputs.import_version(eval_set, output, name, trust_order=trust_order)
    else:
        from catdesk.study.judging.versions.translating import translate_version

        with progress_bar("Translating") as progress:
            version = translate_version(eval_set, model or "", name, progress)
    click.echo(f"Added: {version.name}")


@command.command()
@file_argument
@click.argument("name")
def remove(path: Path, name: str) -> None:
    """Remove a version, with the verdicts on it."""
    store = load_eval_set(path).store
    outputs.remove_version(store, outputs.find_version(store, name))


@command.command("list")
@file_argument
@version_option
@json_option
def list_(path: Path, name: str | None, as_json: bool) -> None:
    """Show what became of each correction, and what is new."""
    comparison = _comparison(path, name)
    rows = [
        {
            "id": each.id,
            "correction": str(each),
            "earlier": each.earlier,
            "outcome": each.outcome,
            "automatic": each.automatic,
            "basis": each.basis,
            "category": comparison.taxonomy.title(each.label.category) or None,
            "impact": each.label.impact,
            "output": each.output,
        }
        for each in comparison.findings
    ]
    print_rows(rows, as_json, "{id:<8}{outcome:<15}{correction}  ({basis})".format_map)


@command.command()
@file_argument
@click.argument("finding", metavar="ID")
@click.argument("verdict", type=click.Choice(list(_VERDICTS), case_sensitive=False))
@click.option("--category", help="For a new error: its code or name.")
@impact_option
@version_option
def judge(
    path: Path,
    finding: str,
    verdict: str,
    category: str | None,
    impact: Impact | None,
    name: str | None,
) -> None:
    """Overrule a finding, or count a new difference as an error."""
    if (category or impact) and verdict != "error":
        raise click.UsageError("--category and --impact go with the verdict “error”.")
    comparison = _comparison(path, name)
    index = comparison.find(finding)
    old = comparison.findings[index].label
    chosen = comparison.taxonomy.find(category).id if category else old.category
    comparison.overrule(index, _VERDICTS[verdict], Label(chosen, impact or old.impact))


@command.command()
@file_argument
@json_option
def summary(path: Path, as_json: bool) -> None:
    """Show errors by category and version, and operations per 100 words."""
    from catdesk.study.judging.report.versions import summary_of
    from catdesk.study.judging.versions.figures import BIAS, side_by_side

    eval_set = load_eval_set(path)
    outputs.find_version(eval_set.store, None)
    classifier = Classifier(eval_set)
    with progress_bar("Comparing") as progress:
        compared = [Comparison(classifier, v, progress) for v in outputs.versions(eval_set.store)]
    figures = side_by_side(classifier, compared)
    if as_json:
        versions = {
            each.name: {
                "operations": each.operations,
                "per_100_words": asdict(each.rate),
                "difference": asdict(each.difference),
                "earlier": each.earlier,
                "new": each.new,
                "judged": {"earlier": each.judged_earlier, "new": each.judged_new},
                "proposed": {
                    "earlier": each.earlier - each.judged_earlier,
                    "new": each.new - each.judged_new,
                },
                "categories": {title: tally.as_json() for title, tally in each.tallies.items()},
            }
            for each in figures.versions
        }
        print_json({"segments": figures.segments, "versions": versions, "bias": BIAS})
        return
    rows = {
        "": [each.name for each in figures.versions],
        **{
            title: [f"{each.tallies[title].errors:,}" for each in figures.versions]
            for title in figures.versions[0].tallies
        },
        "Of all these, judged by an analyst": [
            "",
            *(
                f"{sum(t.errors for t in v.judged_tallies.values()):,}"
                for v in figures.versions[1:]
            ),
        ],
        "Operations per 100 words": [str(each.rate) for each in figures.versions],
        "Difference": ["", *(str(each.difference) for each in figures.versions[1:])],
    }
    for title, cells in rows.items():
        click.echo(f"{title:<42}" + "".join(f"{cell:>24}" for cell in cells))
    for text in (*(f"{each.name}: {summary_of(each)}" for each in figures.versions[1:]), BIAS):
        click.echo(f"\n{click.wrap_text(text, 90)}")


@command.command()
@file_argument
@click.argument("output", metavar="OUT", type=OUTPUT_FILE)
@version_option
@guarded
def bugs(guard: OutputGuard, path: Path, output: Path, name: str | None) -> None:
    """Write the persisting errors, with examples, as .xlsx, .csv or .html."""
    from catdesk.study.judging.versions.bugs import write_bug_list

    with guard:
        draft = guard.draft(output, "bug list")
        listed = write_bug_list(_comparison(path, name), draft)
    click.echo(f"Bugs listed: {listed:,}")
