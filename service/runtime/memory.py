"""Keeps large requests from leaving memory behind, and the garbage collector from walking their data.

A full collection stops every thread for as long as it takes to visit all objects, which is a tenth of a
second in the middle of the largest request. So full collections are made rare, and each is brought forward
to the moment before a thread takes up a request, when there is little to visit.
"""

import ctypes
import gc
import platform

# Both count collections of the middle generation. The largest request causes fewer than their difference.
_FULL_COLLECTION_DUE, _FULL_COLLECTION_FORCED = 10, 80
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def tune_memory() -> None:
    """Sets the collector's and the allocator's thresholds for a server."""
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTION_FORCED)
    if platform.libc_ver()[0] == "glibc":
        # Unless they are set, these two grow with the largest block, and some 50 MB are never given back.
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 1024 * 1024)
        mallopt(_M_TRIM_THRESHOLD, 4 * 1024 * 1024)


def collect_if_due() -> None:
    """Runs a full collection now, if the next request could otherwise cause one."""
    if gc.get_count()[2] > _FULL_COLLECTION_DUE:
        gc.collect()
