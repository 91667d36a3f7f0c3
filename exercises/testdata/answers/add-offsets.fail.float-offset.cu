// Mistake: other
__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && blockIdx.x) {
        float offset = totals[blockIdx.x - 1];
        data[i] += offset;
    }
}
