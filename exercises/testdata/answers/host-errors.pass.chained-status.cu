__global__ void number(int *v, size_t n) {
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) v[i] = i;
}

cudaError_t countUp(int *result, size_t n, int blockSize) {
    int *v = nullptr;
    auto e = cudaMalloc(&v, n * sizeof(int));
    if (e) return e;
    number<<<(n + blockSize - 1) / blockSize, blockSize>>>(v, n);
    e = cudaGetLastError();
    if (!e) e = cudaMemcpy(result, v, n * sizeof(int), cudaMemcpyDeviceToHost);
    auto freed = cudaFree(v);
    return e ? e : freed;
}
