"""Markdown's prose without its markup, and the citation in its front matter."""

import re
from collections import defaultdict

import yaml
from markdown_it import MarkdownIt

from stancetree.readers.formats.blocks import as_document
from stancetree.readers.formats.kinds import FRONT_MATTER
from stancetree.readers.formats.markup import blocks_of, drop, parse_html, too_deep
from stancetree.records.document import Document
from stancetree.records.result import Source
from stancetree.text.limits import check_article
from stancetree.text.sentences import squeeze

_LINE_END = re.compile(r"\r\n?")
_EMBEDDED_IMAGE = re.compile(r"data:image/[\w.+-]+;base64,[\w+/=]+")
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+\]:?")
_FENCED = re.compile(
    r"(?m)^[ \t>]*+(?P<fence>`{3,}+|~{3,}+(?= ?\w+$)) ?(?P<language>\w*+)[^`\n]*+\n"
    r"(?P<lines>(?:(?![ \t>]*(?:```|~~~)).*\n)*+)[ \t>]*(?P=fence)[`~]*[ \t]*$"
)
_STRAY_FENCE = re.compile(r"(?m)~{3,}|^[ \t>]*+`{3,}(?:te?xt|md|markdown)?[ \t]*$")
_SENTENCE = re.compile(r"\w \w+[.!?][\"'”’)]*(?:\s|$)")
_MARKUP = re.compile(
    r"(?i)`[^`\n]*`|\\<|\]\(<|(?P<gap>\n[ \t]*\n)"
    r"|<(?:br|col|d[dt]|hr|img|input|li|link|meta|p|source|t[dhr]|wbr)[\s/>]"  # need no closing
    r"|(?P<inline>(?<=[^\s>] ))?<(?P<opens>!--|[!?]|[a-z][a-z\d-]*+(?=[\s>])(?![^<>]*/>))"
    r"|</(?P<closes>[a-z][a-z\d-]*)|(?P<arrow>-->)"
)
_LITERAL_BRACKET = "\ufdd0"  # a noncharacter, which Markdown passes through even inside code
_TOML_KEY = re.compile(r"(?m)^(\w+) *= *")


def read_markdown(markdown: str, name: str) -> Document:
    markdown = _LINE_END.sub("\n", markdown).replace("\xa0", " ")
    markdown = _FOOTNOTE_MARK.sub("", _EMBEDDED_IMAGE.sub("image", markdown))
    check_article(markdown)
    fields = {}
    if front := FRONT_MATTER.match(markdown):
        fields, markdown = _fields(front["fields"]), markdown[front.end() :]
    tree = parse_html(_as_html(markdown, name), name)
    drop(tree, tree.xpath("//pre[code]"))
    source = Source(
        title=fields.get("title") or squeeze(tree.xpath("string(//h1)")),
        author=fields.get("author") or fields.get("authors"),
        date=fields.get("date"),
    )
    return as_document(blocks_of(tree), source)


def _as_html(markdown: str, name: str) -> str:
    # In an article, an indented paragraph is prose and not code.
    parser = MarkdownIt("js-default", {"html": True, "maxNesting": 40}).disable(["code", "fence"])
    # Markdown would let a fence or a tag that is never closed swallow the rest of the document.
    prose = _STRAY_FENCE.sub("", _FENCED.sub(_unless_code, markdown))
    tokens = parser.parse(_with_unclosed_tags_as_text(prose))
    if any(token.level >= parser.options.maxNesting - 1 for token in tokens):
        raise too_deep(name)  # markdown-it would drop the rest without raising
    html: str = parser.renderer.render(tokens, parser.options, {})
    return html.replace(_LITERAL_BRACKET, "&lt;")


def _unless_code(block: re.Match[str]) -> str:
    may_be_prose = block["language"] in ("", "text", "txt", "md", "markdown")
    return f"\n{block['lines']}" if may_be_prose and _SENTENCE.search(block["lines"]) else ""


def _with_unclosed_tags_as_text(markdown: str) -> str:
    """A tag that opens in the middle of a sentence must close in the same paragraph."""
    characters, paragraph = list(markdown), 0
    opened: dict[str, list[tuple[re.Match[str], int]]] = defaultdict(list)
    for mark in _MARKUP.finditer(markdown):
        paragraph += bool(mark["gap"])
        if mark["opens"]:
            characters[mark.start()] = _LITERAL_BRACKET
            opened[mark["opens"].lower()].append((mark, paragraph))
        elif waiting := opened["!--" if mark["arrow"] else (mark["closes"] or "").lower()]:
            opening, began = waiting.pop()
            if opening["inline"] is None or began == paragraph:
                characters[opening.start()] = "<"
    return "".join(characters)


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
