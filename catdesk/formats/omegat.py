"""The settings and glossaries of an OmegaT project folder."""

import re
from dataclasses import dataclass
from fnmatch import translate
from pathlib import Path

from catdesk.errors import about
from catdesk.files import MEGABYTE, read_file
from catdesk.formats.declared import declared_language
from catdesk.formats.units import FormatError
from catdesk.formats.xliff.tree import parse
from catdesk.text.encoding import decode
from catdesk.text.languages import LanguagePair

SETTINGS_FILE = "omegat.project"
_PENALTY = re.compile(r"penalty-([0-9]{1,3})")


@dataclass(frozen=True, slots=True)
class OmegatProject:
    """Where a project keeps its files, and how it cuts them. A folder need not exist."""

    source_language: str | None
    target_language: str | None
    by_sentence: bool
    """False if each paragraph is one segment."""
    sources: Path
    memories: Path
    glossaries: Path
    own_glossary: Path
    work: Path
    masks: tuple[str, ...]

    @staticmethod
    def read(folder: Path) -> "OmegatProject":
        data = read_file(folder / SETTINGS_FILE, MEGABYTE)
        with about(SETTINGS_FILE):
            _, root = parse(data)
            project = root.child("project")
            if project is None:
                raise FormatError("It holds no OmegaT project. Ask for a new copy.")

        def setting(name: str) -> str:
            node = project.child(name)
            return node.text.strip().replace("\\", "/") if node else ""

        def place(name: str, default: str, base: Path = folder) -> Path:
            return base / (default if setting(name) in ("", "__DEFAULT__") else setting(name))

        glossaries = place("glossary_dir", "glossary")
        return OmegatProject(
            declared_language(setting("source_lang")),
            declared_language(setting("target_lang")),
            setting("sentence_seg") != "false",
            place("source_dir", "source"),
            place("tm_dir", "tm"),
            glossaries,
            place("glossary_file", "glossary.txt", glossaries),
            folder / "omegat" / "project_save.tmx",
            tuple(
                mask.text.strip()
                for masks in project.children("source_dir_excludes")
                for mask in masks.children("mask")
            ),
        )

    def excludes(self, name: str) -> bool:
        """Whether a mask covers this path within the sources."""
        return any(_covers(mask.replace("\\", "/"), name) for mask in self.masks)


def read_glossary(path: Path, languages: LanguagePair) -> list[tuple[str, str, str]]:
    """Each line's source, target and note. An editor may have turned the tabs into spaces."""
    text = decode(read_file(path), (languages.source, languages.target))
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    rows = (line.split("\t") if "\t" in line else re.split(" {2,}", line) for line in lines)
    return [(row[0], row[1], " ".join(row[2:])) for row in rows if row[1:]]


def penalty_of(memory: Path) -> int:
    """What comes off each match from a memory with this path within the memories' folder."""
    found = filter(None, map(_PENALTY.fullmatch, memory.parts))
    return next((int(each[1]) for each in found), 0)


def _covers(mask: str, name: str) -> bool:
    """** stands for any folders. A mask without a leading slash may start in any folder."""
    parts = name.split("/")
    reached = {0} if mask.startswith("/") else set(range(len(parts)))
    for step in (f"{mask}**" if mask.endswith("/") else mask).strip("/").split("/"):
        if step == "**":
            reached = set(range(min(reached), len(parts) + 1)) if reached else reached
        else:
            fits = re.compile(translate(step.replace("[", "[[]"))).match
            reached = {at + 1 for at in reached if at < len(parts) and fits(parts[at])}
    return len(parts) in reached
