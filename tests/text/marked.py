"""Paragraphs in which ‖ marks each break between sentences, and ⟦ ⟧ a list mark."""

import re
from pathlib import Path

Case = tuple[str, str, list[str]]
"""A language, a paragraph and its sentences."""


def marked_cases(path: Path) -> list[Case]:
    cases = []
    for line in path.read_text("utf-8").splitlines()[1:]:
        language, marked = line.split(" ", 1)
        sentences = [each.strip() for each in re.sub("⟦.*⟧", "", marked).split("‖")]
        cases.append((language, re.sub("‖ ?|[⟦⟧]", "", marked), sentences))
    return cases
