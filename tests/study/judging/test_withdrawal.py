from dataclasses import replace

from catdesk.study.judging.errors.agreement import write_second_copy
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.errors.labels import Label
from catdesk.study.judging.eval_set import study_eval_set
from catdesk.study.judging.rating.exchange import merge_files
from catdesk.study.judging.rating.panel import load_panel
from catdesk.study.judging.withdrawal import erase_translator
from catdesk.study.measures.results import measure
from tests.study.judging.samples import rate, send_out, trial_material


def test_a_translator_who_withdraws_leaves_no_text_label_or_score(tmp_path):
    eval_set = trial_material(tmp_path, segments=2)
    classifier = Classifier(eval_set)
    classifier.label(*((each, Label("style")) for each in classifier.corrections))
    write_second_copy(eval_set, tmp_path / "second.judgements")
    files = send_out(eval_set, tmp_path, per_condition=4, checks=4)
    merge_files(eval_set, [rate(path, lambda _: 3, limit=6) for path in files])
    kept_by_rater = files[0].read_bytes()

    def holding(word):
        return {path.name for path in tmp_path.rglob("*.*") if word in path.read_bytes()}

    # Only T2 writes "gasket", and T2 also rates as R3.
    assert len(holding(b"gasket")) == 4
    erase_translator(eval_set.path, "T2")
    assert holding(b"gasket") == set()
    assert len(holding(b"pump")) == 4
    assert not files[2].exists()

    files[0].write_bytes(kept_by_rater)
    tasks = tuple(task for task in eval_set.study.tasks if task.translator != "T2")
    remaining = study_eval_set(measure(replace(eval_set.study, tasks=tasks)))
    merge_files(remaining, [rate(files[0], lambda _: 3)])
    ratings = load_panel(remaining).ratings
    assert {each.rater for each in ratings} == {"R1", "R2"}
    assert {each.translation.translator for each in ratings} == {"T1", "T3", "T4"}
    assert all(each.label.category for each in Classifier(remaining).corrections)


def test_withdrawing_from_a_trial_that_nobody_judged_makes_no_file(tmp_path):
    erase_translator(tmp_path / "pumps.trial", "T2")
    assert not list(tmp_path.iterdir())
