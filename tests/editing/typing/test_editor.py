"""The typing model and the editor, with scripted answers so that each rule can be seen alone."""

import pytest

from catdesk.editing.policy import Display
from catdesk.editing.typing.completion import Completion
from catdesk.editing.typing.editor import MAX_TARGET_LENGTH
from catdesk.editing.typing.tagging import insert_next_tag
from catdesk.predict.suggestion import Ending, Extent, Suggestion, Word
from catdesk.project.events import Cause, Kind
from catdesk.text.tagged import Text
from catdesk.text.words import accept_steps
from tests.clock import ManualClock
from tests.projects import make_project, targets
from tests.sessions import session_of

OUTCOMES = (Kind.ACCEPT, Kind.TYPE_THROUGH, Kind.REJECT, Kind.DISMISS)


class Typist:
    def __init__(self, session):
        self.requests, self.session, self.editor = [], session, session.editor
        self.editor.requested.connect(self.requests.append)
        self.editor.enter(session.project.segments[0].id)

    def answer(self, text, ending=Ending.FINISHED, doubtful=(), alternatives=()):
        request = self.requests[-1]
        words = [Word(step, 0.5, 0.1 if step in doubtful else 0.9) for step in accept_steps(text)]
        others = tuple(Word(other, 0.1, 0.1) for other in alternatives)
        self.editor.offer(Suggestion(request, (*request.kept, *words), ending, others))

    def type(self, text):
        for character in text:
            self.editor.insert(Text(character), Cause.TYPED)

    @property
    def shown(self):
        return "".join(word.text for word in self.editor.completion.shown)

    @property
    def target(self):
        return str(self.editor.active.target)

    @property
    def outcomes(self):
        return [(e.kind, e.text.plain) for e in self.editor.project.events() if e.kind in OUTCOMES]


@pytest.fixture
def typist(tmp_path):
    page = "<p>The <b>red</b> door has %s.</p><p>It is open.</p>"
    with session_of(make_project(tmp_path, page, name="page.html", clock=ManualClock())) as session:
        yield Typist(session)


def test_each_word_is_accepted_typed_through_rejected_or_dismissed(typist):
    typist.answer("Die rote Tür ist")
    typist.editor.accept_word()
    typist.type(" rote")
    assert (len(typist.requests), typist.shown) == (1, " Tür ist")
    typist.type(" P")
    assert (typist.requests[-1].prefix, typist.shown) == ("Die rote P", "")
    typist.answer("forte")
    typist.editor.steer(Completion.dismiss)
    assert typist.outcomes == list(zip(OUTCOMES, ("Die", " rote", " Tür", "forte"), strict=True))


def test_an_answer_for_text_that_has_changed_is_dropped(typist):
    stale = typist.requests[-1]
    typist.type("E")
    typist.editor.offer(Suggestion(stale, (Word("Die", 1, 1),), Ending.FINISHED))
    typist.editor.accept_word()
    assert typist.target == "E"


def test_taking_all_takes_what_is_shown_and_then_shows_the_rest(typist):
    typist.answer("Die rote", Ending.PAUSED)
    typist.editor.accept_all()
    assert typist.requests[-1].extent is Extent.ALL
    typist.answer(" Tür.")
    assert (typist.target, typist.shown) == ("Die rote", " Tür.")
    assert typist.outcomes == [(Kind.ACCEPT, "Die"), (Kind.ACCEPT, " rote")]
    typist.editor.undo()
    assert typist.target == ""


def test_the_likely_run_ends_at_the_first_word_that_is_not_likely(typist):
    typist.answer("Die rote Tür hat", doubtful=[" Tür"])
    typist.editor.accept_likely()
    typist.editor.accept_likely()
    assert typist.target == "Die rote"
    typist.session.choose_aids(display=Display.PLAIN)
    typist.answer(" Pforte")
    typist.editor.accept_likely()
    assert typist.target == "Die rote"


