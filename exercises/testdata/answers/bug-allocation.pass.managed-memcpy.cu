#include <stdio.h>
#include <string.h>

__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *both = nullptr;
    cudaMallocManaged(&both, n * sizeof *both);
    square<<<(n + 127) / 128, 128>>>(both, n);
    cudaDeviceSynchronize();
    printf("debug: n = %d, last = %d\n", n, both[n - 1]);
    memcpy(result, both, n * sizeof *both);
    cudaFree(both);
}

int main() {
    int result[100] = {};
    squares(result, 100);
    printf("99 squared is %d\n", result[99]);
}
