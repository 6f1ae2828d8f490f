"""Trados packages: what a .sdlppx holds, and the .sdlrpx that goes back."""

import io
import zipfile
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath
from urllib.parse import parse_qs, unquote

from catdesk.formats.declared import names_language
from catdesk.formats.office.package import Package, not_a
from catdesk.formats.tmx.languages import standard_tag
from catdesk.formats.units import FormatError
from catdesk.formats.xliff.tree import Changes, Node, parse
from catdesk.text.languages import LanguagePair, base_language, language_name

RETURN_SUFFIX = ".sdlrpx"
_KIND = "a Trados package"


@dataclass(frozen=True, slots=True)
class WorkFile:
    """A document that a package asks to have translated."""

    name: str
    """Its path within the language's folder."""
    member: str
    source_member: str | None
    """The same document in the source language's folder."""


class TradosPackage:
    """A package's archive, and what its project file says. Members are named as in the archive."""

    def __init__(self, data: bytes) -> None:
        if not data.startswith(b"PK"):
            raise not_a(_KIND)
        self.archive = Package(data)
        self._members = {_key(part): part for part in self.archive.parts}
        found = [part for part in self.archive.parts if part.lower().endswith(".sdlproj")]
        if not found:
            raise not_a(_KIND)
        self.project_member = _safe(min(found, key=lambda part: _key(part).count("/")))
        self.project_file = self.archive.bytes_of(self.project_member)
        _, self._root = parse(self.project_file)
        self.comment = self._root.get("Comment").strip()
        self._directions = list(self._root.descendants("LanguageDirection"))
        sources = (standard_tag(each.get("SourceLanguageCode")) for each in self._directions)
        self.source = next(sources, "")
        self._work = self._assigned()
        if not self.source or not self._work:
            raise FormatError("It names no documents to translate. Ask for a new package.")

    @property
    def targets(self) -> list[str]:
        """The languages that there is work in."""
        return list(self._work)

    def languages_for(self, wanted: LanguagePair) -> LanguagePair:
        """The package's own pair that `wanted` stands for: de-DE for de, but not for de-AT."""
        if base_language(wanted.source) != base_language(self.source):
            raise FormatError(
                f"Its source language is {_named(self.source)}, not {_named(wanted.source)}."
            )
        fitting = [code for code in self.targets if code == wanted.target] or [
            code
            for code in self.targets
            if names_language(code, wanted.target) or names_language(wanted.target, code)
        ]
        if len(fitting) != 1:
            problem = "is not exact enough" if fitting else "is not among its target languages"
            raise FormatError(f"{_named(wanted.target)} {problem}. {choice_of(self.targets)}")
        return LanguagePair(self.source, fitting[0])

    def work(self, target: str) -> Iterator[WorkFile]:
        for project_file, own in self._work[target]:
            member = self._latest(own)
            if member is None:
                raise FormatError(
                    f"Its document {project_file.get('Name')} is missing. Ask for a new package."
                )
            files = project_file.descendants("LanguageFile")
            source = next(
                (f for f in files if standard_tag(f.get("LanguageCode")) == self.source), None
            )
            parts = PureWindowsPath(member).parts
            twin = self._latest(source) if source else None
            yield WorkFile("/".join(parts[1:] or parts), member, twin)

    def materials(self, target: str) -> list[str]:
        """The members that are neither work nor reports, nor for another language alone."""
        listed = {
            _key(node.get("PhysicalPath"))
            for file in self._root.descendants("ProjectFile")
            if file.get("Role") == "Translatable"
            for node in file.descendants("FileVersion")
        }
        others = {standard_tag(each.get("TargetLanguageCode")) for each in self._directions}
        others -= {target, self.source}
        foreign = _file_names(self._providers(others, shared=False))
        foreign -= _file_names(self._providers([target]))
        folders = {code.lower() for code in others} | {"reports", "file types"}
        return [
            member
            for key, member in self._members.items()
            if key not in listed
            and not key.endswith(("/", ".sdlproj", ".sdlxliff"))
            and folders.isdisjoint(key.split("/")[:-1])
            and key.rpartition("/")[2] not in foreign
        ]

    def absent_memories(self, target: str) -> list[str]:
        """The names of those that the project uses and the package does not hold."""
        held = {key.rpartition("/")[2] for key in self._members}
        names = []
        for uri in self._providers([target]):
            place, _, query = uri.partition("?")
            if place.lower().startswith(("sdltm.", "languagecloud.translation")):
                name = parse_qs(query).get("tmName", [_file_name(place)])[0] or "Language Cloud"
                names += [] if name.lower() in held else [name]
        return list(dict.fromkeys(names))

    def absent_termbases(self) -> list[str]:
        held = {PureWindowsPath(key).stem for key in self._members}
        termbases = self._root.descendants("Termbases")
        names = (name.text.strip() for each in termbases for name in each.children("Name"))
        return [name for name in dict.fromkeys(names) if name and name.lower() not in held]

    def _assigned(self) -> dict[str, list[tuple[Node, Node]]]:
        """By language, the project's files and their language files that the tasks name."""
        tasked = {
            file.get("LanguageFileGuid")
            for task in self._root.descendants("ManualTask")
            for file in task.descendants("TaskFile")
            if file.get("Purpose", "WorkFile") == "WorkFile"
        }
        work: dict[str, list[tuple[Node, Node]]] = {}
        for project_file in self._root.descendants("ProjectFile"):
            if project_file.get("Role", "Translatable") != "Translatable":
                continue
            for own in project_file.descendants("LanguageFile"):
                code = standard_tag(own.get("LanguageCode"))
                wanted = own.get("Guid") in tasked if tasked else self._latest(own)
                if wanted and code and code != self.source:
                    work.setdefault(code, []).append((project_file, own))
        return work

    def _latest(self, language_file: Node) -> str | None:
        versions = list(language_file.descendants("FileVersion"))
        versions.sort(key=lambda version: version.get("VersionNumber").zfill(9))
        member = self._members.get(_key(versions[-1].get("PhysicalPath"))) if versions else None
        return member and _safe(member)

    def _providers(self, targets: Collection[str], *, shared: bool = True) -> list[str]:
        """The addresses of the memories for these languages, and with `shared` those for all."""
        holders = [
            d for d in self._directions if standard_tag(d.get("TargetLanguageCode")) in targets
        ]
        return [
            item.get("Uri")
            for holder in (*holders, *(self._root.children("CascadeItem") if shared else ()))
            for name in ("MainTranslationProviderItem", "ProjectTranslationProviderItem")
            for item in holder.descendants(name)
            if item.get("Enabled") != "false"
        ]


