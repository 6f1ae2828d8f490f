import pytest

from catdesk.editing.aids.pretranslate import fill, from_machine
from catdesk.errors import CatdeskError
from catdesk.memory.glossary.terms import Term
from catdesk.predict.suggestion import Request
from catdesk.project.events import Cause
from catdesk.project.glossary import glossary_of
from catdesk.study.judging.errors.classifier import Classifier
from catdesk.study.judging.versions.comparison import Comparison
from catdesk.study.judging.versions.translating import translate_version
from catdesk.study.loading.judged import open_eval_set
from catdesk.text.tagged import Text
from tests.models import small_model
from tests.projects import make_project
from tests.sessions import session_of
from tests.study.judging.samples import post_edits

POST_EDITS = {
    "The house is **very** old.": "Das Gebäude ist uralt.",
    "Please open the door.": "Machen Sie bitte die Pforte auf.",
}


def test_the_same_model_gives_the_same_output_after_post_editing(tmp_path):
    project = make_project(tmp_path, *POST_EDITS, name="text.md")
    with session_of(project, model=small_model()) as session:
        session.start()
        fill(project, list(from_machine(project, session.predictor, project.segments)))
        first = [segment.target.plain for segment in project.segments]
        glossary_of(project).add([Term("door", "Pforte")])
        for segment, target in zip(list(project.segments), POST_EDITS.values(), strict=True):
            project.set_target(segment.id, Text.of(target), Cause.TYPED)
            project.set_confirmed(segment.id, True)
        project.save()
        # The editor's own predictor has by now learned the post-edit, and would hand it back.
        offered = []
        session.answered.connect(offered.append)
        session.predictor.request(Request("Please open the door.", "Machen Sie bitte die"))
        assert session.predictor.wait_idle(120)
        assert "Pforte" in offered[-1].text

        eval_set = open_eval_set(project.path)
        comparison = Comparison(Classifier(eval_set), translate_version(eval_set, small_model()))

    assert [each.alignment.machine.text for each in comparison.retranslations.values()] == first
    assert {(each.earlier, each.outcome) for each in comparison.findings} == {(True, "persists")}


def test_without_a_source_nothing_can_be_translated_again(tmp_path):
    with pytest.raises(CatdeskError, match="without their source"):
        translate_version(post_edits(tmp_path, [("", "le", "la")]), small_model())
