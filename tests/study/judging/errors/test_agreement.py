import pytest

from catdesk.errors import CatdeskError
from catdesk.study.judging.errors.agreement import (
    measure_agreement,
    merge_second_copy,
    write_second_copy,
)
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.loading.judged import open_eval_set
from tests.study.judging.samples import post_edits


@pytest.fixture
def eval_set(tmp_path):
    return post_edits(tmp_path)


def label(eval_set, **categories):
    classifier = Classifier(eval_set)
    for category, ids in categories.items():
        classifier.label(
            *((classifier.find(i), Label(category, Impact.MINOR)) for i in ids.split())
        )


def second_copy(eval_set):
    path = eval_set.path.with_name("second.judgements")
    write_second_copy(eval_set, path)
    return open_eval_set(path)


def test_neither_analyst_gets_proposals(eval_set):
    assert Classifier(eval_set).proposal(Classifier(eval_set).find("1.2"))
    copy = second_copy(eval_set)
    for classifier in (Classifier(eval_set), Classifier(copy)):
        assert not any(map(classifier.proposal, classifier.corrections))


def test_the_second_analyst_sees_none_of_the_firsts_labels(eval_set):
    classifier = Classifier(eval_set)
    classifier.label((classifier.find("2.1"), Label("polysemy", note="my private hunch")))
    copy = second_copy(eval_set)
    assert b"hunch" not in copy.path.read_bytes()
    assert {each.label for each in Classifier(copy, 1).corrections} == {Label()}


def test_agreement_is_cohens_kappa_over_what_both_classified(eval_set):
    copy = second_copy(eval_set)
    label(eval_set, case="1.1 1.2", style="2.1 3.1", polysemy="4.1")
    label(copy, case="1.1", style="1.2 2.1 3.1", gibberish="5.1")
    assert measure_agreement(eval_set) is None
    assert merge_second_copy(eval_set, copy.path) == 5
    agreement = measure_agreement(eval_set)
    assert (agreement.operations, agreement.same_category, agreement.category_kappa) == (
        4,
        0.75,
        0.5,
    )
    assert agreement.confusions == (("I.2 Upper/lower case", "III.5 Stylistic changes", 1),)
    assert Classifier(eval_set).find("1.2").label.category == "case"


def test_labels_given_with_a_proposal_in_view_are_left_out(eval_set):
    label(eval_set, case="1.2", style="2.1")
    copy = second_copy(eval_set)
    label(copy, case="1.2", style="2.1")
    merge_second_copy(eval_set, copy.path)
    agreement = measure_agreement(eval_set)
    assert (agreement.operations, agreement.prompted) == (1, 1)


def test_a_copy_of_other_texts_or_the_firsts_own_file_is_refused(eval_set, tmp_path):
    foreign = second_copy(post_edits(tmp_path, [("a", "b", "c")], "other.judgements"))
    label(foreign, style="1.1")
    with pytest.raises(CatdeskError, match="from another study"):
        merge_second_copy(eval_set, foreign.path)
    with pytest.raises(CatdeskError, match="not a second analyst's copy"):
        merge_second_copy(eval_set, eval_set.path)
