"""How fast terms are found with a glossary of 50,000, and how fast segments are checked."""

import random
import statistics
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.false_alarms import segments
from benchmarks.window.editor import news, project_of
from catdesk.checks.registry import run_checks
from catdesk.editing.policy import Aids, Policy
from catdesk.editing.session import Session
from catdesk.formats.lines import read_lines
from catdesk.memory.glossary.lookup import Glossary
from catdesk.memory.glossary.terms import Term
from catdesk.memory.glossary.vocabulary import phrases
from catdesk.project.events import Cause
from catdesk.project.project import Project
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.shared import DATA

TERMS = SEGMENTS = 50_000


def large_glossary(language: str, other: str) -> Glossary:
    """Words and phrases drawn from the news of 2016, each as its own translation."""
    lines = read_lines(DATA / f"wmt/newstest2016.en-de.{language}")
    found = {line[start:end] for line in lines for _, start, end in phrases(line, "")}
    terms = [Term(text, text) for text in random.Random(1).sample(sorted(found), TERMS)]
    started = time.perf_counter()
    glossary = Glossary(terms, LanguagePair(language, other))
    print(f"{language}: {TERMS:,} terms ready in {1000 * (time.perf_counter() - started):.0f} ms")
    return glossary


def report(title: str, work, items) -> None:
    times = []
    for item in items:
        started = time.perf_counter()
        work(item)
        times.append(1000 * (time.perf_counter() - started))
    high = statistics.quantiles(times, n=20)[-1]
    print(
        f"{title}: median {statistics.median(times):.2f} ms, 95% {high:.2f}, most {max(times):.0f}"
    )


def timed(title: str, work):
    started = time.perf_counter()
    result = work()
    print(f"{title}: {1000 * (time.perf_counter() - started):.0f} ms")
    return result


def report_large_project(folder: Path) -> None:
    pairs = list(islice(cycle(news()), SEGMENTS))
    path = project_of(folder, [f"{row}. {source}" for row, (source, _) in enumerate(pairs)])
    with Project(path) as project:
        with project.together():
            for row, segment in enumerate(project.segments[: SEGMENTS // 2]):
                project.set_target(segment.id, Text.of(f"{row}. {pairs[row][1]}"), Cause.TYPED)
        session = Session(project, Policy(Aids(suggestions=False)))
        project.save()
        live_checks = timed(
            f"{SEGMENTS:,} segments, starting the live checks", lambda: session.checks
        )
        timed("The first row's flag", lambda: live_checks.flag_of(project.segments[0]))
        for title in ("Every flag, with nothing checked yet", "Every flag again"):
            timed(title, lambda: [live_checks.flag_of(segment) for segment in project.segments])


def main() -> None:
    for language, other in (("de", "en"), ("en", "de")):
        glossary = large_glossary(language, other)
        lines = read_lines(DATA / f"wmt/newstest2017.en-de.{language}")
        report(f"{language}: finding the terms of a new segment", glossary.find, lines)
    checked = segments("wmt/newstest2017.en-de", "de")
    settings = replace(checked[0].settings, glossary=glossary)
    report(
        "All checks, with that glossary",
        run_checks,
        [replace(c, settings=settings) for c in checked],
    )
    report("All checks, with no glossary", run_checks, checked)
    with TemporaryDirectory() as folder:
        report_large_project(Path(folder))


if __name__ == "__main__":
    main()
