"""Everything that an analyst gets, written to one folder."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from catdesk.errors import CatdeskError
from catdesk.files import replacing, write_file
from catdesk.folders import resource
from catdesk.formats.tables.delimited import guarded
from catdesk.outputs.guard import OutputGuard
from catdesk.progress import Progress, reported, unwatched
from catdesk.study.analysis import Analysis, analyse
from catdesk.study.data import Study, StudyKind
from catdesk.study.exports import columns
from catdesk.study.exports.design import answers_table, conditions_table, translators_table
from catdesk.study.exports.logged import events_table, suggestions_table
from catdesk.study.exports.measured import segments_table, texts_table
from catdesk.study.exports.tprdb import session_name, tprdb_table
from catdesk.study.exports.translog.logfile import translog_xml
from catdesk.study.exports.translog.sessions import sessions_of
from catdesk.study.exports.writing import for_publication, write_tables
from catdesk.study.forms.presenting import forms_table
from catdesk.study.judging.report.contribution import contribute
from catdesk.study.presentation.tidy import Dtype, TidyTable

SCRIPT = "refit.R"
_KIND = "tables"


@dataclass(frozen=True, slots=True)
class ExportOptions:
    """The formats of an export, and whether it is for publication."""

    csv: bool = True
    """With the R script, which reads them."""
    xlsx: bool = True
    translog: bool = False
    publication: bool = False
    """Without text, names of texts, and dates."""


def export_study(
    study: Study,
    folder: Path,
    contents: ExportOptions,
    baseline: str | None = None,
    progress: Progress = unwatched,
    guard: OutputGuard | None = None,
) -> list[Path]:
    """Returns what was put in the folder, which gets all of it or nothing."""
    _refuse_impossible(contents, has_log=study.origin is not StudyKind.TABLE)
    with guard or OutputGuard([study.path]) as guard:
        draft = guard.folder(folder, _KIND)
        tables = study_tables(analyse(study, baseline, progress=progress))
        if contents.publication:
            tables = for_publication(tables)
        if contents.csv or contents.xlsx:
            write_tables(tables, draft, csv=contents.csv, xlsx=contents.xlsx, progress=progress)
        if contents.csv:
            write_file(draft / SCRIPT, resource("report", SCRIPT).read_bytes())
            for table in tables:
                if table.name == "tprdb_segments":
                    _write_with_tabs(table, draft / f"{table.name}.sg")
        if contents.translog:
            _write_sessions(study, draft / "translog", progress)
    return _entries(folder, guard.written)


def export_tables(
    tables: Sequence[TidyTable],
    folder: Path,
    contents: ExportOptions,
    guard: OutputGuard | None = None,
) -> list[Path]:
    """Like `export_study`, for tables that have no times behind them."""
    _refuse_impossible(contents, has_log=False)
    with guard or OutputGuard() as guard:
        draft = guard.folder(folder, _KIND)
        chosen = for_publication(tables) if contents.publication else tables
        write_tables(chosen, draft, csv=contents.csv, xlsx=contents.xlsx)
    return _entries(folder, guard.written)


def study_tables(analysis: Analysis) -> list[TidyTable]:
    study, results = analysis.study, analysis.results
    tables = [segments_table(results), texts_table(results), conditions_table(analysis)]
    if study.origin is StudyKind.TABLE:
        return [_with_names(table) for table in tables]
    tables.append(forms_table(analysis.forms))
    if study.origin is StudyKind.TRIAL:
        tables += (translators_table(study), answers_table(study))
    tables += contribute(results).tables
    return [*tables, tprdb_table(results), suggestions_table(study), events_table(study)]


def _with_names(table: TidyTable) -> TidyTable:
    """Another tool's table may call translators by their names."""
    named = replace(columns.TRANSLATOR, kind=Dtype.NAME, meaning="As in the original table.")
    own = tuple(named if column == columns.TRANSLATOR else column for column in table.columns)
    return replace(table, columns=own)


def _refuse_impossible(contents: ExportOptions, *, has_log: bool) -> None:
    if not (contents.csv or contents.xlsx or contents.translog):
        raise CatdeskError("Choose at least one format to export.")
    if contents.translog and contents.publication:
        raise CatdeskError("A Translog-II log holds the text, so it cannot be for publication.")
    if contents.translog and not has_log:
        raise CatdeskError("A Translog-II log needs the keystrokes of a trial or a project.")


def _entries(folder: Path, written: Sequence[Path]) -> list[Path]:
    return sorted({folder / path.relative_to(folder).parts[0] for path in written})


def _write_with_tabs(table: TidyTable, path: Path) -> None:
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, delimiter="\t", lineterminator="\n")
        writer.writerow(column.name for column in table.columns)
        for row in table.rows():
            writer.writerow(guarded(cell) if isinstance(cell, str) else cell for cell in row)


def _write_sessions(study: Study, folder: Path, progress: Progress) -> None:
    for translator in reported(study.translators, progress):
        for session in sessions_of(study, translator.code):
            name = re.sub(r"[^\w-]", "-", session_name(session.task))
            write_file(folder / f"{name}.xml", translog_xml(study, session))