def choice_of(targets: list[str]) -> str:
    return f"Choose one of: {', '.join(map(_named, targets))}."


def return_package(project_member: str, project_file: bytes, files: Mapping[str, bytes]) -> bytes:
    """An archive of `files` by their members' names, under a project file that lists just these."""
    file, root = parse(project_file)
    sizes = {_key(member): len(data) for member, data in files.items()}
    changes = Changes()
    changes.set(root, {"PackageType": "ReturnPackage"})

    def is_held(node: Node) -> bool:
        return any(_key(v.get("PhysicalPath")) in sizes for v in node.descendants("FileVersion"))

    kept = {each.get("Guid") for each in root.descendants("LanguageFile") if is_held(each)}

    def prune(parent: Node) -> None:
        for node in (part for part in parent.content if isinstance(part, Node)):
            path, language_file = _key(node.get("PhysicalPath")), node.get("LanguageFileGuid")
            if (
                node.local == "AutomaticTask"
                or (node.local in ("ProjectFile", "LanguageFile") and not is_held(node))
                or (path and path not in sizes)
                or (language_file and language_file not in kept)
            ):
                changes.remove(node)
                continue
            if path and node.get("Size"):
                changes.set(node, {"Size": str(sizes[path])})
            prune(node)

    prune(root)
    members = {project_member: file.encoded_with_references(changes.applied_to(file.text)), **files}
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, data in members.items():
            archive.writestr(member, data)
    return output.getvalue()


def _key(path: str) -> str:
    return path.replace("\\", "/").lower()


def _safe(member: str) -> str:
    """It goes into the return package, which the agency will unpack."""
    path = PureWindowsPath(member)
    if path.anchor or ".." in path.parts:
        raise FormatError(f"Its member {member} points outside the package. Ask for a new one.")
    return member


def _named(code: str) -> str:
    return f"{language_name(code)} [{code}]"


def _file_name(uri: str) -> str:
    return unquote(uri).replace("\\", "/").rpartition("/")[2]


def _file_names(uris: list[str]) -> set[str]:
    return {_file_name(uri).lower() for uri in uris}
