"""Small material to judge: post-edits from files, and a trial with simulated raters."""

import random
from datetime import UTC, datetime

from catdesk.project.events import Cause
from catdesk.project.history import RawTranslation, keep_raw_translation
from catdesk.study import data
from catdesk.study.judging.corpus import JudgedText
from catdesk.study.judging.eval_set import create_standalone, study_eval_set
from catdesk.study.judging.rating.exchange import merge_files, send_files
from catdesk.study.judging.rating.panel import RatingPlan, create_panel
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.sample import Rater
from catdesk.study.judging.rating.scales import default_scales
from catdesk.study.loading.judged import open_eval_set
from catdesk.study.measures.results import measure
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.projects import make_project

PAPER = (
    "for the week ending February 18",
    "pour le terminer de semaine le 18 février",
    "pour la semaine se terminant le 18 février",
)
# Source, machine translation, post-edit.
LINES = (
    ("The doors close on Monday.", "Les portes ferme le Lundi.", "Les portes ferment le lundi."),
    ("Check the spare wheel.", "Vérifiez la roue de réserve.", "Vérifiez la roue de secours."),
    ("Safety comes first!", "Sécurité passe avant tout.", "La sécurité passe avant tout !"),
    ("The power plant is old.", "La plante de pouvoir est vieille.", "La centrale est vieille."),
    ("Visit the power plant.", "Visitez la plante de pouvoir.", "Visitez la centrale."),
    ("Thank you.", "Merci.", "Merci."),
)
LATER = (
    "Les portes ferment le Lundi.",
    "Contrôlez la roue de rechange.",
    "La sécurité passe avant tout !",
    "La plante de pouvoir est vieille.",
    "Visitez la plante de pouvoir.",
    "Merci.",
)
RATERS = (Rater("R1"), Rater("R2"), Rater("R3", "T2"))
_PARTS = ("pump", "gasket", "filter", "belt", "seal", "hose", "fan", "lamp")


def write_lines(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def line_files(folder, lines=LINES):
    """The paths of the source, the machine translation and the post-edit."""
    names = ("source.txt", "mt.txt", "pe.txt")
    return [
        write_lines(folder / n, side)
        for n, side in zip(names, zip(*lines, strict=True), strict=True)
    ]


def post_edits(folder, lines=LINES, name="job.judgements", language="fr"):
    translations = [
        JudgedText(str(number), source, text, machine, seconds=5.0 * number)
        for number, (source, machine, text) in enumerate(lines, 1)
    ]
    with create_standalone(folder / name, "en", language, translations):
        pass
    return open_eval_set(folder / name)


def post_edited_project(folder, lines=LINES):
    """An open project whose segments were filled by machine, post-edited and confirmed."""
    project = make_project(folder, *(line[0] for line in lines), languages=LanguagePair("en", "fr"))
    for segment, (_, machine, text) in zip(list(project.segments), lines, strict=True):
        project.set_target(segment.id, Text.of(machine), Cause.MACHINE)
        keep_raw_translation(project, segment.id, RawTranslation(Text.of(machine), "old", "1", {}))
        project.set_target(segment.id, Text.of(text), Cause.TYPED)
        project.set_confirmed(segment.id, True)
    return project


def trial_study(folder, translators=4, segments=12):
    """Two texts in two conditions, crossed. A word in each target tells who wrote it, and how."""
    codes = [f"T{number}" for number in range(1, translators + 1)]
    tasks = []
    for number, code in enumerate(codes):
        for position, text in enumerate(("manual", "leaflet"), 1):
            aided = (number + position) % 2 == 1
            mark = f"{'rapide' if aided else 'lent'} {_PARTS[number]}"
            own = tuple(
                data.StudySegment(
                    100 * position + row,
                    f"{text}:{row}",
                    6,
                    Text.of(f"Check part {row} on page {position}."),
                    Text.of(f"Vérifier pièce {row} page {position}.") if aided else None,
                    Text.of(f"Vérifiez la pièce {row} page {position}, {mark}."),
                )
                for row in range(segments)
            )
            condition = "post-editing" if aided else "by hand"
            tasks.append(data.Task(position, code, text, condition, position, own))
    return data.Study(
        "Pumps",
        data.StudyKind.TRIAL,
        folder / "pumps.trial",
        (data.StudyCondition("post-editing"), data.StudyCondition("by hand", aided=False)),
        tuple(map(data.Translator, codes)),
        tuple(tasks),
        languages=LanguagePair("en", "fr"),
        frozen=datetime(2026, 1, 5, tzinfo=UTC),
    )


def trial_material(folder, **size):
    return study_eval_set(measure(trial_study(folder, **size)))


def send_out(eval_set, folder, per_condition=8, scales=None, raters=RATERS, checks=0):
    plan = RatingPlan(scales or default_scales(), "by hand", per_condition, checks=checks)
    create_panel(eval_set, plan, raters)
    return send_files(eval_set, folder / "raters")


def rate(path, score, limit=None):
    """Answer a rater's open questions with `score(question)`."""
    file = RaterFile(path)
    for index in range(file.next_open, len(file))[:limit]:
        file.answer(index, score(file.question(index)))
    return path


def rate_all(eval_set, paths, drop=0):
    """Scores of 4 or now and then 5, less `drop` for the post-edited translations."""
    generator = random.Random(3)
    for path in paths:
        rate(path, lambda q: 4 + (generator.random() < 0.06) - drop * ("rapide" in q.text))
    return merge_files(eval_set, paths)
