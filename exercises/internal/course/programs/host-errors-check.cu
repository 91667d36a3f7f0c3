#include "check.h"

cudaError_t countUp(int *result, size_t n, int blockSize);

__global__ void checksOwnKernel() {}

// misreports makes one call, and returns whether it gave another error than the one wanted, or leaked.
static bool misreports(int *result, size_t n, int blockSize, cudaError_t want) {
    cudaGetLastError(); // This clears what an earlier call has left.
    size_t freeBefore = freeBytes();
    cudaError_t got = countUp(result, n, blockSize);
    if (got != want) {
        return fail("wrong-error", "With n = %zu, blocks of %d and %zu bytes free, it returns `%s`, and not `%s`.",
                    n, blockSize, freeBefore, cudaGetErrorName(got), cudaGetErrorName(want));
    }
    if (want != cudaSuccess && freeBytes() < freeBefore) {
        return fail("leak", "When it returns `%s`, it does not free its array.", cudaGetErrorName(got));
    }
    return leaks(freeBefore);
}

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    std::vector<int> result(n, -1), untouched(n, -1), want(n);
    for (int i = 0; i < n; i++) want[i] = i;

    // Versions of CUDA differ in the error that they give for too large a block.
    checksOwnKernel<<<1, 2048>>>();
    cudaError_t refusal = cudaGetLastError();

    const size_t tooMany = (size_t)1 << 34;
    if (misreports(result.data(), tooMany, 256, cudaErrorMemoryAllocation)) return 1;
    if (misreports(result.data(), n, 2048, refusal)) return 1;
    if (result != untouched) {
        return fail("wrong-error", "After a launch that was refused, it still copies garbage to `result`.");
    }

    // Even a small array does not fit on a card that is full.
    char *hog;
    cudaMalloc(&hog, freeBytes() - n);
    if (misreports(result.data(), n, 256, cudaErrorMemoryAllocation)) return 1;
    cudaFree(hog);

    if (misreports(result.data(), n, 1024, cudaSuccess)) return 1;
    return misreports(result.data(), n, 96, cudaSuccess) || differs("result", result.data(), want) || pass();
}
