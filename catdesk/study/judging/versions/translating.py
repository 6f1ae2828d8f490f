"""Translating the source again with a model that knows nothing of the post-edit."""

from contextlib import closing

from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.model.predictor import Predictor
from catdesk.errors import CatdeskError
from catdesk.predict.models.install import chosen_model
from catdesk.progress import Progress, unwatched
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.versions.outputs import (
    SystemVersion,
    add_version,
    check_name,
    require_source,
    source_lines,
)
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


def languages_of(eval_set: EvalSet) -> LanguagePair:
    """Raises CatdeskError unless there is a source in a known language to translate."""
    corpus = eval_set.corpus
    eval_set.require_post_edits()
    require_source(corpus)
    if not corpus.source_language:
        raise CatdeskError(
            f"{eval_set.path.name} was made without the source's language, so no model can be "
            "chosen. Import the model's output, or make the file again with both languages."
        )
    return LanguagePair(corpus.source_language, corpus.language)


def translate_version(
    eval_set: EvalSet, model_name: str, name: str = "", progress: Progress = unwatched
) -> SystemVersion:
    """The model is fetched if need be. The version takes its name unless given another."""
    languages = languages_of(eval_set)
    model = chosen_model(model_name, languages, progress)
    name = name.strip() or model.label
    check_name(eval_set, name)
    tasks = eval_set.study.tasks if eval_set.study else ()
    tagged = {segment.key: segment.source for task in tasks for segment in task.segments}
    sources = [
        tagged.get(key, Text.of(line)) for key, line in source_lines(eval_set.corpus).items()
    ]
    # A predictor of its own has no learning, memory or glossary to hand the post-edit back.
    with closing(Predictor()) as predictor:
        predictor.load(model.name, languages)
        outputs = machine_translate(predictor, sources, progress)
    origin = f"{model.label}, revision {outputs[0].revision[:12]}"
    return add_version(
        eval_set, SystemVersion(name, origin), [each.target.plain for each in outputs]
    )
