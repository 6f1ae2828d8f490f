"""Each row has a right translation, which has no finding, and a wrong one, which has its check's."""

# ruff: noqa: E501

import subprocess
import sys

import pytest

from catdesk.checks.findings import CheckedSegment, CheckSettings
from catdesk.checks.registry import run_checks
from catdesk.text.languages import LanguagePair
from catdesk.text.tagged import Text

ROWS = """
units | en fr | Inject 2 ml | Injectez 2 millilitres | Injectez 2 cl
units | en de | Give 5 µg/kg | Gib 5 µg/kg | Gib 5 µg/g
units | en de | Rest 3 days | Ruhe an 3 Tagen | Ruhe 3 Wochen
units | en ru | Take 20 mg | Примите 20 миллиграммов | Примите 20 г
units | en ja | Take 20 mg | 20ミリグラムを飲む | 20グラムを飲む
units | en zh | Take 20 mg | 服用二十毫克 | 服用二十克
units | en ko | Add 3 litres | 3리터를 넣기 | 3밀리리터를 넣기
units | de en | Auf 90 °C heizen | Heat to 90 degrees | Heat to 90 °F
units | en es | A 7 kW motor | Un motor de 7 kilovatios | Un motor de 7 kWh
units | en pl | Pour 8 m³ | Wlej 8 metrów sześciennych | Wlej 8 m2
units | en de | Go 50 km/h | Fahre 50 Kilometer pro Stunde | Fahre 50 mph
units | en de | Mass (kg) | Masse (kg) | Masse (g)
units | en it | It is £12 | Costa 12 sterline | Costa 12 euro
units | en fr | Pay USD 80 | Payez 80 $ | Payez 80 CHF
units | en fr | A $4m loss | Une perte de 4 millions de dollars | Une perte de 4 millions d’euros
units | ja en | 500円です | It is ¥500 | It is $500
numbers | en de | 6 billion cells | 6 Mrd. Zellen | 6 Billionen Zellen
numbers | en es | 6 billion cells | 6 mil millones de células | 6 billones de células
numbers | en ru | 2.5 million cars | 2,5 млн машин | 2,5 миллиарда машин
numbers | en nl | 9 million bikes | 9.000.000 fietsen | 9 fietsen
numbers | en de | A £7bn deal | Ein Geschäft über 7 Milliarden Pfund | Ein Geschäft über 7 Mio. Pfund
numbers | en zh | 30 million users | 3000万用户 | 30万用户
numbers | en ko | 350,000,000 stars | 별 3억 5천만 개 | 별 3억 5백만 개
numbers | en ja | In 2024, 38 came | 二〇二四年に三十八人 | 二〇二四年に八十三人
numbers | zh en | 共两千零五人 | In all 2,005 | In all 2,500
numbers | en ja | Wait 7 | 七つ待つ | 八つ待つ
numbers | en de | Use 10⁻⁶ parts | Nimm 10^-6 Teile | Nimm 10⁶ Teile
numbers | en de | Below 4e-9 | Unter 4E-9 | Unter 4e9
numbers | en de | Plot x² here | Zeichne x² | Zeichne x³
signs | en fr | Age ≥ 18 | Âge >= 18 | Âge > 18
signs | en de | From > 2 to < 9 | Von über 2 bis unter 9 | Von < 2 bis > 9
signs | en de | If < $5 | Wenn nicht mehr als 5 $ | Wenn mehr als 5 $
signs | en de | If a < b | Wenn a < b | Wenn a > b
codes | en fr | Fit ZT-440/B | Montez ZT 440/B | Montez ZT-440/P
codes | en ja | Use 6GK7 now | 6GK7を使う | 6KG7を使う
codes | en de | Order HX-2210 | HX-2210-Ventil bestellen | Nummer 2210 bestellen
access-key | en fr | E&xit | &Quitter | Quitter
access-key | en ja | _Open | 開く(_O) | 開く
access-key | en de | Save &As | Speichern &unter | &Speichern &unter
markup | en de | A <em>new</em> <u>one</u> | <u>Ein</u> <em>neues</em> | <u>Ein <em>neues</u></em>
markup | en de | <a href="a.php">Go</a><br> | <a href='a.php'>Los</a><br/> | <a href="b.php">Los</a><br>
icu | en de | {g, select, f {Her} other {Its}} | {g, select, f {Ihr} other {Sein}} | {g, select, w {Ihr} other {Sein}}
icu | en ja | {n, plural, one {# cat} other {# cats}} | {n, plural, other {猫#匹}} | {n, plural, other {猫匹}}
icu | en cs | {n, plural, one {Cat} other {{who}s}} | {n, plural, one {A} few {B} other {{who}}} | {n, plural, other {{who}}}
icu | en de | By {d, date, short} | Bis {d, date, short} | Bis {d, Datum, kurz}
"""


def found(pair, source, target, **more):
    settings = CheckSettings(LanguagePair(*pair.split()))
    return run_checks(CheckedSegment(Text.of(source), Text.of(target), settings, **more))


@pytest.mark.parametrize("row", ROWS.strip().splitlines())
def test_the_wrong_translation_alone_has_a_finding(row):
    check, pair, source, right, wrong = row.split(" | ")
    assert found(pair, source, right) == []
    assert {finding.check for finding in found(pair, source, wrong)} == {check}


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("R&D costs", "Forschungskosten"),
        ("Salt &amp; pepper", "Salz und Pfeffer"),
        ("Set user_name", "Benutzernamen setzen"),
        ("3 to 5 million", "3 Millionen bis 5 Millionen"),
        ("A 5 m pole", "Ein 5 Meter langer Stab"),
        ("See https://a.org/en/b", "Siehe https://a.org/de/b"),
        ("9 in all", "9 Tage insgesamt"),
    ],
)
def test_lookalikes_raise_no_alarm(source, target):
    assert found("en de", source, target) == []


def test_a_finding_quotes_both_measures_and_points_at_the_targets():
    (finding,) = found("en de", "Pay €5", "Zahle 5 Dollar")
    assert finding.message == "The source has “€5”, but the target has “5 Dollar”."
    assert finding.span == (6, 14)


@pytest.mark.parametrize(
    ("note", "span"),
    [
        ("At most 5 characters.", (5, 6)),
        ("Button. maxLength=5", (5, 6)),
        ("At most 6 bytes.", (5, 6)),
        ("max. 6 chars", None),
        ("Up to 5 items", None),
    ],
)
def test_a_note_can_limit_the_length(note, span):
    assert [f.span for f in found("en de", "Open", "Öffnen", note=note)] == [span] * bool(span)


def test_a_case_between_tags_must_not_be_left_empty():
    names = {1: "{n, plural, one {", 2: "} other {", 3: "}}"}
    texts = map(Text.from_markup, ("<1/>Cat<2/>Cats<3/>", "<1/>Katzen<2/><3/>"))
    checked = CheckedSegment(*texts, CheckSettings(LanguagePair("en", "de")), tag_names=names)
    assert [each.message for each in run_checks(checked)] == ["The case “other” has no words."]


def test_babel_is_asked_once_for_a_language_and_then_not_loaded_again():
    code = (
        "import sys, catdesk.checks.registry, catdesk.checks.lexicon as words;"
        "print(sorted(words.measures('sw').at('dakika', 0)[1]), 'babel' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", code]).strip() for _ in range(2)]
    assert runs[1] == b"['minute'] False"
