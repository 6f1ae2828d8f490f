import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from catdesk.predict.completion.completer import Completer, TooLongError
from catdesk.predict.completion.compounds import JOINERS
from catdesk.predict.confidence.fit import FittedEstimator
from catdesk.predict.jobs import finished
from catdesk.predict.suggestion import Ending, Extent, Request, Word
from catdesk.predict.translation.beam import translate
from catdesk.text.words import accept_steps
from tests.models import small_engine

HOUSE = "The house is very old and has a big garden."
GERMAN = "Das Haus ist sehr alt und hat einen großen Garten."


@pytest.fixture
def completer():
    return Completer(small_engine())


def answer(completer, source, prefix, extent=Extent.ALL, **more):
    *_, last = completer.answer(Request(source, prefix, extent, **more))
    return last


def test_the_first_word_comes_alone_and_the_answer_only_grows(completer):
    stream = [one for one in completer.answer(Request(HOUSE, "", Extent.ALL)) if one]
    assert stream[0].text == "Das"
    assert (stream[-1].text, stream[-1].ending) == (GERMAN, Ending.FINISHED)
    assert all(stream[-1].words[: len(one.words)] == one.words for one in stream)
    assert [word.text for word in stream[-1].words] == accept_steps(GERMAN)


def test_every_prefix_of_the_models_own_sentence_gets_the_rest(completer):
    for length in range(len(GERMAN) + 1):
        assert GERMAN[:length] + answer(completer, HOUSE, GERMAN[:length]).text == GERMAN


@pytest.mark.parametrize(
    ("prefix", "start"),
    [
        ("Das Geb", "äude ist"),
        ("Das Geba\u0308u", "de ist"),
        ("Das\u00a0Haus\u00a0", "ist sehr"),
        ("Das  Haus   i", "st sehr"),
        ("Das Haus\n", "ist sehr"),
        (" ", "Das Haus"),
    ],
)
def test_typed_text_is_continued_however_it_is_spelt(completer, prefix, start):
    assert answer(completer, HOUSE, prefix).text.startswith(start)


ODD = st.lists(
    st.sampled_from(
        [
            *("Das", " Haus", " ", "  ", "Geb", "ä", "a\u0308", "\u0308", "\u00a0", "\u202f", "\n"),
            *("„", "’", "…", "ﬁ", "½", "²", "😀", "👩\u200d💻", "שלום", "水", "\u00ad", "\u200b"),
            *("▁", "<unk>", "</s>", "%s", "%", "X1", "X", "Dvoř", "http", "\x00", "´", "-", "\t"),
        ]
    )
    | st.characters(exclude_categories=["Cs"]),
    max_size=6,
).map("".join)


@settings(max_examples=40)
@given(st.sampled_from(["The house is old.", "Dvořák saw %s at http://a.org 😀", "", "水"]), ODD)
@example("The house is old.", "\u200b")
def test_whatever_is_typed_the_suggestion_is_clean_text(source, prefix):
    suggestion = answer(
        Completer(small_engine()), source, prefix, alternatives=True, extent=Extent.WORD
    )
    assert suggestion.ending is not Ending.STREAMING
    for word in suggestion.words + suggestion.alternatives:
        assert all(step.strip() == step for step in accept_steps(word.text)[1:])
        assert len(accept_steps(word.text)) == 1 or set(word.text) & set(JOINERS)
        assert not any(mark in word.text for mark in ("▁", "<unk>", "⁇", "\ufffd"))
        assert 0 <= word.score <= 1 and 0 <= word.confidence <= 1
    assert not (prefix[-1:].isspace() and suggestion.text[:1].isspace())


