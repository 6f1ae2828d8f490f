"""Text that a model would spoil comes through suggestions and machine translation alike."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.predict.completion.completer import Completer
from catdesk.predict.jobs import finished
from catdesk.predict.suggestion import Extent, Request
from catdesk.predict.translation.segments import translate_segments
from catdesk.text.tagged import Text
from tests.models import small_engine

DUTIES = (
    "the driver must check the tyres before each long journey and write the result in the book",
    "the cook must wash all the vegetables in cold water and keep them in the large kitchen",
    "the doctor must visit every patient in the morning and speak to the nurses in the evening",
    "the teacher must read each letter from the parents and answer it within three working days",
    "the farmer must feed the horses twice a day and clean the stable at the end of every week",
    "the pilot must study the weather report and inform the passengers about any possible delay",
    "the baker must heat the oven during the night and sell the fresh bread before eight o'clock",
    "the judge must hear both parties and publish the reasons for the decision in the newspaper",
)
LONG = f"In this town, {', '.join(DUTIES)}."
PEOPLE = ("Fahrer", "Koch", "Arzt", "Lehrer", "Pferde", "Pilot", "Bäcker", "Richter")


def suggested(source, typed=""):
    *_, last = Completer(small_engine()).answer(Request(source, typed, Extent.ALL))
    return typed + last.text


def translated(source):
    return finished(translate_segments(small_engine(), [Text.of(source)]))[0].plain


@pytest.mark.parametrize("translation", [suggested, translated])
@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("The car costs $12,499.95 today.", ["12.499,95"]),
        ("The city has 3,450,000 inhabitants.", ["3.450.000"]),
        ("We counted 10⁵ cells in 20 cm³ of water.", ["10⁵", "20 cm³"]),
        ("The table is 2×3 metres.", ["2×3"]),
        ("Plants need CO₂ at −3 °C.", ["CO₂", "−3"]),
        ("We sell AquaPure™ in Germany.", ["AquaPure™", "Deutschland"]),
        ("The gov\u00adern\u00adment is new.", ["Regierung"]),
        ("The Covid\u201119 test is free.", ["Covid\u201119"]),
        ("The pipe is 12\u00a0cm long, see page\u00a04.", ["12\u00a0cm", "Seite\u00a04"]),
        ("THE HOUSE IS VERY OLD.", ["DAS HAUS IST SEHR ALT."]),
        ("This rule is NEW for the EU.", ["NEU", "die EU"]),
        ("You must NOT smoke here.", ["NICHT"]),
        ('He said: "It is very IMPORTANT (for us)."', ["WICHTIG", ")"]),
        (LONG, PEOPLE),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_it_comes_through(translation, source, wanted):
    target = translation(source)
    assert [part for part in wanted if part not in target] == [], target


def test_a_long_sentence_is_taken_up_wherever_the_translator_is():
    whole = suggested(LONG)
    assert ". " not in whole and ",d" not in whole
    for share in (0.3, 0.55, 0.8):
        typed = whole[: whole.index(" ", int(share * len(whole)))]
        again = suggested(LONG, typed)
        assert [again.count(person) for person in PEOPLE] == [whole.count(p) for p in PEOPLE]


def test_a_begun_number_is_finished_and_capitals_follow_the_translator():
    assert "1.250,50" in suggested("The price is $1,250.50.", "Der Preis beträgt 1")
    assert suggested("THE HOUSE IS OLD.", "DAS HAUS") == "DAS HAUS IST ALT."
    assert suggested("THE HOUSE IS OLD.", "Das Haus") == "Das Haus ist alt."


PARTS = [
    "1,250.50",
    "10⁶",
    "m²",
    "3×4",
    "A™",
    "%s",
    "X1",
    "47",
    "NOT",
    "OPEN",
    "½",
    "é‑",
    "\xad",
    "\xa0",
    "¹",
    "word",
    "ř",
    "−",
    ",",
    ".",
]


@given(st.lists(st.sampled_from([*PARTS, " "]), max_size=8).map("".join))
def test_the_model_reads_no_unknown_token_and_each_has_its_place(text):
    vocabulary, source = small_engine().vocabulary, small_engine().source(text)
    assert vocabulary.source.unknown not in source.tokens
    spans = source.stand_ins.token_spans(vocabulary.source, text)
    assert len(spans) == len(source.tokens) - len(vocabulary.prompt) - 1
