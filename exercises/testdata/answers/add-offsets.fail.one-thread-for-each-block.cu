// Mistake: work-not-shared
__global__ void addEarlierBlocks(int *totals, int *data, int n) {
    if (blockIdx.x == 0 || threadIdx.x != 0) return;
    int first = blockIdx.x * blockDim.x;
    for (int i = first; i < first + blockDim.x && i < n; i++) {
        data[i] += totals[blockIdx.x - 1];
    }
}
