"""numba, set up once. Importing it costs a second, so nothing on the start-up path imports this."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

from lexserver import paths

Function = TypeVar("Function", bound=Callable[..., Any])

# An installed package's own folder may be read-only.
numba.config.CACHE_DIR = str(paths.cache() / "numba")  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compile a loop over arrays. It releases the GIL, so threads run it on several cores.

    numba notices a change only in the kernel's own file: a kernel calls no kernel from another one.
    """
    compiled: Any = numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    with suppress(AttributeError):  # as under NUMBA_DISABLE_JIT
        compiled._cache._cache_file.__class__ = _CheckedFiles
        compiled._cache.__class__ = _QuickCache
    return cast(Function, compiled)


class _QuickCache(FunctionCache):
    """Compiled code needs only numba's allocator. numba would first load its whole compiler, and scipy."""

    def load_overload(self, sig: object, target_context: object) -> object:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _CheckedFiles(IndexDataCacheFile):
    """numba's cache files, each ending in a checksum, since it would run damaged machine code."""

    def save(self, key: object, data: object) -> None:
        # numba takes the next free name and lists it first, so a race or a kill could list other code.
        name = self._data_name(zlib.crc32(repr(key).encode()))
        with suppress(OSError):  # on a full disk, the kernel is only compiled again next time
            self._save_data(name, data)
            self._save_index(self._load_index() | {key: name})

    def _load_index(self) -> dict[object, str]:
        return super()._load_index() if _is_whole(self._index_path) else {}

    def _load_data(self, name: str) -> object:
        return super()._load_data(name) if _is_whole(self._data_path(name)) else None

    @contextmanager
    def _open_for_write(self, filepath: str) -> Iterator[BytesIO]:
        yield (content := BytesIO())
        with super()._open_for_write(filepath) as file:
            file.write(content.getvalue() + _checksum(content.getvalue()))


def _is_whole(path: str) -> bool:
    try:
        content = Path(path).read_bytes()
    except OSError:
        return False
    return len(content) > 4 and content[-4:] == _checksum(content[:-4])


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)
