// Mistake: work-not-shared
#include <stdio.h>

__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

void addOneToAll(int *numbers, int n) {
    int *device;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&device, bytes);
    cudaMemcpy(device, numbers, bytes, cudaMemcpyHostToDevice);
    addOne<<<(n + 127) / 128, 128>>>(device, n);
    cudaDeviceSynchronize();
    for (int i = 0; i < n; i++) {
        numbers[i] += 1;
    }
    cudaFree(device);
}
