import pytest

from tests.models import small_engine


@pytest.mark.parametrize("loop", [(7,) * 8, (7, 8) * 4, (7, 8, 9, 10, 11) * 3])
def test_a_loop_is_noticed_but_not_a_repetition(loop):
    source = small_engine().source("One two three.")
    assert source.has_run_away((1, 2, *loop))
    assert not source.has_run_away((1, 2, *loop[:-1]))


def test_a_source_that_repeats_itself_may_be_translated_so():
    assert not small_engine().source("no " * 12).has_run_away((7,) * 12)


@pytest.mark.parametrize(
    "source", ["X1 and %s and X2", "Dvořák, Dvorák and 😀", "%s%s {a} http://x.org/%s", "ř Škoda"]
)
def test_stand_ins_can_be_spelt_and_come_back(source):
    spells = small_engine().vocabulary.source.spells
    stand_ins = small_engine().source(source).stand_ins
    assert spells(stand_ins.hide(source))
    assert stand_ins.reveal(stand_ins.hide(source)) == source
