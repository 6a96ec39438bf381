"""Articles in each format, made as the tests need them."""

import io
import textwrap
import zlib

import docx

from stancetree.examples import free_buses

TITLE, *PARAGRAPHS = free_buses().strip().split("\n\n")
TEXT = "\n\n".join([TITLE, *PARAGRAPHS])
SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q\n"


def line(text, y, *, x=72, size=10, turn="1 0 0 1"):
    """Draw one line of a PDF, `y` points from the top. Courier's letters are 0.6 sizes wide."""
    return f"BT /F {size} Tf {turn} {x} {792 - y} Tm <{text.encode('cp1252').hex()}> Tj ET\n"


def lines(texts, y=100, *, step=12, **place):
    return "".join(line(text, y + step * n, **place) for n, text in enumerate(texts) if text)


def wrapped(paragraphs, *, width=60, indent=""):
    """Break paragraphs into lines, with either an indent or an empty line to tell them apart."""
    blocks = (textwrap.wrap(text, width, initial_indent=indent) for text in paragraphs)
    return [text for block in blocks for text in (block if indent else [*block, ""])]


def pdf(*pages, info="", trailer="", page_keys=""):
    """Build a PDF with a page for each string of drawing commands, or each deflated stream."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = zlib.compress(page.encode()) if isinstance(page, str) else page
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {page_keys}"
            f" /Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Filter /FlateDecode /Length {len(stream)} >>\n"
            f"stream\n{stream.decode('latin-1')}\nendstream",
        ]
    objects.append(f"<< {info} >>")
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, start=1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    ending = (
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info {len(objects)} 0 R {trailer} >>"
    )
    return f"{body}{table}{ending}\nstartxref\n{len(body)}\n%%EOF\n".encode("latin-1")


def article_pdf():
    body = wrapped(PARAGRAPHS)
    return pdf(line(TITLE, 70, size=18) + lines(body[:9]), lines(body[9:]))


def saved(word):
    word.save(file := io.BytesIO())
    return file.getvalue()


def article_docx():
    word = docx.Document()
    word.add_heading(TITLE, 0)
    for paragraph in PARAGRAPHS:
        word.add_paragraph(paragraph)
    return saved(word)


def page(body, *, title=f"{TITLE} | Gazette", head=""):
    """Put a body amid a news site's usual clutter."""
    return (
        f"<!DOCTYPE html><html><head><title>{title}</title>{head}<script>let a = '<p>';</script>"
        "</head><body><header><nav><a href='/'>Home</a> <a href='/join'>Subscribe</a></nav>"
        "</header><div class='cookie-banner'><p>We use cookies to count visits.</p></div>"
        f"{body}<aside><h3>Most read</h3><ul><li><a href='/a'>Is the new bridge safe?</a></ul>"
        "</aside><footer><p>© 2019 Gazette. All rights reserved.</p></footer></body></html>"
    )


def article_html(paragraphs=PARAGRAPHS, *, after="", **options):
    body = "".join(f"<p>{paragraph}</p>\n" for paragraph in paragraphs)
    return page(f"<article><h1>{TITLE}</h1>{body}</article>{after}", **options)
