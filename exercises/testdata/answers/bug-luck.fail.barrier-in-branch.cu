// Mistake: barrier
__global__ void sum32(const int *numbers, int *total, int n) {
    __shared__ int s[32];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    s[t] = i < n ? numbers[i] : 0;
    __syncthreads();
    for (int h = 16; h; h >>= 1) {
        if (t < h) {
            s[t] += s[t + h];
            __syncthreads();
        }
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