def test_drafts_and_anticipation_do_not_change_the_words(completer):
    source = "The police said on Monday that the two men had left the city by train."
    for prefix in ("", "Wie", "Wie die Polizei am Montag m", "Laut P", "Laut Polizei haben die b"):
        finished(completer.anticipate(source, prefix[:-1]))
        fresh = Completer(small_engine())
        assert answer(completer, source, prefix).text == answer(fresh, source, prefix).text
    greedy = finished(translate(completer.engine, [completer.engine.source(source)], width=1))
    assert answer(completer, source, "").text == greedy[0][0]


def test_an_anticipated_key_needs_no_pass_for_its_first_word(completer):
    answer(completer, HOUSE, "Das ")
    finished(completer.anticipate(HOUSE, "Das "))
    before = completer.passes
    first = next(filter(None, completer.answer(Request(HOUSE, "Das G"))))
    assert (first.text, completer.passes) == ("ebäude", before)


def test_a_segment_that_was_left_keeps_its_suggestion_and_drops_its_branches(completer):
    answer(completer, HOUSE, "Das ")
    finished(completer.anticipate(HOUSE, "Das "))
    for other in ("It is raining.", "We are going home."):
        answer(completer, other, "")
    before = completer.passes
    assert answer(completer, HOUSE, "Das ").text == GERMAN.removeprefix("Das ")
    assert completer.passes == before
    first = next(filter(None, completer.answer(Request(HOUSE, "Das G"))))
    assert first.text == "ebäude"
    assert completer.passes > before


def test_the_old_suggestion_is_checked_in_a_few_passes(completer):
    answer(completer, HOUSE, "")
    before = completer.passes
    again = answer(completer, HOUSE, "Dieses")
    assert again.text == GERMAN.removeprefix("Das")
    assert completer.passes - before <= 5 < again.steps


def test_decoding_stops_early_and_resumes_with_the_same_words(completer, monkeypatch):
    monkeypatch.setattr(completer.engine, "estimator", FittedEstimator(threshold=0.8))
    stopped = answer(completer, HOUSE, "", Extent.LIKELY)
    assert stopped.ending is Ending.PAUSED and 0 < len(stopped.text) < len(GERMAN)
    assert answer(completer, HOUSE, "", kept=stopped.words).text == GERMAN


def test_the_sentence_follows_a_chosen_alternative(completer):
    offered = answer(completer, HOUSE, "Das Haus ist sehr alt und", alternatives=True)
    texts = [word.text for word in offered.alternatives]
    assert " verfügt" in texts and offered.words[0].text not in texts
    assert len(set(texts)) == len(texts)
    chosen = (Word(" verfügt", 0.1, 0.1),)
    followed = answer(completer, HOUSE, "Das Haus ist sehr alt und", kept=chosen)
    assert followed.text == " verfügt über einen großen Garten."


@pytest.mark.parametrize("kept", ["Dvořák", "https://example.org/a_b?x=1", "{user_name}", "%1$s"])
def test_what_the_model_cannot_spell_is_copied_from_the_source(completer, kept):
    source = f"We wrote to {kept} yesterday."
    whole = answer(completer, source, "").text
    assert kept in whole
    for typed in (0, 4, len(kept) - 1, len(kept)) if kept[0].isalpha() else (0, 1, 3):
        prefix = whole[: whole.index(kept) + typed]
        assert kept in prefix + answer(completer, source, prefix, Extent.ALL).text, prefix


def test_a_long_target_is_continued_at_its_end(completer):
    source = " ".join(f"Room {number} is free." for number in range(1, 31))
    prefix = " ".join(f"Zimmer {number} ist frei." for number in range(1, 30)) + " Zimmer 30 ist f"
    assert answer(completer, source, prefix, Extent.WORD).text == "rei"


@pytest.mark.parametrize(
    ("source", "prefix"), [("word " * 600, ""), (HOUSE, "x y " * 500_000)], ids=["source", "target"]
)
def test_a_segment_that_is_too_long_is_refused_and_not_cut_off(completer, source, prefix):
    with pytest.raises(TooLongError, match="Split it"):
        answer(completer, source, prefix)
