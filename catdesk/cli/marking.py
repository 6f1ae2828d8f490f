"""A rater's questions in the terminal."""

import re

import click

from catdesk.errors import CatdeskError
from catdesk.study.judging.rating.rater_file import RaterFile, RatingQuestion
from catdesk.study.judging.rating.scales import ESA_ANCHORS, Method
from catdesk.study.judging.rating.spans import (
    MQM_CATEGORIES,
    OMISSION,
    ErrorSpan,
    SpanSeverity,
    markable,
    with_span,
)

_ERROR = re.compile(r"(?:missing|(\d+)(?:\s*-\s*(\d+))?)\s+(minor|major)\s*(.*)", re.IGNORECASE)
_HOW = {
    Method.ESA: 'Type each error as "3-5 major", "7 minor" or "missing major".',
    Method.MQM: 'Type each error as "3-5 major mistranslation"; for an omission, the numbers are '
    f"the source's. Categories: {', '.join(MQM_CATEGORIES)}.",
}


def ask_question(file: RaterFile, index: int) -> None:
    question = file.question(index)
    scale, around = question.scale, question.neighbours
    click.echo(f"\n{index + 1} of {len(file)}")
    if question.source is not None:
        source = _numbered(question.source) if scale.method is Method.MQM else question.source
        _show("Source:", around.source_before, source, around.source_after)
    text = question.text if scale.method is Method.SCALES else _numbered(question.text)
    _show("Translation:", around.text_before, text, around.text_after)
    click.echo(scale.question)
    if scale.method is not Method.SCALES:
        _mark_errors(file, index, question)
    if scale.method is Method.MQM:
        file.answer(index, 0)
        return
    points = ESA_ANCHORS.items() if scale.method is Method.ESA else enumerate(scale.points, 1)
    for number, definition in points:
        click.echo(f"{number:3}  {definition}")
    answers = click.IntRange(scale.answers[0], scale.answers[-1])
    file.answer(index, click.prompt(scale.name, type=answers))


def _show(title: str, before: str, text: str, after: str) -> None:
    for label, line in (("  before:", before), (title, text), ("  after:", after)):
        if line or label == title:
            click.secho(f"{label:<13}{line}", dim=label != title)


def _numbered(text: str) -> str:
    return " ".join(f"{n}:{text[a:b]}" for n, (a, b) in enumerate(markable(text), 1))


def _mark_errors(file: RaterFile, index: int, question: RatingQuestion) -> None:
    how = f'{_HOW[question.scale.method]} "clear" starts again, and an empty line ends.'
    click.echo(click.wrap_text(how, 90))
    while True:
        spans = file.spans.get(question.position, [])
        for span in spans:
            words = span.words(question.source or "", question.text)
            click.echo(f"  {span.severity}: {words}  {span.category}")
        if not (typed := click.prompt("Error", default="", show_default=False).strip()):
            return
        try:
            clear = typed.casefold() == "clear"
            file.mark(
                index, [] if clear else with_span(spans, _span(typed, question), question.text)
            )
        except CatdeskError as error:
            click.echo(error, err=True)


def _span(typed: str, question: RatingQuestion) -> ErrorSpan:
    if not (found := _ERROR.fullmatch(typed)):
        raise CatdeskError(_HOW[question.scale.method])
    first, last, severity, category = found.groups()
    if question.scale.method is Method.MQM:
        fitting = [each for each in MQM_CATEGORIES if category.casefold() in each.casefold()]
        if len(fitting) != 1 or first is None:
            raise CatdeskError(_HOW[Method.MQM])
        (category,) = fitting
    text = (question.source or "") if category == OMISSION else question.text
    start = stop = len(text)
    if first:
        words = markable(text)
        if not 1 <= int(first) <= int(last or first) <= len(words):
            raise CatdeskError(f"The words are numbered from 1 to {len(words)}.")
        start, stop = words[int(first) - 1][0], words[int(last or first) - 1][1]
    return ErrorSpan(start, stop, SpanSeverity(severity.lower()), category, category == OMISSION)
