// Mistake: other
__global__ void countLevels(int *levels, int *counts, int n) {
    __shared__ int bins[64];
    unsigned char mine[64] = {};
    for (int b = threadIdx.x; b < 64; b += blockDim.x) {
        bins[b] = 0;
    }
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        mine[levels[i]]++;
    }
    for (int b = 0; b < 64; b++) {
        if (mine[b]) atomicAdd(&bins[b], (int)mine[b]);
    }
    __syncthreads();
    for (int b = threadIdx.x; b < 64; b += blockDim.x) {
        atomicAdd(&counts[b], bins[b]);
    }
}
