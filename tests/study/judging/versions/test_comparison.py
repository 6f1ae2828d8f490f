import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catdesk.errors import CatdeskError
from catdesk.formats.tables.reading import read_sheets
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Impact, Label
from catdesk.study.judging.errors.taxonomies import use_taxonomy
from catdesk.study.judging.operations.alignment import align
from catdesk.study.judging.report.versions import summary_of
from catdesk.study.judging.versions.bugs import list_bugs, write_bug_list
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.figures import paired_bootstrap, side_by_side
from catdesk.study.judging.versions.outcomes import Outcome, follow
from catdesk.study.judging.versions.outputs import (
    SystemVersion,
    add_version,
    find_version,
    import_version,
    remove_version,
    versions,
    write_source,
)
from tests.study.judging.samples import LATER, PAPER, post_edits, trial_material, write_lines

WORDS = ["le", "la", "Le", "porte", "portes", "fermé", "fermées", "de", "eau", ",", "."]
sentences = st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join)


@pytest.fixture
def eval_set(tmp_path):
    eval_set = post_edits(tmp_path)
    classifier = Classifier(eval_set)
    joined = classifier.join([classifier.find(typed) for typed in ("4.1", "4.2", "4.3")])
    classifier.label((joined, Label("polysemy", Impact.CRITICAL, True, "<b>plant</b>")))
    classifier.accept([classifier.find("5.1"), classifier.find("1.1"), classifier.find("1.2")])
    add_version(eval_set, SystemVersion("5.3", "later.txt"), LATER)
    return eval_set


def compare(eval_set):
    return Comparison(Classifier(eval_set), find_version(eval_set.store, None))


def outcomes(eval_set):
    return {each.id: str(each.outcome) for each in compare(eval_set).findings}


def judge(eval_set, typed, verdict, label=None):
    comparison = compare(eval_set)
    comparison.overrule(comparison.find(typed), verdict, label)


def later_figures(eval_set):
    return side_by_side(Classifier(eval_set), [compare(eval_set)]).versions[1]


def test_each_correction_is_fixed_persists_or_is_worded_another_way(eval_set):
    assert outcomes(eval_set) == {
        "1.1": "fixed",
        "1.2": "persists",
        "2.1": "other wording",
        "2.n1": "other wording",
        "3.1": "fixed",
        "3.2": "fixed",
        "3.3": "fixed",
        "4.1": "persists",
        "5.1": "persists",
    }


def test_some_of_the_papers_errors_can_be_fixed_while_others_persist():
    first = align(*PAPER[1:], "fr")
    found = follow(first, "pour la semaine terminer le 18 février", "fr")
    assert {first.describe([o]): found.earlier[o.key].outcome for o in first.operations} == {
        "le → la": "fixed",
        "∅ → se": "persists",
        "terminer → terminant": "persists",
        "de → ∅": "fixed",
        "semaine ⇄": "fixed",
    }
    assert found.differences == ()


@settings(max_examples=200)
@given(sentences, sentences)
def test_the_same_output_keeps_every_error_and_the_post_edit_fixes_all(machine, post_edit):
    first = align(machine, post_edit, "fr")
    for output, outcome in ((machine, Outcome.PERSISTS), (post_edit, Outcome.FIXED)):
        found = follow(first, output, "fr")
        assert all(each.outcome is outcome for each in found.earlier.values())
        assert found.differences == ()


def test_other_wording_is_no_error_until_the_analyst_says_so(eval_set):
    def errors():
        return {title: t.errors for title, t in later_figures(eval_set).tallies.items() if t.errors}

    persisting = {"I.2 Upper/lower case": 1, "III.2 Polysemy": 2}
    assert errors() == persisting
    judge(eval_set, "2.n1", Outcome.NEW_ERROR, Label("style", Impact.MINOR))
    assert errors() == {**persisting, "III.5 Stylistic changes": 1}
    judge(eval_set, "2.n1", None)
    assert errors() == persisting


def test_the_analyst_can_overrule_and_the_report_counts_it(eval_set):
    judge(eval_set, "1.1", Outcome.PERSISTS)
    assert outcomes(eval_set)["1.1"] == "persists"
    assert later_figures(eval_set).overruled == 1
    with pytest.raises(CatdeskError, match="can only be judged"):
        judge(eval_set, "2.n1", Outcome.FIXED)


