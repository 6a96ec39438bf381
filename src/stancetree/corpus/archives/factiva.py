"""Factiva's HTML, either as it shows articles or with each field's code beside it."""

import re
from dataclasses import replace

from lxml.html import HtmlElement

from stancetree.corpus.archives.clippings import ENDS_EARLY, Clipping, Download
from stancetree.corpus.archives.dates import date_in
from stancetree.readers.formats.markup import paragraphs_of
from stancetree.text.sentences import squeeze

ARTICLE_CLASS = r"article [a-z]{2,4}Article"
ACCESSION = re.compile(r"\w+ [A-Za-z\d]{6,10}\d{8}\w*")
_TIME = re.compile(r"\d\d?[:.h]\d\d\b.{0,10}")


def read_factiva(page: HtmlElement, *, is_closed: bool) -> Download | None:
    articles = [div for div in page.iter("div") if re.match(ARTICLE_CLASS, div.get("class", ""))]
    if not any(own.xpath(".//*[@id='hd' or @class='index']") or _text(own) for own in articles):
        return None
    clippings = [_coded(own) or _shown(own) for own in articles]
    if not is_closed and not any(map(ACCESSION.fullmatch, paragraphs_of(articles[-1]))):
        clippings[-1] = replace(clippings[-1], is_cut=True)
    return Download("Factiva", clippings, None if is_closed else ENDS_EARLY)


def _coded(article: HtmlElement) -> Clipping | None:
    codes = {
        _line(code): _line(code.getnext())
        for code in article.xpath(".//td[@class='index'][following-sibling::td]")
    }
    if not codes:
        return None
    title, outlet, author, section = map(codes.get, ("HD", "SN", "BY", "SE"))
    text = _text(article) or "\n\n".join(filter(None, map(codes.get, ("LP", "TD"))))
    return Clipping(text, title, outlet, author, date_in(codes.get("PD", "")), section)


def _shown(article: HtmlElement) -> Clipping:
    """Only order tells the lines apart: section, headline, author, length, date, time, outlet."""
    heads = article.xpath("(div[@id='hd' or *[contains(@class, 'Headline')]])[1]")
    above = [_line(div) for head in heads for div in head.xpath("preceding-sibling::div")]
    below = heads[0].itersiblings("div") if heads else article.iterchildren("div")
    lines = [line for line in map(_line, below) if line and not _TIME.fullmatch(line)]
    dated = next((at for at, line in enumerate(lines) if date_in(line)), len(lines))
    date, outlet = [*lines[dated:], "", ""][:2]
    return Clipping(
        text=_text(article),
        title=_line(heads[0]) if heads else None,
        outlet=outlet,
        author=re.sub(r"(?i)^by ", "", " ".join(map(_line, article.xpath("div[@class='author']")))),
        date=date_in(date),
        section=next(filter(None, above), None),
    )


def _text(article: HtmlElement) -> str:
    return "\n\n".join(filter(None, map(_line, article.find_class("articleParagraph"))))


def _line(element: HtmlElement) -> str:
    return squeeze(" ".join(paragraphs_of(element)))
