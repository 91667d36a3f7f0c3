// Pi from random darts: one block against many, float against double with a square root, and the generator's
// state in a register against in global memory.
#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

const int DARTS = 1 << 22;
const int THREADS = 32768;

__device__ unsigned nextRandom(unsigned *state) {
    unsigned x = *state;
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
    *state = x;
    return x;
}

__global__ void inFloat(const unsigned *seeds, int *hits, int darts) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = seeds[i];
    int inside = 0;
    for (int k = 0; k < darts; k++) {
        float x = nextRandom(&state) / 4294967296.0f;
        float y = nextRandom(&state) / 4294967296.0f;
        if (x * x + y * y <= 1.0f) {
            inside++;
        }
    }
    hits[i] = inside;
}

__global__ void inDouble(const unsigned *seeds, int *hits, int darts) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = seeds[i];
    int inside = 0;
    for (int k = 0; k < darts; k++) {
        double x = nextRandom(&state) / 4294967295.0;
        double y = nextRandom(&state) / 4294967295.0;
        if (sqrt(x * x + y * y) <= 1.0) {
            inside++;
        }
    }
    hits[i] = inside;
}

__global__ void stateInGlobal(unsigned *seeds, int *hits, int darts) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    hits[i] = 0;
    for (int k = 0; k < darts; k++) {
        float x = nextRandom(&seeds[i]) / 4294967296.0f;
        float y = nextRandom(&seeds[i]) / 4294967296.0f;
        if (x * x + y * y <= 1.0f) {
            hits[i]++;
        }
    }
}

int main() {
    size_t bytes = THREADS * sizeof(unsigned);
    unsigned *host = (unsigned *)malloc(bytes);
    for (int i = 0; i < THREADS; i++) {
        host[i] = (i + 1) * 2654435761u;
    }
    unsigned *seeds;
    int *hits;
    cudaMalloc(&seeds, bytes);
    cudaMalloc(&hits, THREADS * sizeof(int));
    cudaMemcpy(seeds, host, bytes, cudaMemcpyHostToDevice);
    free(host);

    inFloat<<<1, 1024>>>(seeds, hits, DARTS / 1024);
    inFloat<<<THREADS / 256, 256>>>(seeds, hits, DARTS / THREADS);
    inDouble<<<THREADS / 256, 256>>>(seeds, hits, DARTS / THREADS);
    stateInGlobal<<<THREADS / 256, 256>>>(seeds, hits, DARTS / THREADS);
    return cudaDeviceSynchronize();
}
