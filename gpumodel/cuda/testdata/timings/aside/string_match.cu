// Counting a pattern in a DNA string: a thread to a position, with and without stopping at the first mismatch,
// a thread to a chunk, and a shared window.
#include <cuda_runtime.h>
#include <stdlib.h>

const int POSITIONS = 1 << 20;
const int LENGTH = 16;
const int THREADS = 256;
const int CHUNK = 256;

__device__ bool matches(const char *text, const char *pattern, int length) {
    for (int k = 0; k < length; k++) {
        if (text[k] != pattern[k]) {
            return false;
        }
    }
    return true;
}

__global__ void stopEarly(const char *text, const char *pattern, int length, int *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (matches(text + i, pattern, length)) {
        atomicAdd(count, 1);
    }
}

__global__ void compareAll(const char *text, const char *pattern, int length, int *count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int same = 0;
    for (int k = 0; k < length; k++) {
        same += text[i + k] == pattern[k];
    }
    if (same == length) {
        atomicAdd(count, 1);
    }
}

__global__ void threadPerChunk(const char *text, const char *pattern, int length, int *count) {
    int start = (blockIdx.x * blockDim.x + threadIdx.x) * CHUNK;
    int found = 0;
    for (int i = start; i < start + CHUNK; i++) {
        if (matches(text + i, pattern, length)) {
            found++;
        }
    }
    if (found > 0) {
        atomicAdd(count, found);
    }
}

__global__ void sharedWindow(const char *text, const char *pattern, int length, int *count) {
    __shared__ char window[THREADS + LENGTH];
    __shared__ char wanted[LENGTH];
    int t = threadIdx.x;
    int i = blockIdx.x * THREADS + t;
    window[t] = text[i];
    if (t < length) {
        window[THREADS + t] = text[i + THREADS];
        wanted[t] = pattern[t];
    }
    __syncthreads();
    if (matches(window + t, wanted, length)) {
        atomicAdd(count, 1);
    }
}

int main() {
    const char letters[] = "ACGT";
    size_t bytes = POSITIONS + LENGTH;
    char *host = (char *)malloc(bytes);
    unsigned seed = 11;
    for (int i = 0; i < POSITIONS + LENGTH; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = letters[seed >> 30];
    }
    char *text, *pattern;
    int *counts;
    cudaMalloc(&text, bytes);
    cudaMalloc(&pattern, LENGTH);
    cudaMalloc(&counts, 4 * sizeof(int));
    cudaMemcpy(text, host, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(pattern, host + 5000, LENGTH, cudaMemcpyHostToDevice);
    cudaMemset(counts, 0, 4 * sizeof(int));
    free(host);

    stopEarly<<<POSITIONS / THREADS, THREADS>>>(text, pattern, LENGTH, counts);
    compareAll<<<POSITIONS / THREADS, THREADS>>>(text, pattern, LENGTH, counts + 1);
    threadPerChunk<<<POSITIONS / CHUNK / THREADS, THREADS>>>(text, pattern, LENGTH, counts + 2);
    sharedWindow<<<POSITIONS / THREADS, THREADS>>>(text, pattern, LENGTH, counts + 3);
    return cudaDeviceSynchronize();
}
