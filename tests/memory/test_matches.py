import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catdesk.formats.tmx.unit import Context
from catdesk.memory.adjusting import adjusted
from catdesk.memory.concordance import Side
from catdesk.memory.differences import Difference, differences
from catdesk.memory.matches import Query
from catdesk.memory.memories import Memories
from catdesk.memory.similarity import Wording, match_percent
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text
from tests.memories import make_memory, unit
from tests.projects import EN_DE

text = Text.from_markup
tagged = st.lists(
    st.sampled_from(["a ", "valve", " ", "12", "1,5", ".", "<1>", "</1>", "<2/>", "<3>b</3>", "車"])
).map(lambda parts: text("".join(parts)))


def percent(one, other):
    return match_percent(Wording.of(text(one)), Wording.of(text(other)))


@pytest.fixture
def memories(tmp_path):
    return lambda *pairs: Memories(EN_DE, [make_memory(tmp_path / "m.catmem", *pairs)])


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Close the valve.", " Close the valve. ", 100),
        ("Caf\u00e9 <2/>", "Cafe\u0301 <1/>", 100),
        ("Close the valve.", "close the valve!", 99),
        ("Close valve 3.", "Close valve 4.", 99),
        ("Close valve 3.", "Close <1>valve</1> 4.", 98),
        ("Close the red valve", "Close the red valves", 87),
        ("Close the red valve", "Close the blue valve", 75),
        ("Lift loads ≥ 2 t", "Lift loads ≤ 2 t", 80),
        ("It costs £9", "It costs ¥9", 75),
        ("Keep it at -4 now", "Keep it at 4 now", 83),
        ("Pages 3-4", "Pages 3–4", 99),
        ("Fill 2 cm²", "Fill 2 cm³", 75),
        ("Close the val\u00adve.", "Close the valve.", 100),
        ("关闭阀门", "关闭房门", 75),
        ("Close the valve", "Nothing in common", 0),
        ("***", "---", 0),
    ],
)
def test_the_percentage_is_the_share_of_words_that_need_no_edit(one, other, expected):
    assert percent(one, other) == percent(other, one) == expected


def test_a_match_in_the_same_context_beats_a_newer_exact_match(memories):
    known = memories(
        unit("Open", "Offen", context=Context("Status", "Closed"), changed="2020-01-01T00:00:00Z"),
        unit("Open", "Öffnen", context=Context("New", "Save"), changed="2024-01-01T00:00:00Z"),
    )
    matches = known.matches(Query(text("Open"), Context("Status", "Closed")))
    assert [(str(m.target), m.in_context) for m in matches] == [("Offen", True), ("Öffnen", False)]
    assert str(known.matches(Query(text("Open")))[0].target) == "Öffnen"


def test_exact_matches_that_disagree_are_all_given_and_those_that_agree_once(memories):
    known = memories(
        *(unit("Open", f"Wort {'abcdefga'[n]}", context=Context(str(n))) for n in range(8))
    )
    assert len(known.matches(Query(text("Open")), limit=3)) == 7


def test_the_best_match_equals_a_full_scans(memories):
    chance = random.Random(1)
    vocabulary = ["".join(chance.choices("abcdef", k=chance.randint(2, 6))) for _ in range(150)]
    sources = [" ".join(chance.choices(vocabulary, k=chance.randint(3, 14))) for _ in range(1500)]
    known = memories(*((source, f"Ziel {n}") for n, source in enumerate(sources)))
    wordings = [Wording.of(text(source)) for source in sources]
    for source in chance.sample(sources, 25):
        query = text(" ".join(w if chance.random() < 0.7 else "zz" for w in source.split()))
        best = max(match_percent(Wording.of(query), other) for other in wordings)
        assert known.matches(Query(query), minimum=1)[0].percent == best


@pytest.mark.parametrize(
    ("old_source", "old_target", "source", "expected"),
    [
        (
            "Wait 5 of 10 days",
            "Von 10 Tagen 5 warten",
            "Wait 6 of 12 days",
            "Von 12 Tagen 6 warten",
        ),
        ("Pay 1,200.50", "1.200,50 zahlen", "Pay 13,000.75", "13.000,75 zahlen"),
        ("Add 2 litres", "2 Liter zugeben", "Add 2.5 litres", "2,5 Liter zugeben"),
        ("See section 2", "Siehe Abschnitt 2", "See section 2.5", "Siehe Abschnitt 2.5"),
        ("Add 2 litres", "Zwei Liter zugeben", "Add 3 litres", "Zwei Liter zugeben"),
        ("<1>A</1> <2>B</2>", "<2>b</2> <1>a</1>", "<3>A</3> <1>B</1>", "<1>b</1> <3>a</3>"),
        ("Press <1>Stop</1>", "<1>Stopp</1> drücken", "Press Stop", "Stopp drücken"),
        (
            "Press OK now",
            "Jetzt OK drücken",
            "Press <1>OK</1> now<2/>",
            "Jetzt <1>OK</1> drücken<2/>",
        ),
        ("Name:", "Name:", "Name: ", "Name: "),
    ],
)
def test_a_match_gets_the_new_sources_numbers_and_tags(old_source, old_target, source, expected):
    assert str(adjusted(text(old_source), text(old_target), text(source), EN_DE)) == expected


def test_french_thousands_are_kept_together():
    languages = LanguagePair("en", "fr")
    fitted = adjusted(text("Pay 5 now"), text("Payez 5"), text("Pay 12,000 now"), languages)
    assert fitted == text("Payez 12\u00a0000")


@given(tagged, tagged, tagged)
def test_a_fitted_match_has_no_tag_that_the_source_lacks(old_source, old_target, source):
    assert set(adjusted(old_source, old_target, source, EN_DE).tags) <= set(source.tags)


@given(tagged, tagged)
def test_the_differences_make_up_both_texts(old, new):
    pieces = differences(old, new)
    assert Text.join(p.text for p in pieces if p.kind is not Difference.ADDED) == old
    assert Text.join(p.text for p in pieces if p.kind is not Difference.REMOVED) == new


@pytest.mark.parametrize(
    ("phrase", "side", "found"),
    [
        ("SAFETY  valve", Side.SOURCE, ["safety</1> valve"]),
        ("ventil", Side.TARGET, ["ventil"]),
        ("ventil", Side.SOURCE, []),
        ("ÖL", Side.BOTH, ["Öl"]),
        ("it's", Side.BOTH, ["It’s"]),
        ('"oil" OR (', Side.BOTH, []),
        ("100%", Side.BOTH, ["100%"]),
        (" ", Side.BOTH, []),
    ],
)
def test_the_concordance_finds_a_phrase_as_it_is_typed(memories, phrase, side, found):
    known = memories(
        ("The <1>safety</1> valve", "Das Sicherheitsventil"), ("It’s 100% oil", "Reines Öl")
    )
    marked = [
        str(whole[start:end])
        for hit in known.concordance(phrase, side)
        for whole, spans in (
            (hit.entry.unit.source, hit.source_spans),
            (hit.entry.unit.target, hit.target_spans),
        )
        for start, end in spans
    ]
    assert marked == found


def test_a_memory_that_is_gone_is_named_and_the_others_still_answer(tmp_path):
    gone = make_memory(tmp_path / "gone.catmem", ("Open", "Offen"))
    known = Memories(EN_DE, [gone, make_memory(tmp_path / "here.catmem", ("Open", "Öffnen"))])
    gone.path.unlink()
    assert [str(match.target) for match in known.matches(Query(text("Open")))] == ["Öffnen"]
    assert "gone.catmem cannot be found" in known.faults[0]
    assert not gone.path.exists()
