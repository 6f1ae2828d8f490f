"""Scripted work at a real editor on a controlled clock, and simulated studies made from it."""

import atexit
import random
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from catdesk.editing.session import Session
from catdesk.predict.suggestion import Ending, Suggestion, Word
from catdesk.project.documents import Incoming, add_documents
from catdesk.project.events import Cause, Kind
from catdesk.project.phases import Phase, PhaseTime, Timing
from catdesk.project.project import Project
from catdesk.study import data
from catdesk.study.loading.project import load_project
from catdesk.study.loading.table import load_tables
from catdesk.text.edits import Edit
from catdesk.text.tagged import Text
from tests.clock import ManualClock
from tests.projects import EN_DE
from tests.shared import shared_data


class Script:
    """Each action first lets `after` milliseconds pass."""

    def __init__(self, path, documents):
        """`documents` maps a file's name to its paragraphs."""
        self.path, self.clock, self.request = path, ManualClock(), None
        self.project = Project.create(path, EN_DE, self.clock)
        files = (
            (name, "\n\n".join(lines).encode("utf-8-sig")) for name, lines in documents.items()
        )
        incoming = [Incoming.from_bytes(name, content, EN_DE) for name, content in files]
        add_documents(self.project, [replace(each, duration_ms=2000) for each in incoming])
        self.session = Session(self.project)
        self.editor = self.session.editor
        self.editor.requested.connect(self._ask)

    def _ask(self, request):
        self.request = request

    def enter(self, row, after=0):
        self.clock.advance(after)
        self.editor.enter(None if row is None else self.project.segments[row].id)

    def type(self, text, after=100, gap=100):
        for index, character in enumerate(text):
            self.clock.advance(gap if index else after)
            self.editor.insert(Text.of(character), Cause.TYPED)

    def backspace(self, after=100):
        self.clock.advance(after)
        cursor, target = self.editor.cursor, self.editor.active.target
        self.editor.edit(Edit(cursor - 1, target[cursor - 1 : cursor], Text()), Cause.TYPED)

    def suggest(self, *words, after=10, confidence=0.9):
        self.editor.suggest_afresh()
        self.clock.advance(after)
        offered = tuple(Word(word, 0.5, confidence) for word in words)
        self.editor.offer(Suggestion(self.request, offered, Ending.FINISHED))

    def accept(self, after=100):
        self.clock.advance(after)
        self.editor.accept_word()

    def confirm(self, after=100):
        """And leave the segment."""
        self.clock.advance(after)
        self.project.set_confirmed(self.editor.active.id, True)
        self.editor.enter(None)

    def note(self, kind, after=0):
        self.clock.advance(after)
        self.project.log.record(kind)

    def start_task(self, number):
        self.project.log.task = number
        self.note(Kind.TASK_START)

    def finish(self):
        self.session.close()
        self.project.close()
        return load_project(self.path)


def as_trial(study, conditions=("unaided",), translator="T1", roles=None):
    """The project's documents as tasks 1, 2, ... of a trial, each under one condition."""
    tasks = []
    for number, (text, condition) in enumerate(zip(study.texts, conditions, strict=True), 1):
        parts = [task for task in study.tasks if task.text == text.name]
        segments = sorted((s for part in parts for s in part.segments), key=lambda s: s.id)
        role = (roles or {}).get(number, data.Role.MEASURED)
        task = data.Task(number, translator, text.name, condition, number, tuple(segments), role)
        tasks.append(replace(task, phases=parts[0].phases))
    return replace(
        study,
        origin=data.StudyKind.TRIAL,
        conditions=tuple(data.StudyCondition(c, c != "unaided") for c in dict.fromkeys(conditions)),
        translators=(data.Translator(translator),),
        tasks=tuple(tasks),
    )


CONDITIONS = ("unaided", "post-editing", "interactive")
TEXT_TYPES = {
    "warm-up.txt": "",
    "secret-a.txt": "manual",
    "secret-b.txt": "news",
    "secret-c.txt": "news",
}
_WORDS = ["valve", "pump", "café", "harbour", "opens", "closes", "slowly", "again"]
_EASE = data.Question(
    "ease", "How easy was it?", data.Occasion.AFTER_TASK, ("hard", "fair", "easy"), True
)
_REMARK = data.Question("remark", "Anything else?", data.Occasion.CLOSING)


