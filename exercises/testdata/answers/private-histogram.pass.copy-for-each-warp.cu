constexpr int kBins = 64;
constexpr int kCopies = 8;

__global__ void countLevels(const int *__restrict__ levels, int *__restrict__ counts, int n) {
    __shared__ unsigned bins[kCopies][kBins + 1];
    for (int k = threadIdx.x; k < kCopies * kBins; k += blockDim.x) {
        bins[k / kBins][k % kBins] = 0u;
    }
    __syncthreads();
    unsigned *mine = bins[threadIdx.x >> 5];
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
        atomicInc(mine + levels[i], 0xffffffffu);
    }
    __syncthreads();
    for (int b = threadIdx.x; b < kBins; b += blockDim.x) {
        int sum = 0;
#pragma unroll
        for (int copy = 0; copy < kCopies; ++copy) {
            sum += bins[copy][b];
        }
        if (sum) atomicAdd(counts + b, sum);
    }
}
