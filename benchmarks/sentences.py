"""How well paragraphs are split into sentences: hard cases, and news text.

sentencex and pysbd are measured too where they are installed. `--show SET` lists the mistakes.
"""

import argparse
import csv
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path

from catdesk.text.sentences import sentence_spans
from tests.shared import DATA
from tests.text.marked import Case, marked_cases

Splitter = Callable[[str, str], list[str]]

NEWS = {
    "development": "newstest2016.en-de.en newstest2016.en-de.de newstest2013.en-fr.fr "
    "newstest2016.en-cs.cs newsdev2016.en-ro.ro",
    "held-out": "newstest2017.en-de.en newstest2017.en-de.de newstest2014.en-fr.fr "
    "newstest2017.en-cs.cs newstest2016.en-ro.ro",
}


def reported() -> Iterator[Case]:
    with (DATA.parent / "cases/deliveries/segmentation.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            paragraph = row["paragraph"].replace("\\t", "\t")
            yield row["language"], paragraph, row["segments"].split(" ‖ ")


def news(name: str) -> Iterator[Case]:
    """Five lines make a paragraph. Headlines, which have no end mark, are left out."""
    text = (DATA / "wmt" / name).read_text("utf-8")
    lines = [line.strip() for line in text.split("\n") if re.search(r"[.!?][\"”“» ]*$", line)]
    for at in range(0, len(lines), 5):
        yield name[-2:], " ".join(lines[at : at + 5]), lines[at : at + 5]


def splitters() -> dict[str, Splitter]:
    found: dict[str, Splitter] = {
        "catdesk": lambda text, code: [text[a:b] for a, b in sentence_spans(text, code)]
    }
    if find_spec("sentencex"):
        found["sentencex"] = lambda text, code: import_module("sentencex").segment(code, text)
    if find_spec("pysbd"):
        pysbd, known = import_module("pysbd"), import_module("pysbd.languages").LANGUAGE_CODES
        found["pysbd"] = lambda text, code: pysbd.Segmenter(
            code if code in known else "en"
        ).segment(text)
    return found


def breaks(sentences: list[str]) -> set[int]:
    """Counted in characters from the end, since the start may be a list mark."""
    return set(accumulate(len("".join(each.split())) for each in sentences[:0:-1]))


def measure(name: str, cases: list[Case], split: Splitter, *, show: bool) -> str:
    right = wanted = missed = wrong = 0
    for language, paragraph, sentences in cases:
        found = [each.strip() for each in split(paragraph, language) if each.strip()]
        right += found == sentences
        wanted += len(breaks(sentences))
        missed += len(breaks(sentences) - breaks(found))
        wrong += len(breaks(found) - breaks(sentences))
        if show and found != sentences:
            print("  ", " ‖ ".join(each for each in found if each not in sentences))
    return (
        f"{name:24} {right}/{len(cases)} paragraphs ({100 * right / len(cases):.1f}%); "
        f"of {wanted} breaks {missed} missed, {wrong} wrong"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show")
    parser.add_argument("--development", action="store_true", help="leave out the held-out sets")
    options = parser.parse_args()
    sets = {"reported": list(reported())}
    if not options.development:
        sets["hard"] = marked_cases(Path(__file__).with_name("hard-sentences.txt"))
    for name in NEWS["development" if options.development else "held-out"].split():
        sets[name] = list(news(name))
    for splitter, split in splitters().items():
        print(splitter)
        for name, cases in sets.items():
            show = splitter == "catdesk" and options.show == name
            print(" ", measure(name, cases, split, show=show))


if __name__ == "__main__":
    main()
