"""A Trados memory against the same units as TMX: python -m benchmarks.sdltm [UNITS]"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.splicing import news_pairs, spliced
from catdesk.formats.sdltm import SdltmReader
from catdesk.formats.tmx.unit import TranslationUnit
from catdesk.formats.tmx.writer import write_tmx
from catdesk.memory.exchange import import_memory
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Tag, TagKind, Text
from tests.formats.trados import make_sdltm, segment

LANGUAGES = LanguagePair("en-US", "fr-FR")
ROUNDS = 3


def with_tags(unit: TranslationUnit) -> TranslationUnit:
    bold = Tag(1, TagKind.OPEN)
    source, target = (Text.of(bold, t[:9], bold.partner, t[9:]) for t in (unit.source, unit.target))
    return replace(unit, source=source, target=target)


def main(size: int) -> None:
    plain = spliced(news_pairs("fr"), size)
    units = (unit if number % 5 else with_tags(unit) for number, unit in enumerate(plain))
    with tempfile.TemporaryDirectory() as name:
        sdltm, tmx = Path(name, "units.sdltm"), Path(name, "units.tmx")
        rows = ((segment(unit.source), segment(unit.target)) for unit in units)
        make_sdltm(sdltm, rows, (LANGUAGES.source, LANGUAGES.target))
        bare = (replace(unit, origin="") for unit in SdltmReader(sdltm, LANGUAGES))
        write_tmx(tmx, LANGUAGES, bare)
        times: dict[Path, list[float]] = {sdltm: [], tmx: []}
        for _ in range(ROUNDS):
            for file, taken in times.items():
                memory, start = Path(name, "units.catmem"), time.process_time()
                import_memory(memory, file, LANGUAGES)
                taken.append(time.process_time() - start)
                memory.unlink()
        own, peer = map(min, times.values())
    print(
        f"{size:,} units, a fifth with tags, best of {ROUNDS}, in processor time: "
        f".sdltm {own:.2f} s, TMX {peer:.2f} s, ratio {own / peer:.2f} (target: at most 1)"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30_000)
