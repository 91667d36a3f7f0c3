// Mistake: launch
__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    int *device;
    cudaError_t status = cudaMalloc(&device, n * sizeof(int));
    if (status != cudaSuccess) return status;
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(device, n);
    status = cudaDeviceSynchronize();
    if (status == cudaSuccess) {
        status = cudaMemcpy(result, device, n * sizeof(int), cudaMemcpyDeviceToHost);
    }
    cudaFree(device);
    return status;
}
