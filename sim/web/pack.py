"""Zips a folder with its Python compiled, which saves a browser seconds. It runs under Pyodide."""

import py_compile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def pack(folder: str, archive: str, optimize: int) -> None:
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=9) as zipped:
        for file in sorted(Path(folder).rglob("*.*")):
            name = str(file.relative_to(folder))
            if file.suffix == ".py":
                py_compile.compile(str(file), "/compiled", name, doraise=True, optimize=optimize)
                zipped.write("/compiled", f"{name}c")
            elif file.is_file() and file.suffix != ".otf":  # The page has its own typeface.
                zipped.write(file, name)
