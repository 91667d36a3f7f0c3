#include <stdio.h>

__global__ void product(int *table, size_t pitch, int width, int height) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < width * height; i += gridDim.x * blockDim.x) {
        const int x = i % width;
        const int y = i / width;
        int *row = (int *)((char *)table + y * pitch);
        row[x] = x * y;
    }
}

void timesTable(int *table, int width, int height) {
    int *device;
    size_t pitch;
    const size_t rowBytes = width * sizeof(int);
    cudaMallocPitch(&device, &pitch, rowBytes, height);
    product<<<40, 128>>>(device, pitch, width, height);
    cudaMemcpy2D(table, rowBytes, device, pitch, rowBytes, height, cudaMemcpyDeviceToHost);
    cudaFree(device);
}

int main() {
    int table[64 * 64];
    timesTable(table, 64, 64);
    printf("60 times 50 is %d\n", table[50 * 64 + 60]);
}
