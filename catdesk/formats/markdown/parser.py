"""markdown-it, set up for GitHub's Markdown and made to say where inline markup stands."""

import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

MAX_DEPTH = 100
_Rule = Callable[[StateInline, bool], bool]
# Extensions that renderers widely have, which must come through as they are.
_EXTENSION = re.compile(
    "|".join(
        (
            r"\[\^[^\s\[\]]{1,100}\](?!\()",  # footnote
            r"\[\[[^\[\]\n]{1,200}\]\](?![(\[])",  # wiki link
            r"\{\{[^{}]{1,500}\}\}|\{%[^{}]{1,500}%\}|\{:[^{}\n]{1,200}\}",  # template, attributes
            r"\]\(\{[{%][^()\n]{1,300}\)",  # link to a template's address
            r"\$\$[^$]{1,1000}\$\$|\$(?![\s\d{(])[^$\n]{1,300}(?<![\s\\])\$(?![\w{])",  # formula
            r"(?<![\w:]):[a-z][a-z0-9_+-]{1,40}:(?!\w)",  # emoji
        )
    )
)


@cache
def parser() -> MarkdownIt:
    """Its `parse` gives blocks only; `inline.parse` reads what they hold."""
    options = {"inline_definitions": True, "store_labels": True, "maxNesting": MAX_DEPTH}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    # Nothing is rendered here, and a link that was refused would pass for text.
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]
    markdown.core.ruler.disable(["inline", "text_join"])
    markdown.inline.ruler.before("link", "extension", _placed(_extension))
    markdown.inline.ruler.at("backticks", _placed(rules_inline.backtick))
    for name in ("link", "image", "autolink", "html_inline"):
        markdown.inline.ruler.at(name, _placed(getattr(rules_inline, name)))
    return markdown


def _extension(state: StateInline, silent: bool) -> bool:
    found = _EXTENSION.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.push("extension", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _placed(rule: _Rule) -> _Rule:
    """The rule, noting in its last token where it matched, and where a link's text ended."""

    def placed(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > count:
            meta = state.tokens[-1].meta
            meta["span"] = (start, state.pos)
            if rule in (rules_inline.link, rules_inline.image):
                bracket = start + (rule is rules_inline.image)
                meta["text_end"] = state.md.helpers.parseLinkLabel(state, bracket)
        return True

    return placed
