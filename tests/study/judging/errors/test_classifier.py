import pytest

from catdesk.errors import CatdeskError
from catdesk.study.judging.corpus import JudgedText, build_corpus
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.errors.tabulation import NOT_CLASSIFIED, tabulate
from catdesk.study.judging.errors.taxonomies import use_taxonomy
from catdesk.study.judging.eval_set import EvalSet, add_glossary
from catdesk.study.loading.judged import open_eval_set
from tests.study.judging.samples import LINES, post_edits

POLYSEMY = Label("polysemy", Impact.MAJOR, True, "plant")


@pytest.fixture
def classifier(tmp_path):
    return Classifier(post_edits(tmp_path))


def reopened(classifier):
    return Classifier(open_eval_set(classifier.eval_set.path))


def proposed(classifier, typed):
    proposal = classifier.proposal(classifier.find(typed))
    return proposal and proposal.category


def join_power_plant(classifier):
    joined = classifier.join([classifier.find(typed) for typed in ("4.1", "4.2", "4.3")])
    classifier.label((joined, POLYSEMY))


@pytest.mark.parametrize(
    ("machine", "post_edit", "category"),
    [
        ("le Lundi", "le lundi", "case"),
        ("fini.", "fini !", "punctuation"),
        ("oui non", "oui, non", "punctuation"),
        ("1.5 kg", "1,5 kg", "punctuation"),
        ("15 kg", "1,5 kg", None),
        ("portes fermé", "portes fermées", "inflection"),
        ("ils ferme", "ils ferment", "inflection"),
        ("10250", "10260", None),
        ("le porte", "la porte", "articles"),
        ("vers eau", "vers l’eau", "articles"),
        ("roue de réserve", "roue de secours", None),
        ("hier il pleuvait", "il pleuvait hier", None),
    ],
)
def test_rules_propose_only_what_they_can_recognise(tmp_path, machine, post_edit, category):
    assert (
        proposed(Classifier(post_edits(tmp_path, [("x", machine, post_edit)])), "1.1") == category
    )


def test_a_glossary_term_is_proposed_as_a_wrong_equivalent(classifier, tmp_path):
    glossary = tmp_path / "terms.csv"
    glossary.write_text("en,fr\nspare wheel,roue de secours\n")
    assert proposed(classifier, "2.1") is None
    add_glossary(classifier.eval_set, glossary)
    assert proposed(classifier, "2.1") == "equivalent"


def test_a_proposal_counts_only_once_accepted(classifier):
    def tallies():
        return tabulate((c.label for c in reopened(classifier).corrections), classifier.taxonomy)

    assert proposed(classifier, "1.2") == "case"
    assert tallies()[NOT_CLASSIFIED].errors == len(classifier.corrections)
    classifier.accept([classifier.find("1.2")])
    assert tallies()["I.2 Upper/lower case"].errors == 1


def test_accepting_without_a_proposal_is_refused_and_changes_nothing(classifier):
    with pytest.raises(CatdeskError, match=r"2\.1 has no proposal"):
        classifier.accept([classifier.find("1.2"), classifier.find("2.1")])
    assert not any(each.label.category for each in reopened(classifier).corrections)


def test_joined_operations_are_one_error_with_one_label(classifier):
    before = len(classifier.corrections)
    join_power_plant(classifier)
    again = reopened(classifier)
    assert len(again.corrections) == before - 2
    assert str(again.find("4.3")) == "plante de pouvoir → centrale"
    assert again.find("4.3").label == POLYSEMY


def test_a_repeat_of_a_joined_error_is_proposed_and_joined_alike(classifier):
    assert proposed(classifier, "5.1") is None
    join_power_plant(classifier)
    classifier.accept([classifier.find("5.1")])
    repeat = reopened(classifier).find("5.3")
    assert str(repeat) == "plante de pouvoir → centrale"
    assert repeat.label == Label("polysemy", Impact.MAJOR, True, "", "polysemy")


def test_part_of_a_joined_error_is_no_repeat(tmp_path):
    classifier = Classifier(post_edits(tmp_path, [*LINES, ("x", "la plante", "la centrale")]))
    join_power_plant(classifier)
    assert proposed(classifier, "7.1") is None


def test_splitting_leaves_the_label_on_the_first_operation(classifier):
    join_power_plant(classifier)
    classifier.split(classifier.find("4.2"))
    again = reopened(classifier)
    assert [again.find(typed).label for typed in ("4.1", "4.2", "4.3")] == [
        POLYSEMY,
        Label(),
        Label(),
    ]


def test_undo_takes_back_each_change_on_disk_too(classifier):
    states = [classifier.corrections]
    for change in (
        lambda: classifier.label((classifier.find("4.2"), Label("style"))),
        lambda: classifier.join([classifier.find(typed) for typed in ("4.1", "4.2", "4.3")]),
        lambda: classifier.accept([classifier.find("5.1")]),
        lambda: classifier.split(classifier.find("4.1")),
    ):
        change()
        states.append(classifier.corrections)
    for state in reversed(states[:-1]):
        assert classifier.undo()
        assert reopened(classifier).corrections == classifier.corrections == state
    assert classifier.undo() is None


def test_corrections_in_different_segments_cannot_be_joined(classifier):
    with pytest.raises(CatdeskError, match="same segment"):
        classifier.join([classifier.find("1.1"), classifier.find("2.1")])


@pytest.mark.parametrize("typed", ["", "1", "0.1", "1.9", "99.1", "a.b", "6.1"])
def test_an_unknown_correction_is_named(classifier, typed):
    with pytest.raises(CatdeskError, match=f"no correction “{typed}”"):
        classifier.find(typed)


def test_a_label_follows_its_correction_when_the_text_around_it_changes(classifier):
    classifier.label((classifier.find("2.1"), POLYSEMY))
    source, machine, _ = LINES[1]
    revised = [
        JudgedText("1", "New.", "Nouveau.", "Neuf."),
        JudgedText("2", "Also new.", "Aussi.", "Aussi."),
        JudgedText("3", source, "Contrôlez bien la roue de secours.", machine),
    ]
    later = Classifier(EvalSet("", build_corpus("en", "fr", revised), classifier.eval_set.store))
    assert [str(c) for c in later.corrections if c.label == POLYSEMY] == ["réserve → secours"]


def test_each_taxonomy_has_its_own_labels_and_proposals(classifier):
    classifier.label((classifier.find("2.1"), POLYSEMY))
    use_taxonomy(classifier.eval_set.store, "mqm")
    assert reopened(classifier).find("2.1").label == Label()
    assert proposed(reopened(classifier), "1.2") == "mqm-linguistic"
    use_taxonomy(classifier.eval_set.store, "Macklovitch 1991")
    assert reopened(classifier).find("2.1").label == POLYSEMY
