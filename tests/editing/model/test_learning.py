import gc
import weakref
from contextlib import ExitStack

import pytest

from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.glossary.terms import Term
from catdesk.memory.store import Memory
from catdesk.predict.suggestion import Extent, Request
from catdesk.project.documents import Incoming, add_documents
from catdesk.project.events import Cause
from catdesk.project.glossary import glossary_of
from catdesk.project.project import Project
from catdesk.text.tagged import Text
from tests.models import EN_DE, small_model
from tests.projects import make_project
from tests.sessions import set_scope

SENT, FAKTURA = "We sent the invoice yesterday.", "Wir haben die Faktura gestern geschickt."
CLOSE = "They sent the invoice yesterday."


class Job:
    """A session that learns, with the real model."""

    def __init__(self, project):
        self.project, self.session = project, Session(project, Policy(Aids(model=small_model())))
        self.editor, self.memories = self.session.editor, self.session.memories
        self.predictor, self.set_aids = self.session.predictor, self.session.choose_aids
        self._answers = []
        self.session.answered.connect(self._answers.append)
        self.session.start()
        self.open = True

    def confirm(self, row, target):
        self.editor.enter(self.project.segments[row].id)
        self.editor.replace_target(Text.of(target), Cause.TYPED)
        self.editor.confirm()

    def shown(self):
        self.session.settle()
        return "".join(word.text for word in self.editor.completion.shown)

    def says(self, source=CLOSE):
        self.shown()
        self.predictor.request(Request(source, "", Extent.ALL))
        assert self.predictor.wait_idle(300)
        return self._answers[-1].text

    def close(self):
        if self.open:
            self.open = False
            for part in (self.session, self.project):
                part.close()


@pytest.fixture
def open_job():
    with ExitStack() as stack:

        def open_job(project):
            job = Job(project)
            stack.callback(job.close)
            return job

        yield open_job


@pytest.fixture
def job(open_job, tmp_path):
    return open_job(make_project(tmp_path, SENT, CLOSE, "It is raining.", "The house is old."))


@pytest.fixture
def memory(tmp_path):
    return Memory.create(tmp_path / "client.catmem", EN_DE)


def steering_of(predictor):
    def read(engine):
        yield
        return engine.steering

    return predictor.submit(read).result()


def test_confirming_changes_the_very_next_suggestion_and_editing_withdraws_it(job):
    assert "Faktura" not in job.says()
    job.confirm(0, FAKTURA)
    assert "Faktura" in job.shown()
    job.editor.enter(job.project.segments[0].id)
    job.editor.insert(Text.of("!"), Cause.TYPED)
    assert "Faktura" not in job.says()
    job.editor.undo()
    assert "Faktura" in job.says()


def test_unconfirming_withdraws_what_the_writable_memory_got_too(job, memory):
    job.memories.attach(memory.path, writable=True)
    job.confirm(0, FAKTURA)
    job.memories.flush()
    job.project.set_confirmed(job.project.segments[0].id, False)
    assert "Faktura" not in job.says(SENT)


def test_it_survives_a_restart_and_a_change_of_model(job, open_job):
    for row, target in ((0, FAKTURA), (2, "Es regnet."), (3, "Das Haus ist alt.")):
        job.confirm(row, target)
    job.close()
    again = open_job(Project(job.project.path))
    assert "Faktura" in again.says("Please pay this invoice by Monday")
    before = steering_of(again.predictor)
    again.predictor.load(small_model(), EN_DE)
    assert "Faktura" in again.says("Please pay this invoice by Monday")
    assert steering_of(again.predictor) is not before


def test_nothing_reaches_another_project_or_the_disk(job, open_job, tmp_path_factory, home):
    job.confirm(0, FAKTURA)
    assert job.says(SENT) == FAKTURA
    job.close()
    other = open_job(make_project(tmp_path_factory.mktemp("other"), SENT))
    assert "Faktura" not in other.says(SENT)
    kept = [path for path in home.rglob("*") if path.is_file() and "backups" not in path.parts]
    assert not any(b"Faktura" in path.read_bytes() for path in kept)
    assert sum(path.stat().st_size for path in kept) < 2000  # The model's digests and timings.


def test_a_new_scope_forgets_the_other_documents(job):
    job.confirm(0, FAKTURA)
    job.says()
    learner = weakref.ref(steering_of(job.predictor))
    add_documents(job.project, [Incoming.from_bytes("b.txt", CLOSE.encode(), EN_DE)])
    set_scope(job.session, [job.project.segments[-1].document])
    assert "Faktura" not in job.says() + job.says(SENT)
    job.predictor.forget()
    gc.collect()
    assert learner() is None
    set_scope(job.session, None)
    assert "Faktura" in job.says()


def test_an_attached_memory_steers_until_its_entry_is_deleted_or_it_is_switched_off(job, memory):
    memory.add([TranslationUnit(Text.of(SENT), Text.of(FAKTURA))])
    job.memories.attach(memory.path)
    assert (job.says(SENT), "Faktura" in job.says()) == (FAKTURA, True)
    job.set_aids(memory=False)
    assert "Faktura" not in job.says()
    job.set_aids(memory=True)
    assert "Faktura" in job.says()
    memory.delete(next(memory.entries()))
    job.memories.refresh()
    assert "Faktura" not in job.says()


def test_a_memory_that_has_gone_leaves_the_suggestions_working(job, memory):
    job.memories.attach(memory.path)
    memory.path.unlink()
    assert "Rechnung" in job.says()


def test_a_new_term_changes_the_suggestion_on_show_unless_the_glossary_is_off(job):
    job.editor.enter(job.project.segments[3].id)
    assert "Haus" in job.shown()
    glossary_of(job.project).add([Term("house", "Gebäude")])
    assert "Gebäude" in job.shown()
    job.set_aids(glossary=False)
    assert "Haus" in job.shown()


def test_with_learning_off_the_model_is_on_its_own(job):
    job.confirm(0, FAKTURA)
    job.set_aids(learning=False)
    assert "Rechnung" in job.shown()
    assert steering_of(job.predictor) is None
    job.set_aids(learning=True)
    assert "Faktura" in job.shown()
