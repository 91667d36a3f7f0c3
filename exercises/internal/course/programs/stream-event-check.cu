#include "check.h"
#include "clock.h"

void bothThenCombine(cudaStream_t first, cudaStream_t second);

static int n, *left, *right, *both;
static int leftCalls, rightCalls, combineCalls;

// This takes long on few SMs, so that two can overlap.
__global__ void makeSlowly(int *part, int seed) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int value = i;
    for (int turn = 0; turn < 10000; turn++) value = (value * 3 + seed) & 0xffff;
    part[i] = value;
}

__global__ void combineParts(const int *left, const int *right, int *both) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    both[i] = left[i] + right[i];
}

void makeLeft(cudaStream_t stream) {
    leftCalls++;
    makeSlowly<<<n / 32, 32, 0, stream>>>(left, 1);
}

void makeRight(cudaStream_t stream) {
    rightCalls++;
    makeSlowly<<<n / 32, 32, 0, stream>>>(right, 2);
}

void combine(cudaStream_t stream) {
    combineCalls++;
    combineParts<<<n / 32, 32, 0, stream>>>(left, right, both);
}

static std::vector<int> takeResult() {
    std::vector<int> result(n);
    cudaMemcpy(result.data(), both, n * sizeof(int), cudaMemcpyDeviceToHost);
    for (int *array : {left, right, both}) cudaMemset(array, 0, n * sizeof(int));
    cudaDeviceSynchronize();
    return result;
}

int main(int argc, char **argv) {
    n = atoi(argv[1]);
    for (int **array : {&left, &right, &both}) cudaMalloc(array, n * sizeof(int));
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);

    double start = now();
    makeLeft(first);
    makeRight(first);
    combine(first);
    cudaDeviceSynchronize();
    double oneByOne = now() - start;
    std::vector<int> want = takeResult();

    leftCalls = rightCalls = combineCalls = 0;
    start = now();
    bothThenCombine(first, second);
    double waited = now() - start;
    cudaDeviceSynchronize();
    double took = now() - start;

    if (leftCalls != 1 || rightCalls != 1 || combineCalls != 1) {
        return fail("wrong-calls", "The three functions were called %d, %d and %d times. Call each once.",
                    leftCalls, rightCalls, combineCalls);
    }
    if (takeResult() != want) return fail("wrong-output", "`combine` ran before both parts were made.");
    if (waited > oneByOne / 4) {
        return fail("no-overlap", "The host waited %.0f µs. Let a stream do the waiting, with an event.", waited);
    }
    if (took > oneByOne * 3 / 4) {
        return fail("no-overlap", "It takes %.0f µs, and one stream takes %.0f, so the two parts do not overlap.",
                    took, oneByOne);
    }
    return pass();
}