def test_a_new_error_has_a_category_in_each_taxonomy(eval_set):
    judge(eval_set, "2.n1", Outcome.NEW_ERROR, Label("style"))
    use_taxonomy(eval_set.store, "MQM")
    judge(eval_set, "2.n1", Outcome.NEW_ERROR, Label("mqm-accuracy"))
    use_taxonomy(eval_set.store, "Macklovitch 1991")
    comparison = compare(eval_set)
    assert comparison.findings[comparison.find("2.n1")].label.category == "style"


def test_the_bug_list_groups_persisting_errors_with_the_gravest_first(eval_set, tmp_path):
    bugs = list_bugs(compare(eval_set))
    assert [(bug.correction, bug.occurrences) for bug in bugs] == [
        ("plante de pouvoir → centrale", 2),
        ("Lundi → lundi", 1),
    ]
    write_bug_list(compare(eval_set), tmp_path / "bugs.xlsx")
    assert "Visitez la plante de pouvoir." in str(read_sheets(tmp_path / "bugs.xlsx"))
    write_bug_list(compare(eval_set), tmp_path / "bugs.html")
    assert "&lt;b&gt;plant" in (tmp_path / "bugs.html").read_text(encoding="utf-8")


def test_the_bootstrap_is_paired():
    first = [0, 20, 3, 9, 1, 15, 0, 7, 30, 2, 4, 5]
    rates, differences = paired_bootstrap([first, [n + 1 for n in first]], [10] * 12, range(12))
    assert rates[0].low < 50 < rates[0].value == 80 < 110 < rates[0].high
    assert (differences[1].low, differences[1].value, differences[1].high) == pytest.approx(
        [10] * 3
    )


def test_too_few_segments_get_no_interval(eval_set):
    assert later_figures(eval_set).rate.low is None


def test_a_trials_source_goes_out_once_however_many_post_edited_it(tmp_path):
    eval_set = trial_material(tmp_path)
    write_source(eval_set, tmp_path / "source.txt")
    assert len((tmp_path / "source.txt").read_text().splitlines()) == 24
    import_version(eval_set, tmp_path / "source.txt", "")
    comparison = compare(eval_set)
    assert len(comparison.retranslations) == 48
    assert all(each.output == each.pair.translation.source for each in comparison.findings)


def test_output_of_another_length_or_a_used_name_is_refused(eval_set, tmp_path):
    with pytest.raises(CatdeskError, match=r"short\.txt has 2 lines, but 6 segments"):
        import_version(eval_set, write_lines(tmp_path / "short.txt", LATER[:2]), "")
    with pytest.raises(CatdeskError, match="already a version"):
        import_version(eval_set, write_lines(tmp_path / "full.txt", LATER), "5.3")
    assert len(versions(eval_set.store)) == 1


def test_removing_a_version_removes_its_verdicts(eval_set):
    judge(eval_set, "1.1", Outcome.PERSISTS)
    remove_version(eval_set.store, find_version(eval_set.store, "5.3"))
    add_version(eval_set, SystemVersion("5.3", ""), LATER)
    assert outcomes(eval_set)["1.1"] == "fixed"


@pytest.mark.parametrize(
    ("machine", "post_edit", "later"),
    [
        ("La plante de pouvoir est là.", "La centrale est là.", "Une usine de production est là."),
        ("Il voit le maison.", "Il voit la maison.", "Il voit le bâtiment."),
        ("Il a rouge vin.", "Il a vin rouge.", "Il a bon cidre."),
        ("Sécurité avant tout.", "La sécurité avant tout.", ""),
    ],
)
def test_no_error_persists_when_its_words_or_their_place_are_gone(machine, post_edit, later):
    found = follow(align(machine, post_edit, "fr"), later, "fr")
    assert Outcome.PERSISTS not in {each.outcome for each in found.earlier.values()}


def test_an_error_of_several_words_does_not_persist_in_one_of_them(eval_set):
    later = [line.replace("de pouvoir", "électrique") for line in LATER]
    add_version(eval_set, SystemVersion("5.4", ""), later)
    assert outcomes(eval_set)["4.1"] == "other wording"


def test_proposals_are_never_given_as_the_analysts_findings(eval_set):
    said = summary_of(later_figures(eval_set))
    assert "an analyst judged none" in said
    assert "number of new errors is not known" in said
    judge(eval_set, "4.1", Outcome.PERSISTS)
    said = summary_of(later_figures(eval_set))
    assert "judged 1: 0 fixed, 1 persisting" in said
    assert "catdesk proposes 4 fixed, 2 persisting" in said
    assert [bug.basis for bug in list_bugs(compare(eval_set))] == ["judged", "proposed", "proposed"]
