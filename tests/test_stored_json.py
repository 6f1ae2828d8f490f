import json
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

import pytest

from catdesk.stored import from_json, stored, stored_as, to_json

stored_as(PurePosixPath, str, PurePosixPath)


class Colour(StrEnum):
    RED = "r"


@stored(colour="c", place="p", word_counts="words")
@dataclass(frozen=True, slots=True)
class Sample:
    colour: Colour
    place: PurePosixPath | None
    word_counts: tuple[int, ...] = ()


def test_values_are_stored_under_the_names_that_were_written_out():
    samples = [Sample(Colour.RED, PurePosixPath("a/b"), (1, 2))]
    text = to_json(samples, list[Sample])
    assert json.loads(text) == [{"c": "r", "p": "a/b", "words": [1, 2]}]
    assert from_json(text, list[Sample]) == samples
    assert from_json('{"c": "r", "p": null}', Sample) == Sample(Colour.RED, None)


@pytest.mark.parametrize("text", ["{", "[]", '{"c": "r"}', '{"c": "x", "p": null}'])
def test_what_does_not_fit_is_a_value_error(text):
    with pytest.raises(ValueError):
        from_json(text, Sample)


def test_attribute_names_are_never_stored_by_default():
    @dataclass
    class Unnamed:
        size: int

    with pytest.raises(NotImplementedError):
        to_json(Unnamed(1))
    with pytest.raises(TypeError):
        stored()(Unnamed)
