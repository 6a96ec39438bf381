"""Three made-up articles, as each news database would deliver them."""

import textwrap
from dataclasses import dataclass
from io import BytesIO

import docx


@dataclass(frozen=True)
class Story:
    title: str
    author: str
    day: int
    paragraphs: tuple[str, ...]


OUTLET, SECTION = "The Valley Gazette", "Opinion"
STORIES = [
    Story(
        "EXCLUSIVE: Trams to return",
        "Ann Example",
        3,
        (
            "LEEDS: Trams are good for the town, and the café owners along the route say so to "
            "anyone who will listen.",
            "Make no mistake: the rails will pay for themselves.",
        ),
    ),
    Story("Keep the buses", "Bo Sample", 14, ("Trams are bad.", "SMITH: I said “no” twice.")),
    Story("A week of soup", "Cy Model", 25, ("Soup is nice in the winter.", "So is fresh bread.")),
]
WORDS = {
    "en": "{n} of 3 DOCUMENTS|March {d}, 2021 Monday|Byline|Section|Length|words|Load-Date|Body"
    "|End of Document|Full text|Author|Publication title|Publication date",
    "de": "Dokument {n} von 3|Montag {d}. März 2021|Autor|Rubrik|Länge|Wörter|Update|Textkörper"
    "|Ende des Dokuments|Volltext|Autor|Titel der Publikation|Publikationsdatum",
    "fr": "Document {n} de 3|lundi {d} mars 2021|Auteur|Rubrique|Longueur|mots|Date-Chargement"
    "|Corps|Fin du document|Texte intégral|Auteur|Titre de publication|Date de publication",
}
_NAMES = "counter date byline section length words loaded body end text author outlet published"


def _each(language):
    for number, story in enumerate(STORIES, start=1):
        words = WORDS[language].format(n=number, d=story.day).split("|")
        yield story, dict(zip(_NAMES.split(), words, strict=True))


def _classic(language):
    for story, say in _each(language):
        yield from (say["counter"], OUTLET, say["date"], story.title)
        yield f"{say['byline'].upper()}: {story.author}"
        yield f"{say['section'].upper()}: {SECTION}; Pg. 4"
        yield f"{say['length'].upper()}: {len(' '.join(story.paragraphs).split())} {say['words']}"
        yield from story.paragraphs
        yield from (f"{say['loaded'].upper()}: April 1, 2021", "GRAPHIC: A tram.")
        yield "Copyright 2021 Valley Press"


def nexis_text(language="en"):
    blocks = ["Download Request: All Documents", *_classic(language)]
    return "\n\n".join(textwrap.fill(block, 78) for block in blocks) + "\n"


def nexis_page(language="en"):
    blocks = "".join(f"<DIV><P><SPAN>{block}</SPAN></P></DIV>\n" for block in _classic(language))
    return f"<HTML><HEAD></HEAD><BODY>{blocks}</BODY></HTML>"


def rtf(text):
    escaped = "".join(sign if sign.isascii() else rf"\u{ord(sign)}?" for sign in text)
    return ("{\\rtf1\\ansi " + escaped.replace("\n", "\\par\n") + "}").encode()


def nexis_rtf(language="en"):
    return rtf("\n".join(_classic(language)))


def nexis_word(language="en", stories=3):
    word = docx.Document()
    lines = ["Job Number: 1", f"Documents ({stories})", "1. May 5, 2020 in review", "Search: tram"]
    for story, say in list(_each(language))[:stories]:
        lines += [story.title, OUTLET, say["date"], "Copyright 2021 Valley Press"]
        lines += [f"{say['section']}:\xa0{SECTION}; Pg. 4", f"{say['length']}:\xa09 {say['words']}"]
        lines += [f"{say['byline']}:\xa0{story.author}", say["body"], "", *story.paragraphs]
        lines += ["Graphic", "A tram.", f"\n{say['loaded']}:\xa0April 1, 2021", f"\n{say['end']}"]
    for line in lines:
        word.add_paragraph(line)
    word.save(file := BytesIO())
    return file.getvalue()


def _factiva(articles):
    divs = "".join(f'<div class="article enArticle">{article}</div>\n' for article in articles)
    return f"<html><head><title>Factiva</title></head><body>{divs}</body></html>"


def _paragraphs(story):
    return "".join(f'<p class="articleParagraph">{text}</p>' for text in story.paragraphs)


def factiva_page(language="en"):
    return _factiva(
        f'<div>{SECTION}</div><div id="hd"><span>{story.title}</span></div>'
        f'<div class="author">By {story.author}</div><div>9 words</div><div>{say["date"]}</div>'
        f"<div>09:30</div><div>{OUTLET}</div><div>VGAZ</div>{_paragraphs(story)}"
        f"<p>Valley Press</p><p>Document VGAZ0000202103{story.day:02}eh330000a</p>"
        for story, say in _each(language)
    )


def factiva_codes(language="en"):
    def table(story, date):
        cells = {"SE": SECTION, "HD": story.title, "BY": story.author, "PD": date, "SN": OUTLET}
        cells |= {"TD": _paragraphs(story), "AN": "Document VGAZ000020210301eh330000a"}
        rows = (f'<tr><td class="index"><b>{k}</b></td><td>{v}</td></tr>' for k, v in cells.items())
        return f"<table>{''.join(rows)}</table>"

    return _factiva(table(story, say["date"]) for story, say in _each(language))


def _proquest_fields(story, say):
    return {
        say["author"]: [story.author],
        "Abstract": ["Something about the town."],
        say["text"]: [*story.paragraphs, "CAPTION: A tram."],
        "Index terms": ["Trams; Soup"],
        say["outlet"]: [f"{OUTLET}; Leeds"],
        say["published"]: [say["date"]],
        say["section"]: [SECTION],
        "ProQuest document ID": [f"10000000{story.day}"],
    }


def proquest_text(language="en"):
    blocks = []
    for story, say in _each(language):
        fields = _proquest_fields(story, say).items()
        blocks += ["_" * 60, story.title, *(f"{k}: " + "\n".join(v) for k, v in fields)]
    return "\n\n".join([*blocks, "_" * 60, "Database copyright 2021 ProQuest LLC."])


def proquest_page(language="en"):
    return "".join(
        f'<div><a name="DocID_MSTAR_{story.day}"></a><p>{story.title}</p>'
        + "".join(
            f"<p><strong>{label}: </strong>{'</p><p>'.join(lines)}</p>"
            for label, lines in _proquest_fields(story, say).items()
        )
        + "</div>\n"
        for story, say in _each(language)
    )


def ris(_language="en"):
    return "".join(
        f"TY  - NEWS\nTI  - {story.title}\nAU  - {story.author}\nJF  - {OUTLET}\nSE  - {SECTION}\n"
        f"PY  - 2021\nDA  - 2021/03/{story.day:02}/\nAB  - "
        + "\n\n".join(story.paragraphs)
        + "\nER  - \n\n"
        for story in STORIES
    )


TEXT_LAYOUTS = [
    nexis_text,
    nexis_page,
    factiva_page,
    factiva_codes,
    proquest_text,
    proquest_page,
    ris,
]
LAYOUTS = [*TEXT_LAYOUTS, nexis_word, nexis_rtf]


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()
