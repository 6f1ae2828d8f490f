"""catdesk rating: have translations rated blind."""

from dataclasses import replace
from pathlib import Path

import click

from catdesk.cli.edits import load_eval_set
from catdesk.cli.line_order import order_checked
from catdesk.cli.marking import ask_question
from catdesk.cli.options import (
    EXISTING_FILE,
    FOLDER,
    KEPT_FILE,
    OUTPUT_FILE,
    file_argument,
    guarded,
    json_option,
    language_options,
)
from catdesk.cli.output import print_json
from catdesk.errors import CatdeskError
from catdesk.outputs.guard import OutputGuard
from catdesk.study.judging.corpus import read_translations
from catdesk.study.judging.eval_set import add_translations, create_standalone
from catdesk.study.judging.rating import panel as panels
from catdesk.study.judging.rating.exchange import merge_files, send_files
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.sample import Rater
from catdesk.study.judging.rating.scales import (
    SPAN_SCALES,
    Method,
    default_scales,
    read_scales,
    write_scales,
)
from catdesk.study.judging.rating.wmt import write_wmt_spans
from catdesk.study.judging.systems import REFERENCE, raw_outputs
from catdesk.text.languages import LanguagePair


@click.group()
def command() -> None:
    """Rate translations blind. FILE is a trial, a project or a .judgements file."""


@command.command()
@click.argument("path", metavar="FILE", type=KEPT_FILE)
@click.argument("translation", type=EXISTING_FILE)
@click.option("--source", type=EXISTING_FILE, help="The source, line for line; else FILE's own.")
@click.option("--texts", type=EXISTING_FILE, help="The name of each line's text, with --source.")
@click.option("--condition", required=True, help="How it was made, such as unaided or reference.")
@click.option("--translator", default="", metavar="CODE", help="Who made it.")
@language_options
@order_checked
def add(
    path: Path,
    translation: Path,
    source: Path | None,
    texts: Path | None,
    condition: str,
    translator: str,
    source_language: str | None,
    target_language: str | None,
    trust_order: bool,
) -> None:
    """Add a line-aligned translation from elsewhere. A new FILE needs --source and --to."""
    eval_set = load_eval_set(path) if path.exists() else None
    sources = source or (eval_set.sources if eval_set and not texts else {})
    if not (isinstance(sources, Path) or any(sources.values())):
        raise click.UsageError("Give the source with --source.")
    given = LanguagePair(source_language or "", target_language or "")
    languages = eval_set.corpus.languages if eval_set else given
    lines = read_translations(
        sources, translation, languages, condition, translator, texts, trust_order=trust_order
    )
    if eval_set:
        add_translations(eval_set, lines)
    elif target_language is None:
        raise click.UsageError(f"To make {path.name}, give its language with --to.")
    else:
        with create_standalone(path, source_language or "", target_language, lines):
            pass


@command.command()
@click.argument("output", metavar="OUT", type=OUTPUT_FILE)
@guarded
def scales(guard: OutputGuard, output: Path) -> None:
    """Write the standard scales as CSV or XLSX, to edit for "new --scales"."""
    with guard:
        write_scales(guard.draft(output, "scales"), default_scales())


@command.command()
@file_argument
@click.option(
    "--rater",
    "raters",
    multiple=True,
    required=True,
    metavar="CODE[=TRANSLATOR]",
    help="Once for each rater. R2=T3 says that R2 was translator T3.",
)
@click.option("--out", "folder", type=FOLDER, required=True, help="Where the raters' files go.")
@click.option("--baseline", metavar="CONDITION", help="The unaided condition unless told.")
@click.option("--condition", "conditions", multiple=True, help="Rate only these and the baseline.")
@click.option(
    "--segments",
    type=int,
    default=panels.DEFAULT_PER_CONDITION,
    show_default=True,
    help="How many from each condition.",
)
@click.option("--raters-each", type=click.IntRange(2), help="For each translation; else all.")
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice([*map(str, Method)], case_sensitive=False),
    help="scales unless told. Give it twice for scales and error spans together.",
)
@click.option("--raw", is_flag=True, help="Rate only the systems' output before post-editing.")
@click.option("--checks", type=click.IntRange(0, 100), help="Attention checks for each rater.")
@click.option("--scales", "scales_path", type=EXISTING_FILE, help="Your own scales.")
@click.option("--margin", type=float, help="The largest drop, in points, that is no loss.")
@click.option("--seed", type=int, default=1, show_default=True)
@guarded
def new(
    guard: OutputGuard,
    path: Path,
    raters: tuple[str, ...],
    folder: Path,
    baseline: str | None,
    conditions: tuple[str, ...],
    segments: int,
    raters_each: int | None,
    methods: tuple[str, ...],
    raw: bool,
    checks: int | None,
    scales_path: Path | None,
    margin: float | None,
    seed: int,
) -> None:
    """Draw the sample, fix the margins, and write a file for each rater."""
    eval_set = load_eval_set(path)
    marking = [SPAN_SCALES[each] for each in Method if each in methods and each in SPAN_SCALES]
    points = read_scales(scales_path) if scales_path else default_scales()
    chosen = (*(points if scales_path or Method.SCALES in methods or not marking else ()), *marking)
    if margin is not None:
        if marking and chosen[1:]:
            raise click.UsageError("--margin cannot be in the points of scales and of error spans.")
        chosen = tuple(replace(scale, margin=margin) for scale in chosen)
    usual = (
        list(raw_outputs(eval_set))
        if raw
        else panels.usual_conditions(eval_set, spans=bool(marking))
    )
    if raw and len(usual) < 2:
        raise CatdeskError(f"{path.name} has no output of two systems or versions to compare.")
    conditions = conditions or tuple(usual)
    if not baseline:
        unaided = next(filter(eval_set.is_unaided, () if raw else eval_set.conditions), "")
        # Systems are ranked against each other, so that any of them can stand first.
        first = min(conditions, key=lambda name: name.casefold() != REFERENCE, default="")
        baseline = unaided or (first if marking or raw else "")
    plan = panels.RatingPlan(
        chosen, baseline, segments, raters_each, seed, conditions, checks=checks
    )
    panels.create_panel(eval_set, plan, [_rater(typed) for typed in raters])
    try:
        written = send_files(eval_set, folder, guard)
    except CatdeskError:
        panels.discard_panel(eval_set.store)
        raise
    click.echo("\n".join(map(str, written)))


