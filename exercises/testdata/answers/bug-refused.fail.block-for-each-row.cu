// Mistake: launch
#include <stdio.h>

__global__ void product(int *table, int width, int height) {
    int x = threadIdx.x;
    int y = blockIdx.x;
    table[y * width + x] = x * y;
}

void timesTable(int *table, int width, int height) {
    int *device;
    size_t bytes = width * height * sizeof(int);
    cudaMalloc(&device, bytes);
    product<<<height, width>>>(device, width, height);
    cudaMemcpy(table, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
}
