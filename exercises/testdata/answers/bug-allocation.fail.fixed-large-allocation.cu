// Mistake: out-of-bounds
#include <stdio.h>

__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *device;
    cudaMalloc(&device, 4096 * sizeof(int));
    square<<<(n + 127) / 128, 128>>>(device, n);
    cudaMemcpy(result, device, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(device);
}

int main() {
    int result[100] = {};
    squares(result, 100);
    printf("99 squared is %d\n", result[99]);
}
