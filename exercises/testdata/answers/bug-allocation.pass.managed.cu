#include <stdio.h>
#include <string.h>

__global__ void square(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i * i;
}

void squares(int *result, int n) {
    int *v;
    cudaMallocManaged(&v, n * sizeof *v);
    square<<<(n + 127) / 128, 128>>>(v, n);
    cudaDeviceSynchronize();
    printf("last is %d\n", v[n - 1]);
    memcpy(result, v, n * sizeof *v);
    cudaFree(v);
}
