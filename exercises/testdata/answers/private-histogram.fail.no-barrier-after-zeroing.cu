// Mistake: race
__global__ void countLevels(int *levels, int *counts, int n) {
    __shared__ int bins[64];
    for (int b = threadIdx.x; b < 64; b += blockDim.x) {
        bins[b] = 0;
    }
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&bins[levels[i]], 1);
    }
    __syncthreads();
    for (int b = threadIdx.x; b < 64; b += blockDim.x) {
        atomicAdd(&counts[b], bins[b]);
    }
}
