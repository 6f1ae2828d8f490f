"""catdesk errors: classify a post-editor's corrections."""

from dataclasses import asdict, replace
from pathlib import Path

import click

from catdesk.cli.edits import load_eval_set
from catdesk.cli.options import EXISTING_FILE, OUTPUT_FILE, file_argument, guarded, json_option
from catdesk.cli.output import Row, print_json, print_rows
from catdesk.outputs.guard import OutputGuard
from catdesk.study.judging.errors import agreement, taxonomies
from catdesk.study.judging.errors.classifier import Classifier, set_two_analysts
from catdesk.study.judging.errors.labels import ErrorEdit, Impact, Label
from catdesk.study.judging.errors.tabulation import tabulate
from catdesk.study.judging.errors.taxonomy import write_categories
from catdesk.study.judging.eval_set import add_glossary

analyst_option = click.option("--analyst", type=click.IntRange(1, 2), help="1 unless told.")
ids_argument = click.argument("ids", metavar="ID...", nargs=-1, required=True)
impact_option = click.option("--impact", type=click.Choice(Impact, case_sensitive=False))


@click.group()
def command() -> None:
    """Classify corrections. FILE is a project, a trial, or made by "catdesk edits --save"."""


def _classifier(path: Path, analyst: int | None) -> Classifier:
    eval_set = load_eval_set(path)
    eval_set.require_post_edits()
    return Classifier(eval_set, analyst)


@command.command("list")
@file_argument
@click.option("--open", "only_open", is_flag=True, help="Only those without a category.")
@analyst_option
@json_option
def list_(path: Path, only_open: bool, analyst: int | None, as_json: bool) -> None:
    """Show each correction with its ID, and its label or proposal."""
    classifier = _classifier(path, analyst)
    shown = (each for each in classifier.corrections if not (only_open and each.label.category))
    print_rows((_as_json(classifier, each) for each in shown), as_json, _as_line)


def _as_line(row: Row) -> str:
    said = f"proposed: {row['proposed']}" if row["proposed"] else row["category"]
    parts = (row["correction"], said, row["impact"], row["note"])
    return f"{row['id']:<8}" + " | ".join(str(part) for part in parts if part)


def _as_json(classifier: Classifier, correction: ErrorEdit) -> dict[str, object]:
    label, proposal = correction.label, classifier.proposal(correction)
    translation = correction.pair.translation
    return {
        "id": correction.id,
        "correction": str(correction),
        "operations": len(correction.operations),
        "category": classifier.taxonomy.title(label.category) or None,
        "impact": label.impact,
        "dictionary_fix": label.dictionary_fix,
        "note": label.note,
        "proposed": proposal and classifier.taxonomy.title(proposal.category),
        "source": translation.source,
        "machine_translation": translation.machine,
        "post_edit": translation.text,
    }


@command.command()
@file_argument
@ids_argument
@click.option("--category", help="Its code or name.")
@click.option("--accept", is_flag=True, help="Take the proposed category.")
@impact_option
@click.option(
    "--dictionary/--no-dictionary", default=None, help="Could a dictionary entry have fixed it?"
)
@click.option("--note")
@click.option("--clear", is_flag=True, help="Remove the label first.")
@analyst_option
def label(
    path: Path,
    ids: tuple[str, ...],
    category: str | None,
    accept: bool,
    impact: Impact | None,
    dictionary: bool | None,
    note: str | None,
    clear: bool,
    analyst: int | None,
) -> None:
    """Give corrections a category, an impact or a note."""
    if not (category or accept or impact or clear) and dictionary is None and note is None:
        raise click.UsageError("Say what to record, such as --category II.7 --impact minor.")
    if accept and (clear or category):
        raise click.UsageError("--accept goes with neither --category nor --clear.")
    classifier = _classifier(path, analyst)
    chosen = classifier.taxonomy.find(category).id if category else None
    corrections = [classifier.find(each) for each in ids]
    changes = []
    for correction in classifier.accept(corrections) if accept else corrections:
        old = Label() if clear else correction.label
        new = replace(
            old,
            category=chosen or old.category,
            impact=impact or old.impact,
            dictionary_fix=old.dictionary_fix if dictionary is None else dictionary,
            note=old.note if note is None else note,
        )
        changes.append((correction, new))
    classifier.label(*changes)


