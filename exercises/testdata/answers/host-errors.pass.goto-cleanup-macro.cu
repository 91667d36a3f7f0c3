#include <stdio.h>

#define TRY(call) \
    do { \
        status = (call); \
        if (status != cudaSuccess) { \
            printf("%s, line %d: %s\n", #call, __LINE__, cudaGetErrorName(status)); \
            goto cleanup; \
        } \
    } while (0)

__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    int *device = NULL;
    cudaError_t status = cudaSuccess;
    TRY(cudaMalloc(&device, n * sizeof(int)));
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(device, n);
    TRY(cudaPeekAtLastError());
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpy(result, device, n * sizeof(int), cudaMemcpyDeviceToHost));
cleanup:
    cudaFree(device);
    (void)cudaGetLastError();
    return status;
}
