// Mistake: out-of-bounds
__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i >= 256) data[i] += totals[i / 256 - 1];
}
