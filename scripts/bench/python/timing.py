"""Times a peer as contenders/timing.ts times the Node contenders, and answers in the same form."""

import json
import resource
import sys
import time
from collections.abc import Callable


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def report_timings(work: Callable[..., object]) -> None:
    """Calls `work` with the fields of the job on the command line."""
    request = json.loads(sys.argv[1])

    def seconds_of_call() -> float:
        start = time.perf_counter()
        work(**request["job"])
        return time.perf_counter() - start

    before = peak_bytes()
    first = seconds_of_call()
    growth = peak_bytes() - before
    warm = [seconds_of_call() for _ in range(request["calls"] - 1)]
    print(json.dumps({"seconds": [first, *warm], "growthBytes": growth}))
