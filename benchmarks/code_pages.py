"""How many samples chardet reads rightly, by the code pages that it may choose from."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import chardet

from catdesk.text.encoding import encodings_of

DATA = Path(__file__).resolve().parents[2] / "shared" / "data" / "wmt"
TEXTS = {"en": "newstest2014.en-fr", "fr": "newstest2014.en-fr", "de": "newstest2016.en-de"}
OLD = ["mac-roman", "cp850", "iso8859-15"]
SIGNS = ["½", "¼", "¾", "5 €", "£5", "20 °C", "©", "m²", "5 µm", "2 × 3", "§ 4", "–"]
SAMPLES = 15


def choices(language: str) -> dict[str, dict[str, Any]]:
    own = encodings_of([language])
    return {
        "The language's own": {"include_encodings": own},
        **{f"and {name}": {"include_encodings": [*own, name]} for name in OLD},
        "and all three": {"include_encodings": own + OLD},
        "The modern web's": {"encoding_era": chardet.EncodingEra.MODERN_WEB},
        "Any": {},
    }


def samples(language: str) -> Iterator[tuple[str, bytes]]:
    """News lines with an encoding. Those in ISO 8859-15 differ from Windows-1252."""
    lines = (DATA / f"{TEXTS[language]}.{language}").read_text("utf-8").splitlines()
    chance = random.Random(0)
    for sign in SIGNS * 8:
        words = chance.choice(lines).split()[: chance.choice((4, 20))]
        words.insert(chance.randrange(len(words) + 1), sign)
        yield "cp1252", " ".join(words).encode("cp1252", "ignore")
    for encoding in OLD:
        coded = (line.encode(encoding, "ignore") for line in lines)
        telling = [data for data in coded if data.decode(encoding) != data.decode("latin-1")]
        for data in chance.sample(telling, min(SAMPLES, len(telling))):
            yield encoding, data


def main() -> None:
    right: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for language in TEXTS:
        for encoding, data in samples(language):
            for name, options in choices(language).items():
                found = chardet.detect(
                    data, prefer_superset=True, exclude_encodings=("utf-7", "hz"), **options
                )["encoding"]
                read = data.decode(found or "ascii", "replace")
                right[name][encoding].append(read == data.decode(encoding))
    for name, results in right.items():
        print(
            name,
            *(f"{key}: {sum(each)} of {len(each)}" for key, each in results.items()),
            sep=" | ",
        )


if __name__ == "__main__":
    main()
