// Mistake: uninitialized
__global__ void countLevels(int *levels, int *counts, int n) {
    __shared__ int s[64];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < 64) s[t] = 0;
    __syncthreads();
    for (; i < n; i += gridDim.x * blockDim.x) atomicAdd(&s[levels[i]], 1);
    __syncthreads();
    if (t < 64) atomicAdd(counts + t, s[t]);
}
