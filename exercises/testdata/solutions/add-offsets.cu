__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && blockIdx.x > 0) data[i] += totals[blockIdx.x - 1];
}
