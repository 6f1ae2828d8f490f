"""Confirm one sentence of each minimal pair, and ask for suggestions for the other."""

from collections import Counter
from functools import partial

import click
from rapidfuzz.distance import Prefix
from sacrebleu import corpus_chrf

from benchmarks.fit_gate import MODEL
from benchmarks.meaning.pairs import MinimalPair, minimal_pairs
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.memories import Memories
from catdesk.predict.adaptation.adapter import Adapter
from catdesk.predict.adaptation.knowledge import Knowledge, closest
from catdesk.predict.completion.completer import Completer
from catdesk.predict.engine import Engine
from catdesk.predict.models.store import find_model
from catdesk.predict.suggestion import Extent, Request
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text


def translation(completer: Completer, pair: MinimalPair, typed: str) -> str:
    *_, answer = completer.answer(Request(pair.new.source, typed, Extent.ALL))
    return typed + answer.text


def prefixes(pair: MinimalPair, plain: str) -> list[str]:
    """The confirmed wording up to the change, and the plain model's first word and a letter."""
    length = Prefix.similarity(pair.confirmed.target, pair.new.target)
    shared = pair.new.target[:length].rpartition(" ")[0]
    return [typed for typed in {shared, plain[: plain.find(" ") + 2]} if typed]


def knowing(pair: MinimalPair, languages: LanguagePair, *, as_memory: bool) -> Knowledge:
    knowledge = Knowledge()
    if as_memory:
        memories = Memories(languages)
        memories.confirmed.record({"1": TranslationUnit(*map(Text.of, pair.confirmed))})
        knowledge.consult(partial(closest, memories), None)
    else:
        knowledge.teach(1, *pair.confirmed)
    return knowledge


def measure(language: str, tuning: bool) -> None:
    engine = Engine(find_model(MODEL), LanguagePair("en", language))
    counts, wholes = Counter(), []
    for number, pair in enumerate(minimal_pairs(language, tuning=tuning)):
        engine.steering, completer = None, Completer(engine)
        plain = {"": translation(completer, pair, "")}
        plain |= {typed: translation(completer, pair, typed) for typed in prefixes(pair, plain[""])}
        knowledge = knowing(pair, engine.languages, as_memory=number % 4 > 1)
        engine.steering = Adapter(engine, knowledge)
        for typed, own in plain.items():
            if pair.is_kept_in(own):
                adapted = translation(completer, pair, typed)
                counts[bool(typed), pair.is_kept_in(adapted)] += 1
                wholes += [] if typed else [(own, adapted, pair.new.target)]
                if not pair.is_kept_in(adapted):
                    print(f"  {pair.new.source} [{typed}]{adapted[len(typed) :]}", flush=True)
    for typed, title in enumerate(("nothing typed", "after a prefix")):
        lost, kept = counts[typed, False], counts[typed, True]
        print(f"{language}, {title}: {lost} of {lost + kept} lost (target: at most 1 in 50)")
    *outputs, references = zip(*wholes, strict=True)
    before, after = (corpus_chrf(each, [references]).score for each in outputs)
    print(f"{language}: chrF {before:.1f} to {after:.1f} (target: 18 more)", flush=True)


@click.command(help=__doc__)
@click.option("--tuning", is_flag=True, help="Use the pairs on which the guard was tuned.")
def main(tuning: bool) -> None:
    for language in ("de", "fr"):
        measure(language, tuning)


if __name__ == "__main__":
    main()
