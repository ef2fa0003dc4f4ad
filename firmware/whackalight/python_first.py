"""Keeps a pupil's random.py from hiding the module of that name.

Python looks for modules in the folder of the program that it runs, before it looks among its own.
The package imports this before anything that could be hidden.
"""

import os
import sys

NEEDED_MODULES = {
    *sys.stdlib_module_names,
    "whackalight",
    "whackalight_sim",
    "gpiozero",
    "PIL",
    "pygame",
    "pytest",
}


def _hidden_by(folder: str) -> set[str]:
    try:
        files = os.listdir(folder or ".")  # noqa: PTH208  (pathlib could be hidden.)
    except OSError:
        return set()
    return {file[:-3] for file in files if file.endswith(".py")} & NEEDED_MODULES


def _search_such_folders_last() -> None:
    for folder in list(sys.path):
        if os.__file__.rpartition(os.sep)[0] == folder:
            return  # This is Python's own library, which nothing further on can hide.
        if hidden := _hidden_by(folder):
            sys.path.remove(folder)
            sys.path.append(folder)
        for name in hidden:
            # The pupil's file has been imported already if `import random` stands above our line.
            file = os.path.abspath(os.path.join(folder, f"{name}.py"))  # noqa: PTH100, PTH118
            if getattr(sys.modules.get(name), "__file__", None) == file:
                del sys.modules[name]


_search_such_folders_last()
