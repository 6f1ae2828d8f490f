"""Proposing a phrase's translation from translated segments in which it occurs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from catdesk.memory.glossary.phrases import PhraseIndex
from catdesk.memory.glossary.vocabulary import Keys, TermCandidate, phrases, usual_spelling
from catdesk.progress import Progress, reported, unwatched
from catdesk.text.languages import LanguagePair, base_language

_LONGEST_TRANSLATION = 6  # words
_LEAST_DICE = 0.5
_LEAST_SEGMENTS = 2
# The words of a translation go with its source as well as the whole does, so longer ones get this.
_WORD_BONUS = 0.04


def propose(
    candidates: Sequence[TermCandidate],
    pairs: Iterable[tuple[str, str]],
    languages: LanguagePair,
    progress: Progress = unwatched,
) -> list[TermCandidate]:
    """With the target phrase that most nearly occurs in the same pairs, by Dice's coefficient."""
    index = PhraseIndex((candidate.source for candidate in candidates), languages.source)
    language = base_language(languages.target)
    segments = list(dict.fromkeys(pairs))
    everywhere: Counter[Keys] = Counter()
    beside: defaultdict[str, list[dict[Keys, str]]] = defaultdict(list)
    whole: dict[str, str] = {}
    for source, target in reported(segments, progress):
        found = phrases(target, language, _LONGEST_TRANSLATION)
        spelled = {keys: target[start:end] for keys, start, end in found}
        everywhere.update(spelled.keys())
        for phrase in {phrase for _, _, phrase in index.find(source)}:
            beside[phrase].append(spelled)
            if source.strip().casefold() == phrase.casefold():
                whole[phrase] = target.strip()
    proposed = []
    for candidate in candidates:
        phrase = candidate.source
        text = _best(phrase, beside[phrase], everywhere) or whole.get(phrase)
        proposed.append(replace(candidate, proposal=text, origin="memory") if text else candidate)
    return proposed


def _best(phrase: str, targets: list[dict[Keys, str]], everywhere: Counter[Keys]) -> str:
    together = Counter(keys for target in targets for keys in target)
    longest = 2 * len(phrase.split()) + 1

    def dice(keys: Keys) -> float:
        return 2 * together[keys] / (len(targets) + everywhere[keys])

    likely = [
        keys
        for keys, count in together.items()
        if count >= _LEAST_SEGMENTS and len(keys) <= longest and dice(keys) >= _LEAST_DICE
    ]
    if not likely:
        return ""
    best = max(likely, key=lambda keys: dice(keys) + _WORD_BONUS * len(keys))
    return usual_spelling(Counter(target[best] for target in targets if best in target))
