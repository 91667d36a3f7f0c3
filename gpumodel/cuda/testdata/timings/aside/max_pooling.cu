// Two-by-two max pooling over a stack of feature maps: a thread to an output, the same with paired loads,
// a thread to an input with atomics, and a block to a map.
#include <cuda_runtime.h>
#include <stdlib.h>

const int MAPS = 64;
const int SIDE = 256;
const int HALF = SIDE / 2;
const int INPUTS = MAPS * SIDE * SIDE;
const int OUTPUTS = MAPS * HALF * HALF;

__global__ void threadPerOutput(const int *in, int *out, int side) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int half = side / 2;
    int x = i % half;
    int y = i / half % half;
    int map = i / (half * half);
    const int *corner = in + (map * side + 2 * y) * side + 2 * x;
    out[i] = max(max(corner[0], corner[1]), max(corner[side], corner[side + 1]));
}

__global__ void pairedLoads(const int2 *in, int *out) {
    int x = threadIdx.x;
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    int2 upper = in[2 * row * HALF + x];
    int2 lower = in[(2 * row + 1) * HALF + x];
    out[row * HALF + x] = max(max(upper.x, upper.y), max(lower.x, lower.y));
}

// The output must start at zero, and no input is negative.
__global__ void threadPerInput(const int *in, int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int x = i % SIDE;
    int row = i / SIDE;
    atomicMax(&out[row / 2 * HALF + x / 2], in[i]);
}

__global__ void blockPerMap(const int *in, int *out) {
    int map = blockIdx.x;
    int y = threadIdx.x;
    for (int x = 0; x < HALF; x++) {
        const int *corner = in + (map * SIDE + 2 * y) * SIDE + 2 * x;
        out[(map * HALF + y) * HALF + x] = max(max(corner[0], corner[1]), max(corner[SIDE], corner[SIDE + 1]));
    }
}

int main() {
    // Every map holds the same picture.
    size_t mapBytes = SIDE * SIDE * sizeof(int);
    int *host = (int *)malloc(mapBytes);
    unsigned seed = 9;
    for (int i = 0; i < SIDE * SIDE; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = seed >> 20;
    }
    int *in, *out, *zeroedOut;
    cudaMalloc(&in, INPUTS * sizeof(int));
    cudaMalloc(&out, OUTPUTS * sizeof(int));
    cudaMalloc(&zeroedOut, OUTPUTS * sizeof(int));
    for (int map = 0; map < MAPS; map++) {
        cudaMemcpy(in + map * SIDE * SIDE, host, mapBytes, cudaMemcpyHostToDevice);
    }
    cudaMemset(zeroedOut, 0, OUTPUTS * sizeof(int));
    free(host);

    threadPerOutput<<<OUTPUTS / 256, 256>>>(in, out, SIDE);
    pairedLoads<<<MAPS * HALF / 4, dim3(HALF, 4)>>>((const int2 *)in, out);
    threadPerInput<<<INPUTS / 256, 256>>>(in, zeroedOut);
    blockPerMap<<<MAPS, HALF>>>(in, out);
    return cudaDeviceSynchronize();
}
