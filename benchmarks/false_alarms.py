"""How often the checks flag a professional translation, and how many planted faults they find.

Every flagged segment counts as a false alarm, though some are true faults in the data.
`--show CHECK` lists what a check flags in the development lines.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace

from catdesk.checks.findings import CheckedSegment, CheckSettings, wording
from catdesk.checks.registry import CHECKS, run_checks
from catdesk.checks.spelling.dictionaries import open_speller
from catdesk.checks.typography import HouseStyle
from catdesk.formats.lines import read_aligned
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.shared import DATA

# The path without its language, the target language, and how many lines served for development.
CORPORA = (
    ("canada-regs/maritime-ohs", "fr", 300),
    ("phpmyadmin/phpmyadmin", "de", 300),
    ("wmt/newstest2013.en-fr", "fr", 3000),
    ("wmt/newstest2016.en-de", "de", 2999),
    ("wmt/newstest2016.en-cs", "cs", 2999),
    ("wmt/newsdev2016.en-ro", "ro", 1999),
    ("wmt/newstest2014.en-fr", "fr", 0),
    ("wmt/newstest2017.en-de", "de", 0),
    ("wmt/newstest2017.en-cs", "cs", 0),
    ("wmt/newstest2016.en-ro", "ro", 0),
)
# For each fault: the check that should find it, where it can go, and what it makes of that place.
FAULTS = {
    "digit changed": ("numbers", r"\d", lambda digit: str((int(digit) + 3) % 10)),
    "number left out": ("numbers", r"\d+(?:[.,: ]\d+)*", lambda number: ""),
    "unit changed": (
        "units",
        r"(?<=\d\s)(?:[kcm]?m|kg|t|l|%)(?![\w’'/])",
        lambda unit: "mg",
    ),
    "currency changed": ("units", r"(?<=\d\s)(?:[$€£]|(?i:euros?|dollars?)\b)", lambda _: "CHF"),
    "magnitude changed": (
        "numbers",
        r"(?<=\d\s)(?:Millionen|millions|milionů|milioane)\b",
        {
            "Millionen": "Milliarden",
            "millions": "milliards",
            "milionů": "miliard",
            "milioane": "miliarde",
        }.get,
    ),
    "word doubled": ("doubled-word", r"(?<= )[^\W\d]+(?= )", lambda word: f"{word} {word}"),
    "space doubled": ("doubled-space", " ", lambda space: "  "),
    "end mark left out": ("end-punctuation", r"[.?!]$", lambda mark: ""),
}


def segments(name: str, language: str) -> list[CheckedSegment]:
    sources, targets = read_aligned(DATA / f"{name}.en", DATA / f"{name}.{language}")
    settings = CheckSettings(LanguagePair("en", language))
    translations = defaultdict(Counter)
    for source, target in zip(sources, targets, strict=True):
        translations[source][wording(Text.of(target))] += 1
    style = HouseStyle(language)
    style.note(dict(enumerate(targets)))
    return [
        CheckedSegment(
            Text.of(source),
            Text.of(target),
            settings,
            translations=translations[source],
            departures=style.departures.get(number, {}),
        )
        for number, (source, target) in enumerate(zip(sources, targets, strict=True))
    ]


def flagged(checked: CheckedSegment) -> set[str]:
    return {finding.check for finding in run_checks(checked)}


def report(name: str, part: str, lines: list[CheckedSegment]) -> int:
    found = [flagged(checked) for checked in lines]
    by_check = Counter(check for checks in found for check in checks)
    alarms = sum(map(bool, found))
    detail = ", ".join(f"{check} {count}" for check, count in by_check.most_common())
    print(f"{name:26} {part:12} {len(lines):6} {100 * alarms / len(lines):5.1f}  {detail}")
    return alarms


def report_planted(lines: list[CheckedSegment]) -> None:
    chance = random.Random(1)
    clean = [checked for checked in lines if not flagged(checked)]
    for title, (check, pattern, spoil) in FAULTS.items():
        outcomes = []
        for checked in clean:
            if places := list(re.finditer(pattern, checked.target.coded)):
                place = chance.choice(places)
                target = checked.target.spliced(*place.span(), Text.of(spoil(place[0])))
                outcomes.append(check in flagged(replace(checked, target=target)))
        print(f"Planted, {title}: {100 * sum(outcomes) / len(outcomes):.1f}% of {len(outcomes)}")


def report_spelling(name: str, language: str, lines: list[CheckedSegment]) -> None:
    if speller := open_speller(language):
        settings = replace(lines[0].settings, speller=speller)
        marked = sum("spelling" in flagged(replace(each, settings=settings)) for each in lines)
        print(f"Spelling, {name}: {100 * marked / len(lines):.1f} in 100 segments")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", choices=[check.name for check in CHECKS])
    parser.add_argument("--development", action="store_true", help="leave out the held-out lines")
    options = parser.parse_args()
    held_out, alarms = {}, 0
    print(f"{'File':26} {'Part':12} {'Lines':>6} Flagged in 100")
    for name, language, development in CORPORA:
        lines = segments(name, language)
        if development:
            report(name, "development", lines[:development])
        for checked in lines[:development] if options.show else ():
            for finding in run_checks(checked):
                if finding.check == options.show:
                    print(f"{finding.message}\n  {checked.source}\n  {checked.target}")
        if lines[development:] and not (options.development or options.show):
            alarms += report(name, "held out", lines[development:])
            held_out[name, language] = lines[development:]
    if everything := [checked for lines in held_out.values() for checked in lines]:
        rate = 100 * alarms / len(everything)
        print(f"All held-out lines: {rate:.2f} in 100 of {len(everything)} (target: under 2)")
        report_planted(everything)
        for (name, language), lines in held_out.items():
            report_spelling(name, language, lines)


if __name__ == "__main__":
    main()
