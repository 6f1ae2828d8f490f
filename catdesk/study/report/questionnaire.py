"""What the translators said."""

from collections import Counter
from collections.abc import Iterator, Sequence

from catdesk.study.data import Occasion, Question, Response, Role, Study, grouped
from catdesk.study.presentation.blocks import (
    Block,
    Heading,
    Section,
    TableBlock,
    TextBlock,
    footnote,
)
from catdesk.study.presentation.wording import number

_TITLES = {
    Occasion.CLOSING: "At the end",
    Occasion.AFTER_TASK: "After each task",
    Occasion.BACKGROUND: "Background",
}


def questionnaire_section(study: Study) -> Section:
    practice = {
        (task.translator, task.id) for task in study.tasks if task.role is not Role.MEASURED
    }
    given = (a for a in study.answers if a.value.strip() and (a.translator, a.task) not in practice)
    answers = grouped(given, lambda answer: answer.question)
    blocks: list[Block] = []
    for occasion, title in _TITLES.items():
        asked = [q for q in study.questions if q.occasion is occasion and q.key in answers]
        if asked:
            blocks.append(Heading(title))
        for question in asked:
            blocks += _summary(study, question, answers[question.key])
    if not blocks:
        blocks.append(TextBlock("No questionnaire has been answered."))
    elif practice:
        note = "Answers after warm-up and learning-period tasks are left out."
        blocks.append(footnote(note))
    return Section("Questionnaire", tuple(blocks))


def _summary(study: Study, question: Question, answers: Sequence[Response]) -> Iterator[Block]:
    by_condition = any(answer.condition for answer in answers)
    if not question.choices:
        header = ("Translator", *["Condition"] * by_condition, "Answer")
        said = tuple((a.translator, *[a.condition] * by_condition, a.value) for a in answers)
        yield TableBlock(header, said, question.wording, len(header))
        return
    rows = []
    for name in (*(condition.name for condition in study.conditions), ""):
        counts = Counter(answer.value for answer in answers if answer.condition == name)
        chosen = [counts[choice] for choice in question.choices]
        if any(chosen):
            row = [name or "All", *map(number, chosen)]
            if question.scale:
                points = sum(point * count for point, count in enumerate(chosen, 1))
                row.append(number(points / sum(chosen), 1))
            rows.append(tuple(row))
    mean = [f"Mean, 1 to {len(question.choices)}"] * question.scale
    header = ("Condition" if by_condition else "Translators", *question.choices, *mean)
    yield TableBlock(header, tuple(rows), question.wording)