@command.command()
@file_argument
@ids_argument
@analyst_option
def join(path: Path, ids: tuple[str, ...], analyst: int | None) -> None:
    """Make several corrections in one segment one error."""
    classifier = _classifier(path, analyst)
    joined = classifier.join([classifier.find(each) for each in ids])
    click.echo(f"{joined.id}  {joined}")


@command.command()
@file_argument
@click.argument("correction", metavar="ID")
@analyst_option
def split(path: Path, correction: str, analyst: int | None) -> None:
    """Undo a join. The first operation keeps the label."""
    classifier = _classifier(path, analyst)
    classifier.split(classifier.find(correction))


@command.command()
@file_argument
@analyst_option
@json_option
def summary(path: Path, analyst: int | None, as_json: bool) -> None:
    """Count errors by category, and show two analysts' agreement."""
    classifier = _classifier(path, analyst)
    tallies = tabulate((each.label for each in classifier.corrections), classifier.taxonomy)
    agreed = agreement.measure_agreement(classifier.eval_set)
    if as_json:
        print_json(
            {
                "taxonomy": classifier.taxonomy.name,
                "categories": {title: tally.as_json() for title, tally in tallies.items()},
                "agreement": agreed and asdict(agreed),
            }
        )
        return
    click.echo(f"{'':<48}" + "".join(f"{name:>9}" for name in ("errors", *Impact)))
    for title, tally in tallies.items():
        figures = (tally.errors, *(tally.impacts[impact] for impact in Impact))
        click.echo(f"{title:<48}" + "".join(f"{figure:>9,}" for figure in figures))
    if agreed and agreed.same_category is not None:
        kappa = "undefined" if agreed.category_kappa is None else f"{agreed.category_kappa:.2f}"
        click.echo(
            f"\nThe analysts agree on {agreed.same_category:.0%} of {agreed.operations:,} "
            f"operations; Cohen's kappa is {kappa}."
        )
    if agreed and agreed.prompted:
        click.echo(f"Left out of agreement, as a proposal was on offer: {agreed.prompted:,}.")


@command.command()
@file_argument
@click.option("--use", metavar="NAME", help="Switch to this taxonomy, such as MQM.")
@click.option("--import", "imported", type=EXISTING_FILE, help="Read one from a CSV or XLSX file.")
@click.option("--as", "name", metavar="NAME", help="The taxonomy that --import makes or revises.")
@click.option("--export", type=OUTPUT_FILE, help="Write it as CSV or XLSX, to edit or share.")
@guarded
def taxonomy(
    guard: OutputGuard,
    path: Path,
    use: str | None,
    imported: Path | None,
    name: str | None,
    export: Path | None,
) -> None:
    """Show, switch, import or export the taxonomy. No label is ever lost."""
    if name and not imported:
        raise click.UsageError("--as goes with --import.")
    eval_set = load_eval_set(path)
    store = eval_set.store
    with guard:
        draft = export and guard.draft(export, "taxonomy")
        if use:
            taxonomies.use_taxonomy(store, use)
        if imported:
            for kept in taxonomies.import_taxonomy(store, imported, name):
                click.echo(f"Kept, because it has labels: {kept}", err=True)
        current = taxonomies.load_taxonomy(store)
        if draft:
            write_categories(draft, current.categories)
            return
    click.echo(current.name)
    for category in current.categories:
        click.echo(f"  {category}: {category.explanation}".removesuffix(": "))


@command.command()
@file_argument
@click.argument("glossary_path", metavar="GLOSSARY", type=EXISTING_FILE)
def glossary(path: Path, glossary_path: Path) -> None:
    """Use a glossary's terms in proposals."""
    click.echo(f"Terms read: {add_glossary(load_eval_set(path), glossary_path):,}")


@command.command()
@file_argument
@click.option("--copy", type=OUTPUT_FILE, help="Write a .judgements file without your labels.")
@click.option("--merge", type=EXISTING_FILE, help="Take their labels from the returned copy.")
@click.option("--off", is_flag=True, help="Work alone again, with proposals.")
@guarded
def second(
    guard: OutputGuard, path: Path, copy: Path | None, merge: Path | None, off: bool
) -> None:
    """Work with a second analyst, which switches proposals off."""
    eval_set = load_eval_set(path)
    eval_set.require_post_edits()
    if copy:
        with guard:
            agreement.write_second_copy(eval_set, guard.make_way(copy))
    if merge:
        click.echo(f"Labels merged: {agreement.merge_second_copy(eval_set, merge):,}")
    set_two_analysts(eval_set.store, not off)
