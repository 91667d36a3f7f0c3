#include <stdio.h>

#define CHECK(call)                                                          \
    do {                                                                     \
        cudaError_t e = (call);                                              \
        if (e != cudaSuccess) {                                              \
            fprintf(stderr, "%s: %s\n", #call, cudaGetErrorString(e));       \
        }                                                                    \
    } while (0)

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    const size_t bytes = sizeof(float) * n;
    cudaStream_t stream;
    float *pool;
    CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CHECK(cudaMalloc((void **)&pool, 2 * bytes));
    CHECK(cudaMemcpyAsync(pool, a, bytes, cudaMemcpyHostToDevice, stream));
    CHECK(cudaMemcpyAsync(pool + n, b, bytes, cudaMemcpyHostToDevice, stream));
    add<<<1 + (n - 1) / 96, 96, 0, stream>>>(pool, pool + n, pool, n);
    CHECK(cudaMemcpyAsync(c, pool, bytes, cudaMemcpyDeviceToHost, stream));
    CHECK(cudaStreamSynchronize(stream));
    CHECK(cudaFree(pool));
    CHECK(cudaStreamDestroy(stream));
}
