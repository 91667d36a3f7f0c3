"""Start-up and a trivial cell's round trip, on warpbook's kernel and on ipykernel.

Usage: kernel_bench.py [repeats]. Jupyter must find the spec `warpbook`.
Prints `name value` lines; each value is a median, in milliseconds.
"""

import statistics
import subprocess
import sys
import time

from jupyter_client.manager import start_new_kernel

ROUND_TRIPS = 100


def measure(kernel: str) -> tuple[float, float]:
    start = time.perf_counter()
    manager, client = start_new_kernel(kernel_name=kernel, stderr=subprocess.DEVNULL)
    ready = time.perf_counter() - start
    trips: list[float] = []
    try:
        for _ in range(ROUND_TRIPS):
            start = time.perf_counter()
            reply = client.execute_interactive("1 + 1", output_hook=lambda _: None, timeout=60)
            trips.append(time.perf_counter() - start)
            assert reply["content"]["status"] == "ok", reply
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return ready * 1e3, statistics.median(trips) * 1e3


def main() -> None:
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 5
    kernels = {"warpbook": "warpbook", "ipykernel": "python3"}
    runs = [{name: measure(spec) for name, spec in kernels.items()} for _ in range(repeats)]
    for name in kernels:
        print(f"{name}_startup_ms {statistics.median(run[name][0] for run in runs):.1f}")
        print(f"{name}_round_trip_ms {statistics.median(run[name][1] for run in runs):.3f}")


if __name__ == "__main__":
    main()
