// Keeping the values below a limit, in any order. Output slots come from an atomic for each value (with half and
// with a hundredth kept), an atomic for each warp, a shared counter, or a scan within the block.
#include <cuda_runtime.h>
#include <stdlib.h>

const int BLOCK = 256;

__global__ void atomicPerValue(const int *in, int *out, int *count, int n, int limit) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && in[i] < limit) {
        out[atomicAdd(count, 1)] = in[i];
    }
}

__global__ void atomicPerWarp(const int *in, int *out, int *count, int n, int limit) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int lane = threadIdx.x & 31;
    int value = i < n ? in[i] : limit;
    unsigned keepers = __ballot_sync(0xffffffffu, value < limit);
    int base = 0;
    if (lane == 0 && keepers != 0) {
        base = atomicAdd(count, __popc(keepers));
    }
    base = __shfl_sync(0xffffffffu, base, 0);
    if (value < limit) {
        out[base + __popc(keepers & ((1u << lane) - 1))] = value;
    }
}

__global__ void sharedCounter(const int *in, int *out, int *count, int n, int limit) {
    __shared__ int kept;
    __shared__ int base;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) {
        kept = 0;
    }
    __syncthreads();
    int value = i < n ? in[i] : limit;
    int slot = 0;
    if (value < limit) {
        slot = atomicAdd(&kept, 1);
    }
    __syncthreads();
    if (threadIdx.x == 0) {
        base = atomicAdd(count, kept);
    }
    __syncthreads();
    if (value < limit) {
        out[base + slot] = value;
    }
}

__global__ void blockScan(const int *in, int *out, int *count, int n, int limit) {
    __shared__ int sums[BLOCK];
    __shared__ int base;
    int t = threadIdx.x;
    int i = blockIdx.x * BLOCK + t;
    int value = i < n ? in[i] : limit;
    sums[t] = value < limit;
    for (int reach = 1; reach < BLOCK; reach *= 2) {
        __syncthreads();
        int left = t >= reach ? sums[t - reach] : 0;
        __syncthreads();
        sums[t] += left;
    }
    if (t == BLOCK - 1) {
        base = atomicAdd(count, sums[t]);
    }
    __syncthreads();
    if (value < limit) {
        out[base + sums[t] - 1] = value;
    }
}

int main() {
    int n = 1000000;
    int *host = (int *)malloc(n * sizeof(int));
    unsigned seed = 99;
    for (int i = 0; i < n; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = (seed >> 16) % 1000;
    }
    int *in, *out, *counts;
    cudaMalloc(&in, n * sizeof(int));
    cudaMalloc(&out, n * sizeof(int));
    cudaMalloc(&counts, 5 * sizeof(int));
    cudaMemcpy(in, host, n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(counts, 0, 5 * sizeof(int));
    free(host);

    int blocks = (n + BLOCK - 1) / BLOCK;
    atomicPerValue<<<blocks, BLOCK>>>(in, out, counts, n, 500);
    atomicPerValue<<<blocks, BLOCK>>>(in, out, counts + 1, n, 10);
    atomicPerWarp<<<blocks, BLOCK>>>(in, out, counts + 2, n, 500);
    sharedCounter<<<blocks, BLOCK>>>(in, out, counts + 3, n, 500);
    blockScan<<<blocks, BLOCK>>>(in, out, counts + 4, n, 500);
    return cudaDeviceSynchronize();
}
