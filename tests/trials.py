"""Small real trials for tests, and translators who do them without a window."""

from contextlib import contextmanager
from dataclasses import replace

from catdesk.project.events import Cause
from catdesk.project.phases import Phase
from catdesk.study.trial.assignment import RunStage
from catdesk.study.trial.file import Trial
from catdesk.study.trial.key import add_translators
from catdesk.study.trial.machine import import_output
from catdesk.study.trial.run import open_run
from catdesk.study.trial.sending import send_out
from catdesk.study.trial.texts import add_texts
from catdesk.study.trial.working import TaskRunner
from catdesk.text.tagged import Text
from tests.clock import ManualClock
from tests.projects import EN_DE

TEXTS = {
    "pump": ("The pump is very old.", "Please open the blue valve."),
    "train": ("The train leaves at noon.", "We have lost our tickets."),
    "garden": ("The garden is always green.", "Our children like the apples."),
}
NAMES = ("Quillfeather", "Zarathustrine", "Oxenwarble")
SYSTEMS = ("Gryphon", "Basilisk")


def write_texts(folder, texts=TEXTS):
    paths = [folder / f"{name}.txt" for name in texts]
    for path, lines in zip(paths, texts.values(), strict=True):
        path.write_text("\n\n".join(lines), "utf-8")
    return paths


def design_trial(folder, names=NAMES[:2], **settings):
    """Two texts, unaided against another system's output, so that no model is needed.
    `settings` go to both conditions."""
    folder.mkdir(exist_ok=True)
    trial = Trial.create(folder / "study.cattrial", EN_DE)
    add_texts(trial, write_texts(folder)[:2])
    add_translators(trial, names)
    with trial.designing():
        conditions = tuple(replace(each, **settings) for each in trial.design.conditions[:2])
        trial.design = replace(trial.design, conditions=conditions, seed=1)
    output = folder / "other.txt"
    output.write_text("Roh eins.\nRoh zwei.\nRoh drei.\nRoh vier.\n", "utf-8")
    import_output(trial, "post-editing", output)
    return trial


def systems_trial(folder):
    """Two systems against each other, in a trial that is named after them."""
    trial = Trial.create(folder / f"{'-or-'.join(SYSTEMS)}.cattrial", EN_DE)
    add_texts(trial, write_texts(folder)[:2])
    add_translators(trial, NAMES[:2])
    with trial.designing():
        conditions = tuple(replace(trial.design.conditions[1], name=name) for name in SYSTEMS)
        trial.design = replace(trial.design, conditions=conditions, seed=1)
    for name, word in zip(SYSTEMS, ("Grob", "Fein"), strict=True):
        (output := folder / f"{name}.txt").write_text(f"{word} gesagt.\n" * 4, "utf-8")
        import_output(trial, name, output)
    return trial


def sent_trial(folder, **settings):
    trial = design_trial(folder, **settings)
    return trial, send_out(trial, folder / "out")


class Player:
    def __init__(self, path, clock):
        self.clock = clock
        self.run = open_run(path, clock)
        self.work = TaskRunner(self.run)
        self.editor = self.run.session.editor

    def reach_brief(self):
        """Or the end."""
        run = self.run
        while run.record.stage not in (RunStage.BRIEF, RunStage.TASK, RunStage.DONE):
            if run.record.stage is RunStage.TYPING_TEST:
                run.finish_typing_test(run.assignment.passage, 60_000)
            else:
                run.answer({each: (*each.question.choices, "Marzipan")[0] for each in run.asked})

    def start(self):
        self.reach_brief()
        assert self.run.resources.set_up(self.run.task.condition)
        self.work.start()

    def translate(self, target="Wolpertinger", seconds=10):
        self.clock.advance(seconds * 1000)
        self.editor.replace_target(Text.of(f"{target} {self.editor.active.id}"), Cause.TYPED)
        assert self.editor.confirm()

    def do_task(self, target="Wolpertinger", seconds=10):
        self.start()
        while self.work.running:
            while self.work.step is Phase.POST_EDITING and self.work.unconfirmed:
                self.translate(target, seconds)
            self.work.finish_step()
        self.reach_brief()


@contextmanager
def playing(path, clock=None, *, crash=False):
    player = Player(path, clock or ManualClock())
    project = player.run.project
    try:
        yield player
    finally:
        project.save()
        if crash:
            project.close()  # The log gets no end.
        player.run.resources.close()
        player.run.session.close()
        if not crash:
            project.close()


def play(path, tasks=None, **how):
    with playing(path) as player:
        for _ in range(tasks or len(player.run.assignment.tasks) - player.run.record.finished):
            player.do_task(**how)
