constexpr int kBins = 64;

__global__ void countLevels(const int *__restrict__ levels, int *counts, int n) {
    __shared__ unsigned copies[8][kBins + 1];
    const int warps = (blockDim.x + 31) / 32;
    for (int k = threadIdx.x; k < warps * kBins; k += blockDim.x) {
        copies[k / kBins][k % kBins] = 0;
    }
    __syncthreads();
    unsigned *mine = copies[threadIdx.x / 32];
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicInc(mine + levels[i], 0xffffffffu);
    }
    __syncthreads();
    for (int bin = threadIdx.x; bin < kBins; bin += blockDim.x) {
        int sum = 0;
        for (int w = 0; w < warps; w++) {
            sum += copies[w][bin];
        }
        if (sum) atomicAdd(counts + bin, sum);
    }
}