def simulated_trial(folder, translators=4, segments=6):
    """A warm-up, then one text under each condition. Post-editing is much the fastest."""
    chance = random.Random(1)
    documents = {
        name: [
            " ".join(["Zebra", *chance.choices(_WORDS, k=chance.randint(2, 4 + 2 * index))]) + "."
            for _ in range(segments)
        ]
        for index, name in enumerate(TEXT_TYPES)
    }
    own = {}
    for person in range(translators):
        conditions = ("interactive", *(CONDITIONS[(person + turn) % 3] for turn in range(3)))
        script = Script(folder / f"{person}.catdesk", documents)
        for number, condition in enumerate(conditions, 1):
            script.start_task(number)
            for row in range((number - 1) * segments, number * segments):
                _translate(script, row, condition, chance)
            script.note(Kind.TASK_FINISH, after=5000)
        code = f"T{person + 1}"
        own[code] = as_trial(script.finish(), conditions, code, {1: data.Role.WARM_UP})
    tasks = [_prepared(task, chance) for study in own.values() for task in study.tasks]
    answers = [
        data.Response(
            task.translator, "ease", chance.choice(_EASE.choices), task.id, task.condition
        )
        for task in tasks
    ]
    return replace(
        own["T1"],
        title="Simulated trial",
        conditions=tuple(
            data.StudyCondition(
                name, name != "unaided", (("Mode", name), ("Glossary", "on")), "Do well."
            )
            for name in CONDITIONS
        ),
        translators=tuple(data.Translator(code, (("Processor", "x86-64"),)) for code in own),
        tasks=tuple(tasks),
        texts=tuple(data.SourceText(name, kind) for name, kind in TEXT_TYPES.items()),
        events=lambda code: own[code].events(code),
        questions=(_EASE, _REMARK),
        answers=(*answers, data.Response("T1", "remark", '=1+1 <b>"Zebra"</b>,\nthanks')),
    )


def _translate(script, row, condition, chance):
    segment = script.project.segments[row]
    words = segment.source.plain.split()
    if condition == "post-editing":
        script.project.set_target(segment.id, segment.source, Cause.MACHINE)
    script.enter(row)
    if condition == "post-editing":
        script.backspace(after=round(len(words) * 2500 * chance.lognormvariate(0, 0.3)))
        script.type("!")
    for index, word in enumerate(words if condition != "post-editing" else ()):
        word, thought = " " * bool(index) + word, round(5000 * chance.lognormvariate(0, 0.6))
        confidence = chance.random()
        good = condition == "interactive" and chance.random() < confidence
        if condition == "interactive":
            script.suggest(word if good else "?", confidence=confidence)
        script.accept(thought) if good else script.type(word, thought)
    script.confirm()


def _prepared(task, chance):
    if task.condition != "post-editing":
        return task
    start = task.phases[0].started_ms
    update = PhaseTime(
        Phase.FIRST_DICTIONARY_UPDATE,
        None,
        task.id,
        start,
        60_000,
        chance.randint(1, 9),
        Timing.TYPED_IN,
        "evaluator",
    )
    machine = PhaseTime(
        Phase.MACHINE_TRANSLATION, None, task.id, start, 20_000, done_by="evaluator"
    )
    return replace(task, phases=(*task.phases, update, machine))


@cache
def shared_trial():
    """One simulated trial for all the tests that only read it."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return simulated_trial(Path(folder.name))


TORAL_COLUMNS = {
    "translator": "subject",
    "segment": "item",
    "condition": "tasktype",
    "source_words": "len_sl_wrd",
    "milliseconds": "ev_time_ms",
    "keystrokes": "k_total",
}


def toral_path():
    return shared_data() / "pe-toral2018" / "warbreaker_t1-6_complete_with_pauses.csv"


def table_study(folder, *rows, header="translator,segment,condition,source_words,seconds"):
    path = folder / "times.csv"
    path.write_text("\n".join((header, *rows)), "utf-8")
    return load_tables([path])


def square_study(folder, translators=6, texts=6, ratio=0.7, changed=lambda row: row):
    """A simulated table: a Latin square of six segments a text, at about 720 words an hour."""
    chance, rows = random.Random(2), []
    for person in range(translators):
        for text in range(texts):
            aided = (person + text) % 2
            for segment in range(6):
                pace = (
                    5 * (ratio if aided else 1) * chance.lognormvariate(0.1 * (text % 3 - 1), 0.1)
                )
                row = [f"T{person + 1}", f"text-{text + 1}", segment + 1, ("ht", "mt")[aided], 20]
                rows.append(",".join(map(str, changed([*row, round(20 * pace), 120]))))
    header = "translator,text,segment,condition,source_words,seconds,source_characters"
    return table_study(folder, *rows, header=header)
