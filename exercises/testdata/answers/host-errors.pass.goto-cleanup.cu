#include <stdio.h>

__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    int *device = NULL;
    cudaError_t status;
    (void)cudaGetLastError();
    if ((status = cudaMalloc(&device, n * sizeof(int))) != cudaSuccess) goto done;
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(device, n);
    if ((status = cudaPeekAtLastError()) != cudaSuccess) goto done;
    status = cudaMemcpy(result, device, n * sizeof(int), cudaMemcpyDeviceToHost);
done:
    if (status) printf("countUp(%zu): %s\n", n, cudaGetErrorName(status));
    cudaFree(device);
    return status;
}
