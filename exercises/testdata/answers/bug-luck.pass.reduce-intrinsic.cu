__global__ void sum32(const int *numbers, int *total, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int v = __reduce_add_sync(~0u, i < n ? numbers[i] : 0);
    if (threadIdx.x == 0) atomicAdd(total, v);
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
