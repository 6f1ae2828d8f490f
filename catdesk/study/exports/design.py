"""The tables of conditions, translators and their answers."""

from collections.abc import Iterator, Sequence

from catdesk.study.analysis import Analysis
from catdesk.study.data import Study
from catdesk.study.exports import columns
from catdesk.study.presentation.tidy import Column, Dtype, TidyTable, Value

_CONDITIONS = (
    columns.CONDITION,
    Column("baseline", Dtype.BOOLEAN, "Whether the others are compared with this one."),
    Column("aided", Dtype.BOOLEAN, "Whether it uses machine translation."),
    Column("settings", Dtype.TEXT, "Its settings, each as label: value."),
    Column("brief", Dtype.TEXT, "What the translators were told."),
)
_TRANSLATORS = (
    columns.TRANSLATOR,
    Column("fact", Dtype.LABEL, "What was recorded, such as the typing speed or the processor."),
    Column("value", Dtype.LABEL, "Its value, as the report gives it."),
)
_ANSWERS = (
    columns.TRANSLATOR,
    columns.TASK,
    columns.CONDITION,
    Column("occasion", Dtype.LABEL, "background, after a task, or closing."),
    Column("question", Dtype.LABEL, "The question's key."),
    Column("wording", Dtype.LABEL, "The question as it was asked."),
    Column("choice", Dtype.LABEL, "The answer chosen."),
    Column("point", Dtype.INTEGER, "For a scale, the place of that answer, from 1."),
    Column("comment", Dtype.TEXT, "The answer to an open question."),
)


def conditions_table(analysis: Analysis) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for each in analysis.study.conditions:
            settings = "; ".join(f"{label}: {value}" for label, value in each.settings)
            yield each.name, each.name == analysis.baseline, each.aided, settings, each.brief

    return TidyTable("conditions", "One condition.", _CONDITIONS, rows)


def translators_table(study: Study) -> TidyTable:
    def rows() -> Iterator[Sequence[Value]]:
        for each in study.translators:
            yield from ((each.code, label, value) for label, value in each.facts)
            if each.absence:
                yield each.code, "Absence", each.absence

    return TidyTable("translators", "One fact about one translator.", _TRANSLATORS, rows)


def answers_table(study: Study) -> TidyTable:
    questions = {question.key: question for question in study.questions}

    def rows() -> Iterator[Sequence[Value]]:
        for answer in study.answers:
            question = questions[answer.question]
            chosen = answer.value in question.choices
            point = question.choices.index(answer.value) + 1 if chosen and question.scale else None
            said = (answer.value, point, None) if chosen else (None, None, answer.value)
            asked = (str(question.occasion), question.key, question.wording)
            yield answer.translator, answer.task, answer.condition, *asked, *said

    return TidyTable("answers", "One answer to one question.", _ANSWERS, rows)
