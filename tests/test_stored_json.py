import json
import subprocess
import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePosixPath

import pytest

from catdesk.stored import flat_plain, from_flat, from_json, stored, stored_as, to_json
from tests.projects import make_project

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


def test_flat_values_have_stored_names_too_and_unknown_ones_are_passed_over():
    sample = Sample(Colour.RED, None)
    assert flat_plain(sample) == {"c": "r", "p": None, "words": ()}
    assert from_flat({"c": "r", "p": None, "later": 1}, Sample) == sample


def test_a_projects_aids_and_limits_keep_their_names_and_need_no_cattrs(tmp_path):
    with make_project(tmp_path, "Go.") as project:
        project.set_setting("aids", {"mark_doubtful": True, "display": "plain"})
        project.set_setting("subtitle_limits", {"line_characters": 37})
    script = """
import pathlib, sys
from catdesk.editing.aids.checking import subtitle_limits
from catdesk.editing.policy import store_aids, stored_aids
from catdesk.project.project import Project
with Project(pathlib.Path(sys.argv[1])) as project:
    store_aids(project, aids := stored_aids(project))
    print(aids.mark_doubtful, project.setting("aids")["display"])
    print(subtitle_limits(project).line_characters, "cattrs" in sys.modules)
"""
    printed = subprocess.check_output([sys.executable, "-c", script, project.path], text=True)
    assert printed.split() == ["True", "plain", "37", "False"]
