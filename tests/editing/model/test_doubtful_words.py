from catdesk.editing.model.doubtful_words import ScoredDraft
from catdesk.text.tagged import Text

JUDGED = ScoredDraft(("Das", "alte", "Haus", "ist", "das", "alte", "Heim"), frozenset((1, 6)))


def marked(markup):
    target = Text.from_markup(markup)
    return [(start, target[start:end].plain) for start, end in JUDGED.spans_in(target)]


def test_marks_follow_their_words_past_tags_and_edits():
    assert marked("Das alte Haus ist das alte Heim.") == [(4, "alte"), (27, "Heim")]
    assert marked("Ja, <1>das alte</1> Haus war das alte Heim") == [(9, "alte"), (33, "Heim")]


def test_an_edited_word_loses_its_mark_and_its_twin_does_not_inherit_it():
    assert marked("Das uralte Haus ist das alte Heimchen.") == []
