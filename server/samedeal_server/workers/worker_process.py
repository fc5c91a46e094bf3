"""The other end of a `Worker`: jobs come on standard input, and results leave on its output."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue

_NICENESS = 10


def _take_jobs(jobs: "SimpleQueue[bytes]") -> None:
    while size := int.from_bytes(sys.stdin.buffer.read(4)):
        jobs.put(sys.stdin.buffer.read(size))
    os._exit(0)  # The server has gone, however it went. A search in hand is of no use.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole group.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_take_jobs, args=(jobs,), daemon=True).start()
    while True:
        function, args, kwargs = pickle.loads(jobs.get())
        try:
            outcome = pickle.dumps((function(*args, **kwargs), None))
        except Exception as error:
            outcome = pickle.dumps((None, RuntimeError(f"{function.__name__} raised {error!r}")))
        try:
            sys.stdout.buffer.write(len(outcome).to_bytes(4) + outcome)
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main()
