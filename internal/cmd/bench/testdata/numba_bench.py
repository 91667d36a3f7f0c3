"""Three kernels on Numba's CUDA simulator. Usage: numba_bench.py [repeats=3]

Prints `name value` lines: threads a second, from the median wall time of the launch alone.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable

os.environ["NUMBA_ENABLE_CUDASIM"] = "1"
import numpy as np
from numba import cuda, float32

Array = np.ndarray
TILE = 16
BLOCK = 256
N = 16384  # elements of a vector
W = 32  # the width of a matrix


@cuda.jit
def vecadd(a: Array, b: Array, c: Array, n: int) -> None:
    i = cuda.blockIdx.x * cuda.blockDim.x + cuda.threadIdx.x
    if i < n:
        c[i] = a[i] + b[i]


@cuda.jit
def matmul(a: Array, b: Array, c: Array, w: int) -> None:
    sa = cuda.shared.array((TILE, TILE), float32)
    sb = cuda.shared.array((TILE, TILE), float32)
    tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
    row, col = cuda.blockIdx.y * TILE + ty, cuda.blockIdx.x * TILE + tx
    acc = float32(0)
    for p in range(w // TILE):
        sa[ty, tx] = a[row, p * TILE + tx]
        sb[ty, tx] = b[p * TILE + ty, col]
        cuda.syncthreads()
        for k in range(TILE):
            acc += sa[ty, k] * sb[k, tx]
        cuda.syncthreads()
    c[row, col] = acc


@cuda.jit
def reduce_blocks(a: Array, out: Array) -> None:
    s = cuda.shared.array(BLOCK, float32)
    t = cuda.threadIdx.x
    s[t] = a[cuda.blockIdx.x * BLOCK + t]
    cuda.syncthreads()
    step = BLOCK // 2
    while step > 0:
        if t < step:
            s[t] += s[t + step]
        cuda.syncthreads()
        step //= 2
    if t == 0:
        out[cuda.blockIdx.x] = s[0]


def bench(name: str, threads: int, launch: Callable[[], None], out: Array, want: Array, reps: int) -> None:
    wall: list[float] = []
    for _ in range(reps):
        out[...] = -1
        start = time.perf_counter()
        launch()
        wall.append(time.perf_counter() - start)
        np.testing.assert_array_equal(out, want)
    print(name, threads / statistics.median(wall), flush=True)


def main() -> None:
    reps = int(sys.argv[1]) if len(sys.argv) > 1 else 3
    rng = np.random.default_rng(1)

    def digits(*shape: int) -> Array:
        return rng.integers(0, 10, shape).astype(np.float32)

    a, b, c = (digits(N) for _ in range(3))
    bench("VectorAdd", N, lambda: vecadd[N // BLOCK, BLOCK](a, b, c, N), c, a + b, reps)

    x, y, z = (digits(W, W) for _ in range(3))
    grid = (W // TILE, W // TILE)
    bench("TiledMatMul", W * W, lambda: matmul[grid, (TILE, TILE)](x, y, z, W), z, x @ y, reps)

    values = digits(4096)
    sums = digits(values.size // BLOCK)
    want = values.reshape(-1, BLOCK).sum(1)
    bench("Reduction", values.size, lambda: reduce_blocks[sums.size, BLOCK](values, sums), sums, want, reps)


if __name__ == "__main__":
    main()
