import shutil
from dataclasses import replace

import pytest

from catdesk.errors import CatdeskError
from catdesk.study.judging.eval_set import study_eval_set
from catdesk.study.judging.rating.exchange import ScoresMerged, merge_files, send_files
from catdesk.study.judging.rating.panel import (
    RatingPlan,
    add_rater,
    create_panel,
    discard_panel,
    load_panel,
)
from catdesk.study.judging.rating.rater_file import RaterFile
from catdesk.study.judging.rating.sample import Rater
from catdesk.study.judging.rating.scales import default_scales, read_scales, write_scales
from catdesk.study.measures.results import measure
from tests.study.judging.samples import RATERS, rate, send_out, trial_material


@pytest.fixture
def eval_set(tmp_path):
    return trial_material(tmp_path)


@pytest.fixture
def files(eval_set, tmp_path):
    return send_out(eval_set, tmp_path, per_condition=4)


def test_a_raters_file_says_nothing_of_how_a_sentence_was_made(files):
    for path in files:
        content = path.read_bytes()
        assert "Vérifiez la pièce".encode() in content
        for secret in (
            "post-editing",
            "by hand",
            "Vérifier",
            "manual",
            "leaflet",
            "seed",
            "margin",
        ):
            assert secret.encode() not in content
        assert not any(
            f"T{number}".encode() in content[100:].replace(b"TEXT", b"") for number in "134"
        )


def test_no_source_is_given_before_all_intelligibility_is_rated(files):
    file = RaterFile(files[0])
    with pytest.raises(CatdeskError, match="in order"):
        file.question(8)
    seen = []
    rate(files[0], lambda question: seen.append((question.scale.name, bool(question.source))) or 3)
    assert seen == [("Intelligibility", False)] * 8 + [("Fidelity", True), ("Clarity", True)] * 8


def test_intelligibility_cannot_be_changed_after_a_source_was_shown(files):
    file = RaterFile(rate(files[0], lambda _: 3, limit=8))
    file.answer(7, 5)
    file.question(8)
    with pytest.raises(CatdeskError, match="seen the source"):
        RaterFile(files[0]).answer(7, 1)


def test_scores_come_back_to_the_translations_that_they_were_given_to(eval_set, files):
    merge_files(eval_set, [rate(path, lambda q: 2 if "rapide" in q.text else 5) for path in files])
    panel = load_panel(eval_set)
    scores = {(each.translation.condition, each.score) for each in panel.ratings}
    assert scores == {("post-editing", 2), ("by hand", 5)}
    assert [(each.state, each.answered) for each in panel.raters] == [
        ("finished", 24),
        ("finished", 24),
        ("finished", 18),
    ]


def test_a_later_copy_replaces_an_earlier_one_and_never_the_reverse(eval_set, files, tmp_path):
    early = shutil.copy(rate(files[0], lambda _: 3, limit=2), tmp_path / "early.rating")
    late = rate(files[0], lambda _: 4, limit=1)
    assert merge_files(eval_set, [early, files[1], late, late, early]) == [
        ScoresMerged.ADDED,
        ScoresMerged.EMPTY,
        ScoresMerged.REPLACED,
        ScoresMerged.SAME,
        ScoresMerged.OLDER,
    ]
    assert [each.score for each in load_panel(eval_set).ratings] == [3, 3, 4]


def test_one_foreign_or_damaged_file_stops_the_whole_merge(eval_set, files, tmp_path):
    foreign = send_out(trial_material(tmp_path / "other"), tmp_path / "other")[1]
    good = rate(files[0], lambda _: 3, limit=1)
    files[1].write_bytes(files[1].read_bytes()[:5000])
    for bad, message in ((foreign, "another blind rating"), (files[1], "damaged")):
        with pytest.raises(CatdeskError, match=f"R2.rating.*{message}"):
            merge_files(eval_set, [good, bad])
    assert not load_panel(eval_set).ratings


def test_sending_again_never_overwrites_scores(eval_set, files):
    rate(files[0], lambda _: 3, limit=1)
    add_rater(eval_set, Rater("R4", "T1"))
    *_, new = send_files(eval_set, files[0].parent)
    assert len(RaterFile(files[0]).scores) == 1
    assert len(RaterFile(new)) == 18


def test_margins_cannot_be_changed_once_scores_are_back(eval_set, files, tmp_path):
    discard_panel(eval_set.store)
    again = send_out(eval_set, tmp_path / "again")
    merge_files(eval_set, [rate(again[0], lambda _: 3, limit=1)])
    with pytest.raises(CatdeskError, match="margins stay"):
        discard_panel(eval_set.store)
    with pytest.raises(CatdeskError, match="already set up"):
        send_out(eval_set, tmp_path / "third")


def test_a_later_trial_of_the_same_name_does_not_inherit_ratings(eval_set, files):
    later = replace(eval_set.study, frozen=eval_set.study.frozen.replace(year=2027))
    with pytest.raises(CatdeskError, match="earlier trial"):
        load_panel(study_eval_set(measure(later)))


@pytest.mark.parametrize(
    ("changes", "raters", "message"),
    [
        ({}, RATERS[:1], "two raters"),
        ({}, [Rater("a"), Rater("A")], "same code"),
        ({}, [Rater("../a"), Rater("b")], "cannot be a rater's code"),
        ({}, [Rater("a", "T9"), Rater("b")], "“T9” is not a translator"),
        ({}, [Rater("T1"), Rater("b", "T1")], "Nobody is left"),
        ({"baseline": "human"}, RATERS, "by hand, post-editing"),
        ({"conditions": ("dictation",)}, RATERS, "by hand, post-editing"),
        ({"per_condition": 1}, RATERS, "between 2"),
        ({"scales": (replace(default_scales()[0], margin=0),)}, RATERS, "margin"),
        (
            {"scales": (replace(default_scales()[0], with_source=True),)},
            RATERS,
            "before the source",
        ),
        ({"scales": (replace(default_scales()[1], points=("bad", "")),)}, RATERS, "each defined"),
    ],
)
def test_an_unsound_plan_is_refused_and_leaves_no_file(eval_set, changes, raters, message):
    with pytest.raises(CatdeskError, match=message):
        create_panel(eval_set, replace(RatingPlan(default_scales(), "by hand"), **changes), raters)
    assert not eval_set.store.path.exists()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_edited_scales_reach_the_rater(eval_set, tmp_path, suffix):
    scales = (
        replace(default_scales()[1], name="Ton", points=("-", "passable", "=bon"), margin=0.25),
    )
    write_scales(tmp_path / f"scales.{suffix}", scales)
    assert read_scales(tmp_path / f"scales.{suffix}") == scales
    file = RaterFile(send_out(eval_set, tmp_path, scales=scales)[0])
    assert file.question(0).scale.points == scales[0].points
    with pytest.raises(CatdeskError, match="from 1 to 3"):
        file.answer(0, 4)
