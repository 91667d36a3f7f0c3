// The Collatz steps that take each number to one: with a branch in 64 bits, with a select in 32 bits,
// with runs of halvings done at once, and with a run of 32 numbers to a thread.
#include <cuda_runtime.h>

// No chain that starts at or below this leaves 32 bits.
#define COUNT 102400

__device__ int chainLength(long long value) {
    int steps = 0;
    while (value != 1) {
        if (value % 2 == 0) {
            value = value / 2;
        } else {
            value = 3 * value + 1;
        }
        steps++;
    }
    return steps;
}

__global__ void branch64(int *steps) {
    int id = threadIdx.x + blockIdx.x * blockDim.x;
    steps[id] = chainLength(id + 1);
}

__global__ void select32(int *steps) {
    int id = threadIdx.x + blockIdx.x * blockDim.x;
    int taken = 0;
    for (unsigned value = id + 1; value > 1; taken++) {
        value = (value & 1) ? 3 * value + 1 : value >> 1;
    }
    steps[id] = taken;
}

__global__ void skipZeros(int *steps) {
    int id = threadIdx.x + blockIdx.x * blockDim.x;
    unsigned value = id + 1;
    int taken = 0;
    while (true) {
        int zeros = __ffs(value) - 1;
        value >>= zeros;
        taken += zeros;
        if (value == 1) {
            break;
        }
        value = 3 * value + 1;
        taken++;
    }
    steps[id] = taken;
}

__global__ void runPerThread(int *steps, int run) {
    int first = (threadIdx.x + blockIdx.x * blockDim.x) * run;
    for (int id = first; id < first + run; id++) {
        steps[id] = chainLength(id + 1);
    }
}

int main() {
    int *steps;
    cudaMalloc(&steps, COUNT * sizeof(int));

    branch64<<<COUNT / 256, 256>>>(steps);
    select32<<<COUNT / 256, 256>>>(steps);
    skipZeros<<<COUNT / 256, 256>>>(steps);
    runPerThread<<<COUNT / 32 / 64, 64>>>(steps, 32);
    return cudaDeviceSynchronize();
}