@command.command()
@file_argument
@click.argument("folder", type=FOLDER)
@click.option("--rater", metavar="CODE[=TRANSLATOR]", help="First add this rater.")
@guarded
def send(guard: OutputGuard, path: Path, folder: Path, rater: str | None) -> None:
    """Write the raters' files again. Files that are there are left alone."""
    eval_set = load_eval_set(path)
    if rater:
        panels.add_rater(eval_set, _rater(rater))
    for written in send_files(eval_set, folder, guard):
        click.echo(written)


def _rater(typed: str) -> Rater:
    code, _, translator = typed.partition("=")
    return Rater(code.strip(), translator.strip())


@command.command()
@click.argument("path", metavar="RATER_FILE", type=EXISTING_FILE)
def rate(path: Path) -> None:
    """Give your scores in the terminal. Each is saved at once; stop with Ctrl+C."""
    file = RaterFile(path)
    while (index := file.next_open) < len(file):
        ask_question(file, index)
    click.echo(f"Finished. Send {path.name} back to the evaluator.")


@command.command()
@file_argument
@click.argument("returned", metavar="RATER_FILE...", type=EXISTING_FILE, nargs=-1, required=True)
def merge(path: Path, returned: tuple[Path, ...]) -> None:
    """Take in the files that came back."""
    results = merge_files(load_eval_set(path), list(returned))
    for file, result in zip(returned, results, strict=True):
        click.echo(f"{file.name}: {result}")


@command.command()
@file_argument
@json_option
def summary(path: Path, as_json: bool) -> None:
    """Show who has finished, the means, the verdict on quality, and the systems' ranks."""
    from catdesk.study.judging.chrf import chrf_of
    from catdesk.study.judging.rating.statistics import analyse_panel
    from catdesk.study.judging.report.rating import quality_sentences
    from catdesk.study.judging.report.systems import systems_sentences, with_range

    eval_set = load_eval_set(path)
    chrf = chrf_of(eval_set)
    panel = panels.load_panel(eval_set) if chrf else panels.require_panel(eval_set)
    results = analyse_panel(panel) if panel else None
    if as_json:
        rated = results.as_json(panel) if panel and results else {}
        print_json(rated | {"chrf": chrf and chrf.as_json()})
        return
    sentences = systems_sentences(results.systems(panel) if panel and results else {}, chrf)
    if panel and results:
        sentences += quality_sentences(panel, results.against_baseline)
        for each in panel.raters:
            passed = f", {each.passed} of {each.checks} checks passed" if each.checks else ""
            given = f"{each.answered} of {each.asked} scores{passed}"
            click.echo(f"{each.rater.code}: {each.state}, {given}")
        for result in (*results.against_baseline, *results.of_systems) if panel.ratings else ():
            alpha = "undefined" if result.alpha is None else f"{result.alpha:.2f}"
            click.echo(f"\n{result.scale.name} (Krippendorff's alpha {alpha})")
            for score in result.conditions:
                gap = f"  {with_range(score.difference)}" if score.difference else ""
                click.echo(f"  {score.condition:<24}{score.mean:.2f}{gap}")
    if chrf:
        click.echo(f"\nchrF on {chrf.segments:,} segments")
        for name in chrf.ranking.order:
            click.echo(f"  {name:<24}{chrf.ranking.scores[name]:.1f}")
    for sentence in sentences:
        click.echo(f"\n{click.wrap_text(sentence, 90)}")


@command.command()
@file_argument
@click.argument("output", metavar="OUT", type=OUTPUT_FILE)
@guarded
def spans(guard: OutputGuard, path: Path, output: Path) -> None:
    """Write the marked errors as TSV, in the layout of the public WMT MQM files."""
    with guard:
        draft = guard.draft(output, "error spans")
        rows = write_wmt_spans(panels.require_panel(load_eval_set(path)), draft)
    click.echo(f"Rows written to {output}: {rows:,}.")


@command.command()
@file_argument
def discard(path: Path) -> None:
    """Drop a sample from which no score has come back, to draw another."""
    eval_set = load_eval_set(path)
    panels.require_panel(eval_set)
    panels.discard_panel(eval_set.store)
