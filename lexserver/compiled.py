"""numba, set up once. Importing it costs a second, so nothing on the start-up path imports this."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from lexserver import paths

Function = TypeVar("Function", bound=Callable[..., Any])

# An installed package's own folder may be read-only.
numba.config.CACHE_DIR = str(paths.cache() / "numba")  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compile a loop over arrays. It releases the GIL, so threads run it on several cores.

    numba notices a change only in the kernel's own file: a kernel calls no kernel from another one.
    """
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
