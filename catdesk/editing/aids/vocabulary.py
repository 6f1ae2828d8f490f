"""A project's vocabulary search, with translations from its memories and its model."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from catdesk.editing.model.machine_translation import machine_translate
from catdesk.editing.model.predictor import Predictor
from catdesk.memory.concordance import Side
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.proposals import propose
from catdesk.memory.glossary.vocabulary import TermCandidate, recurring
from catdesk.memory.memories import Memories
from catdesk.progress import Progress, reported, unwatched
from catdesk.project.segments import Segment
from catdesk.text.tagged import Text

Translate = Callable[[Sequence[str], Progress], Sequence[str]]

_PAIRS_PER_PHRASE = 30


def search_vocabulary(
    segments: Sequence[Segment],
    glossary: Glossary,
    memories: Memories | None = None,
    translate: Translate | None = None,
    limit: int = 200,
    progress: Progress = unwatched,
) -> list[TermCandidate]:
    """Translations come from confirmed segments and memories, or else from the model."""
    sources = (segment.source.plain for segment in segments if segment.translatable)
    found = recurring(sources, glossary, limit, progress=progress)
    pairs = [(each.source.plain, each.target.plain) for each in segments if each.confirmed]
    if memories:
        for candidate in reported(found, progress):
            hits = memories.concordance(candidate.source, Side.SOURCE, _PAIRS_PER_PHRASE)
            pairs += ((hit.entry.unit.source.plain, hit.entry.unit.target.plain) for hit in hits)
    found = propose(found, pairs, glossary.languages, progress)
    if translate and (open_ones := [each.source for each in found if not each.proposal]):
        targets = dict(zip(open_ones, translate(open_ones, progress), strict=True))
        found = [_with_model_proposal(each, targets.get(each.source, "")) for each in found]
    return found


def model_proposals(predictor: Predictor) -> Translate:
    def translate(phrases: Sequence[str], progress: Progress) -> list[str]:
        raws = machine_translate(predictor, [Text.of(phrase) for phrase in phrases], progress)
        return [raw.target.plain for raw in raws]

    return translate


def _with_model_proposal(candidate: TermCandidate, target: str) -> TermCandidate:
    # Models end a phrase as they would a sentence, and sometimes run on.
    target = target.strip().rstrip(".:")
    if not target or len(target) > 20 + 3 * len(candidate.source):
        return candidate
    return replace(candidate, proposal=target, origin="model")
