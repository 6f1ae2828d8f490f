"""Numbers that a translation may spell out."""

from functools import cache

import regex

# For each number, how its words start: cardinals, ordinals, months and the like. $ ends a word.
_STARTS = {
    "en": """0 zero no$ none nil midnight; 1 one first a$ an$ once single jan; 2 two second twice
    double both couple pair feb; 3 three third triple mar; 4 four quarter apr; 5 five fifth may;
    6 six jun; 7 seven jul; 8 eight aug; 9 nine ninth sep; 10 ten decade oct; 11 eleven nov;
    12 twelve twelfth dozen noon midday dec; 13 thirteen; 14 fourteen fortnight; 15 fifteen
    fortnight quarter; 16 sixteen; 17 seventeen; 18 eighteen; 19 nineteen; 20 twent; 24 clock;
    30 thirt half; 40 fort; 50 fift half; 60 sixt; 70 sevent; 80 eight; 90 ninet;
    100 hundred centur; 1000 thousand; 1000000 million""",
    "de": """0 null kein mitternacht; 1 ein erst jan; 2 zwei doppel beide feb; 3 drei dritt mär;
    4 vier apr; 5 fünf mai; 6 sechs jun; 7 sieb jul; 8 acht aug; 9 neun sep; 10 zehn jahrzehnt okt;
    11 elf nov; 12 zwölf dutzend mittag dez; 13 dreizehn; 14 vierzehn; 15 fünfzehn viertel;
    16 sechzehn; 17 siebzehn; 18 achtzehn; 19 neunzehn; 20 zwanzig; 24 uhr$; 30 dreißig dreissig
    halb; 40 vierzig; 50 fünfzig hälfte halb; 60 sechzig; 70 siebzig; 80 achtzig; 90 neunzig;
    100 hundert einhundert jahrhundert; 1000 tausend eintausend; 1000000 million""",
    "fr": """0 zéro aucun minuit; 1 un$ une$ premi janv; 2 deux second double févr; 3 trois tiers
    mars; 4 quatr quart avr; 5 cinq mai$; 6 six juin; 7 sept$ septi juil; 8 huit août; 9 neuf neuvi
    septembre; 10 dix dizaine décennie oct; 11 onz nov; 12 douz midi déc; 13 treiz; 14 quatorz;
    15 quinz quart; 16 seiz; 17 dix-sept; 18 dix-huit; 19 dix-neu; 20 vingt; 30 trent demi;
    40 quarant; 50 cinquant moitié; 60 soixant; 70 soixante-dix; 80 quatre-vingt;
    90 quatre-vingt-dix; 100 cent$ centaine centi siècle; 1000 mille millier; 1000000 million""",
    "es": """0 cero ningun; 1 un$ uno una primer enero; 2 dos segund doble febrero; 3 tres terc
    marzo; 4 cuatro cuart abril; 5 cinco quint mayo; 6 seis sext junio; 7 siete séptim julio;
    8 ocho octav agosto; 9 nueve noven septiembre; 10 diez décim década octubre; 11 once noviembre;
    12 doce diciembre; 13 trece; 14 catorce; 15 quince; 16 dieciséis; 17 diecisiete; 18 dieciocho;
    19 diecinueve; 20 veinte; 30 treinta media; 40 cuarenta; 50 cincuenta mitad; 60 sesenta;
    70 setenta; 80 ochenta; 90 noventa; 100 cien; 1000 mil$; 1000000 millón""",
    "cs": """0 nul žádn půlnoc; 1 jed prv led; 2 dva dvě dvo druh únor; 3 tři tří tře troj břez;
    4 čty čtvr dub; 5 pět pát květ; 6 šest červn červen; 7 sedm červenc červenec; 8 osm srp;
    9 devě devá deví září; 10 deset desát desít říj; 11 jedenáct listopad; 12 dvanáct poledn
    prosin; 13 třináct; 14 čtrnáct; 15 patnáct čtvrt; 16 šestnáct; 17 sedmnáct; 18 osmnáct;
    19 devatenáct; 20 dvac; 30 třic půl; 40 čtyřic; 50 padesát polovi; 60 šedesát; 70 sedmdesát;
    80 osmdesát; 90 devadesát; 100 sto$ sta$ stov stolet; 1000 tisíc; 1000000 milion milión""",
    "ro": """0 zero; 1 un$ unu una o$ prim întâi ian; 2 doi două doua dubl feb; 3 trei mart;
    4 patr apr; 5 cinci mai$; 6 șas şas iun; 7 șapt şapt iul; 8 opt aug; 9 nou sept; 10 zec deceni
    oct; 11 unsprezece noi; 12 doisprezece douăsprezece prânz dec; 13 treisprezece;
    14 paisprezece; 15 cincisprezece sfert; 20 douăzeci; 30 treizeci jumătate; 40 patruzeci;
    50 cincizeci jumătate; 60 șaizeci; 70 șaptezeci; 80 optzeci; 90 nouăzeci; 100 sut secol;
    1000 mie mii; 1000000 milio""",
}
_SPELLED_EVERYWHERE = 12
_ROMAN = regex.compile(r"\b(?=[IVX])(X{0,3})(IX|IV|V?I{0,3})(?:e|er|ème)?\b")
_ROMAN_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")


def is_spelled(number: int, plain: str, language: str) -> bool:
    """Whether the text has the number in words or in Roman numerals.

    In a language with no list of words, any number up to twelve is taken to be there.
    """
    if any(10 * len(t) + _ROMAN_UNITS.index(u) == number for t, u in _ROMAN.findall(plain)):
        return True
    if language in ("ja", "zh"):
        # Their numerals are read as numbers. These others have words: 半, 両, 双.
        return number in (0, 1, 2) or (number in (30, 50) and "半" in plain)
    if language not in _STARTS:
        return number <= _SPELLED_EVERYWHERE
    patterns = _patterns(language)
    if number in patterns and patterns[number].search(plain):
        return True
    # Twenty-five, zweihundert: each part is there, at the start of a word or inside one.
    if number < 100:
        parts = [number - number % 10, number % 10] if number > 20 and number % 10 else []
    else:
        unit = 100 if number < 1000 else 1000 if number < 10**6 else 10**6
        parts = [] if number % unit else [number // unit, unit]
    return bool(parts) and all(
        part in patterns and regex.search(patterns[part].pattern.removeprefix(r"\b"), plain.lower())
        for part in parts
    )


@cache
def _patterns(language: str) -> dict[int, regex.Pattern[str]]:
    entries = (entry.replace("$", r"\b").split() for entry in _STARTS[language].split(";"))
    return {
        int(number): regex.compile(rf"\b(?:{'|'.join(starts)})", regex.IGNORECASE)
        for number, *starts in entries
    }
