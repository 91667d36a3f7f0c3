__global__ void countLevels(int *levels, int *counts, int n) {
    __shared__ int s[64];
    int mine[64] = {0};
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    for (int k = t; k < 64; k += blockDim.x) s[k] = 0;
    for (; i < n; i += gridDim.x * blockDim.x) ++mine[levels[i]];
    __syncthreads();
    for (int k = 0; k < 64; k++) if (mine[k]) atomicAdd(s + k, mine[k]);
    __syncthreads();
    if (t == 0) {
        for (int k = 0; k < 64; k++) atomicAdd(counts + k, s[k]);
    }
}
