"""Times a peer as contenders/timing.ts times the Node contenders, and answers in the same form."""

import json
import sys
import time
from collections.abc import Callable


def report_timings(work: Callable[..., object]) -> None:
    """Calls `work` with the fields of the job on the command line."""
    request = json.loads(sys.argv[1])
    seconds = []
    for _ in range(request["calls"]):
        start = time.perf_counter()
        work(**request["job"])
        seconds.append(time.perf_counter() - start)
    print(json.dumps({"seconds": seconds}))
