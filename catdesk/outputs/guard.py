"""The one way in which an output gets to its place."""

import os
import shutil
import stat
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Self

from catdesk.errors import CatdeskError
from catdesk.files import digest_of, draft_in, flush_to_disk, free_path, move, writing_to
from catdesk.outputs.protected import protection
from catdesk.outputs.record import is_output, note_output

_ROOM = 150
"""Characters for the names below a stage."""


class Resolution(Enum):
    """The user's answer about a file that is in the way."""

    REPLACE = auto()
    KEEP_BOTH = auto()


class OutputExistsError(CatdeskError):
    """Files are in the way that only the user may give up."""

    def __init__(self, paths: Sequence[Path], message: str = "") -> None:
        more = f" (and {len(paths) - 1} more)" if paths[1:] else ""
        super().__init__(
            message
            or f"{paths[0]}{more} already exists, and is not catdesk's own unchanged output of "
            "this kind. Choose another name or folder."
        )
        self.paths = paths


@dataclass(frozen=True, slots=True)
class _StagedOutput:
    """A written file or folder that waits to be put in place."""

    draft: Path
    path: Path
    kind: str


class OutputGuard:
    """Hands out drafts to write, and puts all or none in place when its `with` block ends.

    Unasked, it replaces only what catdesk wrote at that place as the same `kind` of output, and
    that is unchanged. `replace`, or a resolution for the path, gives up any other file but the
    protected ones. Of a link, only the link is replaced, never the file behind it.
    """

    def __init__(
        self,
        inputs: Iterable[Path] = (),
        *,
        replace: bool = False,
        resolutions: Mapping[Path, Resolution] | None = None,
    ) -> None:
        self._inputs = list(inputs)
        self._replace = replace
        self._resolutions = resolutions or {}
        self._outputs: list[_StagedOutput] = []
        self._folders: list[_StagedOutput] = []
        self._stages: dict[Path, Path] = {}
        self._set_aside: dict[Path, Path] = {}
        self.written: list[Path] = []
        """Where the outputs went, once the block has ended."""

    def check(self, path: Path | None, kind: str) -> None:
        """Refuse now what `draft` would refuse after long work."""
        self._refuse([(path, kind)] if path and not self._keeps_both(path) else [])

    def draft(self, path: Path, kind: str) -> Path:
        """An unused path of the same name to write the output to."""
        return self.drafts([path], kind)[0]

    def drafts(self, paths: Sequence[Path], kind: str) -> list[Path]:
        self._refuse([(path, kind) for path in paths if not self._keeps_both(path)])
        for path in paths:
            if self._keeps_both(path):
                path = free_path(path, [*paths, *(output.path for output in self._outputs)])
            draft = self._stage(path) / path.name
            if any(draft == output.draft for output in self._outputs):
                raise CatdeskError(f"Two outputs are both named {path}. Give each its own name.")
            self._outputs.append(_StagedOutput(draft, path, kind))
        return [output.draft for output in self._outputs[len(self._outputs) - len(paths) :]]

    def folder(self, folder: Path, kind: str) -> Path:
        """An empty folder to fill with a set of files, which takes the place of an earlier set."""
        if self._keeps_both(folder):
            folder = free_path(folder)
        others = self._contents(folder, kind)[1]
        if others and not self._given_up(folder):
            raise OutputExistsError(
                [folder],
                f"{folder} is not an empty folder: it has {others[0].name}, which is not "
                "catdesk's own unchanged output of this kind. Choose a new or an empty one.",
            )
        draft = draft_in(self._stage(folder, inside=True))
        with writing_to(folder):
            draft.mkdir()
        self._folders.append(_StagedOutput(draft, folder, kind))
        return draft

    def make_way(self, path: Path) -> Path:
        """Free the place for a new project, memory or the like, which is then made right there."""
        if self._keeps_both(path):
            return free_path(path)
        self._refuse([(path, "")])
        with writing_to(path), suppress(FileNotFoundError):
            self._move_aside(path)
            path.with_name(f"{path.name}-journal").lstat()  # Too long a name could never be saved.
        return path

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if error is None:
                self._commit()
            elif isinstance(error, CatdeskError):
                error.args = (self._without_drafts(str(error)),)
        finally:
            self._clear_up()

    def _keeps_both(self, path: Path) -> bool:
        return self._resolutions.get(path) is Resolution.KEEP_BOTH

    def _given_up(self, path: Path) -> bool:
        answers = map(self._resolutions.get, (path, *path.parents))
        return self._replace or Resolution.REPLACE in answers

    def _refuse(self, wanted: Iterable[tuple[Path, str]]) -> None:
        taken = [path for path, kind in wanted if self._in_the_way(path, kind)]
        if taken := [path for path in taken if not self._given_up(path)]:
            raise OutputExistsError(taken)

    def _in_the_way(self, path: Path, kind: str) -> bool:
        with writing_to(path):
            if not path.exists():
                return path.is_symlink()
            what = protection(path, self._inputs) if path.is_file() else "a folder or a device"
            if what:
                raise CatdeskError(
                    f"{path} already exists and is {what}, and catdesk never writes over one. "
                    "Choose another name or folder."
                )
            return not _is_own(path, kind)

    def _contents(self, folder: Path, kind: str) -> tuple[list[Path], list[Path]]:
        """The files of an earlier set, and the others."""
        with writing_to(folder):
            files = [*folder.glob("[!.]*"), *folder.glob("[!.]*/[!.]*")]
            own = {
                path: path not in self._inputs and _is_own(path, _member(kind, path, folder))
                for path in files
                if not path.is_dir()
            }
        return [path for path in own if own[path]], [path for path in own if not own[path]]

    def _stage(self, path: Path, *, inside: bool = False) -> Path:
        """A hidden folder beside `path` or, if its folder is yet to be made, on the same disk."""
        with writing_to(path):
            real = Path(os.path.realpath(path if inside else path.parent))
            if real not in self._stages:
                nearest = next(each for each in (real, *real.parents) if each.exists())
                stage = draft_in(nearest, room=_ROOM)
                # Not by tempfile: on Windows its owner-only rights would follow the files out.
                stage.mkdir()
                self._stages[real] = stage
        return self._stages[real]

    def _commit(self) -> None:
        outputs, earlier = list(self._outputs), []
        for each in self._folders:
            earlier += self._contents(each.path, each.kind)[0]
            for draft in sorted(filter(Path.is_file, each.draft.rglob("*"))):
                path = each.path / draft.relative_to(each.draft)
                outputs.append(_StagedOutput(draft, path, _member(each.kind, path, each.path)))
        # Again, since a file may have come or changed while the drafts were made.
        self._refuse((output.path, output.kind) for output in outputs)
        digests = [_finish(output) for output in outputs]
        with ExitStack() as undo:
            # Left there, they could pass for part of this set, or hold text that it leaves out.
            for path in set(earlier) - {output.path for output in outputs}:
                with writing_to(path):
                    self._move_aside(path)
            for output in outputs:
                with writing_to(output.path):
                    self._put(output, undo, last=output is outputs[-1])
            undo.pop_all()
        self._set_aside.clear()
        self.written = [output.path for output in outputs]
        for output, digest in zip(outputs, digests, strict=True):
            note_output(output.path, output.kind, digest)

    def _put(self, output: _StagedOutput, undo: ExitStack, *, last: bool) -> None:
        for folder in reversed(output.path.parents):
            if not folder.exists():
                folder.mkdir()
                undo.callback(folder.rmdir)
        if not last:  # Nothing can fail after the last, so it is replaced in one step.
            self._move_aside(output.path)
        move(output.draft, output.path)
        undo.callback(output.path.unlink)

    def _move_aside(self, path: Path) -> None:
        if os.path.lexists(path):
            self._set_aside[path] = move(path, draft_in(self._stage(path)))

    def _clear_up(self) -> None:
        # Should a file not go back, the error leaves the stages, and so the file, on the disk.
        while self._set_aside:
            path, kept = self._set_aside.popitem()
            with writing_to(path):
                move(kept, free_path(path))
        for stage in self._stages.values():
            shutil.rmtree(stage, ignore_errors=True)
        self._outputs, self._folders, self._stages = [], [], {}

    def _without_drafts(self, message: str) -> str:
        for output in (*self._outputs, *self._folders):
            message = message.replace(str(output.draft), str(output.path))
        return message


def _is_own(path: Path, kind: str) -> bool:
    """Making a file read-only counts as changing it."""
    mode = path.lstat().st_mode
    writable = stat.S_ISREG(mode) and bool(mode & stat.S_IWUSR)
    return writable and is_output(path, kind)


def _member(kind: str, path: Path, folder: Path) -> str:
    """The kind of a file in a set. A set in a subfolder is thus no part of this one."""
    return f"{kind} in {path.parent.relative_to(folder).as_posix()}"


def _finish(output: _StagedOutput) -> str:
    """Returns the digest. A file that was kept private stays so."""
    with writing_to(output.path):
        flush_to_disk(output.draft)
        with suppress(OSError):
            output.draft.chmod(stat.S_IMODE(output.path.stat().st_mode) | stat.S_IWUSR)
        return digest_of(output.draft)
