// Mistake: launch
#include <stdio.h>

__global__ void product(int *table, int width, int height) {
    int x = blockIdx.x;
    int y = threadIdx.x;
    table[y * width + x] = x * y;
}

void timesTable(int *table, int width, int height) {
    int *device;
    size_t bytes = width * height * sizeof(int);
    cudaMalloc(&device, bytes);
    cudaMemset(device, 0, bytes);
    product<<<width, height>>>(device, width, height);
    cudaMemcpy(table, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
}

int main() {
    int table[64 * 64];
    timesTable(table, 64, 64);
    printf("60 times 50 is %d\n", table[50 * 64 + 60]);
}