def test_an_early_tab_takes_one_word_once_it_is_on_show(typist):
    on_show = []
    typist.editor.accepting.connect(lambda: on_show.append(typist.shown))
    typist.editor.accept_word()
    typist.answer("Die rote Tür")
    assert (typist.target, on_show) == ("Die", ["Die rote Tür"])


@pytest.mark.parametrize("later", ["a key", "a long wait"])
def test_an_early_tab_is_given_up(typist, later):
    typist.editor.accept_word()
    typist.type("D") if later == "a key" else typist.editor.project.clock.advance(1500)
    before = typist.target
    typist.answer("ie")
    assert typist.target == before


def test_an_opening_tag_goes_after_the_space_that_is_accepted(typist):
    typist.answer("Die rote Tür")
    typist.editor.accept_word()
    insert_next_tag(typist.editor)
    typist.editor.accept_word()
    assert (typist.target, typist.shown) == ("Die <1>rote", " Tür")


def test_decoding_goes_on_near_the_end_of_what_is_shown(typist):
    typist.answer("Die rote Tür hat", Ending.PAUSED)
    typist.editor.accept_word()
    assert len(typist.requests) == 1
    typist.editor.accept_word()
    typist.answer(" mehr")
    assert typist.shown == " Tür hat mehr"


def test_inside_the_text_only_the_word_is_completed_until_a_redraft(typist):
    typist.type("Die  Tür")
    typist.editor.move_cursor(4)
    typist.type("r")
    typist.answer("ote Pforte")
    assert typist.shown == "ote"
    typist.editor.accept_word()
    assert typist.target == "Die rote Tür"
    typist.editor.steer(Completion.redraft)
    typist.answer(" Pforte.")
    assert typist.target == "Die rote Tür"
    typist.editor.accept_all()
    assert typist.target == "Die rote Pforte."


def test_the_suggestion_can_stop_at_the_first_doubtful_word(typist):
    typist.session.choose_aids(display=Display.HIDE_DOUBTFUL)
    typist.answer("Die rote Tür", doubtful=[" rote"])
    assert typist.shown == "Die"
    typist.editor.accept_all()
    assert typist.target == "Die"


def test_the_rest_follows_a_chosen_alternative(typist):
    typist.answer("Die Tür")
    typist.editor.steer(Completion.step)
    typist.answer("", alternatives=["Das", "Der"])
    typist.answer(" Tor")
    assert typist.shown == "Das Tor"
    assert [word.text for word in typist.editor.completion.alternatives] == ["Die", "Das", "Der"]


def test_a_tag_does_not_disturb_the_suggestion(typist):
    typist.answer("Die rote Tür")
    typist.type("Die ")
    insert_next_tag(typist.editor)
    typist.editor.accept_word()
    insert_next_tag(typist.editor)
    typist.editor.accept_word()
    insert_next_tag(typist.editor)
    assert typist.target == "Die <1>rote</1> Tür%s"
    assert not insert_next_tag(typist.editor)


def test_a_selection_is_wrapped_in_the_next_pair(typist):
    typist.type("Die rote Tür")
    typist.editor.move_cursor(4, 8)
    insert_next_tag(typist.editor)
    assert typist.target == "Die <1>rote</1> Tür"


def test_undo_goes_back_a_word_at_a_time_and_across_segments(typist):
    typist.type("Die rote")
    typist.editor.confirm()
    typist.type("Offen")
    seen = []
    for _ in range(3):
        typist.editor.undo()
        seen.append((typist.target, typist.editor.active.confirmed))
    assert seen == [("", False), ("Die rote", False), ("Die", False)]
    for _ in range(3):
        typist.editor.redo()
    assert targets(typist.editor.project) == ["Die rote", "Offen"]


def test_a_locked_or_overlong_target_is_not_changed(typist):
    assert not typist.editor.insert(Text("x" * (MAX_TARGET_LENGTH + 1)), Cause.PASTED)
    typist.editor.mark(locked=True)
    typist.type("x")
    assert typist.target == ""
