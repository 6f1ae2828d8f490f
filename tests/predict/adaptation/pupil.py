"""The real small model with a adapter, and no thread."""

from contextlib import contextmanager
from functools import partial

from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.memories import Memories
from catdesk.predict.adaptation.adapter import Adapter
from catdesk.predict.adaptation.knowledge import Knowledge, closest
from catdesk.predict.completion.completer import Completer
from catdesk.predict.suggestion import Extent, Request
from catdesk.text.tagged import Text
from tests.models import small_engine


class Pupil:
    def __init__(self, engine):
        self.engine, self.knowledge = engine, Knowledge()
        self.adapter = engine.steering = Adapter(engine, self.knowledge)
        self._completer = Completer(engine)

    def answer(self, source, prefix=""):
        return list(self._completer.answer(Request(source, prefix, Extent.ALL)))[-1]

    def says(self, source, prefix=""):
        return prefix + self.answer(source, prefix).text

    def remember(self, *pairs):
        memories = Memories(self.engine.languages)
        memories.confirmed.record({s: TranslationUnit(Text.of(s), Text.of(t)) for s, t in pairs})
        self.knowledge.consult(partial(closest, memories), None)

    def use(self, *terms):
        self.knowledge.consult(None, Glossary(terms, self.engine.languages))


@contextmanager
def pupil_for(languages):
    engine = small_engine(languages)
    try:
        yield Pupil(engine)
    finally:
        engine.steering = None
