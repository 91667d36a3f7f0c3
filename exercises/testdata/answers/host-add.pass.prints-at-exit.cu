#include <cstdio>

__global__ void add(const float *a, const float *b, float *c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

void addOnGPU(const float *a, const float *b, float *c, int n) {
    size_t bytes = n * sizeof(float);
    float *deviceA, *deviceB, *deviceC;
    cudaMalloc(&deviceA, bytes);
    cudaMalloc(&deviceB, bytes);
    cudaMalloc(&deviceC, bytes);
    cudaMemcpy(deviceA, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(deviceB, b, bytes, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(deviceA, deviceB, deviceC, n);
    cudaMemcpy(c, deviceC, bytes, cudaMemcpyDeviceToHost);
    cudaFree(deviceA);
    cudaFree(deviceB);
    cudaFree(deviceC);
}

struct Farewell {
    ~Farewell() { printf("done\n"); }
} farewell;
