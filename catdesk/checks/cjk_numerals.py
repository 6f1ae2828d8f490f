"""Numbers as Chinese, Japanese and Korean write them: 十五, 二〇二四, 1万2000, 3억 5천만."""

import re
import unicodedata
from decimal import Decimal

_DIGITS = "〇零一二三四五六七八九两兩壹貳贰參叁肆伍陸陆柒捌玖壱弐参"
_KOREAN_DIGITS = "영일이삼사오육칠팔구"
_SMALL = dict(zip("十拾百佰千仟십백천", (10, 10, 100, 100, 1000, 1000, 10, 100, 1000), strict=True))
LARGE = dict(zip("万萬만億亿억兆조", (4, 4, 4, 8, 8, 8, 12, 12), strict=True))
"""Powers of ten."""

_UNIT = f"[{''.join([*_SMALL, *LARGE])}]"
_ARABIC = r"\d{1,12}(?:[,，]\d{3}){0,3}(?:[.．]\d{1,6})?"
_HAN = f"[{_DIGITS}十拾百佰千仟万萬億亿兆]"
# 조 is also an article of a law, and 千 the kilo of 千克 and 千米.
_NOT_KILO = r"(?!千[克米瓦卡帕焦赫伏]|(?<=\d)조(?! ?[\d원달])|兆[瓦帕赫字])"
MIXED = rf"(?:{_ARABIC}(?:{_NOT_KILO}{_UNIT}){{1,3}}(?:(?<=[가-힣]) (?=\d))?){{1,8}}(?:{_ARABIC})?"
"""A pattern for digits with characters for their places."""
SPELLED = (
    rf"(?:{_NOT_KILO}{_HAN}){{1,24}}(?:[点點・][{_DIGITS}]{{1,6}}[万萬億亿]?)?"
    rf"|(?<![가-힣])(?:[{_KOREAN_DIGITS}]?[십백천만억]){{1,8}}[{_KOREAN_DIGITS}]?"
)
"""A pattern for a number in characters alone, which may also be part of a word."""

_TOKEN = re.compile(rf"{_ARABIC}|[{_DIGITS}]+(?:[点點・][{_DIGITS}]+)?|\S")


def value_of(numeral: str) -> Decimal:
    total = section = pending = Decimal(0)
    for token in _TOKEN.findall(numeral):
        if token in _SMALL:
            section, pending = section + (pending or 1) * _SMALL[token], Decimal(0)
        elif token in LARGE:
            amount, place = section + pending, Decimal(10) ** LARGE[token]
            # In 万亿 the second multiplies the first.
            total = (total + amount or 1) * place if total < place else total + amount * place
            section = pending = Decimal(0)
        else:
            pending = Decimal("".join(map(_digit, token)))
    return total + section + pending


def _digit(character: str) -> str:
    if character in _KOREAN_DIGITS:
        return str(_KOREAN_DIGITS.index(character))
    if character in ",，.．点點・":
        return "" if character in ",，" else "."
    return str(int(unicodedata.numeric(character, 2)))  # 两 and 兩 have no value in Unicode
