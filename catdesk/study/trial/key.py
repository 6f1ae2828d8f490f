"""The key file, which alone says who is behind each code. It lies beside the trial."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import replacing
from catdesk.formats.tables.header import find_columns
from catdesk.formats.tables.reading import read_sheets
from catdesk.formats.tables.writing import write_csv
from catdesk.study.trial.design import require_distinct
from catdesk.study.trial.file import Trial
from catdesk.study.trial.returned import ReturnedWork

_HEADER = ("code", "name")


def key_path(trial: Trial) -> Path:
    return trial.path.with_suffix(".key.csv")


def read_names(trial: Trial) -> dict[str, str]:
    """By code. Empty where the evaluator keeps the key file somewhere else."""
    names = _all_names(trial)
    return {code: names[code] for code in trial.design.translators if code in names}


def add_translators(trial: Trial, names: Sequence[str]) -> list[str]:
    """Returns their codes."""
    with trial.designing():
        added = _with_codes(trial, names)
        trial.design = replace(trial.design, translators=(*trial.design.translators, *added))
        _write(trial, _all_names(trial) | added)
    return list(added)


def replace_translator(trial: Trial, code: str, name: str) -> str:
    """Give a dropout's texts, conditions and order to a newcomer, whose code is returned."""
    with trial.writing() as db:
        if not trial.frozen:
            raise CatdeskError("No files have gone out yet. Remove the translator and add another.")
        if successor := dict(trial.design.replaced).get(code):
            raise CatdeskError(f"{code} has already been replaced, by {successor}.")
        returned = db.load("returns", ReturnedWork, translator=code)
        if returned and returned[0].record.finished == len(trial.design.texts):
            raise CatdeskError(
                f"{code} has finished every task. Replacing finished work would let the result "
                "be chosen."
            )
        added = _with_codes(trial, [name])
        (new,) = added
        trial.hand_over(db, code, new)
        _write(trial, _all_names(trial) | added)
    return new


def remove_translator(trial: Trial, code: str) -> None:
    """Before the files go out. Afterwards a translator withdraws."""
    with trial.designing():
        kept = tuple(each for each in trial.design.translators if each != code)
        trial.design = replace(trial.design, translators=kept)
        forget_name(trial, code)


def forget_name(trial: Trial, code: str) -> None:
    names = _all_names(trial)
    if names.pop(code, None) is not None:
        _write(trial, names)


def code_of(trial: Trial, typed: str) -> str:
    """For a code or a name."""
    wanted = " ".join(typed.split()).casefold()
    codes = [code for code in trial.design.translators if code.casefold() == wanted]
    codes = codes or [code for code, name in read_names(trial).items() if name.casefold() == wanted]
    if not codes:
        known = ", ".join(trial.design.translators) or "none yet"
        raise CatdeskError(f"{trial.path.name} has no translator “{typed}”. It has: {known}.")
    return codes[0]


def _with_codes(trial: Trial, names: Sequence[str]) -> dict[str, str]:
    names = [" ".join(name.split()) for name in names]
    require_distinct([*read_names(trial).values(), *names], "translator")
    # A code stays taken while the key file lists it: the file may be an earlier trial's.
    taken = {*trial.design.translators, *_all_names(trial)}
    free = (code for number in count(1) if (code := f"T{number:02}") not in taken)
    return dict(zip(free, names, strict=False))


def _all_names(trial: Trial) -> dict[str, str]:
    if not key_path(trial).exists():
        return {}
    table = find_columns(read_sheets(key_path(trial)), _HEADER)
    return {table.text(row, "code"): table.text(row, "name") for row in table.rows}


def _write(trial: Trial, names: Mapping[str, str]) -> None:
    if names:
        with replacing(key_path(trial), overwrite=True) as draft:
            write_csv(draft, _HEADER, names.items())
    else:
        key_path(trial).unlink(missing_ok=True)
