"""What calamine loses from an .xlsx, and what would make it run out of memory."""

import re
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from stancetree.errors import InputError

UNSAVED = object()  # stands for a formula that has no saved value
_HARMLESS_SIZE, _HARMLESS_AREA, _MOST_EXPANSION = 100_000_000, 10_000_000, 200


class Xlsx:
    """Any other kind of workbook has no lost cells. Tags are matched in Strict's namespaces too."""

    def __init__(self, file: BinaryIO, path: Path) -> None:
        self._path, self._parts = path, dict[str, str]()
        if not is_zipfile(file):
            return
        self._archive = ZipFile(file)
        for part in self._archive.infolist():
            if part.file_size > max(_HARMLESS_SIZE, _MOST_EXPANSION * part.compress_size):
                raise self._too_large(f"expands to over {_MOST_EXPANSION} times its size")
        links = self._elements("xl/_rels/workbook.xml.rels", "Relationship")
        targets = {link["Id"]: "xl/" + re.sub("^/xl/", "", link["Target"]) for link in links}
        for sheet in self._elements("xl/workbook.xml", "sheet"):
            self._parts[sheet["name"]] = targets.get(sheet.get("id", ""), "")
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        codes |= {f["numFmtId"]: f["formatCode"] for f in self._elements("xl/styles.xml", "numFmt")}
        styles = self._elements("xl/styles.xml", "cellXfs/{*}xf")
        self._formats = {
            str(n): codes.get(xf.get("numFmtId", ""), "") for n, xf in enumerate(styles)
        }
        book = self._elements("xl/workbook.xml", "*")
        self._flags = {name for own in book for name in own if own[name] in ("1", "true")}

    def lost_cells(self, sheet: str) -> dict[tuple[int, int], Any]:
        """Return cells by row and column, from 1."""
        lost: dict[tuple[int, int], Any] = {}
        if not self._parts.get(sheet):
            return lost
        row = height = width = filled = 0
        with self._archive.open(self._parts[sheet]) as source:
            for _, cells in etree.iterparse(source, tag="{*}row", resolve_entities=False):
                row, column = int(cells.get("r", row + 1)), 0
                for cell in cells.iterfind("{*}c"):
                    column = coordinate_to_tuple(at)[1] if (at := cell.get("r")) else column + 1
                    if len(cell):
                        height, width, filled = max(height, row), max(width, column), filled + 1
                        if (value := self._lost(cell)) is not None:
                            lost[row, column] = value
                cells.clear()
        if height * width > max(_HARMLESS_AREA, 20 * filled):  # calamine fills in the rectangle
            raise self._too_large(f"has stray cells far from the rest, in the sheet {sheet!r}")
        return lost

    def _lost(self, cell: Any) -> Any:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        if cell.find("{*}f") is not None and cell.find("{*}is") is None:
            # Libraries that cannot calculate leave nothing or 0, and ask the next program to.
            is_placeholder = value in ("", "0") and "fullCalcOnLoad" in self._flags
            if value is None or is_placeholder or (value == "" and kind != "str"):
                return UNSAVED
        if kind != "n" or not value:
            return None
        shown_as = self._formats.get(cell.get("s", "0"), "")
        if value.isdecimal() and re.fullmatch("00+", shown_as):
            return value.zfill(len(shown_as))  # 7, shown as 007
        if value.startswith("-") and "yy" in shown_as.lower():  # a date before 1900
            return from_excel(
                float(value), MAC_EPOCH if "date1904" in self._flags else WINDOWS_EPOCH
            )
        return int(value) if value.isdecimal() and len(value) > 15 else None  # too long for a float

    def _elements(self, part: str, tag: str) -> list[dict[str, str]]:
        if part not in self._archive.namelist():
            return []
        root = etree.fromstring(self._archive.read(part), etree.XMLParser(resolve_entities=False))
        found = root.iterfind(f".//{{*}}{tag}")
        return [{name.rpartition("}")[2]: own.get(name) for name in own.attrib} for own in found]

    def _too_large(self, cause: str) -> InputError:
        return InputError(f"{self._path} {cause}. Save it as CSV.", "file_too_large")
