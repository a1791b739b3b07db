"""Where things are: what ships with lexserver, what users made, and what can be rebuilt."""

import os
from collections.abc import Callable
from functools import cache as remembered
from importlib.util import find_spec
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel holds data/ and web/ inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "web").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
WEB = _ROOT / "web"


def home() -> Path:
    """The folder of everything that users made."""
    return _folder(os.environ.get("LEXSERVER_HOME"), platformdirs.user_data_path)


def cache() -> Path:
    """The folder of indexes that are built from dependencies."""
    return _folder(os.environ.get("LEXSERVER_CACHE"), platformdirs.user_cache_path)


def dependency(package: str) -> Path:
    """The folder of an installed data package, found without running its code."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError(f"{package} is not installed. Reinstall lexserver.")
    return Path(next(iter(spec.submodule_search_locations)))


@remembered
def _folder(setting: str | None, default: Callable[[str], Path]) -> Path:
    """Found once, so a relative setting stays put when a program changes its directory."""
    return Path(setting or default("lexserver")).expanduser().absolute()
