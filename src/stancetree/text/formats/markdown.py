"""Markdown's prose without its markup, and the citation in its front matter."""

import re

import yaml
from markdown_it import MarkdownIt

from stancetree.result import Source
from stancetree.text.document import Document
from stancetree.text.formats.kinds import FRONT_MATTER
from stancetree.text.formats.markup import drop, paragraphs_of, parse_html, too_deep
from stancetree.text.limits import check_article
from stancetree.text.sentences import squeeze

_LINE_END = re.compile(r"\r\n?")
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]:?")
_TOML_KEY = re.compile(r"(?m)^(\w+) *= *")


def read_markdown(markdown: str, name: str) -> Document:
    markdown = _LINE_END.sub("\n", markdown)
    markdown = _FOOTNOTE_MARK.sub("", _EMBEDDED_IMAGE.sub("image", markdown))
    check_article(markdown)
    fields = {}
    if front := FRONT_MATTER.match(markdown):
        fields, markdown = _fields(front["fields"]), markdown[front.end() :]
    tree = parse_html(_as_html(markdown, name), name)
    drop(tree, tree.xpath("//pre[code] | //s"))
    source = Source(
        title=fields.get("title") or squeeze(tree.xpath("string(//h1)")),
        author=fields.get("author") or fields.get("authors"),
        date=fields.get("date"),
    )
    return Document("\n\n".join(paragraphs_of(tree)), source)


def _as_html(markdown: str, name: str) -> str:
    # In an article, an indented paragraph is prose and not code.
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": 40}).disable("code")
    tokens = parser.parse(markdown)
    if any(token.level >= parser.options.maxNesting - 1 for token in tokens):
        raise too_deep(name)  # markdown-it would drop the rest without raising
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html


def _fields(front_matter: str) -> dict[str, str]:
    """Read YAML, or TOML's simple `key = value` lines, with every value left as it was typed."""
    try:
        fields = yaml.load(_TOML_KEY.sub(r"\1: ", front_matter), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError):
        # Hand-typed titles often hold a bare colon, which YAML refuses.
        fields = dict(re.findall(r"""(?m)^(\w+) *[:=] *["']?(.*?)["']?$""", front_matter))
    if not isinstance(fields, dict):
        return {}
    return {key.lower(): _as_text(value) for key, value in fields.items()}


def _as_text(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return "; ".join(name for name in names if isinstance(name, str))
