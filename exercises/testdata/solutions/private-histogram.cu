__global__ void countLevels(int *levels, int *counts, int n) {
    __shared__ int own[64];
    for (int bin = threadIdx.x; bin < 64; bin += blockDim.x) own[bin] = 0;
    __syncthreads();
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicAdd(&own[levels[i]], 1);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < 64; bin += blockDim.x) atomicAdd(&counts[bin], own[bin]);
}
