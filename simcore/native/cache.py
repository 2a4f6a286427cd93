"""Numba's cache on disk, made safe against what a full disk or a power cut leaves."""

import functools
import pickle
import sys
import zlib
from typing import Any

from numba.core import caching
from numba.core.runtime import rtsys


class _CheckedFiles(caching.IndexDataCacheFile):
    """A damaged file counts as a missing one. Code has a checksum, since it would run damaged.

    Code also carries its key, which names the CPU: two machines that share a cache can give their
    files the same number, so the index may point at the other's code.
    """

    def _load_index(self) -> Any:
        try:
            return super()._load_index()
        except Exception:  # a damaged pickle can raise anything
            return {}

    def load(self, key: Any) -> Any:
        try:
            checksum, code = super().load(key)
            if zlib.crc32(code) != checksum:
                return None
            made_for, data = pickle.loads(code)
            return data if made_for == (key, self._version) else None
        except Exception:
            return None

    def save(self, key: Any, data: Any) -> None:
        code = self._dump(((key, self._version), data))
        try:
            super().save(key, (zlib.crc32(code), code))
        except OSError:
            _announce_no_cache()


def enable_cache(dispatcher: Any) -> None:
    try:
        dispatcher.enable_caching()
    except RuntimeError:  # Numba found no folder that it can write to
        _announce_no_cache()
        return
    cache = dispatcher._cache
    cache._cache_file = _CheckedFiles(
        cache.cache_path, cache._impl.filename_base, cache._cache_file._source_stamp
    )
    # Numba would first load its whole library of functions, a third of a warm start.
    # Cached code needs only the runtime, and a compiler loads the rest for itself.
    rtsys.initialize(dispatcher.targetctx)
    cache.load_overload = cache._load_overload


def is_missing(dispatcher: Any, signature: Any) -> bool:
    """Whether it has a cache, and that lacks this code."""
    cache = dispatcher._cache
    if isinstance(cache, caching.NullCache):
        return False
    key = cache._index_key(signature, dispatcher.targetctx.codegen())
    return key not in cache._cache_file._load_index()


@functools.cache
def _announce_no_cache() -> None:
    print(
        "tablesim: no cache folder can be written, so every run compiles; set NUMBA_CACHE_DIR.",
        file=sys.stderr,
    )
