import pytest

from catdesk.editing.policy import Display
from catdesk.editing.simulation.typist import Typist
from catdesk.predict.suggestion import Extent
from tests.models import EN_DE, small_model

SOURCE = "The house is old."


@pytest.fixture(scope="module")
def typist():
    with Typist(small_model(), EN_DE) as typist:
        yield typist


def test_a_suggestion_that_is_right_takes_one_key_a_word(typist):
    typing = typist.timed(SOURCE, "Das Haus ist alt.", Extent.LIKELY)
    assert (typing.keys, typing.accepted, typing.shown) == (5, 17, 17)
    assert typing.first_word_ms == []


def test_with_every_key_a_suggestion_that_is_right_takes_one(typist):
    assert typist.patient(SOURCE, "Das Haus ist alt.", Display.COLOURS, every_key=True).keys == 1


def test_only_a_departing_key_is_timed(typist):
    typing = typist.timed(SOURCE, "Das Gebäude ist alt.", Extent.ALL)
    # Das, the space, G, ebäude, ist, alt and the full stop.
    assert (typing.keys, typing.departures) == (7, ["Das G"])
    assert len(typing.first_word_ms) == len(typing.last_word_ms) == 1
    assert 0 < typing.first_word_ms[0] <= typing.last_word_ms[0]


@pytest.mark.parametrize("display", Display)
def test_any_reference_gets_typed_under_any_display(typist, display):
    reference = "„Alt\u00a0ist’s  😀“"
    typing = typist.patient(SOURCE, reference, display)
    assert typing.accepted < len(reference) <= typing.keys + typing.accepted
