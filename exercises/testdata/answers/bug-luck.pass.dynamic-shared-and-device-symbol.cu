#include <stdio.h>

__device__ int grandTotal;

__global__ void sum32(const int *numbers, int n) {
    extern __shared__ int s[];
    int t = threadIdx.x;
    int i = blockIdx.x * 32 + t;
    s[t] = i < n ? numbers[i] : 0;
    for (int half = 16; half > 0; half /= 2) {
        __syncwarp();
        if (t < half) s[t] += s[t + half];
    }
    if (t == 0) atomicAdd(&grandTotal, s[0]);
}

int sumOf(const int *numbers, int n) {
    int *device;
    int result = 0;
    cudaMalloc(&device, n * sizeof(int));
    cudaMemcpy(device, numbers, n * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(grandTotal, &result, sizeof result);
    sum32<<<(n + 31) / 32, 32, 32 * sizeof(int)>>>(device, n);
    cudaMemcpyFromSymbol(&result, grandTotal, sizeof result);
    cudaFree(device);
    return result;
}

int main() {
    int numbers[32];
    for (int i = 0; i < 32; i++) numbers[i] = i;
    printf("The sum is %d, and should be 496.\n", sumOf(numbers, 32));
}
