"""Sending raters their files, and merging the files that come back."""

from enum import StrEnum
from pathlib import Path

from catdesk.errors import CatdeskError, about
from catdesk.outputs.guard import OutputGuard
from catdesk.study.judging.eval_set import EvalSet
from catdesk.study.judging.rating.panel import BlindRating, require_panel
from catdesk.study.judging.rating.rater_file import KIND, SUFFIX, RaterFile, write_rater_file
from catdesk.study.judging.rating.scales import Scale
from catdesk.study.judging.rating.spans import check_spans
from catdesk.study.judging.store import remember_copy
from catdesk.study.store import Tables
from catdesk.text.languages import LanguagePair

_ITEMS = """SELECT position, source, text, source_before, source_after, text_before, text_after
    FROM assignments JOIN items ON item = id WHERE rater = ? ORDER BY position"""


class ScoresMerged(StrEnum):
    """What merging a rater's file did."""

    ADDED = "merged"
    REPLACED = "replaces an earlier copy"
    SAME = "already merged; nothing changed"
    OLDER = "older than the copy already merged; nothing changed"
    EMPTY = "has no scores; nothing changed"


def send_files(eval_set: EvalSet, folder: Path, guard: OutputGuard | None = None) -> list[Path]:
    """A file for each rater. One that is there already may hold scores, and is left alone."""
    panel, corpus = require_panel(eval_set), eval_set.corpus
    paths = {each.rater.code: folder / f"{each.rater.code}{SUFFIX}" for each in panel.raters}
    there = {code for code, path in paths.items() if path.is_file() and KIND.describes(path)}
    for path in (paths[code] for code in sorted(there)):
        if RaterFile(path).panel != panel.id:
            raise CatdeskError(f"{path} exists and is not from this rating. Choose another folder.")
    missing = [code for code in paths if code not in there]
    languages = LanguagePair(corpus.source_language, corpus.language)
    with eval_set.store.writing() as db:
        with guard or OutputGuard() as guard:
            drafts = guard.drafts([paths[code] for code in missing], "rating")
            for code, draft in zip(missing, drafts, strict=True):
                items = db.query(_ITEMS, [code])
                write_rater_file(draft, panel.id, code, languages, panel.plan.scales, items)
        paths.update(zip(missing, guard.written, strict=True))
        for path in paths.values():
            remember_copy(db, path)
    return list(paths.values())


def merge_files(eval_set: EvalSet, paths: list[Path]) -> list[ScoresMerged]:
    """All or nothing: one file that is refused leaves everything as it was."""
    panel = require_panel(eval_set)
    files = [_checked(RaterFile(path), panel) for path in paths]
    results = []
    with eval_set.store.writing() as db:
        for file in files:
            remember_copy(db, file.path)
            before = db.table("raters").get(file.rater)["changed"]
            if not file.scores:
                results.append(ScoresMerged.EMPTY)
            elif before is not None and file.changed <= before:
                results.append(ScoresMerged.SAME if file.changed == before else ScoresMerged.OLDER)
            else:
                # The items of a translator who has withdrawn are no longer assigned.
                given = {row["position"] for row in db.rows("assignments", rater=file.rater)}
                rows = (
                    {"position": position, "scale": scale, "score": score}
                    for (position, scale), score in file.scores.items()
                    if position in given
                )
                db.delete("scores", rater=file.rater)
                db.add("scores", rows, rater=file.rater)
                _take_spans(db, file, panel.plan.span_scale)
                db.table("raters").update(file.rater, {"changed": file.changed})
                db.set(scores_seen=True)
                results.append(ScoresMerged.ADDED if before is None else ScoresMerged.REPLACED)
    return results


def _take_spans(db: Tables, file: RaterFile, scale: Scale | None) -> None:
    db.delete("spans", rater=file.rater)
    for row in list(db.query(_ITEMS, [file.rater])):
        position = row["position"]
        if scale and (position, scale.name) in file.scores and (spans := file.spans.get(position)):
            with about(file.path.name):
                check_spans(spans, scale.method, row["source"], row["text"])
            db.add("spans", spans, rater=file.rater, position=position)


def _checked(file: RaterFile, panel: BlindRating) -> RaterFile:
    name = file.path.name
    if file.panel != panel.id:
        raise CatdeskError(f"{name} is from another blind rating. Merge it there.")
    if file.rater not in {each.rater.code for each in panel.raters}:
        raise CatdeskError(f"{name} is from {file.rater}, who has withdrawn. Delete the file.")
    points = {scale.name: scale.answers for scale in panel.plan.scales}
    if any(score not in points.get(scale, ()) for (_, scale), score in file.scores.items()):
        raise CatdeskError(f"{name} has scores that are not on the scales. Ask for another copy.")
    return file
