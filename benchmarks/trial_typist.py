"""A simulated translator who goes through a real translator's file, for the trial benchmarks."""

import random
from dataclasses import replace
from pathlib import Path

from catdesk.project.events import Cause, Kind
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.conditions import Condition, Mode
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import add_translators
from catdesk.study.trial.machine import import_output
from catdesk.study.trial.run import open_run
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts, write_sources
from catdesk.study.trial.working import TaskRunner
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.clock import ManualClock

_SYLLABLES = [first + second for first in "bdfgklmnprstvw" for second in "aeiou"]
_SUGGESTED = "with suggestions"


def simulated_trial(
    folder: Path, translators: int, texts: int, segments: int
) -> tuple[Trial, list[Path]]:
    """Three conditions that need no model; under the third, suggestions are only logged."""
    chance = random.Random(1)
    trial = Trial.create(folder / "simulated.cattrial", LanguagePair("en", "de"))
    paths = [folder / f"text{number}.txt" for number in range(texts)]
    for path in paths:
        path.write_text("\n\n".join(_sentence(chance) for _ in range(segments)), "utf-8")
    add_texts(trial, paths, whole_paragraphs=True)
    add_translators(trial, [f"simulated {number}" for number in range(translators)])
    write_sources(trial, folder / "system.txt")
    import_output(trial, "post-editing", folder / "system.txt")
    with trial.designing():
        third = Condition(_SUGGESTED, Mode.UNAIDED)
        trial.design = replace(trial.design, conditions=(*trial.design.conditions[:2], third))
    return trial, send_out(trial, folder / "out")


def do_tasks(path: Path, tasks: int, keys: int, seed: int) -> None:
    """`keys` are typed in each segment, on average."""
    chance, clock = random.Random(seed), ManualClock()
    run = open_run(path, clock)
    work, editor, log = TaskRunner(run), run.session.editor, run.project.log
    goal = run.record.finished + tasks
    while run.record.finished < goal or run.asked:
        if run.record.stage is RunStage.TYPING_TEST:
            run.finish_typing_test(run.assignment.passage, 60_000)
        elif run.record.stage is not RunStage.BRIEF:
            run.answer({a: chance.choice(a.question.choices or ("",)) for a in run.asked})
        else:
            run.resources.set_up(run.task.condition)
            work.start()
            suggesting, pace = run.task.condition.name == _SUGGESTED, chance.uniform(150, 400)
            for _ in work.segments:
                for key in range(chance.randint(keys // 2, 3 * keys // 2)):
                    clock.advance(round(chance.expovariate(1 / pace)) + 1)
                    if suggesting and key % 6 == 0:
                        _log_suggestion(log, editor.active.id, editor.cursor, chance)
                    letter = chance.choice("abcdefghik") if key % 6 < 5 else " "
                    editor.insert(Text(letter), Cause.TYPED)
                editor.confirm()
            work.finish_step()
    run.resources.close()
    run.session.close()
    run.project.close()


def _log_suggestion(log, segment: int, position: int, chance: random.Random) -> None:
    score, level = round(chance.random(), 3), chance.choice(("likely", "uncertain", "doubtful"))
    word = Text(" " + chance.choice(_SYLLABLES))
    shown = {"lengths": [3], "scores": [score], "confidence": [score], "levels": [level]}
    delay = chance.randint(5, 60)
    log.record(Kind.SUGGEST, segment, position=position, text=word, delay_ms=delay, **shown)
    outcome = Kind.TYPE_THROUGH if chance.random() < score else Kind.REJECT
    settled = {"score": score, "confidence": score, "level": level, "mid_word": False}
    log.record(outcome, segment, position=position, text=word, **settled)


def _sentence(chance: random.Random) -> str:
    words = ("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(chance.randint(8, 30)))
    return " ".join(words).capitalize() + "."
