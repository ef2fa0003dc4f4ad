"""Chooses the gpiozero pin factory. gpiozero itself would try four in turn, and only warn."""

import os
import shlex
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from tempfile import TemporaryDirectory

from gpiozero.exc import PinUnknownPi
from gpiozero.pins import local
from gpiozero.pins.pi import PiBoardInfo

from whackalight.errors import BoardError, InputError
from whackalight.hardware.chips import Chip
from whackalight.hardware.ports import PinFactory
from whackalight.settings.pins import BACKENDS

VARIABLE = "GPIOZERO_PIN_FACTORY"
PACKAGES = {"gpiod": "'gpiod>=2.1'", "lgpio": "lgpio", "rpigpio": "rpi-lgpio"}
# These are words from the errors of the original RPi.GPIO. The second goes on to advise root.
RPI_GPIO_ERRORS = ("add edge detection", "No access to /dev/mem", "SOC peripheral base address")
INSTALLER = "On a Pi, sudo board/install.sh sets up a back end that works."


def how_to_install(backend: str) -> str:
    """Debian's own pip refuses to install anything, so only a venv's pip is ever advised."""
    if sys.prefix == sys.base_prefix:
        return f"Install the {backend} extra in a venv"
    pip = f"{shlex.quote(sys.executable)} -m pip"
    if not os.access(sys.prefix, os.W_OK):
        pip = f"sudo {pip}"
    first = f"{pip} uninstall RPi.GPIO; " if backend == "rpigpio" else ""
    return f"Run: {first}{pip} install {PACKAGES[backend]}"


def is_original_rpi_gpio(backend: str) -> bool:
    """rpi-lgpio takes the place of the original, under the same name."""
    return backend == "rpigpio" and not hasattr(import_module("RPi.GPIO"), "lgpio")


def why_not_original_rpi_gpio() -> str:
    return (
        "The original RPi.GPIO fails on Linux 6.6 or later, on a Pi 5, and in the service, which "
        "hides /dev/gpiomem. rpi-lgpio works in its place. On Pi OS, run: sudo apt install "
        f"python3-rpi-lgpio\n  If pip installed the original: {how_to_install('rpigpio')}"
    )


def requested_backend(setting: str) -> str:
    name = os.environ.get(VARIABLE, "").strip().lower() or setting
    if name not in BACKENDS:
        raise InputError(f"{VARIABLE}={name} is not supported. Use one of: {', '.join(BACKENDS)}.")
    return name


def pi_model() -> str:
    try:
        return f"Raspberry Pi {PiBoardInfo.from_revision(local.get_pi_revision()).model}"
    except (PinUnknownPi, OSError, ValueError):
        raise BoardError(
            "This is not a Raspberry Pi, so it has no pins to drive. To play here: whackalight sim"
        ) from None


def choose_backend(requested: str) -> str:
    """Return the first back end that imports, of those that the request allows."""
    problems = []
    for name in PACKAGES if requested == "auto" else [requested]:
        try:
            _import_backend(name)
        except (ImportError, RuntimeError, OSError) as error:
            problems.append(f"{name}: {error}. {how_to_install(name)}")
        else:
            return name
    raise BoardError("\n  ".join([f"No GPIO back end can be used. {INSTALLER}", *problems]))


def _import_backend(name: str) -> None:
    if name == "gpiod":
        if not hasattr(import_module("gpiod"), "request_lines"):
            raise ImportError("version 1 is too old")
    elif name == "lgpio":
        _import_lgpio()
        if not hasattr(sys.modules["lgpio"], "gpiochip_open"):
            raise ImportError("the installed package is an empty placeholder")
    else:
        # rpi-lgpio would import lgpio itself, and leave a FIFO in the working directory.
        with suppress(ImportError):
            _import_lgpio()
        import_module("RPi.GPIO")


def _import_lgpio() -> None:
    """On import, lgpio moves into LG_WD and opens a FIFO there. The folder can then be deleted."""
    if "lgpio" in sys.modules or not find_spec("lgpio"):
        import_module("lgpio")
        return
    with TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY")) as folder:
        os.environ["LG_WD"] = folder
        try:
            before = os.getcwd()  # noqa: PTH109
            os.chdir(before)
        except OSError:  # The directory has been deleted, or is another user's.
            before = "/"
        os.chdir(folder)
        try:
            import_module("lgpio")
        finally:
            os.chdir(before)


def open_factory(backend: str, chip: Chip) -> PinFactory:
    try:
        factory = _factory(backend, chip)
    except Exception as error:  # Each back end has an error type of its own.
        raise BoardError(
            f"{backend} cannot open {chip.path}: {error}. Run: whackalight doctor"
        ) from error
    # gpiozero shares one table of pins between its factories, which would mix up two chips.
    vars(factory)["pins"] = {}
    return factory


def _factory(backend: str, chip: Chip) -> PinFactory:
    """Each module is imported late, since it needs its back end to be installed."""
    if backend == "gpiod":
        from whackalight.hardware.gpiod_factory import GpiodFactory

        return GpiodFactory(str(chip.path))
    if backend == "lgpio":
        from whackalight.hardware.lgpio_factory import LgpioFactory

        return LgpioFactory(chip.number)
    from whackalight.hardware.rpigpio_factory import RpigpioFactory

    os.environ["RPI_LGPIO_CHIP"] = str(chip.number)
    return RpigpioFactory()
