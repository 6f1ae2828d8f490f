"""What is to be judged, from a project, a trial or a judgements file."""

from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.progress import Progress, unwatched
from catdesk.project import schema
from catdesk.study.judging.corpus import JudgedText, build_corpus
from catdesk.study.judging.eval_set import EvalSet, study_eval_set
from catdesk.study.judging.store import KIND, SUFFIX, Judgements
from catdesk.study.loading.any_file import load_study
from catdesk.study.measures.results import measure
from catdesk.study.trial.loading import is_trial


def judged_file(path: Path) -> Path:
    """The project or trial that a judgements file lies beside; any other file stands for itself."""
    if not KIND.describes(path) or "languages" in Judgements(path).settings:
        return path
    study = path.with_name(path.name.removesuffix(SUFFIX))
    if study == path or not study.is_file():
        raise CatdeskError(
            f"{path.name} holds judgements on a project or trial. Keep it in the same folder as "
            f"that file, under that file's name followed by {SUFFIX}."
        )
    return study


def open_eval_set(path: Path, progress: Progress = unwatched) -> EvalSet:
    if KIND.describes(path := judged_file(path)):
        with (store := Judgements(path)).reading() as db:
            (source, target), texts = db.settings["languages"], db.load("translations", JudgedText)
        return EvalSet(path.stem, build_corpus(source, target, texts, progress), store)
    if not (
        path.suffix.lower() == schema.SUFFIX or schema.PROJECT.describes(path) or is_trial(path)
    ):
        raise CatdeskError(
            f"{path.name} is not a project, a trial or a judgements file, or it is damaged. "
            "Machine translation in a text file is judged together with its post-edit."
        )
    return study_eval_set(measure(load_study(path), progress), progress)
