// Many binary searches in one sorted table: random keys against sorted keys, and with the first steps taken in
// a sample of the table kept in shared memory.
#include <cuda_runtime.h>
#include <stdlib.h>

const int SIZE = 1 << 20;
const int QUERIES = 1 << 18;
const int SAMPLES = 256;

// The first place in [low, high) whose value is not below the key, or high if there is none.
__device__ int lowerBound(const int *values, int low, int high, int key) {
    while (low < high) {
        int middle = (low + high) / 2;
        if (values[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

__global__ void plain(const int *table, int size, const int *keys, int *places) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < QUERIES; i += gridDim.x * blockDim.x) {
        places[i] = lowerBound(table, 0, size, keys[i]);
    }
}

__global__ void sampled(const int *table, int size, const int *keys, int *places) {
    __shared__ int lastOfPart[SAMPLES];
    int step = size / SAMPLES;
    lastOfPart[threadIdx.x] = table[threadIdx.x * step + step - 1];
    __syncthreads();
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int key = keys[i];
    int part = lowerBound(lastOfPart, 0, SAMPLES - 1, key);
    places[i] = lowerBound(table, part * step, (part + 1) * step, key);
}

int main() {
    int *host = (int *)malloc(SIZE * sizeof(int));
    int *table, *randomKeys, *sortedKeys, *places;
    cudaMalloc(&table, SIZE * sizeof(int));
    cudaMalloc(&randomKeys, QUERIES * sizeof(int));
    cudaMalloc(&sortedKeys, QUERIES * sizeof(int));
    cudaMalloc(&places, QUERIES * sizeof(int));
    for (int i = 0; i < SIZE; i++) {
        host[i] = 3 * i;
    }
    cudaMemcpy(table, host, SIZE * sizeof(int), cudaMemcpyHostToDevice);
    unsigned seed = 3;
    for (int i = 0; i < QUERIES; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = (seed >> 4) % (3 * SIZE);
    }
    cudaMemcpy(randomKeys, host, QUERIES * sizeof(int), cudaMemcpyHostToDevice);
    for (int i = 0; i < QUERIES; i++) {
        host[i] = i * (3 * SIZE / QUERIES) + i % 5;
    }
    cudaMemcpy(sortedKeys, host, QUERIES * sizeof(int), cudaMemcpyHostToDevice);
    free(host);

    plain<<<QUERIES / 256, 256>>>(table, SIZE, randomKeys, places);
    plain<<<QUERIES / 256, 256>>>(table, SIZE, sortedKeys, places);
    plain<<<32, 256>>>(table, SIZE, randomKeys, places);
    sampled<<<QUERIES / SAMPLES, SAMPLES>>>(table, SIZE, randomKeys, places);
    return cudaDeviceSynchronize();
}
