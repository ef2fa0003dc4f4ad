"""Writes the smallest workbook that a spreadsheet opens (Office Open XML, ECMA-376).

A spreadsheet has to guess a CSV's encoding, its separator and each cell's type. A workbook states
them, so "Zoë" and "007" stay as typed, and 5.11 is a number in every country.

Text goes in the table of shared strings, since some programs show text in a cell as blank.
XlsxWriter can do that only with every row in memory.
"""

import re
from collections.abc import Callable, Iterable
from html import escape
from io import TextIOWrapper
from itertools import chain, count
from string import ascii_uppercase
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATIONS = f"{SCHEMAS}/officeDocument/2006/relationships"
TYPES = "application/vnd.openxmlformats"
BOOK, SHEET, STRINGS = "xl/workbook.xml", "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
KINDS = {BOOK: "sheet.main", SHEET: "worksheet", STRINGS: "sharedStrings"}
OF_THE_BOOK = {"worksheet": "worksheets/sheet1.xml", "sharedStrings": "sharedStrings.xml"}
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A spreadsheet reads _x0041_ as the letter A, unless its first underscore is written _x005F_.
STARTS_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{1,4}_)")


def write_workbook(file: BinaryIO, rows: Callable[[], Iterable[Iterable[object]]]) -> None:
    """The rows are read twice, for the cells and then for their texts, so that none is held."""
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:

        def write(name: str, root: str, namespace: str, content: Iterable[str]) -> None:
            # `open` gives a part a fixed date. `writestr` reads the clock, and fails before 1980.
            with TextIOWrapper(archive.open(name, "w"), "utf-8") as part:
                part.writelines(chain([f'<{root} xmlns="{namespace}">'], content, [f"</{root}>"]))

        def relate(name: str, **targets: str) -> None:
            links = (
                f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
                for kind, target in targets.items()
            )
            write(name, "Relationships", f"{SCHEMAS}/package/2006/relationships", links)

        types = [f'<Default Extension="rels" ContentType="{TYPES}-package.relationships+xml"/>']
        for name, kind in KINDS.items():
            content_type = f"{TYPES}-officedocument.spreadsheetml.{kind}+xml"
            types.append(f'<Override PartName="/{name}" ContentType="{content_type}"/>')
        write("[Content_Types].xml", "Types", f"{SCHEMAS}/package/2006/content-types", types)
        relate("_rels/.rels", officeDocument=BOOK)
        relate("xl/_rels/workbook.xml.rels", **OF_THE_BOOK)
        sheet = f'<sheet xmlns:r="{RELATIONS}" name="Scores" sheetId="1" r:id="worksheet"/>'
        write(BOOK, "workbook", MAIN, [f"<sheets>{sheet}</sheets>"])
        write(SHEET, "worksheet", MAIN, _cells(rows()))
        write(STRINGS, "sst", MAIN, _texts(rows()))


def _cells(rows: Iterable[Iterable[object]]) -> Iterable[str]:
    texts = count()
    yield "<sheetData>"
    for number, row in enumerate(rows, 1):
        cells = (
            f'<c r="{column}{number}" t="s"><v>{next(texts)}</v></c>'
            if isinstance(value, str)
            else f'<c r="{column}{number}"><v>{value}</v></c>'
            for column, value in zip(ascii_uppercase, row, strict=False)
        )
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData>"


def _texts(rows: Iterable[Iterable[object]]) -> Iterable[str]:
    for value in chain.from_iterable(rows):
        if isinstance(value, str):
            text = escape(STARTS_AN_ESCAPE.sub("_x005F_", NOT_XML.sub("", value)))
            yield f'<si><t xml:space="preserve">{text}</t></si>'
