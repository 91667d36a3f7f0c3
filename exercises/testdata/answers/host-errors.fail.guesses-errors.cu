// Mistake: wrong-error
__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    if (n > 1000000000) return cudaErrorMemoryAllocation;
    if (blockSize > 1024) return cudaErrorInvalidConfiguration;
    int *v;
    cudaMalloc(&v, n * sizeof(int));
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(v, n);
    cudaMemcpy(result, v, n * sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(v);
    return cudaSuccess;
}
