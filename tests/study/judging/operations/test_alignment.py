from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catdesk.formats.lines import read_aligned
from catdesk.study.judging.operations.alignment import EditType, align
from catdesk.study.judging.operations.marks import marked
from tests.study.judging.samples import PAPER

WORDS = ["le", "la", "Le", "porte", "portes", "fermé", "fermées", "de", "l'eau", ",", ".", "1,5"]
sentences = st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join)


def changes(machine, post_edit, language="fr"):
    return [(o.change, o.old, o.new) for o in align(machine, post_edit, language).operations]


def applied(words, operations):
    """Edit the words as the operations say. The post-edit itself is not consulted."""
    staying, placed = dict(enumerate(words)), {}
    for each in operations:
        if each.old_index is not None:
            assert words[each.old_index] == each.old
        if each.change is EditType.MODIFIED:
            staying[each.old_index] = each.new
        elif each.change is EditType.DELETED:
            del staying[each.old_index]
        elif each.change is EditType.INSERTED:
            placed[each.new_index] = each.new
    for each in operations:
        if each.change is EditType.DISPLACED:
            placed[each.new_index] = staying.pop(each.old_index)
    result = list(staying.values())
    for index in sorted(placed):
        result.insert(index, placed[index])
    return tuple(result)


def test_the_papers_example_has_the_papers_five_operations():
    assert Counter(changes(*PAPER[1:])) == {
        ("modified", "le", "la"): 1,
        ("displaced", "semaine", "semaine"): 1,
        ("inserted", "", "se"): 1,
        ("modified", "terminer", "terminant"): 1,
        ("deleted", "de", ""): 1,
    }


@pytest.mark.parametrize(
    ("machine", "post_edit", "expected"),
    [
        ("la roue", "la roue", []),
        ("", "oui", [("inserted", "", "oui")]),
        ("oui", "", [("deleted", "oui", "")]),
        ("roue de réserve", "roue de secours", [("modified", "réserve", "secours")]),
        ("le Lundi", "le lundi", [("modified", "Lundi", "lundi")]),
        ("fini.", "fini !", [("modified", ".", "!")]),
        ("l'eau", "d'eau", [("modified", "l'", "d'")]),
        ("1.5 kg", "1,5 kg", [("modified", "1.5", "1,5")]),
        ("hier il pleuvait", "il pleuvait hier", [("displaced", "hier", "hier")]),
        ("de a de b de c", "de a de c", [("deleted", "de", ""), ("deleted", "b", "")]),
    ],
)
def test_each_changed_word_is_one_operation(machine, post_edit, expected):
    assert sorted(changes(machine, post_edit)) == sorted(expected)


def test_a_word_that_moves_and_changes_is_two_operations():
    assert changes("porte il la ferme", "il la ferme portes") == [
        ("displaced", "porte", "portes"),
        ("modified", "porte", "portes"),
    ]


def test_chinese_is_counted_in_characters():
    assert changes("我喜欢猫", "我很喜欢狗", "zh") == [
        ("inserted", "", "很"),
        ("modified", "猫", "狗"),
    ]


@settings(max_examples=200)
@given(sentences | st.text(max_size=30), sentences | st.text(max_size=30))
def test_applying_the_operations_gives_the_post_edit(machine, post_edit):
    alignment = align(machine, post_edit, "fr")
    result = applied(alignment.machine.words, alignment.operations)
    assert result == alignment.post_edit.words
    assert "".join("".join(result).split()) == "".join(post_edit.split())


def test_applying_the_operations_gives_real_post_edits(shared):
    folder = shared / "pe-mlqe-pe"
    lines = read_aligned(folder / "en-de.dev.mt", folder / "en-de.dev.pe")
    for machine, post_edit in zip(*lines, strict=True):
        alignment = align(machine, post_edit, "de")
        assert applied(alignment.machine.words, alignment.operations) == alignment.post_edit.words


@given(sentences, sentences)
def test_marking_keeps_both_sentences_and_shows_every_operation(machine, post_edit):
    alignment = align(machine, post_edit, "fr")
    before, after = marked(alignment)
    assert "".join(run.text for run in before) == machine
    assert "".join(run.text for run in after) == post_edit
    assert {o for run in before + after for o in run.operations} == set(alignment.operations)
    assert len({each.key for each in alignment.operations}) == len(alignment.operations)
