"""One small file of each stored format: python -m tests.stored.make tests/stored/NUMBER

A release that changes a format adds a folder. The earlier folders are never made again.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from click.testing import CliRunner

from catdesk.cli.main import catdesk
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.project.events import Cause
from catdesk.project.history import RawTranslation, keep_raw_translation
from catdesk.study.trial.merging import merge
from catdesk.text.tagged import Text
from tests.memories import make_memory
from tests.projects import make_project, translate
from tests.study.judging.samples import rate
from tests.trials import play, sent_trial

ENTRY = TranslationUnit(
    Text.from_markup("Open the <1>red</1> valve."),
    Text.from_markup("Öffnen Sie das <1>rote</1> Ventil."),
    changed="2026-01-05T09:30:00Z",
)
_ELSEWHERE = """UPDATE settings SET value = json_set(value, '$.path', '/jobs/job.catdesk')
    WHERE key = 'place'"""


def make_files(work):
    """Returns the files to keep. The trial's texts and answers are scripted."""
    paragraphs = ("<p>Open the <b>red</b> valve.</p>", "<p>The pump is old. Call us.</p>")
    with make_project(work, *paragraphs, name="page.html") as project:
        translate(project, "Öffnen Sie das <1>rote</1> Ventil.")
        second, raw = project.segments[1].id, Text.of("Die Pumpe ist Alt.")
        project.set_target(second, raw, Cause.MACHINE)
        keep_raw_translation(project, second, RawTranslation(raw, "scripted", "1", {}))
        project.set_target(second, Text.of("Die Pumpe ist alt."), Cause.TYPED)
    _run("glossary", "add", project.path, "valve", "Ventil")
    memory = make_memory(work / "job.catmem", ENTRY, ("Call us.", "Rufen Sie uns an."))

    trial, (finished, halfway) = sent_trial(work / "trial")
    play(finished, target="Erste Fassung")
    play(halfway, tasks=1, target="Zweite Fassung")
    merge(trial, finished)
    merge(trial, halfway)

    _run("rating", "new", trial.path, "--rater", "R1", "--rater", "R2", "--out", work, "--seed", 1)
    _run("rating", "merge", trial.path, rate(work / "R1.rating", lambda _: 4))
    rate(work / "R2.rating", lambda _: 3, limit=2)
    _run("errors", "label", trial.path, "1.1", "--category", "II.8", "--impact", "major")
    judgements = trial.path.with_name(f"{trial.path.name}.judgements")
    for path, script in ((judgements, "DELETE FROM copies"), (project.path, _ELSEWHERE)):
        with closing(sqlite3.connect(path)) as db:  # Both hold paths on this computer.
            db.executescript(f"{script}; VACUUM")
    return [project.path, memory.path, trial.path, halfway, judgements, work / "R2.rating"]


def make_client(work):
    """Its folder has its settings and its glossary file."""
    (work / "terms.csv").write_text("en,de\npump,Pumpe\n")
    _run("client", "new", "Example", "--from", "en", "--to", "de")
    _run("client", "set", "Example", "--rate", "0.14", "--currency", "EUR", "--skip", "numbers")
    _run("client", "add", "Example", work / "terms.csv")


def _run(*arguments):
    result = CliRunner().invoke(catdesk, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output


def main():
    kept = Path(sys.argv[1])
    kept.mkdir()
    with TemporaryDirectory() as work:
        os.environ["CATDESK_HOME"] = work
        for path in make_files(Path(work)):
            shutil.copy(path, kept)
        make_client(Path(work))
        shutil.copytree(Path(work, "clients"), kept / "clients")


if __name__ == "__main__":
    main()
