"""Machine translation for post-editing, run on the predictor's thread."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from catdesk.editing.model.learning import learn_all
from catdesk.editing.model.predictor import Predictor
from catdesk.editing.policy import Aids
from catdesk.predict.jobs import Job
from catdesk.progress import Progress, unwatched
from catdesk.project.history import RawTranslation
from catdesk.text.tagged import Text

if TYPE_CHECKING:
    from catdesk.predict.engine import Engine


def machine_translate(
    predictor: Predictor,
    sources: Sequence[Text],
    progress: Progress = unwatched,
    aids: Aids | None = None,
    prose: Sequence[bool] = (),
) -> list[RawTranslation]:
    """One translation for each source, with its tags placed. Blocks until all are done.

    With `aids` it follows all that the predictor learns from, and their typography in each source
    that is `prose`. Without them the model is on its own.
    """
    guided, typeset = aids is not None, prose if aids and aids.typography else ()

    def job(engine: "Engine", progress: Progress) -> Job[list[RawTranslation]]:
        from catdesk.predict.translation.beam import BEAM_WIDTH
        from catdesk.predict.translation.segments import translate_segments

        if guided:
            yield from learn_all(engine)
        targets = yield from translate_segments(
            engine, sources, progress, guided=guided, typeset=typeset
        )
        settings = {"beam_width": BEAM_WIDTH, "kernel": engine.kernel, "guided": guided}
        return [RawTranslation(t, engine.model.label, engine.revision, settings) for t in targets]

    return predictor.run(job, progress)
