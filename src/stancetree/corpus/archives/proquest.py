"""ProQuest's text and HTML: a headline, and then fields, of which the text is one."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from lxml.html import HtmlElement

from stancetree.corpus.archives.clippings import ENDS_EARLY, Clipping, Download
from stancetree.corpus.archives.dates import date_in
from stancetree.corpus.archives.fields import Labels, blocks_of, compact
from stancetree.corpus.archives.nexis_classic import COUNTER
from stancetree.readers.formats.markup import paragraphs_of
from stancetree.text.paragraphs import is_finished
from stancetree.text.sentences import squeeze

RULE = "_" * 40
ANCHOR = "DocID_MSTAR"
_LABELS = Labels(
    text="Full text, Volltext, Texte intégral, Texto completo, Testo completo, Texto integral",
    abstract="Abstract, Abstract (summary), Kurzfassung, Zusammenfassung, Résumé, Resumen, Resumo",
    title="Title, Titel, Titre, Título, Titolo",
    author="Author, Autor, Auteur, Autore",
    outlet="Publication title, Titel der Publikation, Publikationstitel, Titre de publication, "
    "Titre de la publication, Título de publicación, Título da publicação, Titolo pubblicazione",
    date="Publication date, Publikationsdatum, Erscheinungsdatum, Date de publication, "
    "Fecha de publicación, Data de publicação, Data di pubblicazione",
    section="Section, Abschnitt, Bereich, Rubrik, Rubrique, Sección, Seção, Sezione",
    citation="Publication info, Publikationsinfo, Informationen zur Publikation, "
    "Infos sur la publication, Información de publicación, Información de la publicación",
    other="Subject, Location, People, Company / organization, Business indexing term, "
    "Identifier / keyword, Thema, Sujet, Materia, Assunto, Soggetto",
)
_DOCUMENT_ID = re.compile(r"(?im)^[^:\n]{0,30}Pro ?Quest[^:\n]{0,30}: *\d[\d ]{5,}$")
_CREDIT = re.compile(r"(?i)(credit|caption|crédito):\s*(.*)")
_UNAVAILABLE = re.compile(r"(?i)(?:not|none) available\.?|nicht verfügbar\.?|no[nt]? disponible\.?")
_NEW_FIELD = "\ue000"


def proquest_text(page: HtmlElement, *, is_closed: bool) -> str:
    """Lay a page out as the text download is: a rule between articles, a gap between fields."""
    for anchor in page.xpath(f"//a[starts-with(@name, '{ANCHOR}')]"):
        anchor.tag, anchor.text = "p", RULE
    for label in page.xpath("//strong[not(ancestor::text)][contains(text(), ':')]"):
        if label.text and label.text.rstrip().endswith(":"):
            label.text = _NEW_FIELD + label.text
    for head in page.xpath("//head"):
        head.clear()
    text = "\n".join(paragraphs_of(page)).replace(_NEW_FIELD, "\n\n")
    return text + f"\n{RULE}" * (is_closed and bool(_DOCUMENT_ID.search(text)))


def read_proquest(text: str) -> Download | None:
    *closed, rest = map(blocks_of, re.split(rf"(?m)^[^\S\n]*{RULE}_*[^\S\n]*$", text))
    if not any(map(_is_surely_article, [*closed, rest])):
        return None
    clippings = [_clipping(record, is_closed=True) for record in closed if _is_article(record)]
    # After the last rule comes ProQuest's own small print, or else what is left of an article.
    ends_early = _is_article(rest) or bool(rest and "proquest" not in compact("".join(rest)))
    if ends_early:
        clippings.append(_clipping(rest, is_closed=False))
    return Download("ProQuest", _respelled(clippings), ENDS_EARLY if ends_early else None)


def _is_article(blocks: Sequence[str]) -> bool:
    """A download may also have a cover, a table of contents and a bibliography."""
    return bool(_LABELS.values(blocks)) or any(map(_DOCUMENT_ID.match, blocks))


def _is_surely_article(blocks: Sequence[str]) -> bool:
    roles = _LABELS.values(blocks).keys()
    is_cited = "citation" in roles or ("text" in roles and "outlet" in roles)
    return is_cited or any(map(_DOCUMENT_ID.match, blocks))


def _clipping(blocks: list[str], *, is_closed: bool) -> Clipping:
    blocks[0] = re.sub(rf"^{COUNTER}\s*", "", blocks[0])
    headline, *blocks = [*filter(None, blocks)] or [""]
    start = _text_at(blocks)
    end = _foot_at(blocks, start + 1) if start < len(blocks) else start
    body = "\n".join(blocks[start:end]).partition(":")[2]
    lines = [line for line in map(squeeze, body.split("\n")) if line]
    credits = {}
    while lines and (credit := _CREDIT.match(lines[-1])):
        credits[credit[1].lower()] = credit[2]
        lines.pop()
    fields = _LABELS.values([*blocks[:start], *blocks[end:]])
    values = {role: value.partition("\n")[0] for role, value in fields.items()}
    date, citation = values.get("date", ""), values.get("citation", "")
    text = "\n\n".join(lines)
    return Clipping(
        text="" if _UNAVAILABLE.fullmatch(text) else text,
        title=headline.partition("\n")[0],
        outlet=values.get("outlet", citation if ";" in citation else "").partition(";")[0],
        author=values.get("author") or credits.get("credit"),
        date=date_in(date) or date_in(date.replace(" ", "")) or date_in(citation),
        section=values.get("section", "").partition(";")[0],
        is_cut=not is_closed and (end == len(blocks) or "text" not in _LABELS.values(blocks)),
    )


def _text_at(blocks: Sequence[str]) -> int:
    fields = {at: field for at, block in enumerate(blocks) if (field := _LABELS.field(block))}
    roles = {field.role: at for at, field in reversed(fields.items())}
    if "text" in roles or "citation" in roles or "outlet" in roles:
        return roles.get("text", len(blocks))
    # In a language that we do not know, the text is the field with the most words.
    words = {at: len(field.value.split()) for at, field in fields.items() if not field.role}
    return max(words, key=words.__getitem__, default=len(blocks))


def _foot_at(blocks: Sequence[str], start: int) -> int:
    """A paragraph may start as a field does, but is not followed by nothing but fields."""
    fields = [_LABELS.field(block) for block in blocks]
    end = len(blocks)
    known = [at for at in range(start, end) if _LABELS.is_known(blocks[at])]
    end = next((at for at in known if all(fields[at + 1 : min(at + 3, end - 1)])), end)
    while end > start and fields[end - 1] and not _CREDIT.match(blocks[end - 1]):
        if known and is_finished(blocks[end - 1]):
            break
        end -= 1
    return end


def _respelled(clippings: list[Clipping]) -> list[Clipping]:
    """ProQuest now and then puts a space in a value, as in "Ne ws", which would split a group."""
    names = Counter(name for own in clippings for name in (own.outlet, own.section) if name)
    usual = {name.replace(" ", ""): name for name, _ in reversed(names.most_common())}

    def mended(name: str | None) -> str | None:
        return name and usual[name.replace(" ", "")]

    return [replace(c, outlet=mended(c.outlet), section=mended(c.section)) for c in clippings]
