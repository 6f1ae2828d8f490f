"""Other versions' translations of the same source."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.formats.lines import read_lines
from catdesk.stored import stored
from catdesk.study.judging.corpus import Bitext, refuse_long_lines, tidy, write_source_lines
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.line_order import require_order
from catdesk.study.judging.store import Judgements

FIRST_VERSION = "Post-edited version"


@stored("name origin")
@dataclass(frozen=True, slots=True)
class SystemVersion:
    """Another system, or version of one, that translated the same source."""

    name: str
    origin: str
    """The model or the file that it came from."""


def versions(store: Judgements) -> list[SystemVersion]:
    with store.reading() as db:
        return db.load("versions", SystemVersion)


def find_version(store: Judgements, typed: str | None) -> SystemVersion:
    """The one with this name, or the latest."""
    known = versions(store)
    if not known:
        raise CatdeskError("There is no other version yet. Add one with “catdesk compare add”.")
    for version in reversed(known):
        if typed is None or version.name.casefold() == typed.strip().casefold():
            return version
    names = ", ".join(version.name for version in known)
    raise CatdeskError(f"There is no version “{typed}”. There are: {names}.")


def source_lines(corpus: Bitext) -> dict[str, str]:
    """The post-edited segments' sources: each once, whoever post-edited it."""
    return {pair.translation.segment: pair.translation.source for pair in corpus.pairs}


def require_source(corpus: Bitext) -> list[str]:
    lines = list(source_lines(corpus).values())
    if not any(lines):
        raise CatdeskError(
            "These post-edits were read without their source, so it cannot be translated again. "
            "Import the other system's output, or start again with the source file."
        )
    return lines


def write_source(eval_set: EvalSet, path: Path) -> None:
    eval_set.require_post_edits()
    require_source(eval_set.corpus)
    write_source_lines(path, eval_set.sources.values())


def import_version(
    eval_set: EvalSet, path: Path, name: str, *, trust_order: bool = False
) -> SystemVersion:
    """From a text file with a line for each line that `write_source` writes."""
    corpus, sources = eval_set.corpus, eval_set.sources
    lines = read_lines(path, corpus.language)
    refuse_long_lines(path, lines, corpus.language)
    if len(lines) != len(sources):
        raise CatdeskError(
            f"{path.name} has {len(lines):,} lines, but {len(sources):,} segments are to be "
            "translated. Save the source from catdesk, and have the other system translate it "
            "line for line."
        )
    if not trust_order:
        edited = {pair.translation.segment: pair.translation.text for pair in corpus.pairs}
        known = [edited.get(segment, "") for segment in sources]
        against = [line or edited.get(segment, "") for segment, line in sources.items()]
        require_order(path, against, lines, known)
    given = dict(zip(sources, lines, strict=True))
    version = SystemVersion(name.strip() or path.stem, path.name)
    return add_version(eval_set, version, [given[segment] for segment in source_lines(corpus)])


def check_name(eval_set: EvalSet, name: str) -> None:
    eval_set.require_post_edits()
    taken = [FIRST_VERSION, *(version.name for version in versions(eval_set.store))]
    if name.casefold() in map(str.casefold, taken):
        raise CatdeskError(f"There is already a version “{name}”. Choose another name.")


def add_version(eval_set: EvalSet, version: SystemVersion, lines: Sequence[str]) -> SystemVersion:
    """`lines` translate `source_lines`."""
    check_name(eval_set, version.name)
    outputs = dict(zip(source_lines(eval_set.corpus), map(tidy, lines), strict=True))
    with eval_set.store.writing() as db:
        texts = {pair.id: pair.translation for pair in eval_set.corpus.pairs}
        rows = (
            {"pair": pair, "translator": each.translator, "text": outputs[each.segment]}
            for pair, each in texts.items()
        )
        db.add("versions", [version])
        db.add("outputs", rows, version=version.name)
    return version


def remove_version(store: Judgements, version: SystemVersion) -> None:
    with store.writing() as db:
        db.delete("versions", name=version.name)
