// Mistake: work-not-shared
__global__ void countLevels(int *levels, int *counts, int n) {
    if (blockIdx.x) return;
    __shared__ int s[64];
    int t = threadIdx.x;
    for (int k = t; k < 64; k += blockDim.x) s[k] = 0;
    __syncthreads();
    for (int i = t; i < n; i += blockDim.x) atomicAdd(&s[levels[i]], 1);
    __syncthreads();
    for (int k = t; k < 64; k += blockDim.x) counts[k] = s[k];
}
