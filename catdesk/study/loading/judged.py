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


def open_eval_set(path: Path, progress: Progress = unwatched) -> EvalSet:
    if KIND.describes(path):
        store = Judgements(path)
        with store.reading() as db:
            languages, translations = (
                db.settings.get("languages"),
                db.load("translations", JudgedText),
            )
        if languages:
            source, target = languages
            return EvalSet(path.stem, build_corpus(source, target, translations, progress), store)
        path = path.with_name(path.name.removesuffix(SUFFIX))
        if path == store.path or not path.is_file():
            raise CatdeskError(
                f"{store.path.name} holds judgements on a project or trial. Keep it in the same "
                f"folder as that file, under that file's name followed by {SUFFIX}."
            )
    if not (
        path.suffix.lower() == schema.SUFFIX or schema.PROJECT.describes(path) or is_trial(path)
    ):
        raise CatdeskError(
            f"{path.name} is not a project, a trial or a judgements file, or it is damaged. "
            "Machine translation in a text file is judged together with its post-edit."
        )
    return study_eval_set(measure(load_study(path), progress), progress)
