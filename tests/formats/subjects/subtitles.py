"""SRT and WebVTT."""

import html
import re

from tests.formats.contract import Subject

SRT = """1
00:00:01,000 --> 00:00:03,500 X1:1 X2:9 Y1:1 Y2:9
{\\an8}<i>The ferry is late,
and a < b.</i>

2
00:00:04,000 --> 00:00:05,000
- <font color="red">Who</font> said <b>so <u>loudly</u></b>?
- 1984

3
00:00:06,000 --> 00:00:07,000

4
00:00:08,000 --> 00:00:09,000
Tom &amp; Jerry
"""
VTT = """WEBVTT - harbour
Language: en

STYLE
::cue(.loud) { color: red }

NOTE made for the tests

opening
00:01.000 --> 00:03.500 line:0
<v Captain>The ferry <00:02.000>is <c.loud>very <00:03.000><b>late</b></c>,
so a &lt; b &amp; c.

00:00:04.000 --> 00:00:05.000
<i>Nobody</i> minds <lang en>it</lang>.
"""
TIMING = re.compile(r"[\d:,.]+ --> [\d:,.]+.*")
SRT_TAG = re.compile(r"</?(?:[biu]|font[^>]*)>|\{\\[^}]*\}")
VTT_TAG = re.compile(r"<[^>]*>")


def split(data):
    """The text of each cue, and all other lines."""
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig")
    cues, rest, in_cue = [], [], False
    for line in re.split(r"\r\n|\r|\n", text):
        in_cue = in_cue and line != "" and "-->" not in line
        if in_cue:
            cues[-1] += line + "\n"
            continue
        rest.append(re.sub(r"^Language: .*", "Language", line))
        if "-->" in line:
            assert TIMING.fullmatch(line)
            cues.append("")
            in_cue = True
    return cues, rest


def skeleton(tag):
    return lambda data: (split(data)[1], [tag.findall(cue) for cue in split(data)[0]])


def validate_srt(data):
    outside = [line for line in split(data)[1] if line and not TIMING.fullmatch(line)]
    assert all(line.isdigit() for line in outside)


def validate_vtt(data):
    cues, rest = split(data)
    assert rest[0].startswith("WEBVTT")
    assert not any(re.match(r"w\d+x", line) for line in rest)
    for cue in cues:
        times = re.findall(r"<([\d:.]+)>", cue)
        assert times == sorted(times)
        assert not re.search(r"<|&(?!\w+;)", VTT_TAG.sub("", cue))


SUBJECTS = [
    Subject(
        fixtures={"ferry.srt": lambda: SRT.replace("\n", "\r\n").encode()},
        shared=["formats/srt/*"],
        texts=lambda data: [SRT_TAG.sub("", cue).replace("\u2060", "") for cue in split(data)[0]],
        skeleton=skeleton(SRT_TAG),
        validate=validate_srt,
    ),
    Subject(
        fixtures={"ferry.vtt": VTT.encode},
        shared=["formats/vtt/*"],
        texts=lambda data: [html.unescape(VTT_TAG.sub("", cue)) for cue in split(data)[0]],
        skeleton=skeleton(VTT_TAG),
        validate=validate_vtt,
    ),
]
