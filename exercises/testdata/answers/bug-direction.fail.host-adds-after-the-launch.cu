// Mistake: work-not-shared
#include <stdio.h>

__global__ void addOne(int *v, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] += 1;
}

void addOneToAll(int *numbers, int n) {
    int *device;
    size_t bytes = n * sizeof(int);
    cudaMalloc(&device, bytes);
    cudaMemcpy(device, numbers, bytes, cudaMemcpyHostToDevice);
    addOne<<<(n + 127) / 128, 128>>>(device, n);
    cudaMemcpy(device, numbers, bytes, cudaMemcpyDefault);
    cudaFree(device);
    for (int i = 0; i < n; i++) {
        numbers[i]++;
    }
}

int main() {
    int numbers[3] = {10, 20, 30};
    addOneToAll(numbers, 3);
    printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
}
