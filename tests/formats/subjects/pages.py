"""HTML as libxml2's parser sees it, and Markdown as the HTML that it renders to."""

import json
import re

from lxml import etree, html
from markdown_it import MarkdownIt

from tests.formats.contract import Subject

PAGE = """<!DOCTYPE html>
<html lang=en><head><meta charset="windows-1252"><title>Ferry &amp; harbour</title>
<meta name="description" content='Times and "fares"'>
<style>p::after { content: "</p> one" }</style><script>if (a < b) say("<p>no")</script></head>
<body><h1 title=Welcome>Our <EM>new</EM>
  ferry</h1>
<p>Read <a id="t" href="a?b=1&c=2" title="All times">the <b>timetable</b></a> or
 <a href="/call">call <img src="p.png" alt="a phone"> us</a>,<br>
 run <code>ferry --list</code><!-- soon --> at&nbsp;the café.
<p translate="no">Acme Lines <span translate="yes">welcomes you</span>
<ul><li>One <span class="notranslate">Acme</span> boat<li>a &lt; b <i class="icon"></i> here</ul>
<pre>Deck   one
Deck   two</pre>
<form><input type="submit" value="Book now"><input type="hidden" value="token">
<select><option value="1">Adult</select><textarea placeholder="Your note">Dear crew</textarea>
</form></body></html>
"""
XHTML = """<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xml:lang="en"><head><title>Ferry</title></head>
<body><div>See <b>our</b> boat <ins>and <i>its</i> crew<div>on deck</div>at <u>noon</u></ins> or
<em>later</em>.<br/>Thank <a id="end"/>you.</div></body></html>
"""
MARKDOWN = """---
title: Ferry guide
layout: page
---
Our *new* ferry
===============

## Fares for `adults` ##

> Read [the **whole** timetable](times.html "All times"), the [rules] or
> <https://example.org>, ~~never~~ `ferry --list`, ![a _small_ boat](b.png 'At sea').
>
> 1. First line\\
>    second line, a \\* b &amp; c_d
>    - [x] press <kbd>Enter</kbd> <b title="Really">now</b>[^note]

| Deck | Use \\| purpose |
| ---- | --- |
| one | *cars* and `a \\| b` |
| one | |

    indented code

```sh
fenced code
```

<div align="center">
  <img src="a.png" alt="Our logo"> Made <i>at
  sea</i> by us
</div>

[rules]: rules.html "House rules"
[^note]: Only on **weekdays**.
"""
CODE = {"script", "style", "code", "kbd", "samp", "var", "math", "iframe"}
SHOWN_ATTRIBUTES = {"alt", "title", "placeholder", "label", "summary", "abbr", "aria-label"}


def is_shown(element, attribute):
    if attribute == "value":
        return element.get("type") in ("submit", "reset", "button")
    if attribute == "content":
        name = element.get("name") or element.get("property") or element.get("http-equiv", "")
        return bool(re.search("description|keywords|title", name.lower()))
    return attribute in SHOWN_ATTRIBUTES


def walk(element, translated=True):
    """("text", words) and ("markup", anything else), in order."""
    if not isinstance(element.tag, str):
        yield "markup", element.text
        return
    if element.tag in CODE or "notranslate" in element.get("class", ""):
        translated = False
    translated = element.get("translate", "yes" if translated else "no") == "yes"
    kind = "text" if translated else "markup"
    yield "markup", element.tag
    for attribute, value in element.items():
        names_language = "content-language" in " ".join(element.values()).lower()
        if translated and is_shown(element, attribute):
            yield "attribute", value
        elif attribute not in ("lang", "xml:lang", "dir") and not names_language:
            yield "markup", (attribute, value)
    yield kind, " " if element.tag == "br" else element.text or ""
    for child in element:
        yield from walk(child, translated)
        yield kind, child.tail or ""
    yield "markup", f"/{element.tag}"


def page(data):
    declares = re.search(rb"charset=|encoding=|^\xef\xbb\xbf", data)
    encoding = "utf-8" if data.startswith((b"<?xml", b"\xef\xbb\xbf")) or not declares else None
    return html.document_fromstring(data, html.HTMLParser(encoding=encoding))


def rendered(data):
    text = data.decode("utf-8-sig").replace("\r\n", "\n")
    head, _, body = text[3:].partition("\n---") if text.startswith("---") else ("", "", text)
    prose = r"(?mi)^([\w -]*(?:title|description|quote|lead-in)): (.*)"
    head = re.sub(r"(?m)^lang: .*", "", head)
    root = html.document_fromstring("<html><body></body></html>")
    etree.SubElement(root.body, "code").text = re.sub(prose, r"\1", head)
    for _, value in re.findall(prose, head):
        quoted = value.startswith('"')
        etree.SubElement(root.body, "p").text = json.loads(value) if quoted else value
    # What CommonMark does not know is rewritten into what it does.
    for extension, plain in (
        (r'(?<=# )<a id="[^"]*"></a>|(?m:^)<a id="[^"]*"></a>(?=.*\n[=-])', ""),  # a kept anchor
        (r"(?m)^(\[\^\w+\]:|: +|  ~ |\*\[\w+\]:) *", "-   "),
        (r"- \[x\] ", "- <var>x</var> "),
        (r"(?m)^:::.*", r"<!--\g<0>-->"),
        (r"\[\^\w+\]|(?<!\S):[a-z]+:|\$\$.*\$\$|\$\\omega.*?\$", r"<var>\g<0></var>"),
        (r"(?<!\]: )<(https?://[^>]*)>", r"<var>\1</var>"),
    ):
        body = re.sub(extension, plain, body)
    markup = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(body)
    root.body.append(html.fragment_fromstring(markup, create_parent="main"))
    return root


def subject(parse, **fields):
    def texts(data):
        found = list(walk(parse(data)))
        body = "".join(value for kind, value in found if kind == "text")
        values = [body, *(value for kind, value in found if kind == "attribute")]
        return [" ".join(value.split()) for value in values]

    def skeleton(data):
        found = walk(parse(data))
        words = ("text", "attribute")
        return [
            len("".join(value.split())) if kind in words else "".join(str(value).split())
            for kind, value in found
        ]

    return Subject(texts=texts, skeleton=skeleton, **fields)


def validate_page(data):
    root = page(data)
    if data.startswith(b'<?xml version="1.0" encoding="UTF-8"?>\n<html'):
        etree.fromstring(data)
    assert len(root.xpath("//*[@id='t']")) <= 1


def validate_markdown(data):
    shown = "".join(value for kind, value in walk(rendered(data)) if kind == "text")
    assert not re.search(r"w\d+x[^y]*y\s*(?:\*\*|~~|\]\()", shown), "markup has become text"


SUBJECTS = [
    subject(
        page,
        fixtures={"ferry.html": lambda: PAGE.encode("cp1252"), "ferry.xhtml": XHTML.encode},
        shared=["formats/html/*"],
        validate=validate_page,
    ),
    subject(
        rendered,
        fixtures={"ferry.md": lambda: MARKDOWN.replace("\n", "\r\n").encode()},
        shared=["formats/markdown/*"],
        validate=validate_markdown,
    ),
]
