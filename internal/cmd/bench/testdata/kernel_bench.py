"""Start-up and a trivial cell's round trip, on warpbook's kernel and on ipykernel.

Usage: kernel_bench.py [repeats]. Jupyter must find the spec `warpbook`.
Prints `name value` lines; each value is a median, in milliseconds. Start-up ends at the
first reply, before the 0.2 s for which jupyter_client's wait_for_ready sleeps on any kernel.
"""

import statistics
import subprocess
import sys
import time

from jupyter_client.manager import KernelManager

ROUND_TRIPS = 100


def measure(kernel: str) -> tuple[float, float]:
    start = time.perf_counter()
    manager = KernelManager(kernel_name=kernel)
    manager.start_kernel(stderr=subprocess.DEVNULL)
    client = manager.client()
    client.start_channels()
    trips: list[float] = []
    try:
        client.kernel_info(reply=True, timeout=60)
        ready = time.perf_counter() - start
        client.wait_for_ready(timeout=60)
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
