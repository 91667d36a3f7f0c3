const int BLOCK = 256;

// Scans each block's part of the values in place, and keeps each part's total.
__global__ void scanParts(int *values, int *totals, int n) {
    __shared__ int sums[BLOCK];
    int t = threadIdx.x;
    int i = blockIdx.x * BLOCK + t;
    sums[t] = i < n ? values[i] : 0;
    for (int distance = 1; distance < BLOCK; distance *= 2) {
        __syncthreads();
        int earlier = t >= distance ? sums[t - distance] : 0;
        __syncthreads();
        sums[t] += earlier;
    }
    if (i < n) {
        values[i] = sums[t];
    }
    if (t == BLOCK - 1) {
        totals[blockIdx.x] = sums[t];
    }
}

// Adds to each part but the first the total of those before it.
__global__ void addTotals(int *values, const int *totals, int n) {
    int i = (blockIdx.x + 1) * BLOCK + threadIdx.x;
    if (i < n) {
        values[i] += totals[blockIdx.x];
    }
}

void scan(int *values, int n) {
    int parts = (n + BLOCK - 1) / BLOCK;
    int *totals;
    cudaMalloc(&totals, parts * sizeof(int));
    scanParts<<<parts, BLOCK>>>(values, totals, n);
    if (parts > 1) {
        scan(totals, parts);
        addTotals<<<parts - 1, BLOCK>>>(values, totals, n);
    }
    cudaFree(totals);
}
