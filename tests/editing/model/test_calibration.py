from contextlib import contextmanager
from dataclasses import replace

import pytest

from catdesk.editing.policy import Permission
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.store import Memory
from catdesk.predict.confidence import fit, stored
from catdesk.predict.suggestion import Extent, Request
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from tests.models import EN_DE, small_model
from tests.predict.confidence.phrases import PHRASES
from tests.projects import make_project
from tests.sessions import session_of, set_scope


class Seat:
    """A session with the real model."""

    def __init__(self, session):
        self.project, self.session, self.calibration = session.project, session, session.calibration
        self._answers = []
        session.answered.connect(self._answers.append)
        session.need_model()
        self.settle()

    def settle(self):
        self.session.settle()
        assert not self.calibration.busy
        return self.calibration.current

    def confirm(self, rows, first=Cause.TYPED):
        for row in rows:
            number, target = self.project.segments[row].id, PHRASES[row][1]
            self.project.set_target(number, Text.of(target[:3]), first)
            self.project.set_target(number, Text.of(target), Cause.TYPED)
            self.project.set_confirmed(number, True)
        return self.settle()

    def set_aids(self, **aids):
        self.session.choose_aids(**aids)
        return self.settle()

    def confidence(self):
        self.session.predictor.request(Request("The woman sings.", "Die", Extent.WORD))
        self.settle()
        return self._answers[-1].words[0].confidence


@contextmanager
def seated(project):
    with session_of(project, suggestions=False, model=small_model()) as session:
        yield Seat(session)


@pytest.fixture
def project(tmp_path):
    return make_project(tmp_path, *(source for source, _ in PHRASES))


@pytest.fixture
def no_estimator(tmp_path, monkeypatch):
    """With so few words enough that the thirty short phrases calibrate, and twenty do not."""
    monkeypatch.setattr(stored, "resource", tmp_path.joinpath)
    monkeypatch.setattr(fit, "ENOUGH_WORDS", 230)


def test_typed_segments_refit_the_suggestions_and_the_fit_outlasts_the_session(project):
    with seated(project) as seat:
        shipped = seat.confidence()
        assert not seat.confirm(range(19)).refitted
        assert seat.confirm(range(19, 30)).refitted
        refitted = seat.confidence()
        assert refitted < shipped - 0.02
        assert not seat.set_aids(refitting=False).refitted
        assert seat.confidence() == shipped
    with seated(Project(project.path)) as seat:
        assert seat.confidence() == pytest.approx(refitted, abs=1e-3)


def test_post_edited_segments_teach_nothing_and_nor_does_typing_with_the_aid_off(project):
    with seated(project) as seat:
        current = seat.confirm(range(30), Cause.MACHINE)
        assert current.fit is current.start
        seat.set_aids(refitting=False)
        for segment in project.segments:
            project.set_target(segment.id, Text(), Cause.TYPED)
        assert not seat.confirm(range(30)).refitted
        assert seat.set_aids(refitting=True).refitted


def test_a_model_without_an_estimator_is_calibrated_once_enough_is_typed(project, no_estimator):
    with seated(project) as seat:
        assert not seat.calibration.calibrated
        seat.confirm(range(20))
        assert not seat.calibration.calibrated
        seat.confirm(range(20, 30))
        assert seat.calibration.calibrated


def test_an_attached_memory_calibrates_a_model_without_an_estimator(
    project, no_estimator, tmp_path
):
    memory = Memory.create(tmp_path / "client.catmem", EN_DE)
    memory.add(TranslationUnit(*map(Text.of, pair)) for pair in PHRASES)
    project.set_setting("confidence", {"from": "something damaged"})
    with seated(project) as seat:
        own = seat.confidence()
        seat.session.memories.attach(memory.path)
        assert seat.settle().fit.calibrated
        assert seat.confidence() < own - 0.02


def test_in_a_trial_nothing_is_carried_from_one_task_to_the_next(project):
    with seated(project) as seat:
        seat.session.set_policy(replace(seat.session.policy, permissions=Permission(0)))
        shipped = seat.confidence()
        assert seat.confirm(range(30)).refitted
        set_scope(seat.session, [])
        assert not seat.settle().refitted
        assert seat.confidence() == shipped
        assert project.setting("confidence") is None


def test_each_confirmed_segment_counts_at_once_until_it_is_withdrawn(project):
    with seated(project) as seat:
        seat.set_aids(learning=False)
        shipped = seat.confidence()
        assert not seat.confirm(range(5)).refitted
        learned = seat.confidence()
        assert learned < shipped - 0.01  # About 0.02, by the build of torch.
    with seated(Project(project.path)) as seat:
        seat.set_aids(learning=False)
        assert seat.confidence() == pytest.approx(learned, abs=1e-3)
        for segment in seat.project.segments[:5]:
            seat.project.set_confirmed(segment.id, False)
        seat.settle()
        assert seat.confidence() == shipped
