__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    size_t i = (blockIdx.x + 1ull) * blockDim.x + threadIdx.x;
    if (i < (size_t)n) data[i] += totals[blockIdx.x];
}
