// Mistake: race
#include <stdio.h>

__global__ void sum32(const int *numbers, int *total, int n) {
    __shared__ volatile int s[32];
    int t = threadIdx.x;
    int i = blockIdx.x * 32 + t;
    s[t] = i < n ? numbers[i] : 0;
    __syncthreads();
    for (int half = 16; half > 0; half /= 2) {
        if (t < half) s[t] += s[t + half];
        __threadfence_block();
    }
    if (t == 0) atomicAdd(total, s[0]);
}

int sumOf(const int *numbers, int n) {
    int *device, *total, result;
    cudaMalloc(&device, n * sizeof(int));
    cudaMalloc(&total, sizeof(int));
    cudaMemcpy(device, numbers, n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(total, 0, sizeof(int));
    sum32<<<(n + 31) / 32, 32>>>(device, total, n);
    cudaMemcpy(&result, total, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(device);
    cudaFree(total);
    return result;
}
