"""The fields that both of Nexis's layouts have."""

import re
from collections.abc import Sequence

from stancetree.corpus.archives.clippings import Clipping
from stancetree.corpus.archives.dates import date_in
from stancetree.corpus.archives.fields import Labels

LABELS = Labels(
    author="Byline, Author, Autor, Auteur, Autore, Verfasser, Firma, Signature",
    section="Section, Rubrik, Ressort, Rubrique, Sección, Sezione, Sectie, Rubriek, Seção",
    length="Length, Länge, Longueur, Longitud, Extensión, Lunghezza, Lengte",
    title="Headline, Überschrift, Titre",
    loaded="Load-Date, Update, Ladedatum, Date-Chargement, Date de chargement, Fecha de carga",
    other="Dateline, Highlight, Distribution, Source, Series, Name, Type, Edition, URL, Graphic, "
    "Notes, Correction, Correction-Date, Language, Publication-Type, Document-Type, Journal-Code, "
    "Subject, Organization, Person, Geographic, Company, Industry, Ticker, Country, State, City, "
    "Sprache, Grafik, Publikationstyp, Dokumenttyp, Zeitungs-Code, Quelle, Datumszeile, Thema, "
    "Langue, Origine-Depeche, Encart, Graphique, Type-Publication, Code-Revue, Sujet, Societe, "
    "Idioma, Tipo de publicación, Lingua, Taal",
)
COPYRIGHT = re.compile(r"(?i)(?:copyright\b|©|\(c\)|all rights reserved|alle rechte|tous droits)")
_LENGTH = re.compile(r"(?i)(\d[\d,. ]*) (?:words|wörter|mots|palabras|parole|woorden|palavras|ord)")
_PAGE = re.compile(r"(?i);? ?\b(?:Pg|Blz|Pág|Pag|S)\. .*")
_BY = re.compile(r"(?i)^(?:by|von|par|por|door) ")
_LONGEST_DATE = 40


def stated_length(block: str) -> int | None:
    """
    >>> stated_length("LÄNGE: 2.968 Wörter"), stated_length("He wrote 300 words")
    (2968, None)
    """
    found = (field := LABELS.field(block)) and _LENGTH.fullmatch(field.value)
    return int(re.sub(r"\D", "", found[1])[:9]) if found else None


def is_field(block: str) -> bool:
    return LABELS.is_known(block) or stated_length(block) is not None


def is_load_date(block: str) -> bool:
    """It follows the text, and in any language is a label with nothing but a date."""
    if not (field := LABELS.field(block)):
        return False
    return field.role == "loaded" or (
        len(field.value) < _LONGEST_DATE and bool(date_in(field.value))
    )


def clipping(
    title: str, outlet: str, date: str, fields: Sequence[str], body: Sequence[str], *, is_cut: bool
) -> Clipping:
    values = LABELS.values(fields)
    return Clipping(
        text="\n\n".join(body),
        title=values.get("title", title),
        outlet=outlet,
        author=_BY.sub("", values.get("author", "")),
        date=date_in(date),
        # What follows is a page, a version or a part of the section, which no one groups by.
        section=_PAGE.sub("", values.get("section", "").partition(";")[0]),
        is_cut=is_cut,
    )
