"""A state machine that works in a real session, and holds its features against each other.

Suggestions and machine translations are scripted, since what they say is not the subject here.
"""

import shutil
from itertools import count, groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from catdesk.editing.aids.pretranslate import Batch, fill, fillable, from_memory, from_source
from catdesk.editing.search.finding import earlier_versions, preview, replace_all, restore
from catdesk.editing.search.patterns import Pattern, Search
from catdesk.editing.session import Session
from catdesk.editing.typing.tagging import insert_next_tag
from catdesk.errors import CatdeskError
from catdesk.formats.registry import read_document
from catdesk.predict.suggestion import Ending, Suggestion, Word
from catdesk.project import revision
from catdesk.project.documents import Incoming
from catdesk.project.events import Cause, Kind
from catdesk.project.export import export_documents
from catdesk.project.history import RawTranslation
from catdesk.project.project import Project
from catdesk.project.provenance import Origin
from catdesk.project.review import accept_corrections, read_returned, send_for_review
from catdesk.project.splitting import merge, split
from catdesk.study.loading.project import load_project
from catdesk.text.edits import Edit
from catdesk.text.pseudo import pseudo
from catdesk.text.tagged import Text
from tests.memories import make_memory
from tests.projects import EN_DE, make_project

PARAGRAPHS = (
    "Close the <b>red</b> valve. Wait 5 minutes.",
    "Wait 5 minutes.",
    "Open the blue valve. Close the red valve now.",
)
REVISED = (*PARAGRAPHS, "Wait 7 minutes.", "Open the green valve. Close the red valve now.")
WORDS = st.sampled_from(["Ventil", " zu", " Ventil", " rot", "."])
ROWS = st.integers(0, 11)


def page(paragraphs):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)


def letters(text):
    return "".join(text.split())


class SessionMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._folder = TemporaryDirectory()
        self.folder, self._names = Path(self._folder.name), count()
        self.memory = make_memory(self.folder / "client.catmem")
        self.entries = {}
        """What the memory should hold, by the rules of docs/memory.md."""
        self._open(make_project(self.folder, page(PARAGRAPHS), name="page.html"))
        self.session.memories.attach(self.memory.path, writable=True)

    def teardown(self):
        self._close()
        self._folder.cleanup()

    def _open(self, project):
        self.project, self.session = project, Session(project)
        self.editor, self.learning = self.session.editor, self.session.learning
        self._request, self._undone = None, None
        self._seen = {segment.id: segment for segment in project.segments}
        self.editor.requested.connect(lambda request: setattr(self, "_request", request))
        self.editor.enter(project.segments[0].id)

    def _close(self):
        self.session.close()
        self.project.close()

    def _new_path(self, suffix=""):
        return self.folder / f"{next(self._names)}{suffix}"

    def _enter(self, row):
        segment = self.project.segments[row % len(self.project.segments)]
        self.editor.enter(segment.id)
        return segment

    def _rearrange(self, action):
        before = list(self.project.segments)
        try:
            with self.editor.undo_steps.rearranging():
                action()
        except CatdeskError:
            assert self.project.segments == before

    @rule(row=ROWS, word=WORDS, confirm=st.booleans())
    def type(self, row, word, confirm):
        self._enter(row)
        for letter in word:
            self.editor.insert(Text.of(letter), Cause.TYPED)
        if confirm:
            self.editor.confirm()

    @rule(row=ROWS, everything=st.booleans())
    def delete(self, row, everything):
        target = self._enter(row).target
        start = 0 if everything else max(0, len(target) - 1)
        self.editor.edit(Edit(start, target[start:], Text()), Cause.TYPED)

    @rule(row=ROWS, words=st.lists(WORDS, min_size=1, max_size=3), confirm=st.booleans())
    def accept(self, row, words, confirm):
        empty = not self._enter(row).target
        self.editor.suggest_afresh()
        if self._request and self.editor.completion.awaited:
            offered = tuple(Word(word, 0.9, 0.9) for word in words)
            self.editor.offer(Suggestion(self._request, offered, Ending.FINISHED))
            self.editor.accept_all()
            assert not empty or self.editor.active.origin is Origin.SUGGESTIONS
        if confirm:
            self.editor.confirm()

    @rule()
    def insert_tag(self):
        insert_next_tag(self.editor)

    @rule(row=ROWS)
    def confirm(self, row):
        self._enter(row)
        self.editor.confirm()

    @rule(row=ROWS)
    def unconfirm(self, row):
        self.project.set_confirmed(self._enter(row).id, False)

    @rule(row=ROWS, mark=st.sampled_from(["locked", "translatable"]))
    def mark(self, row, mark):
        self.editor.mark(**{mark: not getattr(self._enter(row), mark)})

    @rule(way=st.sampled_from(["machine", "memory", "pseudo"]), overwrite=st.booleans())
    def pretranslate(self, way, overwrite):
        segments = fillable(self.project.segments, overwrite=overwrite)
        if way == "memory":
            batch = from_memory(self.project, self.session.memories.complete(), segments, 60)
        elif way == "pseudo":
            batch = from_source(segments, pseudo)
        else:
            targets = {each.id: Text.of("Maschine ", each.source) for each in segments}
            raw = {number: RawTranslation(text, "m", "r", {}) for number, text in targets.items()}
            batch = Batch(Cause.MACHINE, targets, raw)
        fill(self.project, [batch])

    @precondition(lambda self: self.editor.undo_steps.can_undo)
    @rule(again=st.booleans())
    def undo(self, again):
        before = list(self.project.segments)
        self.editor.undo()
        if again:
            self.editor.redo()
            assert self.project.segments == before

    @precondition(lambda self: self.editor.undo_steps.can_redo)
    @rule()
    def redo(self):
        self.editor.redo()

    @rule(row=ROWS, position=st.integers(0, 16))
    def split(self, row, position):
        number = self._enter(row).id
        self._rearrange(lambda: split(self.project, number, position))

    @rule(row=ROWS)
    def merge(self, row):
        number = self._enter(row).id
        self._rearrange(lambda: merge(self.project, number))

    @rule(new=st.sampled_from(["Hahn", ""]), keep_confirmed=st.booleans())
    def replace(self, new, keep_confirmed):
        previews = preview(self.editor.segments, Pattern(Search("Ventil")), new)
        replace_all(self.project, previews, keep_confirmed=keep_confirmed)

    @rule(row=ROWS)
    def restore_version(self, row):
        for version in earlier_versions(self.project, self._enter(row))[:1]:
            restore(self.editor, version)

    @rule(paragraphs=st.lists(st.sampled_from(REVISED), min_size=1, max_size=4))
    def update(self, paragraphs):
        (document,) = self.project.documents.values()
        incoming = Incoming.from_bytes(document.name, page(paragraphs).encode(), EN_DE)
        planned = revision.preview(self.project, document, incoming)
        self._rearrange(lambda: revision.update(self.project, planned))

    @rule()
    def undo_update(self):
        (document,) = self.project.documents.values()
        self._rearrange(lambda: revision.undo_update(self.project, document))

    @rule(word=st.sampled_from([b"Ventil", b"Maschine"]))
    def review(self, word):
        send_for_review(self.project, path := self._new_path(".xlf"))
        path.write_bytes(path.read_bytes().replace(word, b"Armatur"))
        accept_corrections(self.project, read_returned(self.project, path).corrections)

    @rule(how=st.sampled_from(["reopen", "move", "copy"]))
    def reopen(self, how):
        before, path, uuid = list(self.project.segments), self.project.path, self.project.uuid
        self._close()
        if how != "reopen":
            path = Path((shutil.move if how == "move" else shutil.copy)(path, self._new_path()))
        self._open(Project(path))
        assert self.project.segments == before
        assert (self.project.uuid == uuid) == (how != "copy")

    @rule()
    def save_as(self):
        self.project.save_as(self._new_path(".catdesk"))

    @invariant()
    def the_log_replays_to_the_targets(self):
        replayed = {}
        for event in self.project.events():
            if event.kind is Kind.EDIT:
                edit = Edit(event.position, event.removed_text, event.text)
                before = replayed.get(event.segment, Text())
                assert before[edit.position :][: len(edit.removed)] == edit.removed
                replayed[event.segment] = edit.applied(before)
        for segment in self.project.segments:
            assert replayed.get(segment.id, Text()) == segment.target

    @invariant()
    def the_memory_follows_the_project(self):
        def entered(segment):
            counts = segment.confirmed and segment.translatable and segment.target.plain.strip()
            return (segment.source, segment.target) if counts else None

        for segment in self.project.segments:
            if entered(segment) != entered(self._seen.get(segment.id, segment)):
                self.entries[f"{self.project.uuid}:{segment.id}"] = entered(segment)
            self._seen[segment.id] = segment
        self.session.memories.flush()
        held = {e.segment: (e.unit.source, e.unit.target) for e in self.memory.entries()}
        assert held == {key: texts for key, texts in self.entries.items() if texts}
        assert len(held) == self.memory.count()

    @invariant()
    def learning_holds_the_confirmed_segments(self):
        confirmed = (each for each in self.project.segments if each.confirmed and each.translatable)
        pairs = [(each.source.spaced.strip(), each.target.spaced.strip()) for each in confirmed]
        assert sorted(self.learning.knowledge.now().confirmed) == sorted(filter(all, pairs))

    @invariant()
    def provenance_agrees_with_the_report(self):
        self.project.save()
        study = load_project(self.project.path)
        reported = {s.id: (task.condition, s) for task in study.tasks for s in task.segments}
        for segment in self.project.segments:
            assert bool(segment.target) == (segment.origin is not None)
            assert segment.target or not segment.confirmed
            if segment.translatable:
                condition, row = reported.pop(segment.id)
                post_edited = segment.origin is Origin.MACHINE
                assert (condition == "post-editing") == post_edited == (row.machine is not None)
                assert row.target == segment.target
                assert not post_edited or segment.edited == (row.machine != row.target)
        assert not reported

    @invariant()
    def the_export_reads_back(self):
        documents = list(self.project.documents.values())
        (path,) = export_documents(self.project, documents, self.folder / "out")
        units = read_document(path.name, path.read_bytes()).units
        wanted = [
            "".join((s.target if s.target and s.translatable else s.source).plain for s in own)
            for _, own in groupby(self.project.segments, lambda segment: segment.paragraph.id)
        ]
        # A paragraph without a letter or digit is not read as text to translate.
        worded = [letters(text) for text in wanted if any(map(str.isalnum, text))]
        read = [letters(unit.source.plain) for unit in units]
        assert [text for text in read if any(map(str.isalnum, text))] == worded

    @invariant()
    def the_editor_is_on_a_segment(self):
        assert self.editor.active is not None
        assert 0 <= self.editor.cursor <= len(self.editor.active.target)
