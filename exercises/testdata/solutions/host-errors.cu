__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    int *device;
    cudaError_t error = cudaMalloc(&device, n * sizeof(int));
    if (error != cudaSuccess) return error;
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(device, n);
    error = cudaGetLastError();
    if (error == cudaSuccess) error = cudaMemcpy(result, device, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(device);
    return error;
}
