"""What is judged, together with the file that keeps the judgements."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.memory.glossary.exchange import read_terms
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term, TermKind
from catdesk.progress import Progress, unwatched
from catdesk.project.project import Project
from catdesk.study.data import Study, StudyKind
from catdesk.study.judging.corpus import Bitext, JudgedText, build_corpus, study_translations, tidy
from catdesk.study.judging.store import SUFFIX, Judgements
from catdesk.study.measures.results import Results
from catdesk.study.store import Tables
from catdesk.text.languages import LanguagePair


@dataclass(frozen=True)
class EvalSet:
    """Translations to be judged, with the file that keeps the judgements."""

    title: str
    corpus: Bitext
    store: Judgements
    study: Study | None = None
    """None for line-aligned files, whose texts are kept with the judgements."""

    @property
    def path(self) -> Path:
        """The file that users open."""
        return self.study.path if self.study else self.store.path

    @property
    def identity(self) -> str:
        """Tells a project or trial from a later one under the same name."""
        if self.study and self.study.origin is StudyKind.PROJECT:
            with Project(self.path, writable=False) as project:
                return project.uuids[0]
        return self.study.frozen.isoformat() if self.study and self.study.frozen else ""

    @property
    def conditions(self) -> list[str]:
        """Those with finished translations, unaided ones first."""
        found = dict.fromkeys(each.condition for each in self.corpus.translations)
        return sorted(found, key=lambda name: not self.is_unaided(name))

    @property
    def translators(self) -> list[str]:
        codes = {each.translator for each in self.corpus.translations}
        codes.update(each.code for each in (self.study.translators if self.study else ()))
        return sorted(codes - {""})

    @cached_property
    def sources(self) -> dict[str, str]:
        """By segment, each once. A trial's are all of its texts', as “trial sources” has them."""
        if self.study and self.study.origin is StudyKind.TRIAL and self.study.tasks:
            places = {text.name: place for place, text in enumerate(self.study.texts)}
            tasks = sorted(self.study.tasks, key=lambda task: places.get(task.text, 0))
            return {s.key: tidy(s.source.plain) for task in tasks for s in task.segments}
        texts = [pair.translation for pair in self.corpus.pairs] or self.corpus.translations
        return {each.segment: each.source for each in sorted(texts, key=lambda each: each.row)}

    def is_unaided(self, condition: str) -> bool:
        known = self.study.conditions if self.study else ()
        aided = next((each.aided for each in known if each.name == condition), None)
        return condition.casefold() in ("unaided", "human") if aided is None else not aided

    def terms(self, source: str) -> list[str]:
        """The glossary's translations of the terms in this source."""
        return [target for match in self._glossary.find(source) for target in match.approved]

    def require_post_edits(self) -> None:
        if not self.corpus.pairs:
            raise CatdeskError(
                f"{self.path.name} has no post-edited machine translation yet. Confirm segments "
                "that were filled by machine translation, or merge the translators' files."
            )

    @cached_property
    def _glossary(self) -> Glossary:
        with self.store.reading() as db:
            terms = db.load("terms", Term)
        terms += self.study.terms if self.study else ()
        return Glossary(terms, LanguagePair(self.corpus.source_language, self.corpus.language))


def study_eval_set(results: Results, progress: Progress = unwatched) -> EvalSet:
    study = results.study
    store = Judgements.beside(study.path)
    with store.reading() as db:
        translations = [*study_translations(results), *db.load("translations", JudgedText)]
    languages = study.languages or LanguagePair("", "")
    corpus = build_corpus(languages.source, languages.target, translations, progress)
    return EvalSet(study.title, corpus, store, study)


@contextmanager
def create_standalone(
    path: Path, source_language: str, language: str, translations: Sequence[JudgedText]
) -> Iterator[Tables]:
    """A judgements file with texts of its own. The block may add to it before it appears."""
    if path.suffix != SUFFIX:
        raise CatdeskError(f"{path.name}: end the name with {SUFFIX}.")
    if path.exists():
        raise CatdeskError(f"{path.name} exists and may hold judgements. Choose another name.")
    with Judgements(path).writing() as db:
        db.set(languages=[source_language, language])
        db.add("translations", translations)
        yield db


def add_translations(eval_set: EvalSet, translations: Sequence[JudgedText]) -> None:
    """Finished translations from elsewhere, to be rated beside the others."""
    present = {(t.translator, t.condition, t.source) for t in eval_set.corpus.translations}
    new = [t for t in translations if (t.translator, t.condition, t.source) not in present]
    if not new:
        raise CatdeskError(
            "These segments are already here under that condition and translator. "
            "Name another condition or translator."
        )
    with eval_set.store.writing() as db:
        db.add("translations", new)


def add_glossary(eval_set: EvalSet, path: Path) -> int:
    """Keep a glossary's terms for proposals. Returns how many there are."""
    corpus = eval_set.corpus
    if not corpus.source_language:
        raise CatdeskError("A glossary needs the source and its language, and they were not given.")
    terms = read_terms(path, LanguagePair(corpus.source_language, corpus.language)).terms
    pairs = [term.pair for term in terms if term.kind is not TermKind.FORBIDDEN]
    with eval_set.store.writing() as db:
        db.add("terms", ({"source": source, "target": target} for source, target in pairs))
    vars(eval_set).pop("_glossary", None)
    return len(pairs)
