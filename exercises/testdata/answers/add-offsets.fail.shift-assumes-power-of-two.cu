// Mistake: out-of-bounds
__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int block = i >> (__ffs(blockDim.x) - 1);
    if (i < n && block > 0) data[i] += totals[block - 1];
}
