"""The columns by which the tables are joined."""

from collections.abc import Mapping

from catdesk.study.data import Study, StudySegment, Task
from catdesk.study.presentation.tidy import Column, Dtype

TRANSLATOR = Column("translator", Dtype.LABEL, "The translator's code.")
TASK = Column("task", Dtype.INTEGER, "With the translator, this identifies a row of texts.")
TEXT = Column("text", Dtype.NAME, "The text's name.")
TEXT_TYPE = Column("text_type", Dtype.LABEL, "The type that the evaluator gave the text.")
CONDITION = Column("condition", Dtype.LABEL, "The condition.")
SEGMENT = Column("segment", Dtype.NAME, "The source segment; the same for every translator.")
LEFT_OUT = Column("left_out", Dtype.LABEL, "Why the row is not in the results; missing if it is.")


def segments_by_id(study: Study, translator: str) -> Mapping[int | None, tuple[Task, StudySegment]]:
    """Where each id in a translator's events belongs. A retired id belongs to its heir."""
    return {
        number: (task, segment)
        for task in study.tasks
        if task.translator == translator
        for segment in task.segments
        for number in (segment.id, *segment.former_ids)
    }
