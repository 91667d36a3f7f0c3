#include <stdio.h>
#include <string.h>

__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *both = nullptr;
    const size_t bytes = sizeof *both * n;
    cudaMallocManaged(&both, bytes);
    printf("allocated %zu bytes\n", bytes);
    square<<<(n - 1) / 96 + 1, 96>>>(both, n);
    cudaDeviceSynchronize();
    memcpy(result, both, bytes);
    cudaFree(both);
}

int main() {
    int result[100] = {};
    squares(result, 100);
    printf("99 squared is %d\n", result[99]);
}
