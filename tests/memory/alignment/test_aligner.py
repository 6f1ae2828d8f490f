import random
import zlib

import docx
import pytest

from catdesk.errors import CatdeskError
from catdesk.memory.alignment import sentences
from catdesk.memory.alignment.aligner import align
from catdesk.memory.alignment.pairs import AlignedPair, Doubt
from catdesk.memory.alignment.review import AlignmentReview
from catdesk.memory.alignment.sentences import Sentence, joined, read_sentences
from catdesk.text.tagged import Text


def side(lines):
    return tuple(Sentence(Text.of(line)) for line in lines)


def sure(source, target):
    pairs = align(side(source), side(target))
    return [tuple(text.plain for text in pair.texts) for pair in pairs if pair.doubt is None]


@pytest.fixture
def news(shared):
    paths = (shared / f"wmt/newstest2016.en-ro.{code}" for code in ("en", "ro"))
    return [path.read_text("utf-8").split("\n") for path in paths]


def as_characters(line):
    """A language without spaces, which shares no word, number or sign with any other."""
    return "".join(chr(0x4E00 + zlib.crc32(word[:4].encode()) % 5000) for word in line.split())


@pytest.mark.parametrize("written", [str, as_characters])
def test_dropped_lines_and_a_missing_chapter_do_not_shift_the_rest(news, written):
    source, target = news[0][:400], list(map(written, news[1][:400]))
    kept = [line for at, line in enumerate(target) if at % 17 and not 100 < at < 200]
    found = sure(source, kept)
    right = set(found) & set(zip(source, target, strict=True))
    assert len(right) >= 0.97 * len(found)
    assert len(right) >= 0.85 * len(kept)


def test_unrelated_documents_give_no_sure_pair(news):
    assert sure(news[0][:120], news[1][900:1020]) == []


@pytest.mark.parametrize(
    ("target", "doubt"),
    [
        ("Warten Sie 5 Minuten an der Tür.", None),
        ("Warten Sie 8 Minuten an der Tür.", Doubt.NUMBERS),
        ("Wait at the door for 5 minutes.", Doubt.UNTRANSLATED),
    ],
)
def test_a_pair_in_its_right_place_can_still_be_doubtful(target, doubt):
    source = ["Valve 12", "Wait at the door for 5 minutes.", "Then call 112."]
    pairs = align(side(source), side(["Ventil 12", target, "Rufen Sie dann 112."]))
    assert [pair.doubt for pair in pairs] == [None, doubt, None]


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 90), (90, 1), (2, 700), (150, 140)])
def test_every_sentence_is_in_one_pair_in_order(rows, columns):
    chance = random.Random(rows)
    words = ["a", "valve", "7", "扉", "ประตู", "x" * 900, "9" * 5000]
    source, target = (
        side(" ".join(chance.choices(words, k=chance.randint(1, 9))) for _ in range(count))
        for count in (rows, columns)
    )
    pairs = align(source, target)
    assert tuple(each for pair in pairs for each in pair.source) == source
    assert tuple(each for pair in pairs for each in pair.target) == target


def test_tags_are_kept_where_they_correspond():
    english = b'<p>See <b>this</b>. Or <a href="en">that</a> <u>one</u>.</p>'
    german = '<p>Oder <a href="de">jenes</a><img src="x">, <b>dies</b> für dich.</p>'.encode()
    pair = AlignedPair(*(tuple(read_sentences("a.html", each, "en")) for each in (english, german)))
    assert list(map(str, pair.texts)) == [
        "See <1>this</1>. Or <2>that</2> one.",
        "Oder <2>jenes</2>, <1>dies</1> für dich.",
    ]


def test_formatting_corresponds_between_formats(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Close the ")
    paragraph.add_run("red").italic = True
    paragraph.add_run(" main ")
    paragraph.add_run("valve").bold = True
    paragraph.add_run(" now.")
    document.save(path := tmp_path / "a.docx")
    source = read_sentences(path.name, path.read_bytes(), "en")
    target = read_sentences("a.md", b"Fermez la **vanne** principale *rouge*.", "fr")
    assert list(map(str, AlignedPair(tuple(source), tuple(target)).texts)) == [
        "Close the <1>red</1> main <2>valve</2> now.",
        "Fermez la <2>vanne</2> principale <1>rouge</1>.",
    ]


def test_chinese_sentences_are_joined_without_a_space():
    assert joined(side(["关门。", "开灯。"])).text.plain == "关门。开灯。"


def test_a_bilingual_file_gives_the_side_in_the_language():
    data = b'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "Door"\nmsgstr "Tor"\n'
    read = [read_sentences("a.po", data, code)[0].text.plain for code in ("en", "de-AT")]
    assert read == ["Door", "Tor"]


def test_too_long_a_document_is_refused(monkeypatch):
    monkeypatch.setattr(sentences, "MAX_SENTENCES", 2)
    with pytest.raises(CatdeskError, match="more than 2 sentences"):
        read_sentences("a.txt", b"One.\nTwo.\nThree.", "en")


def test_corrections_lose_no_sentence_and_can_all_be_undone():
    source, target = side(f"s{n}" for n in range(12)), side(f"t{n}" for n in range(12))
    pairs = [AlignedPair((a,), (b,)) for a, b in zip(source, target, strict=True)]
    review, chance = AlignmentReview(pairs), random.Random(1)
    steps = [review.merge, review.split, review.split, review.drop, review.accept]
    steps += [lambda: review.shift(chance.choice(["source", "target"]), chance.choice([-1, 1]))] * 3
    for _ in range(400):
        review.current = chance.randrange(len(review.pairs))
        try:
            chance.choice(steps)()
        except CatdeskError:
            continue
        assert review.pair.source or review.pair.target
        assert tuple(each for pair in review.pairs for each in pair.source) == source
        assert tuple(each for pair in review.pairs for each in pair.target) == target
        assert all(pair.source and pair.target for pair in review.pairs if pair.doubt is None)
    while review.changed:
        review.undo()
    assert review.pairs == pairs


@pytest.mark.parametrize("target", ["", "<1>a", "</1>a<1>", "<1>a</1><1>b</1>"])
def test_an_edit_with_no_text_or_broken_tags_is_refused(target):
    review = AlignmentReview([AlignedPair(side("a"), side("b"), Doubt.PLACE)])
    with pytest.raises(CatdeskError):
        review.edit(Text.from_markup("<1>a</1>"), Text.from_markup(target))
    assert not review.changed
