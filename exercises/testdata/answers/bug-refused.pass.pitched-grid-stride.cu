#include <stdio.h>

__global__ void product(char *base, size_t pitch, int width, int height) {
    for (int y = blockIdx.y * blockDim.y + threadIdx.y; y < height; y += gridDim.y * blockDim.y) {
        int *row = (int *)(base + y * pitch);
        for (int x = blockIdx.x * blockDim.x + threadIdx.x; x < width; x += gridDim.x * blockDim.x) {
            row[x] = x * y;
        }
    }
}

void timesTable(int *table, int width, int height) {
    void *device;
    size_t pitch;
    const size_t rowBytes = width * sizeof(int);
    cudaMallocPitch(&device, &pitch, rowBytes, height);
    product<<<dim3(4, 4), dim3(32, 8)>>>((char *)device, pitch, width, height);
    cudaMemcpy2D(table, rowBytes, device, pitch, rowBytes, height, cudaMemcpyDeviceToHost);
    cudaFree(device);
}
