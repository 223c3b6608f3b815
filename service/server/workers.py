"""Several workers, forked from one warm process.

uvicorn's own workers are spawned afresh, so they could not share one rate limit and one set of metrics.
"""

import logging
import os
import signal
import time
from collections.abc import Callable
from socket import socket

from service.runtime import logs, metrics

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)

_RESTART_PAUSE = 0.5


def supervise(count: int, work: Callable[[], None], listeners: list[socket]) -> int:
    """Replaces a worker that dies, passes a stop signal on to all, and returns the exit status."""
    # Signals are waited for rather than handled, so none can arrive between a fork and its bookkeeping.
    awaited = {*STOP_SIGNALS, signal.SIGCHLD}
    signal.signal(signal.SIGCHLD, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_BLOCK, awaited)
    workers = {_fork(number, work): number for number in range(count)}
    stopping = failed = False
    while workers:
        if (received := signal.sigwait(awaited)) in STOP_SIGNALS:
            stopping = True
            for listener in listeners:  # or the port would stay open after the workers stop accepting
                listener.close()
            for pid in workers:
                os.kill(pid, received)
        for pid in list(workers):
            ended, status = os.waitpid(pid, os.WNOHANG)
            if not ended:
                continue
            number = workers.pop(pid)
            if stopping:
                failed |= status != 0
                continue
            logs.write("error", "a worker ended and is replaced", status=os.waitstatus_to_exitcode(status))
            metrics.lost(number)
            time.sleep(_RESTART_PAUSE)
            workers[_fork(number, work)] = number
    return int(failed)


def _fork(number: int, work: Callable[[], None]) -> int:
    if pid := os.fork():
        return pid
    try:
        metrics.become(number)
        work()
    except BaseException:
        logging.getLogger("sudicka").exception("a worker failed")
        os._exit(1)
    os._exit(0)
